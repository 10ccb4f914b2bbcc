//! The cluster's objects under their owners, and the one that is chosen.

use leptos::prelude::*;

use super::object::ObjectView;
use crate::explain::{Branch, Tone, tree};
use crate::manifest::Key;
use crate::ui::browser;
use crate::ui::lazy::split_point;
use crate::ui::session::SessionState;
use crate::ui::widgets::{RowLimit, aria, follow, status};

const ROWS_AT_FIRST: usize = 100;

split_point!(static OBJECT: Lazy<Key> = panels(|key| view! { <ObjectView key=Signal::stored(key) /> }.into_any()));

#[component]
pub fn ClusterTree() -> impl IntoView {
    let session = SessionState::get();
    let branches = Memo::new(move |_| tree(&session.world.get().cluster));
    let is_empty = Memo::new(move |_| branches.read().is_empty());
    let chosen = RwSignal::new(None::<Key>);
    let limit = RowLimit::new(ROWS_AT_FIRST);
    let outline = Memo::new(move |_| {
        branches.read().iter().take(limit.get()).map(|branch| (branch.key.clone(), branch.depth)).collect::<Vec<_>>()
    });
    let more = move || limit.button(branches.read().len()).map(|button| view! { <li>{button}</li> });
    let object = move || match chosen.get() {
        Some(key) => OBJECT.view(key),
        None => view! { <p class="empty">"Choose an object to see its live YAML, logs and events."</p> }.into_any(),
    };
    view! {
        <Show
            when=move || !is_empty.get()
            fallback=|| view! { <p class="empty">"The cluster is empty. What a sync creates appears here."</p> }
        >
            <div class="split">
                <ul class="tree">
                    <For
                        each=move || outline.get()
                        key=Clone::clone
                        children=move |(key, depth)| row(key, depth, branches, chosen)
                    />
                    {more}
                </ul>
                {object}
            </div>
        </Show>
    }
}

fn row(key: Key, depth: usize, branches: Memo<Vec<Branch>>, chosen: RwSignal<Option<Key>>) -> impl IntoView {
    let kind = key.kind.to_string();
    let name = key.name.to_string();
    let key = StoredValue::new(key);
    let last_index = StoredValue::new(0);
    let state = follow((Tone::Neutral, String::new()), move || {
        let branches = branches.read();
        let key = key.read_value();
        // Rows are mostly added, so this one is at or after its last place.
        let mut indexes = (last_index.get_value()..branches.len()).chain(0..branches.len());
        let index = indexes.find(|index| branches[*index].key == *key)?;
        last_index.set_value(index);
        Some((branches[index].tone, branches[index].status.clone()))
    });
    view! {
        <li>
            <button
                style=("--depth", depth.to_string())
                aria-pressed=move || aria(chosen.get() == Some(key.get_value()))
                on:click=move |_| {
                    chosen.set(Some(key.get_value()));
                    browser::scroll_into_view(".object");
                }
            >
                <span class="branch-name">
                    <span class="muted">{kind}</span>
                    " "
                    {name}
                </span>
                {move || state.with(|(tone, word)| (!word.is_empty()).then(|| status(*tone, word)))}
            </button>
        </li>
    }
}
