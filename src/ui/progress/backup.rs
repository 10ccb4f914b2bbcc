//! Saved work, out to a file and back in.

use leptos::ev;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::history_store::HistoryStore;
use super::restore::restore;
use super::tracker::Tracker;
use crate::course::{Backup, Stored};
use crate::ui::notices::Notices;
use crate::ui::share::secret_names;
use crate::ui::{browser, storage};

const MAX_MEGABYTES: f64 = 250.0;
const UNREADABLE: &str = "This browser’s storage could not be read. Try again.";
const MAY_BE_CLEARED: &str = "This browser may clear what Wavepool keeps, as Safari does after a week away. \
                              Install Wavepool from the browser’s menu to prevent that, or export a backup.";

#[component]
pub fn BackupButtons(trackers: Vec<(String, Tracker)>) -> impl IntoView {
    let notices = Notices::get();
    let picker = NodeRef::<Input>::new();
    let trackers = StoredValue::new(trackers);
    let history_store = HistoryStore::get();
    let is_persistent = storage::is_persistent();
    let adds_private_work = RwSignal::new(false);
    let secrets = RwSignal::new(Default::default());

    let choose = move |_: ev::Event| {
        let Some(input) = picker.get() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        spawn_local(async move {
            match (read(&file).await, storage::load("").await, trackers.try_get_value()) {
                (Err(problem), ..) => notices.say(format!("{} {problem}. Nothing was changed.", file.name())),
                (_, false, _) => notices.say(UNREADABLE.into()),
                (Ok(backup), true, Some(trackers)) => restore(&backup, &trackers, history_store, notices),
                // The page has been left.
                (_, _, None) => {}
            }
        });
    };
    let pick = move |_| {
        if let Some(input) = picker.get() {
            input.click();
        }
    };
    let toggle = move |event| {
        adds_private_work.set(event_target_checked(&event));
        spawn_local(async move {
            secrets.try_set(everything().await.unwrap_or_default().secrets());
        });
    };
    let warning = move || {
        (adds_private_work.get() && !secrets.read().is_empty()).then(|| {
            view! {
                <p class="caution">
                    <strong>"The file will hold the data of a Secret: "</strong>
                    {secret_names(&secrets.read())}
                    ". Anyone with the file can read it."
                </p>
            }
        })
    };
    view! {
        <footer class="backup">
            <p class="muted">
                "Your progress and drafts are kept in this browser only. A file takes them to another. "
                {move || (!is_persistent.get()).then_some(MAY_BE_CLEARED)}
            </p>
            <button class="button" on:click=move |_| export(adds_private_work.get(), notices)>
                "Export"
            </button>
            <button class="button" on:click=pick>
                "Import"
            </button>
            <input type="file" accept=".json,application/json" hidden node_ref=picker on:change=choose />
            <label class="check whole-line">
                <input type="checkbox" on:change=toggle />
                "Add my own manifests: the playground, imports, and what I teach"
            </label>
            <div class="whole-line" aria-live="polite">
                {warning}
            </div>
        </footer>
    }
}

/// For the end of a practice session, after which a learner may stay away for a week.
#[component]
pub fn BackupReminder() -> impl IntoView {
    let notices = Notices::get();
    let is_persistent = storage::is_persistent();
    view! {
        <Show when=move || !is_persistent.get()>
            <div class="backup on-screen">
                <p class="muted">{MAY_BE_CLEARED}</p>
                <button class="button" on:click=move |_| export(false, notices)>
                    "Export"
                </button>
            </div>
        </Show>
    }
}

async fn everything() -> Option<Backup> {
    let is_loaded = storage::load("").await;
    is_loaded.then(|| Backup::of(storage::entries().iter().map(|(key, text)| (&**key, &**text))))
}

fn export(adds_private_work: bool, notices: Notices) {
    spawn_local(async move {
        let Some(all) = everything().await else { return notices.say(UNREADABLE.into()) };
        let chosen = if adds_private_work { all.clone() } else { all.without_private_work() };
        if chosen != all {
            notices.say("Your own manifests are not in this file.".into());
        }
        browser::download("wavepool-progress.json", &chosen.encode());
    });
}

async fn read(file: &File) -> Result<Backup, String> {
    if file.size() > MAX_MEGABYTES * 1e6 {
        return Err(format!("is larger than {MAX_MEGABYTES} MB"));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()).ok_or("cannot be read")?;
    Backup::read(&text, &browser::random_id()).map_err(|error| error.to_string())
}
