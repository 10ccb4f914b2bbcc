//! This tab's copy of the database, and the changes that are on their way to it.

use std::cell::RefCell;
use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::channel::oneshot;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::BroadcastChannel;

use super::database::{self, Change, Database, Stamp};
use super::{journal, persistence};
use crate::collections::{self, Map};
use crate::course::keys::{IMPORTED, SET_ASIDE};
use crate::course::{Backup, Stored};
use crate::ui::notices::Notices;
use crate::ui::widgets::{load_failure, loading};

#[derive(Default)]
struct Store {
    /// The database as this tab last saw it. A text is `None` until it is loaded.
    saved: Map<String, (Stamp, Option<Arc<str>>)>,
    unsaved: Map<String, Unsaved>,
    /// A key that holds one of these is loaded, however large it may be.
    wanted: collections::Set<String>,
    jobs: Option<UnboundedSender<Job>>,
    notices: Option<Notices>,
    /// Tells of changes that other tabs have made.
    changed: ArcTrigger,
}

#[derive(Clone)]
struct Unsaved {
    change: Change,
    /// Whether closing the tab would be safe.
    is_in_journal: bool,
    has_failed: bool,
}

/// They are done one at a time, so that a read never overtakes a write.
enum Job {
    Save,
    /// Answers whether it has worked.
    Refresh(oneshot::Sender<bool>),
}

thread_local!(static STORE: RefCell<Store> = RefCell::default());

pub fn get(key: &str) -> Option<Arc<str>> {
    STORE.with_borrow(|store| match store.unsaved.get(key) {
        Some(unsaved) => unsaved.change.text.clone(),
        None => store.saved.get(key)?.1.clone(),
    })
}

/// `None` removes the value.
pub fn set(key: &str, text: Option<Arc<str>>) {
    if get(key) == text && (text.is_some() || !keys().contains(key)) {
        return;
    }
    STORE.with_borrow_mut(|store| {
        let earlier = store.unsaved.get(key);
        let has_failed = earlier.is_some_and(|earlier| earlier.has_failed);
        let base = earlier.map(|earlier| &earlier.change.base).or(store.saved.get(key).map(|(stamp, _)| stamp));
        let change = Change::new(base.cloned().unwrap_or_default(), text);
        let is_in_journal = journal::record(key, &change);
        store.unsaved.insert(key.to_owned(), Unsaved { change, is_in_journal, has_failed });
    });
    send(Job::Save);
}

/// Keeps a copy of text that is about to be replaced.
pub fn set_aside(key: &str, text: Arc<str>) {
    set(&database::set_aside_key(key), Some(text));
}

/// Loaded or not.
pub fn keys() -> collections::Set<String> {
    STORE.with_borrow(|store| {
        let saved = store.saved.keys().filter(|key| !store.unsaved.contains_key(*key));
        let unsaved = store.unsaved.iter().filter(|(_, unsaved)| unsaved.change.text.is_some());
        saved.chain(unsaved.map(|(key, _)| key)).cloned().collect()
    })
}

/// Every key that is loaded, and its text.
pub fn entries() -> Vec<(String, Arc<str>)> {
    keys().into_iter().filter_map(|key| get(&key).map(|text| (key, text))).collect()
}

/// Imports and set-aside text can be many megabytes, so they are loaded only on request. This asks for each key that
/// holds `part`, and says whether they have come.
pub async fn load(part: &str) -> bool {
    STORE.with_borrow_mut(|store| store.wanted.insert(part.to_owned()));
    let (answer, outcome) = oneshot::channel();
    send(Job::Refresh(answer));
    outcome.await == Ok(true)
}

/// Shows `view` after [`load`].
pub fn with_loaded(part: String, view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let outcome = RwSignal::new(None);
    let start = Callback::new(move |()| {
        let part = part.clone();
        spawn_local(async move {
            outcome.try_set(Some(load(&part).await));
        });
    });
    start.run(());
    let page = move || match outcome.get() {
        None => loading(),
        Some(true) => untrack(&view),
        Some(false) => load_failure("This browser’s storage could not be read.".into(), move || start.run(())),
    };
    page.into_any()
}

/// Subscribes to changes that other tabs make.
pub(super) fn track() {
    STORE.with_borrow(|store| store.changed.clone()).track();
}

pub(super) async fn open() {
    // With no database, work is still kept in memory.
    let database = Database::open().await.ok();
    let (jobs, queue) = mpsc::unbounded();
    STORE.with_borrow_mut(|store| {
        store.jobs = Some(jobs);
        let unsaved = |(key, change)| (key, Unsaved { change, is_in_journal: true, has_failed: false });
        store.unsaved = journal::changes().map(unsaved).collect();
    });
    let database = match database {
        Some(database) if refresh(&database).await => Some(database),
        _ => None,
    };
    spawn_local(work_off(queue, database));
}

/// Starts saving, now that a failure can be shown.
pub fn report_to(notices: Notices) {
    STORE.with_borrow_mut(|store| store.notices = Some(notices));
    send(Job::Save);
    // A tab that the browser has frozen misses what the others announce.
    window_event_listener(ev::focus, |_| request_refresh());
    window_event_listener(ev::beforeunload, |event| {
        let is_at_risk = |unsaved: &Unsaved| unsaved.has_failed || !unsaved.is_in_journal;
        if STORE.with_borrow(|store| store.unsaved.values().any(is_at_risk)) {
            event.prevent_default();
        }
    });
}

fn send(job: Job) {
    if let Some(jobs) = STORE.with_borrow(|store| store.jobs.clone()) {
        jobs.unbounded_send(job).ok();
    }
}

fn request_refresh() {
    send(Job::Refresh(oneshot::channel().0));
}

async fn work_off(mut queue: UnboundedReceiver<Job>, database: Option<Database>) {
    let other_tabs = BroadcastChannel::new(&database::name()).ok();
    if let Some(other_tabs) = &other_tabs {
        other_tabs.set_onmessage(Some(Closure::<dyn Fn()>::new(request_refresh).into_js_value().unchecked_ref()));
    }
    while let Some(job) = queue.next().await {
        match job {
            Job::Save => {
                let has_written = save(database.as_ref()).await;
                if let Some(other_tabs) = other_tabs.as_ref().filter(|_| has_written) {
                    other_tabs.post_message(&JsValue::NULL).ok();
                }
            }
            Job::Refresh(answer) => {
                let is_done = match &database {
                    Some(database) => refresh(database).await,
                    None => true,
                };
                answer.send(is_done).ok();
            }
        }
    }
}

/// Takes in what other tabs have written, and what has been asked for. Says whether it has worked.
async fn refresh(database: &Database) -> bool {
    let known = STORE.with_borrow(|store| store.saved.clone());
    let wanted = STORE.with_borrow(|store| store.wanted.clone());
    let known_text = |key: &str, stamp: &Stamp| known.get(key).filter(|(own, _)| own == stamp)?.1.clone();
    let is_wanted = |key: &str| {
        let may_be_large = key.starts_with(SET_ASIDE) || key.contains(IMPORTED);
        !may_be_large || wanted.iter().any(|part| key.contains(part))
    };
    let Ok(found) = database.read(|key, stamp| is_wanted(key) && known_text(key, stamp).is_none()).await else {
        return false;
    };
    let with_text = |(key, (stamp, text)): (String, (Stamp, Option<Arc<str>>))| {
        let text = text.or_else(|| known_text(&key, &stamp));
        (key, (stamp, text))
    };
    let changed = STORE.with_borrow_mut(|store| {
        store.saved = found.into_iter().map(with_text).collect();
        store.changed.clone()
    });
    changed.notify();
    true
}

/// Writes each key by itself, so that one that is too large holds no other back. Says whether any was written.
async fn save(database: Option<&Database>) -> bool {
    let Some(notices) = STORE.with_borrow(|store| store.notices) else { return false };
    let mut has_written = false;
    for (key, Unsaved { change, .. }) in STORE.with_borrow(|store| store.unsaved.clone()) {
        let outcome = match database {
            Some(database) => database.write(&key, &change).await.map_err(|_| "full"),
            None => Err("blocked"),
        };
        match outcome {
            Ok(displaced) => {
                has_written = true;
                mark_saved(&key, change);
                persistence::request();
                if let Some(text) = displaced {
                    report_conflict(notices, &key, &text);
                }
            }
            Err(cause) => report_failure(notices, &key, cause),
        }
    }
    has_written
}

fn mark_saved(key: &str, change: Change) {
    STORE.with_borrow_mut(|store| {
        match store.unsaved.get_mut(key).filter(|latest| latest.change.stamp != change.stamp) {
            // It has changed again in the meantime.
            Some(latest) => {
                latest.change.base.clone_from(&change.stamp);
                latest.is_in_journal = journal::record(key, &latest.change);
            }
            None => {
                store.unsaved.remove(key);
                journal::forget(key);
            }
        }
        match change.text {
            Some(text) => store.saved.insert(key.to_owned(), (change.stamp, Some(text))),
            None => store.saved.remove(key),
        };
    });
}

pub(super) fn report_conflict(notices: Notices, key: &str, text: &str) {
    let backup = Backup::of([(key, text)]);
    if backup != Backup::default() {
        let message = "Another tab changed this too. To have its version, download it and import that file.";
        notices.warn_with_download(message.into(), "wavepool-other-tab.json", move || backup.encode());
    }
}

fn report_failure(notices: Notices, key: &str, cause: &str) {
    let is_news = STORE.with_borrow_mut(|store| {
        store.unsaved.get_mut(key).is_some_and(|unsaved| !std::mem::replace(&mut unsaved.has_failed, true))
    });
    if is_news {
        let message = format!(
            "This browser’s storage is {cause}, so your latest changes will be gone when you close or reload this tab."
        );
        notices.warn_with_download(message, "wavepool-unsaved.json", unsaved_work);
    }
}

fn unsaved_work() -> String {
    STORE.with_borrow(|store| {
        let texts = store.unsaved.iter().filter_map(|(key, unsaved)| Some((&**key, unsaved.change.text.as_deref()?)));
        Backup::of(texts).encode()
    })
}
