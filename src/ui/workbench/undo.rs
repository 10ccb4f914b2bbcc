//! Undo and redo for the whole workspace, by button and by keyboard.

use leptos::ev;
use leptos::prelude::*;

use crate::course::Direction;
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::session::SessionState;
use crate::ui::widgets::{IconButton, aria};

/// These have an undo of their own. The workspace's editor passes its keys on itself.
const TEXT_FIELDS: &str = "input[type=text], textarea, .cm-content";

#[component]
pub fn UndoButtons() -> impl IntoView {
    let session = SessionState::get();
    let take_step = move |direction| session.update(|session| session.take_step(direction));
    browser::listen(ev::keydown, move |event| {
        let is_typing = document().active_element().is_some_and(|element| element.matches(TEXT_FIELDS) == Ok(true));
        let is_behind_dialog = document().query_selector("dialog[open]").is_ok_and(|dialog| dialog.is_some());
        if let Some(direction) = direction_of(&event).filter(|_| !is_typing && !is_behind_dialog) {
            event.prevent_default();
            take_step(direction);
        }
    });
    // Not `disabled`: the button must keep the focus, and a press on it first reports keys that are being held back.
    let button = move |direction, icon, label| {
        let is_possible = Memo::new(move |_| session.read(|session| session.undo_history().can(direction)));
        view! {
            <IconButton
                icon
                label
                attr:aria-disabled=move || aria(!is_possible.get())
                on:click=move |_| take_step(direction)
            />
        }
    };
    view! {
        <span class="undo-buttons" data-repeats>
            {button(Direction::Undo, Icon::Undo, "Undo the last change")}
            {button(Direction::Redo, Icon::Redo, "Redo")}
        </span>
    }
}

fn direction_of(event: &ev::KeyboardEvent) -> Option<Direction> {
    match &*event.key().to_lowercase() {
        _ if !event.ctrl_key() && !event.meta_key() => None,
        "z" if event.shift_key() => Some(Direction::Redo),
        "z" => Some(Direction::Undo),
        "y" if event.ctrl_key() => Some(Direction::Redo),
        _ => None,
    }
}
