use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::details::INSPECTOR;
use super::kind_line::kind_line;
use super::state::WorkbenchState;
use crate::explain::{Card, CardId, Presence, Tone};
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::widgets::{RowLimit, aria, follow, status, tone_name};

const MAX_PODS_SHOWN: usize = 8;
const CARDS_AT_FIRST: usize = 60;

/// A long list shows its start, and the rest on request.
pub fn cards(ids: Memo<Vec<CardId>>) -> AnyView {
    let limit = RowLimit::new(CARDS_AT_FIRST);
    let shown = move || ids.read().iter().take(limit.get()).cloned().collect::<Vec<_>>();
    let more = move || limit.button(ids.read().len());
    view! {
        <ul class="cards">
            <For
                each=shown
                key=Clone::clone
                children=|id| {
                    view! {
                        <li>
                            <CardView id />
                        </li>
                    }
                }
            />
        </ul>
        {more}
    }
    .into_any()
}

fn face(card: &Card) -> AnyView {
    let name = if card.id.subject.name.is_empty() { "(no name)" } else { &card.id.subject.name };
    let pod = |tone: &Tone| view! { <i data-tone=tone_name(*tone)></i> };
    view! {
        <span class="card-kind">{kind_line(card)}</span>
        <span class="card-name">{name.to_owned()}</span>
        <span class="pods" aria-hidden="true">
            {card.pods.iter().take(MAX_PODS_SHOWN).map(pod).collect_view()}
        </span>
        <span class="card-status">
            {if card.tone == Tone::Neutral { card.status.clone().into_any() } else { status(card.tone, &card.status) }}
            " " <span class="card-detail">{card.detail.clone()}</span>
        </span>
        {card.remark().map(|text| view! { <span class="card-caveat">{Icon::Info.view()}{text}</span> })}
    }
    .into_any()
}

#[component]
fn CardView(id: CardId) -> impl IntoView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let id = StoredValue::new(id);
    let state = follow((None::<Arc<Card>>, false), move || {
        let board = session.board.read();
        let card = board.cards.get(&id.read_value())?;
        Some((Some(card.clone()), card.place.is_some() && !board.is_deletion))
    });
    let contents = move || state.read().0.as_deref().map(face);
    let presence = move || match state.read().0.as_ref().map(|card| card.presence) {
        None | Some(Presence::Planned) => "planned",
        Some(Presence::Live) => "live",
        Some(Presence::Gone) => "gone",
    };
    let tone = move || tone_name(state.read().0.as_ref().map_or(Tone::Neutral, |card| card.tone));
    if session.config(|config| config.is_read_only) {
        return view! {
            <div class="card" data-presence=presence data-tone=tone>
                {contents}
            </div>
        }
        .into_any();
    }
    let is_selected = move || {
        workbench.selection.read().as_ref().is_some_and(|chosen| chosen.manifest() == id.read_value().manifest())
    };
    let open = move |by_keyboard: bool| {
        // The page may have been left while the details were loading.
        let Some(id) = id.try_get_value() else { return };
        workbench.inspect(id);
        // On a phone the details are a sheet, which must not cover the card.
        browser::scroll_into_view(".inspector");
        browser::scroll_into_view(".card[aria-pressed=true]");
        if by_keyboard {
            browser::focus(".inspector-head h2");
        }
    };
    let inspect = move |by_keyboard: bool| {
        spawn_local(async move {
            // The details must be there to be scrolled to. If they do not load, their place says why.
            INSPECTOR.load().await;
            open(by_keyboard);
        });
    };
    let press = move |event: ev::KeyboardEvent| {
        if matches!(&*event.key(), "Enter" | " ") {
            event.prevent_default();
            inspect(true);
        }
    };
    let lift = move |event: ev::DragEvent| {
        event.data_transfer().map(|data| data.set_data("application/x-wavepool-card", "card"));
        let id = id.get_value();
        // Chromium calls a drag off if the page changes while it starts.
        Timeout::new(0, move || drop(workbench.dragged.try_set(Some(id)))).forget();
    };
    // Not a <button>, which Firefox does not let be dragged.
    view! {
        <div
            class="card"
            role="button"
            tabindex="0"
            data-presence=presence
            data-tone=tone
            aria-pressed=move || aria(is_selected())
            draggable=move || aria(state.read().1)
            on:click=move |_| inspect(false)
            on:keydown=press
            on:dragstart=lift
            on:dragend=move |_| workbench.dragged.set(None)
        >
            {contents}
        </div>
    }
    .into_any()
}
