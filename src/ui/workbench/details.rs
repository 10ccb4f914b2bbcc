//! Under the board: the open tab, or the selected card.

use leptos::prelude::*;

use super::bench::{Bench, Purpose};
use super::cluster_tree::ClusterTree;
use super::event_log::EventLog;
use super::history::{GitLog, LiveDiff, SyncHistory};
use super::inbox::Inbox;
use super::inspector::Inspector;
use super::overview::Overview;
use super::tab::Tab;
use super::terminal::TerminalView;
use crate::manifest::Key;
use crate::ui::deferred;
use crate::ui::widgets::switcher;

impl Tab {
    fn view(self) -> AnyView {
        match self {
            Self::Cluster => deferred::details(|| view! { <ClusterTree /> }),
            Self::Events => deferred::details(|| view! { <EventLog /> }),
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
