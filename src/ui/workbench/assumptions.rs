//! What a run on imported files takes for granted, with a switch for each.

use leptos::prelude::*;

use crate::cluster::Assumption;
use crate::collections::{Map, Set};
use crate::ui::session::SessionState;

const MAX_SHOWN: usize = 200;

/// Each thing, with its sort and the objects that relied on it.
type Relied = Map<String, (Assumption, Set<String>)>;

fn statement(sort: Assumption) -> &'static str {
    match sort {
        Assumption::Objects => "Secrets, ConfigMaps, accounts, claims and Services exist",
        Assumption::Namespaces => "Namespaces exist",
        Assumption::Kinds => "Custom kinds are installed, and their operators work",
        Assumption::Infrastructure => "Storage, load balancers and metrics work",
        Assumption::Applications => "Applications whose manifests are elsewhere become Healthy",
        Assumption::Scripts => "A script that is not understood succeeds",
    }
}

#[component]
pub fn AssumptionList() -> impl IntoView {
    let session = SessionState::get();
    let off = Memo::new(move |_| session.draft.read().assume_all_but.clone().unwrap_or_default());
    // A switch that stops the sync early must not take the other switches with it.
    let relied = Memo::new(move |last: Option<&Relied>| {
        let mut all = last.filter(|_| session.player.has_run.get()).cloned().unwrap_or_default();
        for (user, (sort, what)) in session.player.playback.get().run.world().cluster.assumptions_made() {
            all.get_or_insert_with(what.clone(), || (*sort, Set::new())).1.insert(user.title());
        }
        all
    });
    let switch = move |name: String, within: Option<Assumption>, label: AnyView| {
        let name = StoredValue::new(name);
        let is_overruled = move || within.is_some_and(|sort| off.read().contains(sort.id()));
        let change = move |event| {
            let is_on = event_target_checked(&event);
            session.update(|session| {
                session.edit(|draft| {
                    let off = draft.assume_all_but.get_or_insert_default();
                    if is_on {
                        off.remove(&*name.read_value())
                    } else {
                        off.insert(name.get_value())
                    };
                })
            });
        };
        let is_on = move || !is_overruled() && !off.read().contains(&*name.read_value());
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=is_on disabled=is_overruled on:change=change />
                {label}
            </label>
        }
    };
    let things = move |sort: Option<Assumption>, names: Memo<Vec<String>>| {
        let row = move |name: String| {
            let key = name.clone();
            let users = move || {
                let all = relied.read();
                let users = &all.get(&key)?.1;
                let more = if users.len() > 1 { format!(" and {} more", users.len() - 1) } else { String::new() };
                Some(format!(" for {}{more}", users.first()?))
            };
            let label = view! { <span>{name.clone()}<span class="muted">{users}</span></span> };
            view! { <li>{switch(name, sort, label.into_any())}</li> }
        };
        let hidden = move || {
            names
                .read()
                .len()
                .checked_sub(MAX_SHOWN + 1)
                .map(|count| view! { <li class="muted">{format!("and {} more", count + 1)}</li> })
        };
        let shown = move || names.get().into_iter().take(MAX_SHOWN).collect::<Vec<_>>();
        view! {
            <ul>
                <For each=shown key=String::clone children=row />
                {hidden}
            </ul>
        }
        .into_any()
    };
    let group = move |sort: Assumption| {
        let names = Memo::new(move |_| {
            relied.read().iter().filter(|(_, (of, _))| *of == sort).map(|(name, _)| name.clone()).collect()
        });
        let label = view! { <strong>{statement(sort)}</strong> }.into_any();
        view! { <div>{switch(sort.id().into(), None, label)}{things(Some(sort), names)}</div> }
    };
    // After a reload, nothing says of what sort these are.
    let others = Memo::new(move |_| {
        let is_listed =
            |name: &String| Assumption::ALL.iter().any(|sort| sort.id() == name) || relied.read().contains_key(name);
        off.get().into_iter().filter(|name| !is_listed(name)).collect::<Vec<_>>()
    });
    view! {
        <div class="assumptions" tabindex="0" role="group" aria-label="Assumptions">
            <p class="muted">
                "What your files do not define is taken to be there already. "
                {move || {
                    if session.player.has_run.get() {
                        "Switch something off, and the run is played again without it."
                    } else {
                        "Sync to see what they rely on."
                    }
                }}
            </p>
            <Show when=move || !others.read().is_empty()>
                <div>
                    <strong>"Switched off"</strong>
                    {things(None, others)}
                </div>
            </Show>
            {Assumption::ALL.map(group)}
        </div>
    }
}
