//! The screens of the terminals.

use leptos::html::Div;
use leptos::prelude::*;

use super::editing::EditDialog;
use super::prompt::Prompt;
use super::{ConsoleState, TerminalState};
use crate::session::terminal::{Entry, Stream};
use crate::ui::icon::Icon;
use crate::ui::widgets::{IconButton, prose};

#[component]
pub fn TerminalView() -> impl IntoView {
    let TerminalState { consoles: [first, second], is_split, .. } = TerminalState::get();
    let open = move |_| {
        is_split.set(true);
        second.focus();
    };
    let close = move |_| {
        second.interrupt();
        is_split.set(false);
        first.focus();
    };
    view! {
        <div class="terminals">
            <Screen console=first>
                <Show when=move || !is_split.get()>
                    <button class="terminal-key terminal-split" aria-label="Second terminal" on:click=open>
                        {Icon::Plus.view()}
                        <span>"Second terminal"</span>
                    </button>
                </Show>
            </Screen>
            <Show when=move || is_split.get()>
                <Screen console=second>
                    <IconButton icon=Icon::Close label="Close the second terminal" on:click=close />
                </Screen>
            </Show>
        </div>
    }
}

fn entry(Entry { stream, text, .. }: Entry) -> AnyView {
    let (class, spoken) = match stream {
        Stream::Typed => ("terminal-typed", "Command: "),
        Stream::Out if is_streamed_rows(&text) => ("terminal-out terminal-rows", ""),
        Stream::Out => ("terminal-out", ""),
        Stream::Error => ("terminal-error", "Standard error: "),
        Stream::Note => {
            return view! {
                <p class="terminal-note">
                    <strong>"Note"</strong>
                    " "
                    {prose(&text)}
                </p>
            }
            .into_any();
        }
    };
    view! {
        <pre class=class>
            <span class="visually-hidden">{spoken}</span>
            {text.to_string()}
        </pre>
    }
    .into_any()
}

/// What `argocd` streams is wide, and its news is at the right, so a narrow screen wraps it.
fn is_streamed_rows(text: &str) -> bool {
    text.lines().all(|line| line.starts_with("TIMESTAMP ") || line.get(19..26) == Some("+00:00 "))
}

/// `children` stand at the end of its prompt.
#[component]
fn Screen(console: ConsoleState, children: Children) -> impl IntoView {
    let screen = NodeRef::<Div>::new();
    let entries = console.memo(|console| console.entries.clone());
    let is_following = StoredValue::new(true);
    // New output scrolls into view, unless the reader has gone up to look at something.
    Effect::new(move || {
        let is_new_command = entries.read().iter().rev().take(4).any(|entry| entry.stream == Stream::Typed);
        let Some(screen) = screen.get().filter(|_| is_new_command || is_following.get_value()) else { return };
        request_animation_frame(move || screen.scroll_to_with_x_and_y(0.0, screen.scroll_height().into()));
    });
    let note_position = move |_| {
        let Some(screen) = screen.get_untracked() else { return };
        is_following.set_value(screen.scroll_height() - screen.scroll_top() - screen.client_height() < 40);
    };
    let focus = move |_| {
        let is_selecting = window().get_selection().ok().flatten().is_some_and(|selection| !selection.is_collapsed());
        if !is_selecting && !crate::ui::browser::matches("(pointer: coarse)") {
            console.focus();
        }
    };
    let name = ["Terminal", "Second terminal"][console.index];
    let welcome = if console.index == 0 {
        "These commands act on the simulated cluster. Try `argocd app list`, `kubectl get pods -A` or `help`."
    } else {
        "Watch here while the other one syncs: `kubectl get pods -A -w`."
    };
    view! {
        <section class="terminal" aria-label=name>
            <div
                class="terminal-screen"
                node_ref=screen
                role="log"
                tabindex="0"
                aria-label=format!("{name} output")
                on:scroll=note_position
                on:click=focus
            >
                <Show when=move || entries.read().is_empty()>
                    <p class="terminal-welcome">{prose(welcome)}</p>
                </Show>
                <For each=move || entries.get() key=|entry| entry.id children=entry />
            </div>
            <Prompt console>{children()}</Prompt>
        </section>
        <EditDialog console />
    }
}
