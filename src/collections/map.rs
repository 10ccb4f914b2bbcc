//! A sorted map whose copies share their pages, so that a change copies only the page that it touches.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::sync::Arc;
use std::{fmt, iter, slice};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const PAGE_LENGTH: usize = 64;

/// Sorted, and never empty.
pub(super) type Page<K, V> = Arc<Vec<(K, V)>>;
/// A page, and an index in it.
type Position = (usize, usize);

pub struct Map<K, V>(Pages<K, V>);

/// Nearly every map fits one page, and is spared the list.
enum Pages<K, V> {
    One(Page<K, V>),
    Many(Vec<Page<K, V>>),
}

impl<K, V> Map<K, V> {
    pub const fn new() -> Self {
        Self(Pages::Many(Vec::new()))
    }

    pub(super) fn pages(&self) -> &[Page<K, V>] {
        match &self.0 {
            Pages::One(page) => slice::from_ref(page),
            Pages::Many(pages) => pages,
        }
    }

    fn pages_mut(&mut self) -> &mut [Page<K, V>] {
        match &mut self.0 {
            Pages::One(page) => slice::from_mut(page),
            Pages::Many(pages) => pages,
        }
    }

    fn take_pages(&mut self) -> Vec<Page<K, V>> {
        match std::mem::take(self).0 {
            Pages::One(page) => vec![page],
            Pages::Many(pages) => pages,
        }
    }

    pub fn len(&self) -> usize {
        self.pages().iter().map(|page| page.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.pages().is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter { front: [].iter(), pages: self.pages().iter(), back: [].iter() }
    }

    pub fn first_key(&self) -> Option<&K> {
        self.keys().next()
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// Where the key is, or else where it would go.
    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Position, Position>
    where
        K: Borrow<Q>,
    {
        let pages = self.pages();
        let page = pages.get(1..).unwrap_or_default().partition_point(|page| page[0].0.borrow() <= key);
        let Some(entries) = pages.get(page) else { return Err((0, 0)) };
        match entries.binary_search_by(|(other, _)| other.borrow().cmp(key)) {
            Ok(index) => Ok((page, index)),
            Err(index) => Err((page, index)),
        }
    }

    pub fn get_key_value<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        let (page, index) = self.find(key).ok()?;
        let (key, value) = &self.pages()[page][index];
        Some((key, value))
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.get_key_value(key).map(|(_, value)| value)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    /// The entries from this key on.
    pub fn iter_from(&self, first: &K) -> Iter<'_, K, V>
    where
        K: Ord,
    {
        let (Ok((page, index)) | Err((page, index))) = self.find(first);
        match &self.pages()[page..] {
            [own, later @ ..] => Iter { front: own[index..].iter(), pages: later.iter(), back: [].iter() },
            [] => self.iter(),
        }
    }
}

impl<V> Map<String, V> {
    /// Like `get`, and faster among a few keys, as most differ in length.
    pub fn field(&self, name: &str) -> Option<&V> {
        let Pages::One(page) = &self.0 else { return self.get(name) };
        page.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

impl<K: Ord + Clone, V: Clone> Map<K, V> {
    fn value_mut(&mut self, (page, index): Position) -> &mut V {
        &mut Arc::make_mut(&mut self.pages_mut()[page])[index].1
    }

    /// Says where the entry has ended up.
    fn add(&mut self, (page, index): Position, entry: (K, V)) -> Position {
        const HALF: usize = PAGE_LENGTH / 2;
        let Some(entries) = self.pages_mut().get_mut(page).map(Arc::make_mut) else {
            self.0 = Pages::One(Arc::new(vec![entry]));
            return (0, 0);
        };
        entries.insert(index, entry);
        if entries.len() <= PAGE_LENGTH {
            return (page, index);
        }
        let upper = entries.split_off(HALF);
        let mut pages = self.take_pages();
        pages.insert(page + 1, Arc::new(upper));
        self.0 = Pages::Many(pages);
        if index < HALF { (page, index) } else { (page + 1, index - HALF) }
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok(position) => Some(std::mem::replace(self.value_mut(position), value)),
            Err(position) => {
                self.add(position, (key, value));
                None
            }
        }
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|position| self.value_mut(position))
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let position = self.find(&key).unwrap_or_else(|position| self.add(position, (key, make())));
        self.value_mut(position)
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(key, V::default)
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (page, index) = self.find(key).ok()?;
        let entries = Arc::make_mut(&mut self.pages_mut()[page]);
        let (_, value) = entries.remove(index);
        if entries.is_empty() {
            let mut pages = self.take_pages();
            pages.remove(page);
            self.0 = Pages::Many(pages);
        }
        Some(value)
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&K, &V) -> bool) {
        for (key, value) in &self.clone() {
            if !is_kept(key, value) {
                self.remove(key);
            }
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.pages_mut().iter_mut().flat_map(Arc::make_mut).map(|(key, value)| (&*key, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    pub fn into_values(self) -> impl DoubleEndedIterator<Item = V> {
        self.into_iter().map(|(_, value)| value)
    }
}

pub struct Iter<'a, K, V> {
    front: slice::Iter<'a, (K, V)>,
    pages: slice::Iter<'a, Page<K, V>>,
    back: slice::Iter<'a, (K, V)>,
}

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        Self { front: self.front.clone(), pages: self.pages.clone(), back: self.back.clone() }
    }
}

impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        if self.front.len() == 0 {
            self.front = self.pages.next().map_or_else(|| std::mem::take(&mut self.back), |page| page.iter());
        }
        self.front.next().map(|(key, value)| (key, value))
    }
}

impl<K, V> DoubleEndedIterator for Iter<'_, K, V> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.back.len() == 0 {
            self.back = self.pages.next_back().map_or_else(|| std::mem::take(&mut self.front), |page| page.iter());
        }
        self.back.next_back().map(|(key, value)| (key, value))
    }
}

impl<'a, K, V> IntoIterator for &'a Map<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K: Clone, V: Clone> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(mut self) -> Self::IntoIter {
        let mut entries = Vec::new();
        for page in self.take_pages() {
            entries.append(&mut Arc::unwrap_or_clone(page));
        }
        entries.into_iter()
    }
}

impl<K: Ord + Clone, V: Clone> Extend<(K, V)> for Map<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            // Keys often come in order, and then need no search.
            if let Some(last) = self.pages().last().filter(|page| page[page.len() - 1].0 < key) {
                self.add((self.pages().len() - 1, last.len()), (key, value));
            } else {
                self.insert(key, value);
            }
        }
    }
}

impl<K: Ord + Clone, V: Clone> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K: Ord + Clone, V: Clone, const N: usize> From<[(K, V); N]> for Map<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> Clone for Map<K, V> {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Pages::One(page) => Pages::One(page.clone()),
            Pages::Many(pages) => Pages::Many(pages.clone()),
        })
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Pages::One(own), Pages::One(other)) => Arc::ptr_eq(own, other) || own == other,
            _ => self.len() == other.len() && iter::zip(self, other).all(|(own, other)| own == other),
        }
    }
}

impl<K: Eq, V: Eq> Eq for Map<K, V> {}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K: Serialize, V: Serialize> Serialize for Map<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<'de, K: Deserialize<'de> + Ord + Clone, V: Deserialize<'de> + Clone> Deserialize<'de> for Map<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + Ord + Clone, V: Deserialize<'de> + Clone> Visitor<'de> for Entries<K, V> {
    type Value = Map<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        iter::from_fn(|| entries.next_entry().transpose()).collect()
    }
}
