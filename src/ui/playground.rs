//! The playground. Each example has a draft of its own, so that switching between them loses nothing.

use leptos::ev;
use leptos::prelude::*;

use super::content::with_content;
use super::icon::Icon;
use super::route::Route;
use super::widgets::{IconButton, Menu, Modal, NotFound};
use super::workbench::{BreakButton, SyncControls, Tab, Workbench};
use super::{browser, import, storage};
use crate::course::{Draft, Example, read_examples};
use crate::session::{Config, Intent, Session};
use crate::ui::lazy::split_point;
use crate::ui::session::SessionState;
use crate::ui::workbench::WorkbenchState;
use crate::world::{APPLICATION_FILE, Workspace};

const LAST_EXAMPLE: &str = "last-example";

split_point!(static IMPORT_DIALOG: Lazy<(Option<String>, RwSignal<bool>)> = panels(import_dialog));

fn import_dialog((home, is_open): (Option<String>, RwSignal<bool>)) -> AnyView {
    view! { <import::ImportDialog home is_open /> }.into_any()
}

fn draft_key(example: &Example) -> String {
    format!("{}playground/{}", storage::DRAFT, example.id)
}

#[component]
pub fn Playground(example: Option<String>) -> impl IntoView {
    with_content("examples.yaml".into(), read_examples, move |examples| {
        let find = |id: &String| examples.iter().find(|example| example.id == *id);
        let last = || storage::get(LAST_EXAMPLE).as_ref().and_then(find).or(examples.first());
        match example.as_ref().map_or_else(last, find) {
            Some(example) if example.takes_imports => {
                let (session, page) = page(example, &examples);
                import::receive(session);
                page
            }
            Some(example) => page(example, &examples).1,
            None => view! { <NotFound /> }.into_any(),
        }
    })
}

fn page(example: &Example, examples: &[Example]) -> (SessionState, AnyView) {
    browser::set_title(&example.title);
    storage::set(LAST_EXAMPLE, Some(&example.id)).ok();
    let mut original = example.files.clone();
    original.get_or_insert_with(APPLICATION_FILE.into(), || Workspace::application_text(".").into());
    let menu = |session: SessionState| {
        let is_edited_now = session.memo(Session::is_edited);
        let item = |other: &Example| {
            let is_current = other.id == example.id;
            let was_edited = storage::get(&draft_key(other)).is_some();
            let is_edited = move || if is_current { is_edited_now.get() } else { was_edited };
            view! {
                <a href=Route::Playground(Some(other.id.clone())).href() aria-current=is_current.then_some("true")>
                    <strong>
                        {other.title.clone()}{move || is_edited().then(|| view! { <span class="tag">"edited"</span> })}
                    </strong>
                    <span>{other.summary.clone()}</span>
                </a>
            }
        };
        let items = examples.iter().map(item).collect_view();
        let label = view! {
            <span class="visually-hidden">"Example: "</span>
            <span class="menu-choice">{example.title.clone()}</span>
        };
        let home =
            examples.iter().find(|other| other.takes_imports && other.id != example.id).map(|other| other.id.clone());
        view! {
            <Menu label=label.into_any()>{items}</Menu>
            {import_button(home)}
        }
        .into_any()
    };
    let original = if example.takes_imports { Draft::imported(original) } else { Draft::of(original) };
    sandbox(draft_key(example), original, example.has_several_apps, menu)
}

/// Files that are dragged over the page open its dialog too.
fn import_button(home: Option<String>) -> AnyView {
    let is_open = RwSignal::new(false);
    let home = StoredValue::new(home);
    let catch = move |event: ev::DragEvent| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            is_open.maybe_update(|is_open| !std::mem::replace(is_open, true));
        }
    };
    browser::listen(ev::dragover, catch);
    browser::listen(ev::drop, catch);
    view! {
        <button
            class="button import-button"
            aria-label="Import or download files"
            title="Import or download files"
            on:click=move |_| is_open.set(true)
        >
            {Icon::Folder.view()}
            <span>"Import"</span>
        </button>
        <Modal title="Import your manifests" is_open>
            {IMPORT_DIALOG.view((home.get_value(), is_open))}
        </Modal>
    }
    .into_any()
}

/// The playground on a draft that is stored under `key`. `heading` opens its toolbar.
pub fn sandbox(
    key: String,
    original: Draft,
    has_several_apps: bool,
    heading: impl FnOnce(SessionState) -> AnyView,
) -> (SessionState, AnyView) {
    let has_inbox = original.files.values().any(|text| text.contains(crate::argocd::notifications::CONFIG_MAP));
    let has_rollout = original.files.values().any(|text| text.lines().any(|line| line == "kind: Rollout"));
    let is_imported = original.assume_all_but.is_some();
    let session = WorkbenchState::provide(Config::sandbox(original), Some(key)).session;
    let is_edited = session.memo(Session::is_edited);
    let toolbar = view! {
        <div class="toolbar">
            <h1 class="visually-hidden">"Playground"</h1>
            {heading(session)}
            <Show when=move || is_edited.get()>
                <IconButton
                    icon=Icon::Replay
                    label="Start over"
                    on:click=move |_| {
                        session.update(Session::restore_original);
                        browser::focus(".toolbar :is(summary, a, .button)");
                    }
                />
            </Show>
            <BreakButton />
        </div>
    };
    let mut tabs = vec![Tab::Cluster, Tab::Events, Tab::Terminal, Tab::Diff, Tab::Git, Tab::History, Tab::Applications];
    tabs.rotate_right(usize::from(has_several_apps));
    tabs.insert(if has_inbox { 0 } else { tabs.len() }, Tab::Inbox);
    tabs.splice(0..0, is_imported.then_some(Tab::Assumptions));
    tabs.splice(0..0, has_rollout.then_some(Tab::Rollouts));
    let controls = view! { <SyncControls /> }.into_any();
    let page = view! { <Workbench lead=toolbar.into_any() controls tabs on_run=Callback::new(move |()| session.send(Intent::Sync)) /> };
    (session, page.into_any())
}
