//! Lenient access by dotted path: an absent or mistyped field reads as empty.

use super::{Json, NULL};
use crate::collections::Map;

impl Json {
    /// The value at a dotted path, or null.
    pub fn at(&self, path: &str) -> &Json {
        let mut value = self;
        let mut rest = path;
        while let Some(step) = next_step(&mut rest) {
            let Some(field) = value.get(step) else { return &NULL };
            value = field;
        }
        value
    }

    pub fn at_mut(&mut self, path: &str) -> Option<&mut Json> {
        steps(path).try_fold(self, Json::get_mut)
    }

    /// Sets the value at a dotted path, making maps on the way.
    pub fn put(&mut self, path: &str, value: impl Into<Json>) {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        self.map_mut(parent)[name] = value.into();
    }

    pub fn remove_at(&mut self, path: &str) -> Option<Json> {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        self.at_mut(parent)?.as_object_mut()?.remove(name)
    }

    /// The map at a dotted path, made if absent.
    pub fn map_mut(&mut self, path: &str) -> &mut Json {
        let found = steps(path).fold(self, |value, step| &mut value[step]);
        found.fields_mut();
        found
    }

    pub fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    pub fn int(&self, path: &str) -> Option<i64> {
        self.at(path).as_i64()
    }

    /// A number that cannot be negative, zero if absent.
    pub fn count(&self, path: &str) -> u64 {
        self.at(path).as_u64().unwrap_or_default()
    }

    pub fn flag(&self, path: &str) -> bool {
        self.at(path).as_bool().unwrap_or_default()
    }

    pub fn has(&self, path: &str) -> bool {
        !self.at(path).is_null()
    }

    pub fn list(&self, path: &str) -> &[Json] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, path: &str) -> impl Iterator<Item = &str> {
        self.list(path).iter().filter_map(Json::as_str)
    }

    pub fn entries(&self, path: &str) -> impl Iterator<Item = (&String, &Json)> {
        self.at(path).as_object().into_iter().flatten()
    }

    pub fn entries_mut(&mut self, path: &str) -> impl Iterator<Item = (&String, &mut Json)> {
        self.at_mut(path).and_then(Json::as_object_mut).into_iter().flat_map(Map::iter_mut)
    }

    /// Roughly what copying it costs, for an interpreter that counts its steps.
    pub fn weight(&self) -> usize {
        let inside = self.list("").iter().chain(self.entries("").map(|(_, value)| value));
        1 + self.text("").len() / 8 + inside.map(Json::weight).sum::<usize>()
    }

    pub fn put_default(&mut self, path: &str, value: impl Into<Json>) {
        if !self.has(path) {
            self.put(path, value);
        }
    }
}

fn steps(mut path: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || next_step(&mut path))
}

/// The engine's hottest loop. On paths this short, `split` costs more than the look-ups do.
fn next_step<'a>(path: &mut &'a str) -> Option<&'a str> {
    loop {
        let bytes = path.as_bytes();
        let mut end = 0;
        while end < bytes.len() && bytes[end] != b'.' {
            end += 1;
        }
        let (step, rest) = path.split_at(end);
        *path = if rest.is_empty() { rest } else { rest.split_at(1).1 };
        if end > 0 {
            return Some(step);
        } else if rest.is_empty() {
            return None;
        }
    }
}
