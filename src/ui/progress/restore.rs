//! Taking a backup in. Progress and hand-ins add up. A draft takes the place of one here, which is set aside.

use super::history_store::HistoryStore;
use super::tracker::Tracker;
use crate::collections::Map;
use crate::course::keys::{BUNDLE, COLLECTED, DRAFT, IMPORT, RUN, SET_ASIDE, SHEET, UNDO};
use crate::course::workshop::{Collected, HandIn, Results};
use crate::course::{Backup, Stored};
use crate::ui::notices::Notices;
use crate::ui::storage::{self, Slot};

pub fn restore(backup: &Backup, trackers: &[(String, Tracker)], history_store: HistoryStore, notices: Notices) {
    if let Some(history) = &backup.practice {
        history_store.change(|own, _| own.merge(history));
    }
    for (id, progress) in &backup.progress {
        let listed = trackers.iter().find(|(listed, _)| listed == id).map(|(_, tracker)| *tracker);
        listed.unwrap_or_else(|| Tracker::detached(id, notices)).change(|own| own.merge(progress));
    }
    for (id, sheet) in &backup.sheets {
        let slot = Slot::new(format!("{SHEET}{id}"), notices);
        let mut merged = slot.read::<HandIn>().unwrap_or_default();
        merged.merge(sheet.clone());
        slot.write(Some(&merged));
    }
    for (id, collected) in &backup.collected {
        let slot = Slot::new(format!("{COLLECTED}{id}"), notices);
        let mut merged = Results::default();
        merged.merge(id, slot.read::<Collected>().unwrap_or_default());
        merged.merge(id, collected.clone());
        slot.write(Some(&merged.collected()));
    }
    for (key, text) in &backup.set_aside {
        storage::set(&format!("{SET_ASIDE}{}", key.trim_start_matches(SET_ASIDE)), Some(text.as_str().into()));
    }

    let replaced = Backup {
        drafts: put(DRAFT, &backup.drafts),
        runs: put(RUN, &backup.runs),
        bundles: put(BUNDLE, &backup.bundles),
        imports: put(IMPORT, &backup.imports),
        ..Backup::default()
    };
    for id in replaced.drafts.keys() {
        storage::set(&format!("{UNDO}{id}"), None);
    }
    if replaced != Backup::default() {
        let message = "Some drafts here were replaced. To have them back, download them and import that file.";
        notices.warn_with_download(message.into(), "wavepool-replaced-drafts.json", move || replaced.encode());
    }
    notices.say("The file is imported.".into());
}

/// Stores each value, and gives those that it has taken the place of.
fn put<T: Stored + Clone + PartialEq>(start: &str, values: &Map<String, T>) -> Map<String, T> {
    let mut replaced = Map::new();
    for (id, value) in values {
        let key = format!("{start}{id}");
        if let Some(text) = storage::get(&key) {
            let old = T::decode(&text).ok();
            if old.as_ref() == Some(value) {
                continue;
            }
            storage::set_aside(&key, text);
            replaced.extend(old.map(|old| (id.clone(), old)));
        }
        storage::set(&key, Some(value.encode().into()));
    }
    replaced
}
