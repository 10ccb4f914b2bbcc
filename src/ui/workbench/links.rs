//! The buttons that stand in a sentence: to the line that it is about, and to its remedy.

use leptos::prelude::*;

use super::state::WorkbenchState;
use crate::explain::Remedy;
use crate::manifest::Place;
use crate::session::Intent;
use crate::ui::session::SessionState;

pub fn place_link(place: Place) -> AnyView {
    let workbench = WorkbenchState::get();
    let text = place.to_string();
    view! {
        <button class="link place" on:click=move |_| workbench.show_line(place.clone())>
            {text}
        </button>
    }
    .into_any()
}

pub fn remedy_button(session: SessionState, remedy: Remedy) -> AnyView {
    let label = remedy.label();
    let apply = move |_| session.send(Intent::Tamper(remedy.action(session.app.get())));
    view! {
        <button class="button small" on:click=apply>
            {label}
        </button>
    }
    .into_any()
}
