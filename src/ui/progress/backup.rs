//! Progress and drafts, out to a file and back in.

use leptos::ev;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::history_store::{HistoryStore, PRACTICE};
use super::tracker::{PROGRESS, Tracker};
use crate::collections::Map;
use crate::course::workshop::HandIn;
use crate::course::{Backup, Stored};
use crate::ui::browser;
use crate::ui::notices::Notices;
use crate::ui::storage::{self, BUNDLE, DRAFT, PRACTICE_SESSION, SET_ASIDE, SHEET, Slot};

const MAX_BYTES: f64 = 20e6;

#[component]
pub fn BackupButtons(trackers: Vec<(String, Tracker)>) -> impl IntoView {
    let notices = Notices::get();
    let picker = NodeRef::<Input>::new();
    let trackers = StoredValue::new(trackers);
    let history_store = HistoryStore::get();
    let choose = move |_: ev::Event| {
        let Some(input) = picker.get() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        spawn_local(async move {
            let text = if file.size() > MAX_BYTES {
                None
            } else {
                JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string())
            };
            let backup = text
                .ok_or("is too large, or cannot be read".to_owned())
                .and_then(|text| Backup::decode(&text).map_err(|error| error.to_string()));
            notices.say(match backup {
                Ok(backup) => import(&backup, &trackers.try_get_value().unwrap_or_default(), history_store, notices),
                Err(problem) => format!("{} {problem}. Nothing was changed.", file.name()),
            });
        });
    };
    view! {
        <footer class="backup">
            <p class="muted">"Your progress and drafts are kept in this browser only. A file takes them to another."</p>
            <button
                class="button"
                on:click=move |_| browser::download("wavepool-progress.json", &export().encode()).unwrap_or_default()
            >
                "Export"
            </button>
            <button
                class="button"
                on:click=move |_| {
                    if let Some(input) = picker.get() {
                        input.click();
                    }
                }
            >
                "Import"
            </button>
            <input type="file" accept=".json,application/json" hidden node_ref=picker on:change=choose />
        </footer>
    }
}

fn export() -> Backup {
    /// `None` if the key is of another kind, else whether its text could be read.
    fn take<T: Stored + Clone>(
        prefix: &str,
        (key, text): &(String, String),
        into: &mut Map<String, T>,
    ) -> Option<bool> {
        let id = key.strip_prefix(prefix)?;
        Some(T::decode(text).map(|value| into.insert(id.into(), value)).is_ok())
    }
    let mut backup = Backup::default();
    let mut practice = Map::new();
    for entry in storage::entries() {
        let is_read = take(PROGRESS, &entry, &mut backup.progress)
            .or_else(|| take(DRAFT, &entry, &mut backup.drafts))
            .or_else(|| take(SHEET, &entry, &mut backup.sheets))
            .or_else(|| take(BUNDLE, &entry, &mut backup.kits))
            .or_else(|| take(PRACTICE_SESSION, &entry, &mut backup.sittings))
            .or_else(|| take(PRACTICE, &entry, &mut practice));
        if entry.0.starts_with(SET_ASIDE) || is_read == Some(false) {
            backup.set_aside.extend([entry]);
        }
    }
    Backup { practice: practice.remove(""), ..backup }
}

/// Stores each value. What it takes the place of is set aside, and added to `replaced`.
fn put<T: Stored + Clone>(
    prefix: &str,
    values: &Map<String, T>,
    replaced: &mut Map<String, T>,
) -> Result<(), &'static str> {
    values.iter().try_for_each(|(id, value)| {
        let key = format!("{prefix}{id}");
        let text = value.encode();
        if let Some(old) = storage::get(&key).filter(|old| *old != text) {
            storage::set_aside(&key, &old)?;
            replaced.extend(T::decode(&old).map(|value| (id.clone(), value)));
        }
        storage::set(&key, Some(&text))
    })
}

/// Progress adds up. A draft in the file takes the place of one here, which is set aside and can be had back.
fn import(backup: &Backup, trackers: &[(String, Tracker)], history_store: HistoryStore, notices: Notices) -> String {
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
    let mut replaced = Backup::default();
    let stored = put(DRAFT, &backup.drafts, &mut replaced.drafts)
        .and_then(|()| put(PRACTICE_SESSION, &backup.sittings, &mut replaced.sittings))
        .and_then(|()| put(BUNDLE, &backup.kits, &mut replaced.kits));
    let kept = || {
        backup.set_aside.iter().try_for_each(|(key, text)| {
            storage::set(&format!("{SET_ASIDE}{}", key.trim_start_matches(SET_ASIDE)), Some(text))
        })
    };
    if replaced != Backup::default() {
        let message =
            "Some drafts here were replaced. To have them back, download them and import that file.".to_owned();
        notices.warn_with_download(message, "wavepool-replaced-drafts.json", replaced.encode());
    }
    match stored.and_then(|()| kept()) {
        Ok(()) => "The file is imported.".into(),
        Err(cause) => format!("This browser’s storage is {cause}, so not all of the file is imported."),
    }
}
