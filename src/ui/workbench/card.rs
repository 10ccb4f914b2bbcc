use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;

use super::bench::{Bench, Purpose};
use crate::explain::{Card, CardId, Presence, Tone};
use crate::ui::icon::Icon;
use crate::ui::widgets::{aria, status, tone_name};
use crate::ui::{browser, deferred};
use crate::world::APP;

const MAX_PODS_SHOWN: usize = 8;
const CARDS_AT_FIRST: usize = 60;

/// A long list shows its start, and the rest on request.
pub fn cards(ids: Memo<Vec<CardId>>) -> AnyView {
    let limit = RwSignal::new(CARDS_AT_FIRST);
    let shown = move || ids.read().iter().take(limit.get()).cloned().collect::<Vec<_>>();
    let more = move || {
        let hidden = ids.read().len().checked_sub(limit.get()).filter(|hidden| *hidden > 0)?;
        Some(
            view! { <button class="link" on:click=move |_| limit.update(|limit| *limit *= 4)>{format!("{hidden} more")}</button> },
        )
    };
    view! {
        <ul class="cards"><For each=shown key=|id| format!("{id:?}") children=|id| view! { <li><CardView id /></li> } /></ul>
        {more}
    }
    .into_any()
}

pub fn kind_line(card: &Card) -> String {
    let role = if card.is_hook {
        " · hook"
    } else if card.is_prune {
        " · prune"
    } else {
        ""
    };
    let namespace =
        if matches!(&*card.key.namespace, "" | APP) { String::new() } else { format!(" in {}", card.key.namespace) };
    let kind = if card.key.is_crd() { "CRD" } else { &card.key.kind };
    format!("{kind}{namespace}{role}")
}

#[component]
fn CardView(id: CardId) -> impl IntoView {
    let (bench, id) = (Bench::get(), StoredValue::new(id));
    // A card that has left the board keeps its last state until its view is gone too.
    let card = Memo::new(move |last: Option<&Option<Arc<Card>>>| {
        bench.board.read().cards.get(&id.read_value()).cloned().or_else(|| last?.clone())
    });
    let read =
        move |part: fn(&Card) -> String| Memo::new(move |_| card.read().as_deref().map(part).unwrap_or_default());
    let state =
        Memo::new(move |_| card.get().map_or((Tone::Neutral, String::new()), |card| (card.tone, card.status.clone())));
    let pods = Memo::new(move |_| card.get().map(|card| card.pods.clone()).unwrap_or_default());
    let pod = move |index: usize| {
        move || {
            (index < pods.read().len())
                .then(|| view! { <i data-tone=move || pods.read().get(index).copied().map(tone_name)></i> })
        }
    };
    let contents = view! {
        <span class="card-kind">{read(kind_line)}</span>
        <span class="card-name">{read(|card| if card.id.subject.name.is_empty() { "(no name)".into() } else { card.id.subject.name.to_string() })}</span>
        <span class="pods" aria-hidden="true">{(0..MAX_PODS_SHOWN).map(pod).collect_view()}</span>
        <span class="card-status">
            {move || state.with(|(tone, word)| if *tone == Tone::Neutral { word.clone().into_any() } else { status(*tone, word) })}
            " "
            <span class="card-detail">{read(|card| card.detail.clone())}</span>
        </span>
        {move || card.get().and_then(|card| card.remark()).map(|text| view! { <span class="card-caveat">{Icon::Info.view()}{text}</span> })}
    };
    let presence = read(|card| {
        match card.presence {
            Presence::Planned => "planned",
            Presence::Live => "live",
            Presence::Gone => "gone",
        }
        .into()
    });
    let tone = move || tone_name(state.read().0);
    if bench.purpose == Purpose::Demonstration {
        return view! { <div class="card" data-presence=presence data-tone=tone>{contents}</div> }.into_any();
    }
    let is_selected =
        move || bench.selection.read().as_ref().is_some_and(|chosen| chosen.subject == id.read_value().subject);
    let open = move |by_keyboard: bool| {
        // The page may have been left while the details were loading.
        let Some(id) = id.try_get_value() else { return };
        bench.inspect(id);
        // On a phone the details are a sheet, which must not cover the card.
        browser::scroll_into_view(".inspector");
        browser::scroll_into_view(".card[aria-pressed=true]");
        if by_keyboard {
            browser::focus(".inspector-head h2");
        }
    };
    let inspect = move |by_keyboard: bool| deferred::after("why", move || open(by_keyboard));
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
        Timeout::new(0, move || drop(bench.dragged.try_set(Some(id)))).forget();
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
            draggable=move || aria(card.get().is_some_and(|card| card.place.is_some()) && !bench.board.read().is_deletion)
            on:click=move |_| inspect(false)
            on:keydown=press
            on:dragstart=lift
            on:dragend=move |_| bench.dragged.set(None)
        >
            {contents}
        </div>
    }
    .into_any()
}
