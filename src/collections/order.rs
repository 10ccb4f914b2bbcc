//! Stable sorting, through one copy of the standard sort. Each direct use adds some 5 kB to the site.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key_of: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_indexes(self.len(), &|one, other| compare(&self[one], &self[other]));
        arrange(sources, &mut |one, other| self.swap(one, other));
    }

    fn order_by_key<K: Ord>(&mut self, mut key_of: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in self.iter() {
            keys.push(key_of(item));
        }
        let sources = sorted_indexes(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
        arrange(sources, &mut |one, other| self.swap(one, other));
    }
}

#[expect(clippy::disallowed_methods, reason = "the one copy")]
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    indexes.sort_by(|one, other| compare(*one, *other));
    indexes
}

/// Brings the item from `sources[place]` to each place, one cycle at a time.
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}
