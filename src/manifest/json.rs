//! Lenient access to JSON trees: an absent or mistyped field reads as empty.

use serde_json::Map;

pub type Json = serde_json::Value;

pub trait JsonExt {
    /// The value at a dotted path, or null.
    fn at(&self, path: &str) -> &Json;
    /// Sets the value at a dotted path, making maps on the way.
    fn put(&mut self, path: &str, value: impl Into<Json>);
    fn remove_at(&mut self, path: &str) -> Option<Json>;
    /// The map at a dotted path, made if absent.
    fn map_mut(&mut self, path: &str) -> &mut Json;

    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    fn int(&self, path: &str) -> Option<i64> {
        self.at(path).as_i64()
    }

    /// A number that cannot be negative, zero if absent.
    fn count(&self, path: &str) -> u64 {
        self.at(path).as_u64().unwrap_or_default()
    }

    fn flag(&self, path: &str) -> bool {
        self.at(path).as_bool().unwrap_or_default()
    }

    fn has(&self, path: &str) -> bool {
        !self.at(path).is_null()
    }

    fn list(&self, path: &str) -> &[Json] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    fn texts(&self, path: &str) -> impl Iterator<Item = &str> {
        self.list(path).iter().filter_map(Json::as_str)
    }

    fn entries(&self, path: &str) -> impl Iterator<Item = (&String, &Json)> {
        self.at(path).as_object().into_iter().flatten()
    }

    /// Roughly what copying it costs, for an interpreter that counts its steps.
    fn weight(&self) -> usize {
        let inside = self.list("").iter().chain(self.entries("").map(|(_, value)| value));
        1 + self.text("").len() / 8 + inside.map(Json::weight).sum::<usize>()
    }

    fn put_default(&mut self, path: &str, value: impl Into<Json>) {
        if !self.has(path) {
            self.put(path, value);
        }
    }
}

/// The engine's hottest loop. On paths this short, `split` costs more than the look-ups do.
fn steps(mut path: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let (bytes, mut end) = (path.as_bytes(), 0);
            while end < bytes.len() && bytes[end] != b'.' {
                end += 1;
            }
            if end > 0 {
                let step = &path[..end];
                path = path.get(end + 1..).unwrap_or_default();
                return Some(step);
            }
            path = path.get(1..)?;
        }
    })
}

impl JsonExt for Json {
    fn at(&self, path: &str) -> &Json {
        steps(path).fold(self, |value, step| &value[step])
    }

    fn put(&mut self, path: &str, value: impl Into<Json>) {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        self.map_mut(parent)[name] = value.into();
    }

    fn remove_at(&mut self, path: &str) -> Option<Json> {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        steps(parent).try_fold(self, |value, step| value.get_mut(step))?.as_object_mut()?.remove(name)
    }

    fn map_mut(&mut self, path: &str) -> &mut Json {
        fn as_map(value: &mut Json) -> &mut Json {
            if !value.is_object() {
                *value = Json::Object(Map::new());
            }
            value
        }
        steps(path).fold(as_map(self), |value, step| as_map(&mut value[step]))
    }
}
