//! Random numbers that are the same for the same seed, native or wasm.

use crate::collections::Set;

pub struct Rng {
    state: u64,
    names: Set<&'static str>,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, names: Set::new() }
    }

    /// SplitMix64. It is written out because links to drills must outlive any library's change of algorithm.
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next_u64() % bound.max(1) as u64) as usize
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` of them, in any order.
    pub fn some<T>(&mut self, mut from: Vec<T>, count: usize) -> Vec<T> {
        self.shuffle(&mut from);
        from.truncate(count);
        from
    }

    /// A name from the pool that has not been drawn before.
    pub(super) fn name(&mut self, pool: &[&'static str]) -> &'static str {
        let free: Vec<_> = pool.iter().copied().filter(|name| !self.names.contains(name)).collect();
        let name = self.pick(if free.is_empty() { pool } else { &free });
        self.names.insert(name);
        name
    }
}
