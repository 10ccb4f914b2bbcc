//! What has changed between two copies of a [`Map`]. The pages that they still share are not read.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Map;
use super::map::Page;

/// An entry that was added, removed or changed.
#[derive(Debug, PartialEq)]
pub struct Change<'a, K, V> {
    pub key: &'a K,
    pub old: Option<&'a V>,
    pub new: Option<&'a V>,
}

impl<K: Ord, V> Map<K, V> {
    /// In the order of the keys. `is_same` must hold between a value and itself.
    pub fn changes_from<'a>(&'a self, old: &'a Self, is_same: impl Fn(&V, &V) -> bool) -> Vec<Change<'a, K, V>> {
        let mut old_entries = unshared_entries(old.pages(), self.pages()).peekable();
        let mut new_entries = unshared_entries(self.pages(), old.pages()).peekable();
        let mut changes = Vec::new();
        loop {
            let (key, order) = match (old_entries.peek().copied(), new_entries.peek().copied()) {
                (Some((old_key, _)), Some((new_key, _))) => match old_key.cmp(new_key) {
                    Ordering::Greater => (new_key, Ordering::Greater),
                    order => (old_key, order),
                },
                (Some((old_key, _)), None) => (old_key, Ordering::Less),
                (None, Some((new_key, _))) => (new_key, Ordering::Greater),
                (None, None) => return changes,
            };
            let old = old_entries.next_if(|_| order.is_le()).map(|(_, value)| value);
            let new = new_entries.next_if(|_| order.is_ge()).map(|(_, value)| value);
            if !old.zip(new).is_some_and(|(old, new)| is_same(old, new)) {
                changes.push(Change { key, old, new });
            }
        }
    }
}

fn unshared_entries<'a, K: Ord, V>(own: &'a [Page<K, V>], other: &'a [Page<K, V>]) -> impl Iterator<Item = &'a (K, V)> {
    let is_shared = |page: &Page<K, V>| {
        let twin = other.binary_search_by(|candidate| candidate[0].0.cmp(&page[0].0));
        twin.is_ok_and(|index| Arc::ptr_eq(&other[index], page))
    };
    own.iter().filter(move |page| !is_shared(page)).flat_map(|page| page.iter())
}

/// A value for each entry of a map, worked out again only when that entry changes.
#[derive(Clone)]
pub struct Derived<K, V, T> {
    source: Map<K, V>,
    values: Map<K, T>,
}

impl<K, V, T> Default for Derived<K, V, T> {
    fn default() -> Self {
        Self { source: Map::new(), values: Map::new() }
    }
}

impl<K: Ord + Clone, V, T: Clone> Derived<K, V, T> {
    pub fn update(
        &mut self,
        source: &Map<K, V>,
        is_same: impl Fn(&V, &V) -> bool,
        derive: impl Fn(&K, &V) -> T,
    ) -> &Map<K, T> {
        for Change { key, new, .. } in source.changes_from(&self.source, is_same) {
            match new {
                Some(value) => self.values.insert(key.clone(), derive(key, value)),
                None => self.values.remove(key),
            };
        }
        self.source = source.clone();
        &self.values
    }
}
