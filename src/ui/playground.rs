//! The playground. Each example has a draft of its own, so that switching between them loses nothing.

use leptos::ev;
use leptos::prelude::*;

use super::content::with_content;
use super::icon::Icon;
use super::route::Route;
use super::widgets::{IconButton, Menu, Modal, NotFound};
use super::workbench::{Bench, BreakButton, Files, Purpose, SyncControls, Tab, Workbench};
use super::{browser, deferred, import, storage};
use crate::course::{Draft, Example, read_examples};
use crate::world::{APPLICATION_FILE, Workspace};

const LAST_EXAMPLE: &str = "last-example";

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
                let example = example.clone();
                let examples = examples.clone();
                deferred::import(move || {
                    let (bench, page) = page(&example, &examples);
                    untrack(|| import::receive(bench));
                    page
                })
            }
            Some(example) => page(example, &examples).1,
            None => view! { <NotFound /> }.into_any(),
        }
    })
}

fn page(example: &Example, examples: &[Example]) -> (Bench, AnyView) {
    browser::set_title(&example.title);
    storage::set(LAST_EXAMPLE, Some(&example.id)).ok();
    let mut original = example.files.clone();
    original.get_or_insert_with(APPLICATION_FILE.into(), || Workspace::application_text(".").into());
    let menu = |files: Files| {
        let item = |other: &Example| {
            let is_current = other.id == example.id;
            let was_edited = storage::get(&draft_key(other)).is_some();
            let is_edited = move || if is_current { files.is_edited() } else { was_edited };
            view! {
                <a href=Route::Playground(Some(other.id.clone())).href() aria-current=is_current.then_some("true")>
                    <strong>{other.title.clone()}{move || is_edited().then(|| view! { <span class="tag">"edited"</span> })}</strong>
                    <span>{other.summary.clone()}</span>
                </a>
            }
        };
        let items = examples.iter().map(item).collect_view();
        let label = view! { <span class="visually-hidden">"Example: "</span><span class="menu-choice">{example.title.clone()}</span> };
        let home =
            examples.iter().find(|other| other.takes_imports && other.id != example.id).map(|other| other.id.clone());
        view! { <Menu label=label.into_any()>{items}</Menu>{import_button(home)} }.into_any()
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
        <button class="button import-button" aria-label="Import or download files" title="Import or download files" on:click=move |_| is_open.set(true)>
            {Icon::Folder.view()}<span>"Import"</span>
        </button>
        <Modal title="Import your manifests" is_open>{deferred::import(move || view! { <import::ImportDialog home=home.get_value() is_open /> })}</Modal>
    }
    .into_any()
}

/// The playground on a draft that is stored under `key`. `heading` opens its toolbar.
pub fn sandbox(
    key: String,
    original: Draft,
    has_several_apps: bool,
    heading: impl FnOnce(Files) -> AnyView,
) -> (Bench, AnyView) {
    let has_inbox = original.files.values().any(|text| text.contains(crate::argocd::notifications::CONFIG_MAP));
    let has_rollout = original.files.values().any(|text| text.lines().any(|line| line == "kind: Rollout"));
    let is_imported = original.assume_all_but.is_some();
    let files = Files::saved_from(key, original);
    let bench = Bench::provide(files, Purpose::Sandbox, |files| Workspace { files: files.clone() });
    let toolbar = view! {
        <div class="toolbar">
            <h1 class="visually-hidden">"Playground"</h1>
            {heading(files)}
            <Show when=move || files.is_edited()>
                <IconButton icon=Icon::Replay label="Start over" on:click=move |_| { files.restore(); browser::focus(".toolbar :is(summary, a, .button)"); } />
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
    let page =
        view! { <Workbench lead=toolbar.into_any() controls tabs on_run=Callback::new(move |()| bench.sync()) /> };
    (bench, page.into_any())
}
