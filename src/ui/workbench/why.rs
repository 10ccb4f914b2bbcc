//! The chains of causes in a card's details.

use std::sync::Arc;

use leptos::prelude::*;

use super::links::place_link;
use super::state::WorkbenchState;
use crate::explain::Card;
use crate::explain::why::{self, Answer, Link};
use crate::session::Mode;
use crate::ui::browser;
use crate::ui::session::SessionState;
use crate::ui::widgets::prose;

/// The parts change apart, so that a countdown does not take a link from under the pointer.
fn links(chain: Memo<Vec<Link>>) -> AnyView {
    let row = move |index: usize| {
        let place = Memo::new(move |_| chain.read().get(index)?.place.clone());
        let text = move || chain.read().get(index).map(|link| prose(&link.text));
        view! { <li>{text}" "{move || place.get().map(place_link)}</li> }
    };
    view! { <For each=move || 0..chain.read().len() key=|index| *index children=row /> }.into_any()
}

#[component]
pub fn Causes(card: Memo<Option<Arc<Card>>>) -> impl IntoView {
    let session = SessionState::get();
    let answers: Memo<Vec<Answer>> = Memo::new(move |_| {
        let card = card.get().filter(|_| session.mode.get() == Mode::Run && !session.board.read().is_deletion);
        card.and_then(|card| session.with_app(|app| why::answers(&card, app, &session.world.get().cluster)))
            .unwrap_or_default()
    });
    let answer = move |index: usize| {
        let chain = Memo::new(move |_| answers.read().get(index).map(|one| one.chain.clone()).unwrap_or_default());
        let deadlock = Memo::new(move |_| answers.read().get(index)?.deadlock());
        view! {
            <h3>{move || answers.read().get(index).map(|one| one.question)}</h3>
            {move || deadlock.get().map(|text| view! { <p class="caution">{text}</p> })}
            <ol class="chain">{links(chain)}</ol>
        }
    };
    view! { <For each=move || 0..answers.read().len() key=|index| *index children=answer /> }
}

#[component]
pub fn DecidingLines(card: Memo<Option<Arc<Card>>>) -> impl IntoView {
    let session = SessionState::get();
    let lines = Memo::new(move |_| {
        let card = card.get().filter(|_| !session.board.read().is_deletion);
        let world = session.world.get();
        let lines = card.and_then(|card| match session.mode.get() {
            Mode::Plan => Some(why::deciding_lines(&card, &session.plan.get()?.operation, &world.cluster)),
            Mode::Run => {
                session.with_app(|app| Some(why::deciding_lines(&card, app.operation.as_ref()?, &world.cluster)))?
            }
        });
        lines.unwrap_or_default()
    });
    view! {
        <ul class="deciding" aria-label="The lines that decide it">
            {links(lines)}
        </ul>
    }
}

/// Opens the card that the trouble starts from. It is absent when there is none.
#[component]
pub fn WhyButton() -> impl IntoView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let culprit = Memo::new(move |_| {
        let board = session.board.read();
        let world = session.world.get();
        session
            .with_app(|app| why::culprit(&board, app, &world.cluster).map(|card| card.id.clone()))?
            .filter(|_| !board.is_deletion)
    });
    let ask = move |_| {
        if let Some(id) = culprit.get() {
            workbench.inspect(id);
        }
        browser::scroll_into_view(".inspector");
        browser::focus(".inspector-head h2");
    };
    view! {
        <Show when=move || culprit.read().is_some()>
            <button class="button small" on:click=ask>
                "Why?"
            </button>
        </Show>
    }
}
