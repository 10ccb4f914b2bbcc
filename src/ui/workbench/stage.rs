//! Above the board: the three statuses, the buttons, and the sentence that explains them.

use leptos::prelude::*;

use super::bench::{Bench, Mode};
use crate::argocd::OperationPhase;
use crate::explain::{Remedy, Tone};
use crate::manifest::Place;
use crate::ui::icon::Icon;
use crate::ui::widgets::{prose, status, tone_name};
use crate::world::{APP, Action};

#[component]
pub fn StatusBar(children: Children) -> impl IntoView {
    let bench = Bench::get();
    let item = move |name: &'static str, read: fn(&crate::argocd::AppState) -> Option<(Tone, String)>| {
        let value = Memo::new(move |_| match bench.world().halted() {
            Some(_) => (Tone::Neutral, "Not known".into()),
            None => bench.with_app(read).flatten().unwrap_or((Tone::Neutral, "None yet".into())),
        });
        view! { <div><dt>{name}</dt><dd>{move || value.with(|(tone, word)| status(*tone, word))}</dd></div> }
    };
    view! {
        <div class="status-bar">
            <dl>
                {item("App health", |app| Some((app.comparison.health.into(), app.comparison.health.to_string())))}
                {item("Sync status", |app| Some((app.comparison.sync.into(), app.comparison.sync.to_string())))}
                {item("Last sync", |app| app.operation.as_ref().map(|operation| (operation.phase.into(), operation.phase.to_string())))}
            </dl>
            <div class="controls">{children()}</div>
        </div>
    }
}

#[component]
pub fn SyncControls() -> impl IntoView {
    let bench = Bench::get();
    let phase = Memo::new(move |_| {
        bench.with_app(|app| Some(app.operation.as_ref()?.phase)).flatten().filter(|_| bench.world().halted().is_none())
    });
    let is_running = move || phase.get().is_some_and(|phase| !phase.is_over());
    let has_prunes = Memo::new(move |_| {
        bench.plan.get().is_some_and(|plan| plan.operation.tasks.values().any(|task| task.is_prune))
    });
    // One button for both, so that the keyboard's focus stays on it.
    let press = move |_| if is_running() { bench.act(Action::Terminate { app: APP.into() }) } else { bench.sync() };
    let label = move || match bench.mode.get() {
        _ if is_running() => (Icon::Stop, "Terminate"),
        Mode::Run => (Icon::Sync, "Sync again"),
        Mode::Plan => (Icon::Sync, "Sync"),
    };
    view! {
        <Show when=move || has_prunes.get() && !is_running()>
            <label class="check" title="Delete what is no longer in the files">
                <input type="checkbox" bind:checked=bench.prunes />
                "Prune"
            </label>
        </Show>
        <Show when=move || bench.player.has_run()>
            <button class="button quiet" on:click=move |_| bench.reset_cluster()>"Reset cluster"</button>
        </Show>
        <button
            class="button sync-button"
            class:primary=move || !is_running()
            aria-disabled=move || (phase.get() == Some(OperationPhase::Terminating)).then_some("true")
            on:click=press
        >
            {move || label().0.view()}
            {move || label().1}
        </button>
    }
}

pub fn place_link(bench: Bench, place: Place) -> AnyView {
    let text = place.to_string();
    view! { <button class="link place" on:click=move |_| bench.show_line(place.clone())>{text}</button> }.into_any()
}

pub fn remedy_button(bench: Bench, remedy: Remedy) -> AnyView {
    let label = remedy.label();
    let apply = move |_| match &remedy {
        Remedy::RestoreImage(image) => bench.set_image_missing(image.clone(), false),
        other => bench.act(other.action()),
    };
    view! { <button class="button small" on:click=apply>{label}</button> }.into_any()
}

#[component]
pub fn StoryBanner() -> impl IntoView {
    let bench = Bench::get();
    let (story, is_editable) = (Memo::new(move |_| bench.story()), bench.files.is_editable());
    // The parts change apart, so that a countdown does not take a link from under the pointer.
    let headline = Memo::new(move |_| story.read().headline.clone());
    let place = Memo::new(move |_| story.read().place.clone().filter(|_| is_editable));
    let remedy = Memo::new(move |_| story.read().remedy.clone());
    let has_last_sync = move || bench.mode.get() == Mode::Plan && bench.player.has_run();
    let has_edits = Memo::new(move |_| {
        let is_synced = |files: &_| bench.next_world.read().git.head().is_some_and(|head| head.files == *files);
        bench.mode.get() == Mode::Run && !is_synced(&bench.files.draft().read().files)
    });
    view! {
        <div class="story" data-tone=move || tone_name(story.read().tone)>
            <p>
                <strong aria-live=if is_editable { "polite" } else { "off" }>{headline}</strong>
                " "
                {move || prose(&story.read().detail)}
                " "
                {move || is_editable.then(|| story.read().tip)}
                {move || place.get().map(|place| place_link(bench, place))}
            </p>
            {move || remedy.get().map(|remedy| remedy_button(bench, remedy))}
            <Show when=has_last_sync>
                <button class="button small" on:click=move |_| bench.mode.set(Mode::Run)>"Show the last sync"</button>
            </Show>
            <Show when=move || has_edits.get()>
                <button class="button small" on:click=move |_| { bench.player.pause(); bench.mode.set(Mode::Plan); }>"Show the new plan"</button>
            </Show>
        </div>
    }
}
