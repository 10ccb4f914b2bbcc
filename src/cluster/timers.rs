use super::Millis;
use crate::collections::{Map, Set};

/// Whether a timer leads somewhere new. A run whose timers all recur has nothing more to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cadence {
    Once,
    /// A crash loop, a polling loop or a schedule.
    Recurring,
}

/// For each key, the earliest time at which it wants attention.
#[derive(Clone)]
pub struct Timers<K> {
    by_time: Set<(Millis, K)>,
    by_key: Map<K, Millis>,
    /// Keys with a one-off time ahead, even if a recurring one comes sooner.
    one_off: Set<K>,
}

impl<K> Default for Timers<K> {
    fn default() -> Self {
        Self { by_time: Set::new(), by_key: Map::new(), one_off: Set::new() }
    }
}

impl<K: Ord + Clone> Timers<K> {
    pub fn set(&mut self, key: K, at: Millis, cadence: Cadence) {
        if cadence == Cadence::Once {
            self.one_off.insert(key.clone());
        }
        if self.by_key.get(&key).is_some_and(|earlier| *earlier <= at) {
            return;
        }
        if let Some(later) = self.by_key.insert(key.clone(), at) {
            self.by_time.remove(&(later, key.clone()));
        }
        self.by_time.insert((at, key));
    }

    pub(super) fn cancel(&mut self, key: &K) {
        self.one_off.remove(key);
        if let Some(at) = self.by_key.remove(key) {
            self.by_time.remove(&(at, key.clone()));
        }
    }

    pub(super) fn pop_due(&mut self, now: Millis) -> Option<K> {
        let key = self.by_time.first().filter(|(at, _)| *at <= now)?.1.clone();
        self.cancel(&key);
        Some(key)
    }

    pub fn next(&self) -> Option<Millis> {
        self.by_time.first().map(|(at, _)| *at)
    }

    /// The latest time that any such key waits for.
    pub fn last_of(&self, is_wanted: impl Fn(&K) -> bool) -> Option<Millis> {
        self.by_time.iter().rfind(|(_, key)| is_wanted(key)).map(|(at, _)| *at)
    }

    pub fn has_one_off_for(&self, is_wanted: impl Fn(&K) -> bool) -> bool {
        self.one_off.iter().any(is_wanted)
    }

    pub fn has_one_off(&self) -> bool {
        !self.one_off.is_empty()
    }
}
