//! IndexedDB drops a write that is under way when the page closes or crashes. `localStorage` writes at once, so a
//! change waits there until the database has it.

use super::database::{self, Change};
use super::preferences::{local_entries, set_local};

/// Larger changes would fill `localStorage`. Closing the tab asks first while one is under way.
const MAX_BYTES: usize = 300_000;

fn prefix() -> String {
    format!("{} unsaved ", database::name())
}

/// Says whether it has worked.
pub fn record(key: &str, change: &Change) -> bool {
    let is_small = change.text.as_ref().is_none_or(|text| text.len() <= MAX_BYTES);
    let entry = is_small.then(|| serde_json::to_string(change).ok()).flatten();
    let is_recorded = entry.is_some_and(|entry| set_local(&format!("{}{key}", prefix()), Some(&entry)));
    if !is_recorded {
        forget(key);
    }
    is_recorded
}

pub fn forget(key: &str) {
    set_local(&format!("{}{key}", prefix()), None);
}

/// What earlier visits could not finish.
pub fn changes() -> impl Iterator<Item = (String, Change)> {
    local_entries(&prefix()).into_iter().filter_map(|(key, entry)| Some((key, serde_json::from_str(&entry).ok()?)))
}
