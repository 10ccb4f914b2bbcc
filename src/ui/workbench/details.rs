//! Under the board: the cluster's tree, what has happened so far, and the selected card.

use leptos::prelude::*;

use super::bench::{Bench, Mode, Purpose};
use super::history::{GitLog, LiveDiff, SyncHistory};
use super::inbox::Inbox;
use super::inspector::Inspector;
use super::object::ObjectView;
use super::overview::Overview;
use super::terminal::TerminalView;
use crate::cluster::clock;
use crate::explain::{Branch, Line, Tone, tree};
use crate::manifest::Key;
use crate::ui::widgets::{aria, status, switcher, tone_name};
use crate::ui::{browser, deferred};

const MAX_ROWS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Cluster,
    Events,
    Applications,
    Rollouts,
    Diff,
    Git,
    History,
    Inbox,
    Terminal,
    Assumptions,
}

impl Tab {
    fn title(self) -> &'static str {
        match self {
            Self::Cluster => "Cluster",
            Self::Events => "What happened",
            Self::Applications => "Applications",
            Self::Rollouts => "Rollouts",
            Self::Diff => "Diff",
            Self::Git => "Git",
            Self::History => "History",
            Self::Inbox => "Inbox",
            Self::Terminal => "Terminal",
            Self::Assumptions => "Assumptions",
        }
    }

    fn view(self) -> AnyView {
        match self {
            Self::Cluster => view! { <ClusterTree /> }.into_any(),
            Self::Events => view! { <EventLog /> }.into_any(),
            Self::Applications => deferred::panels(|| view! { <Overview /> }),
            Self::Rollouts => deferred::rollouts(super::rollout::all),
            Self::Diff => deferred::panels(|| view! { <LiveDiff /> }),
            // Reverting goes through the shell.
            Self::Git => deferred::terminal(|| view! { <GitLog /> }),
            Self::History => deferred::panels(|| view! { <SyncHistory /> }),
            Self::Inbox => deferred::inbox(|| view! { <Inbox /> }),
            Self::Terminal => deferred::terminal(|| view! { <TerminalView /> }),
            Self::Assumptions => deferred::import(|| view! { <crate::ui::import::AssumptionList /> }),
        }
    }
}

/// The first of `tabs` is open at the start.
#[component]
pub fn Details(tabs: Vec<Tab>) -> impl IntoView {
    let bench = Bench::get();
    tabs.first().into_iter().for_each(|first| bench.tab.set(*first));
    let card = Memo::new(move |_| bench.selected_card().filter(|_| bench.is_inspecting.get()));
    let subject = Memo::new(move |_| card.get().map(|card| card.id.subject.clone()));
    let tab = Memo::new(move |_| bench.tab.get());
    // A Rollout that is typed or imported brings its tab, which then stays.
    let has_rollout = Memo::new(move |had: Option<&bool>| {
        let is_planned = || {
            bench.plan.get().is_some_and(|plan| plan.rendered.targets.iter().any(|one| one.object.key().is_rollout()))
        };
        had == Some(&true) || (bench.purpose == Purpose::Sandbox && is_planned())
    });
    let tabs = StoredValue::new(tabs);
    let bar = move || {
        let mut tabs = tabs.get_value();
        if !tabs.contains(&Tab::Rollouts) && has_rollout.get() {
            tabs.insert(0, Tab::Rollouts);
        }
        switcher("tabs", "Details", tabs.iter().map(|tab| (*tab, tab.title())).collect(), bench.tab)
    };
    let overview = move || {
        view! {
            <div class="details-bar">
                {bar}
                <p>"Choose a card to see why it stands there."</p>
            </div>
            {move || tab.get().view()}
        }
        .into_any()
    };
    let inspector = move |subject: Key| deferred::why(move || view! { <Inspector card subject=subject.clone() /> });
    view! {
        <section class="panel details" aria-label="Details">
            {move || subject.get().map_or_else(overview, inspector)}
        </section>
    }
}

#[component]
fn ClusterTree() -> impl IntoView {
    let bench = Bench::get();
    let branches = Memo::new(move |_| tree(&bench.world().cluster));
    let is_empty = Memo::new(move |_| branches.read().is_empty());
    let chosen = RwSignal::new(None::<Key>);
    let row = move |(index, branch): (usize, Branch)| {
        let key = StoredValue::new(branch.key.clone());
        let state = Memo::new(move |_| {
            let (branches, key) = (branches.read(), key.read_value());
            let own = branches
                .get(index)
                .filter(|near| near.key == *key)
                .or_else(|| branches.iter().find(|other| other.key == *key));
            own.map_or((Tone::Neutral, String::new()), |branch| (branch.tone, branch.status.clone()))
        });
        view! {
            <li>
                <button
                    style=("--depth", branch.depth.to_string())
                    aria-pressed=move || aria(chosen.get() == Some(key.get_value()))
                    on:click=move |_| { chosen.set(Some(key.get_value())); browser::scroll_into_view(".object"); }
                >
                    <span class="branch-name"><span class="muted">{branch.key.kind.to_string()}</span>" "{branch.key.name.to_string()}</span>
                    {move || state.with(|(tone, word)| (!word.is_empty()).then(|| status(*tone, word)))}
                </button>
            </li>
        }
    };
    let rows = move || branches.get().into_iter().take(MAX_ROWS).enumerate().collect::<Vec<_>>();
    let hidden = move || {
        branches
            .read()
            .len()
            .checked_sub(MAX_ROWS)
            .map(|count| view! { <li class="muted">{format!("and {count} more")}</li> })
    };
    let object = move || match chosen.get() {
        Some(key) => deferred::why(move || view! { <ObjectView key=Signal::stored(key.clone()) /> }),
        None => view! { <p class="empty">"Choose an object to see its live YAML, logs and events."</p> }.into_any(),
    };
    view! {
        <Show when=move || !is_empty.get() fallback=|| view! { <p class="empty">"The cluster is empty. What a sync creates appears here."</p> }>
            <div class="split">
                <ul class="tree"><For each=rows key=|(_, branch)| format!("{} {}", branch.key, branch.depth) children=row />{hidden}</ul>
                {object}
            </div>
        </Show>
    }
}

#[component]
fn EventLog() -> impl IntoView {
    let bench = Bench::get();
    let player = bench.player;
    let count = Memo::new(move |_| {
        let now = if bench.mode.get() == Mode::Run { player.frame.get() } else { u64::MAX };
        player.playback.read().lines.partition_point(|line| line.at <= now)
    });
    let row = move |line: &Line| {
        let time = clock::stopwatch(line.at - player.playback.read_untracked().timeline.start);
        view! { <li class:milestone=line.is_milestone data-tone=tone_name(line.tone)><time>{time}</time><span>{line.text.clone()}</span></li> }
    };
    let rows = move || {
        player
            .playback
            .get()
            .lines
            .iter()
            .take(count.get())
            .skip(count.get().saturating_sub(MAX_ROWS))
            .map(row)
            .collect_view()
    };
    Effect::watch(
        move || count.get(),
        |_, _, _| browser::with_element(".log", |log| log.set_scroll_top(log.scroll_height())),
        true,
    );
    view! {
        <Show when=move || player.has_run() fallback=|| view! { <p class="empty">"Each step of a sync is listed here as it happens."</p> }>
            <ol class="log" tabindex="0" aria-label="What happened">{rows}</ol>
        </Show>
    }
}
