//! Phases, waves and gates.

use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::ScrollToOptions;

use super::card::cards;
use super::state::WorkbenchState;
use crate::argocd::Slot;
use crate::argocd::annotations::Phase;
use crate::explain::{Board, CardId, Change, Gate};
use crate::session::Intent;
use crate::ui::icon::Icon;
use crate::ui::session::SessionState;

#[component]
pub fn BoardView() -> impl IntoView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let board = session.board;
    let active = Memo::new(move |_| {
        board.read().waves.iter().find(|wave| matches!(wave.gate, Gate::Holding | Gate::Failed)).map(|wave| wave.slot)
    });
    let phases = NodeRef::<Div>::new();
    Effect::watch(move || active.get(), move |_, _, _| follow_active_wave(phases), true);
    let tray = move |title: &'static str, slot: Option<Slot>, ids: fn(&Board) -> Vec<CardId>| {
        let ids = Memo::new(move |_| ids(&board.read()));
        let is_shown = move || !ids.read().is_empty() || (slot.is_some() && workbench.dragged.read().is_some());
        let contents = move || {
            view! {
                <h2>{title}</h2>
                {cards(ids)}
            }
            .into_any()
        };
        view! { <Show when=is_shown>{drop_zone("tray", slot, contents())}</Show> }
    };
    view! {
        <div class="board" class:dragging=move || workbench.dragged.read().is_some()>
            <div class="phases" node_ref=phases tabindex="0" role="group" aria-label="The order of the sync">
                {[Phase::PreSync, Phase::Sync, Phase::PostSync].map(|phase| view! { <PhaseColumn phase active /> })}
            </div>
            <div class="trays">
                {tray("Created first", None, |board| board.opening.iter().cloned().collect())}
                {tray(
                    "SyncFail",
                    Some(Slot {
                        phase: Phase::SyncFail,
                        wave: 0,
                    }),
                    |board| board.on_failure.clone(),
                )} {tray("Left out", None, |board| board.left_out.clone())}
            </div>
        </div>
    }
}

/// Scrolls the board sideways, but never the page.
fn follow_active_wave(phases: NodeRef<Div>) {
    request_animation_frame(move || {
        let Some(phases) = phases.try_get_untracked().flatten() else { return };
        let Ok(Some(wave)) = phases.query_selector(".wave[data-gate=holding], .wave[data-gate=failed]") else { return };
        let outer = phases.get_bounding_client_rect();
        let inner = wave.get_bounding_client_rect();
        let options = ScrollToOptions::new();
        options.set_left(inner.left() + inner.width() / 2.0 - outer.left() - outer.width() / 2.0);
        phases.scroll_by_with_scroll_to_options(&options);
    });
}

#[component]
fn PhaseColumn(phase: Phase, active: Memo<Option<Slot>>) -> impl IntoView {
    let session = SessionState::get();
    let slots = Memo::new(move |_| {
        session.board.read().waves.iter().map(|wave| wave.slot).filter(|slot| slot.phase == phase).collect::<Vec<_>>()
    });
    let name = Memo::new(move |_| session.board.read().phase_name(phase));
    let new_waves = move || {
        let (first, last) = slots.with(|slots| Some((slots.first()?.wave, slots.last()?.wave)))?;
        let zone = |wave: i64| drop_zone("new-wave", Some(Slot { phase, wave }), format!("Wave {wave}").into_any());
        Some(view! {
            <div class="new-waves" aria-hidden="true">
                {zone(first.saturating_sub(1))}
                {zone(last.saturating_add(1))}
            </div>
        })
    };
    let vacancy = move || {
        let text = if phase == Phase::Sync { "Nothing" } else { "No hooks" };
        slots.read().is_empty().then(|| drop_zone("vacancy", Some(Slot { phase, wave: 0 }), text.into_any()))
    };
    view! {
        <section
            class="phase"
            class:active=move || active.get().is_some_and(|slot| slot.phase == phase)
            style=("--waves", move || slots.read().len().to_string())
            aria-label=name
        >
            <h2>{name}</h2>
            <div class="waves">
                <For
                    each=move || slots.get()
                    key=|slot| slot.wave
                    children=|slot| view! { <WaveColumn place=slot /> }
                />
                {vacancy}
            </div>
            {new_waves}
        </section>
    }
}

#[component]
fn WaveColumn(place: Slot) -> impl IntoView {
    let board = SessionState::get().board;
    let wave = Memo::new(move |_| board.read().waves.iter().find(|wave| wave.slot == place).cloned());
    let ids = Memo::new(move |_| wave.get().map(|wave| wave.cards).unwrap_or_default());
    let gate = Memo::new(move |_| wave.read().as_ref().map_or(Gate::NotReached, |wave| wave.gate));
    let look = move || match gate.get() {
        Gate::NotReached => ("shut", "Not reached", Icon::StepForward),
        Gate::Holding => ("holding", "The next step is held until this one is done", Icon::Pause),
        Gate::Open => ("open", "Passed", Icon::Check),
        Gate::Failed => ("failed", "The sync stopped here", Icon::Close),
    };
    let ignores_waves = Memo::new(move |_| board.read().is_deletion && place.phase != Phase::Sync);
    let title = move || if ignores_waves.get() { "All at once".to_owned() } else { format!("Wave {}", place.wave) };
    let contents = view! {
        <h3>{title}</h3>
        {cards(ids)}
    };
    view! {
        <div class="wave" data-gate=move || look().0>
            {drop_zone("wave-cards", Some(place), contents.into_any())}
            <span class="gate" role="img" aria-label=move || look().1 title=move || look().1>
                {move || look().2.view()}
            </span>
        </div>
    }
}

/// With a slot, dropping a card here moves it there.
fn drop_zone(class: &'static str, slot: Option<Slot>, contents: AnyView) -> AnyView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let is_over = RwSignal::new(false);
    let hover = move |event: ev::DragEvent| {
        if slot.is_some() && workbench.dragged.read_untracked().is_some() {
            event.prevent_default();
            is_over.set(true);
        }
    };
    let receive = move |event: ev::DragEvent| {
        event.prevent_default();
        is_over.set(false);
        if let Some((id, to)) = workbench.dragged.try_update(Option::take).flatten().zip(slot) {
            session.send(Intent::Rewrite(id.clone(), Change::Move { from: id.phase, to }));
            workbench.selection.set(Some(CardId { phase: Some(to.phase), ..id }));
        }
    };
    view! {
        <div
            class=class
            class:drop-target=is_over
            on:dragenter=hover
            on:dragover=hover
            on:dragleave=move |_| is_over.set(false)
            on:drop=receive
        >
            {contents}
        </div>
    }
    .into_any()
}
