//! The controls for a card's phase, wave and delete policy.

use std::sync::Arc;

use leptos::prelude::*;

use crate::argocd::annotations::{self, DeletePolicy, Phase, Role};
use crate::explain::{Card, CardId, Change, PhaseChoice};
use crate::session::Intent;
use crate::ui::icon::Icon;
use crate::ui::session::SessionState;
use crate::ui::widgets::IconButton;

const CHOICES: [(PhaseChoice, &str); 6] = [
    (PhaseChoice::Hook(Phase::PreSync), "PreSync hook"),
    (PhaseChoice::Resource, "Sync (no hook)"),
    (PhaseChoice::Hook(Phase::Sync), "Sync hook"),
    (PhaseChoice::Hook(Phase::PostSync), "PostSync hook"),
    (PhaseChoice::Hook(Phase::SyncFail), "SyncFail hook"),
    (PhaseChoice::Skip, "Skip"),
];

#[component]
pub fn Placing(card: Memo<Option<Arc<Card>>>, id: StoredValue<CardId>) -> impl IntoView {
    let session = SessionState::get();
    let target = move || session.read(|session| session.target_of(&id.read_value()));
    let change = move |change: Change| session.send(Intent::Rewrite(id.get_value(), change));
    let choice = Memo::new(move |_| match &target()?.role {
        Role::Resource => Some(PhaseChoice::Resource),
        Role::Skip => Some(PhaseChoice::Skip),
        Role::Hook { phases, .. } => {
            card.get()?.id.phase.filter(|own| phases.contains(own)).or(phases.first().copied()).map(PhaseChoice::Hook)
        }
        Role::DeleteHook { .. } | Role::Dropped { .. } => None,
    });
    let hook_phase = move || if let Some(PhaseChoice::Hook(phase)) = choice.get() { Some(phase) } else { None };
    let wave = Memo::new(move |_| target().map_or(0, |target| annotations::wave_of(&target.object).0));
    let policies = Memo::new(move |_| {
        target().map(|target| annotations::named_delete_policies(&target.object)).unwrap_or_default()
    });
    let choose = move |event| {
        if let Some((to, _)) = CHOICES.into_iter().find(|(_, name)| *name == event_target_value(&event)) {
            change(Change::Phase { from: hook_phase(), to });
        }
    };
    let is_refused = RwSignal::new(false);
    let shift_wave = move |by| {
        is_refused.set(false);
        session.send(Intent::ShiftWave(id.get_value(), by));
    };
    let type_wave = move |event| {
        let typed = event_target_value(&event).parse();
        is_refused.set(typed.is_err());
        if let Ok(wave) = typed {
            change(Change::Wave(wave));
        }
    };
    let option = move |(value, name): (PhaseChoice, &'static str)| view! { <option prop:selected=move || choice.get() == Some(value)>{name}</option> };
    let policy = move |policy: DeletePolicy| {
        let toggle = move |event| {
            let is_kept = |other: &DeletePolicy| {
                if *other == policy { event_target_checked(&event) } else { policies.read().contains(other) }
            };
            change(Change::Policies(DeletePolicy::ALL.into_iter().filter(is_kept).collect()));
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || policies.read().contains(&policy) on:change=toggle />
                {policy.name()}
            </label>
        }
    };
    view! {
        <div class="placing">
            <label>
                <span>"Phase"</span>
                <select aria-label="Phase" on:change=choose>
                    <option hidden prop:selected=move || choice.get().is_none()>
                        "Other"
                    </option>
                    {CHOICES.map(option)}
                </select>
            </label>
            <div class="stepper" data-repeats>
                <label for="wave">"Wave"</label>
                <IconButton icon=Icon::Minus label="One wave earlier" on:click=move |_| shift_wave(-1) />
                <input
                    id="wave"
                    type="number"
                    prop:value=move || {
                        is_refused.track();
                        wave.get().to_string()
                    }
                    on:change=type_wave
                />
                <IconButton icon=Icon::Plus label="One wave later" on:click=move |_| shift_wave(1) />
            </div>
            <Show when=move || is_refused.get()>
                <p class="caution" role="alert">
                    "A wave is a whole number, such as -1 or 2, so it stays as it was."
                </p>
            </Show>
            <Show when=move || hook_phase().is_some()>
                <fieldset>
                    <legend>"Delete policy"</legend>
                    {DeletePolicy::ALL.map(policy)}
                </fieldset>
            </Show>
        </div>
    }
}
