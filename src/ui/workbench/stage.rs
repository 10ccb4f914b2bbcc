//! Above the board: the three statuses, the buttons, and the sentence that explains them.

use leptos::prelude::*;

use super::bench::{Bench, Mode, Purpose};
use super::overview::AppPicker;
use super::why::WhyButton;
use crate::explain::{Remedy, Tone};
use crate::manifest::Place;
use crate::ui::deferred;
use crate::ui::widgets::{prose, status, tone_name};

#[component]
pub fn StatusBar(children: Children) -> impl IntoView {
    let bench = Bench::get();
    let item = move |name: &'static str, read: fn(&crate::argocd::AppState) -> Option<(Tone, String)>| {
        let value = Memo::new(move |_| match bench.world().halted() {
            Some(_) => (Tone::Neutral, "Not known".into()),
            None if bench.mode.get() == Mode::Run
                && bench.with_app(|_| ()).is_none()
                && bench.board.read().is_deletion =>
            {
                (Tone::Neutral, "Deleted".into())
            }
            None => bench.with_app(read).flatten().unwrap_or((Tone::Neutral, "None yet".into())),
        });
        view! { <div><dt>{name}</dt><dd>{move || value.with(|(tone, word)| status(*tone, word))}</dd></div> }
    };
    view! {
        <div class="status-bar">
            <dl>
                <AppPicker />
                {item("App health", |app| Some((app.comparison.health.into(), app.comparison.health.to_string())))}
                {item("Sync status", |app| Some((app.comparison.sync.into(), app.comparison.sync.to_string())))}
                {item("Last sync", |app| match app.deletion {
                    Some(_) if !app.is_syncing() => Some((Tone::Busy, "Deleting".into())),
                    _ => app.operation.as_ref().map(|operation| (operation.phase.into(), operation.phase.to_string())),
                })}
            </dl>
            <div class="controls">{children()}</div>
        </div>
    }
}

pub fn place_link(bench: Bench, place: Place) -> AnyView {
    let text = place.to_string();
    view! { <button class="link place" on:click=move |_| bench.show_line(place.clone())>{text}</button> }.into_any()
}

pub fn remedy_button(bench: Bench, remedy: Remedy) -> AnyView {
    let label = remedy.label();
    let apply = move |_| bench.tamper(remedy.action(bench.app()));
    view! { <button class="button small" on:click=apply>{label}</button> }.into_any()
}

/// A screen reader hears each headline, and the cause of a bad end, unless the banner `is_silent`.
#[component]
pub fn StoryBanner(#[prop(optional)] is_silent: bool) -> impl IntoView {
    let bench = Bench::get();
    let story = Memo::new(move |_| bench.story());
    let is_editable = bench.purpose != Purpose::Demonstration;
    let is_sandbox = bench.purpose == Purpose::Sandbox;
    // The parts change apart, so that a countdown does not take a link from under the pointer.
    let headline = Memo::new(move |_| story.read().headline.clone());
    let place = Memo::new(move |_| story.read().place.clone().filter(|_| is_editable));
    let remedy = Memo::new(move |_| story.read().remedy.clone().filter(|_| is_sandbox));
    let has_last_sync = move || is_sandbox && bench.mode.get() == Mode::Plan && bench.player.has_run();
    let has_edits = Memo::new(move |_| {
        let is_committed = || bench.workspace.read().is_committed(&bench.next_world.read());
        is_sandbox && bench.mode.get() == Mode::Run && !is_committed()
    });
    let is_troubled = Memo::new(move |_| {
        is_sandbox && bench.mode.get() == Mode::Run && matches!(story.read().tone, Tone::Bad | Tone::Warning)
    });
    let liveness = if is_silent { "off" } else { "polite" };
    // Before the end, the detail counts seconds.
    let cause = Memo::new(move |_| {
        let is_bad = bench.mode.get() == Mode::Run && matches!(story.read().tone, Tone::Bad | Tone::Warning);
        if is_bad && bench.player.is_at_end() { story.read().detail.replace('`', "") } else { String::new() }
    });
    view! {
        <p class="visually-hidden cause" aria-live=liveness>{cause}</p>
        <div class="story" data-tone=move || tone_name(story.read().tone)>
            <p>
                <strong aria-live=liveness>{headline}</strong>
                {move || story.with(|story| prose(&format!(" {} {} ", story.detail, if is_sandbox { story.tip } else { "" })))}
                {move || place.get().map(|place| place_link(bench, place))}
            </p>
            {move || is_troubled.get().then(|| deferred::why(|| view! { <WhyButton /> }))}
            {move || remedy.get().map(|remedy| remedy_button(bench, remedy))}
            <Show when=has_last_sync>
                <button class="button small" on:click=move |_| bench.set_mode(Mode::Run)>"Show the last sync"</button>
            </Show>
            <Show when=move || has_edits.get()>
                <button class="button small" on:click=move |_| { bench.player.pause(); bench.set_mode(Mode::Plan); }>"Show the new plan"</button>
            </Show>
        </div>
    }
}
