//! The playground. Each example has a draft of its own, so that switching between them loses nothing.

use leptos::prelude::*;

use super::content::with_content;
use super::icon::Icon;
use super::route::Route;
use super::widgets::{IconButton, Menu, NotFound};
use super::workbench::{Bench, BreakButton, Files, Purpose, SyncControls, Tab, Workbench};
use super::{browser, storage};
use crate::argocd;
use crate::course::{Example, read_examples};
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
            Some(example) => page(example, &examples),
            None => view! { <NotFound /> }.into_any(),
        }
    })
}

fn page(example: &Example, examples: &[Example]) -> AnyView {
    browser::set_title(&example.title);
    storage::set(LAST_EXAMPLE, Some(&example.id)).ok();
    let mut original = example.files.clone();
    original.entry(APPLICATION_FILE.into()).or_insert_with(|| Workspace::application_text(".").into());
    let menu = |files: Files| {
        let item = |other: &Example| {
            let (is_current, was_edited) = (other.id == example.id, storage::get(&draft_key(other)).is_some());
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
        view! { <Menu label=label.into_any()>{items}</Menu> }.into_any()
    };
    sandbox(draft_key(example), original, example.has_several_apps, menu).1
}

/// The playground on a draft that is stored under `key`. `heading` opens its toolbar.
pub fn sandbox(
    key: String,
    original: argocd::Files,
    has_several_apps: bool,
    heading: impl FnOnce(Files) -> AnyView,
) -> (Bench, AnyView) {
    let has_inbox = original.values().any(|text| text.contains(argocd::notifications::CONFIG_MAP));
    let has_rollout = original.values().any(|text| text.lines().any(|line| line == "kind: Rollout"));
    let files = Files::saved_as(key, original);
    let bench = Bench::provide(files, Purpose::Sandbox, |files| Workspace { files: files.clone() });
    let toolbar = view! {
        <div class="toolbar">
            <h1 class="visually-hidden">"Playground"</h1>
            {heading(files)}
            <Show when=move || files.is_edited()>
                <IconButton icon=Icon::Replay label="Start over" on:click=move |_| files.restore() />
            </Show>
            <BreakButton />
        </div>
    };
    let mut tabs = vec![Tab::Cluster, Tab::Events, Tab::Terminal, Tab::Diff, Tab::Git, Tab::History, Tab::Applications];
    tabs.rotate_right(usize::from(has_several_apps));
    tabs.insert(if has_inbox { 0 } else { tabs.len() }, Tab::Inbox);
    tabs.splice(0..0, has_rollout.then_some(Tab::Rollouts));
    let controls = view! { <SyncControls /> }.into_any();
    let page =
        view! { <Workbench lead=toolbar.into_any() controls tabs on_run=Callback::new(move |()| bench.sync()) /> };
    (bench, page.into_any())
}
