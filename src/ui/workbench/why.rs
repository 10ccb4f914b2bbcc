//! The chains of causes in a card's details.

use std::sync::Arc;

use leptos::prelude::*;

use super::bench::{Bench, Mode};
use super::stage::place_link;
use crate::explain::Card;
use crate::explain::why::{self, Answer, Link};
use crate::ui::browser;
use crate::ui::widgets::prose;

/// The parts change apart, so that a countdown does not take a link from under the pointer.
fn links(bench: Bench, chain: Memo<Vec<Link>>) -> AnyView {
    let row = move |index: usize| {
        let place = Memo::new(move |_| chain.read().get(index)?.place.clone());
        let text = move || chain.read().get(index).map(|link| prose(&link.text));
        view! { <li>{text}" "{move || place.get().map(|place| place_link(bench, place))}</li> }
    };
    view! { <For each=move || 0..chain.read().len() key=|index| *index children=row /> }.into_any()
}

#[component]
pub fn Causes(card: Memo<Option<Arc<Card>>>) -> impl IntoView {
    let bench = Bench::get();
    let answers: Memo<Vec<Answer>> = Memo::new(move |_| {
        let card = card.get().filter(|_| bench.mode.get() == Mode::Run && !bench.board.read().is_deletion);
        card.and_then(|card| bench.with_app(|app| why::answers(&card, app, &bench.world().cluster))).unwrap_or_default()
    });
    let answer = move |index: usize| {
        let chain = Memo::new(move |_| answers.read().get(index).map(|one| one.chain.clone()).unwrap_or_default());
        let deadlock = Memo::new(move |_| answers.read().get(index)?.deadlock());
        view! {
            <h3>{move || answers.read().get(index).map(|one| one.question)}</h3>
            {move || deadlock.get().map(|text| view! { <p class="trouble">{text}</p> })}
            <ol class="chain">{links(bench, chain)}</ol>
        }
    };
    view! { <For each=move || 0..answers.read().len() key=|index| *index children=answer /> }
}

#[component]
pub fn DecidingLines(card: Memo<Option<Arc<Card>>>) -> impl IntoView {
    let bench = Bench::get();
    let lines = Memo::new(move |_| {
        let card = card.get().filter(|_| !bench.board.read().is_deletion);
        let world = bench.world();
        let lines = card.and_then(|card| match bench.mode.get() {
            Mode::Plan => Some(why::deciding_lines(&card, &bench.plan.get()?.operation, &world.cluster)),
            Mode::Run => {
                bench.with_app(|app| Some(why::deciding_lines(&card, app.operation.as_ref()?, &world.cluster)))?
            }
        });
        lines.unwrap_or_default()
    });
    view! { <ul class="deciding" aria-label="The lines that decide it">{links(bench, lines)}</ul> }
}

/// Opens the card that the trouble starts from. It is absent when there is none.
#[component]
pub fn WhyButton() -> impl IntoView {
    let bench = Bench::get();
    let culprit = Memo::new(move |_| {
        let board = bench.board.read();
        let world = bench.world();
        bench
            .with_app(|app| why::culprit(&board, app, &world.cluster).map(|card| card.id.clone()))?
            .filter(|_| !board.is_deletion)
    });
    let ask = move |_| {
        culprit.get().into_iter().for_each(|id| bench.inspect(id));
        browser::scroll_into_view(".inspector");
        browser::focus(".inspector-head h2");
    };
    view! { <Show when=move || culprit.read().is_some()><button class="button small" on:click=ask>"Why?"</button></Show> }
}
