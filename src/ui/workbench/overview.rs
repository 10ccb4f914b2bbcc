//! Several applications at a glance. Each opens its own board.

use leptos::prelude::*;

use super::state::WorkbenchState;
use crate::collections::Set;
use crate::explain::{Relative, family};
use crate::ui::widgets::{aria, status};

#[component]
pub fn Overview() -> impl IntoView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let family = Memo::new(move |_| family(&session.world.get()));
    let row = move |first: Relative| {
        let key = StoredValue::new(first.key.clone());
        let statuses = Memo::new(move |_| {
            family
                .read()
                .iter()
                .find(|one| one.key == *key.read_value())
                .map(|one| one.statuses.clone())
                .unwrap_or_default()
        });
        let kind = first.is_set().then_some("ApplicationSet ");
        let name = view! {
            <span class="branch-name">
                <span class="muted">{kind}</span>
                {first.key.name.to_string()}
                " "
                <span class="muted">{first.note.clone()}</span>
            </span>
        };
        let depth = ("--depth", first.depth.to_string());
        if first.is_set() {
            return view! {
                <li>
                    <div style=depth>{name}</div>
                </li>
            }
            .into_any();
        }
        view! {
            <li>
                <button
                    style=depth
                    aria-pressed=move || aria(session.app.get() == *key.read_value().name)
                    on:click=move |_| workbench.open_app(&key.read_value().name)
                >
                    {name}
                    {move || statuses.get().into_iter().map(|(tone, word)| status(tone, &word)).collect_view()}
                </button>
            </li>
        }
        .into_any()
    };
    view! {
        <Show
            when=move || !family.read().is_empty()
            fallback=|| view! { <p class="empty">"Each Application appears here once it exists, under its parent."</p> }
        >
            <ul class="family" aria-label="Applications">
                <For
                    each=move || family.get()
                    key=|one| format!("{} {} {}", one.key, one.depth, one.note)
                    children=row
                />
            </ul>
        </Show>
    }
}

/// Shown once there is a choice.
#[component]
pub fn AppPicker() -> impl IntoView {
    let workbench = WorkbenchState::get();
    let session = workbench.session;
    let names = Memo::new(move |_| {
        let mut names: Set<String> =
            session.world.get().argocd.apps().map(|state| state.app.name().to_owned()).collect();
        names.insert(session.app.get());
        names
    });
    let option = move |name: String| {
        let text = name.clone();
        view! { <option prop:selected=move || session.app.get() == name>{text}</option> }
    };
    view! {
        <Show when=move || { names.read().len() > 1 }>
            <div class="app-picker">
                <dt>"Application"</dt>
                <dd>
                    <select
                        aria-label="Application"
                        on:change=move |event| workbench.open_app(&event_target_value(&event))
                    >
                        <For each=move || names.get() key=String::clone children=option />
                    </select>
                </dd>
            </div>
        </Show>
    }
}
