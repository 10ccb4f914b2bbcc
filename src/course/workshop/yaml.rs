//! Reads and changes a YAML value by paths such as `goals.0.id`.

use serde_yaml::{Mapping, Value};

pub(super) fn parsed(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap_or_default()
}

pub(super) fn at<'v>(value: &'v Value, path: &str) -> &'v Value {
    path.split('.')
        .fold(value, |value, step| step.parse::<usize>().map_or_else(|_| &value[step], |index| &value[index]))
}

/// Makes the mappings on the way. `None` if the path leads through something else.
pub(super) fn at_mut<'v>(value: &'v mut Value, path: &str) -> Option<&'v mut Value> {
    path.split('.').try_fold(value, |value, step| {
        if value.is_null() {
            *value = Mapping::new().into();
        }
        match value {
            Value::Sequence(list) => list.get_mut(step.parse::<usize>().ok()?),
            Value::Mapping(map) => Some(map.entry(step.into()).or_insert(Value::Null)),
            _ => None,
        }
    })
}

pub(super) fn mapping<const N: usize>(entries: [(&str, Value); N]) -> Value {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect::<Mapping>().into()
}

pub(super) fn push(list: &mut Value, entry: Value) {
    match list {
        Value::Sequence(entries) => entries.push(entry),
        _ => *list = vec![entry].into(),
    }
}

pub(super) fn remove(list: &mut Value, index: usize) {
    list.as_sequence_mut().filter(|entries| index < entries.len()).map(|entries| entries.remove(index));
}
