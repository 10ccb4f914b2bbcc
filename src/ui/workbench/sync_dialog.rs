//! One sync with options of its own.

use leptos::prelude::*;

use crate::argocd::{ResourceFilter, SyncRequest};
use crate::collections;
use crate::manifest::Key;
use crate::session::Intent;
use crate::ui::session::SessionState;

#[component]
pub fn SyncDialog(is_open: RwSignal<bool>) -> impl IntoView {
    let session = SessionState::get();
    let prune = RwSignal::new(session.peek(|session| session.sync_request().prune));
    let dry_run = RwSignal::new(false);
    let force = RwSignal::new(false);
    let resources = StoredValue::new(untrack(|| resources(session)));
    let left_out = RwSignal::new(collections::Set::<Key>::new());
    let chosen =
        move || resources.get_value().into_iter().filter(|key| !left_out.read().contains(key)).collect::<Vec<_>>();
    let option = |signal: RwSignal<bool>, name: &'static str, help: &'static str| {
        view! {
            <label class="check">
                <input type="checkbox" bind:checked=signal />
                <span>
                    <strong>{name}</strong>
                    " "
                    <span class="muted">{help}</span>
                </span>
            </label>
        }
    };
    let resource = move |key: Key| {
        let title = key.title();
        let own = key.clone();
        let toggle = move |_| {
            let keys = &mut *left_out.write();
            if !keys.remove(&own) {
                keys.insert(own.clone());
            }
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || !left_out.read().contains(&key) on:change=toggle />
                {title}
            </label>
        }
    };
    let is_selective = move || !left_out.read().is_empty();
    let start = move |_| {
        let resources = if is_selective() { chosen().into_iter().map(ResourceFilter).collect() } else { Vec::new() };
        is_open.set(false);
        session.send(Intent::SyncWith(SyncRequest {
            prune: prune.get(),
            dry_run: dry_run.get(),
            force: force.get(),
            resources,
            ..SyncRequest::default()
        }));
    };
    view! {
        <div class="form">
            {option(prune, "Prune", "deletes what is no longer in Git.")}
            {option(dry_run, "Dry run", "checks every manifest, and changes nothing.")}
            {option(force, "Force", "deletes and creates again what cannot be patched.")} <fieldset>
                <legend>"Resources"</legend>
                <button class="link" on:click=move |_| left_out.set(collections::Set::new())>
                    "All"
                </button>
                <button class="link" on:click=move |_| left_out.set(resources.get_value().into_iter().collect())>
                    "None"
                </button>
                <div class="resource-list">{resources.get_value().into_iter().map(resource).collect_view()}</div>
            </fieldset> <p class="muted" role="status">
                {move || {
                    is_selective()
                        .then_some("A sync of chosen resources runs no hooks, and is not kept in the history.")
                }}
            </p> <button class="button primary" disabled=move || is_selective() && chosen().is_empty() on:click=start>
                "Start the sync"
            </button>
        </div>
    }
}

fn resources(session: SessionState) -> Vec<Key> {
    let plan = session.plan.get().filter(|_| session.app.get() == session.peek(|session| session.own_app().to_owned()));
    let world = session.world.get();
    let keys: Option<Vec<Key>> = match plan {
        Some(plan) => {
            let tasks = plan.operation.tasks_in_order().into_iter();
            Some(
                tasks
                    .filter(|task| !task.is_hook && (task.target.is_some() || task.is_prune))
                    .map(|task| world.cluster.scoped(task.key()))
                    .collect(),
            )
        }
        None => session.with_app(|app| {
            app.comparison.resources.iter().filter(|(_, one)| one.sync.is_some()).map(|(key, _)| key.clone()).collect()
        }),
    };
    keys.unwrap_or_default()
}
