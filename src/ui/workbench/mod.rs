//! The editor, the board and the player, for any page that needs them.

mod acting;
mod bench;
mod board;
mod card;
mod cluster_tree;
mod controls;
mod details;
mod diagnostics;
mod editor;
mod event_log;
mod fault_options;
mod file_tabs;
mod files;
mod help;
mod history;
mod inbox;
mod inspector;
mod merge_offer;
mod object;
mod overview;
mod placing;
mod player;
mod policy;
mod rollout;
mod screen;
mod stage;
mod sync_dialog;
mod tab;
mod terminal;
mod timeline;
mod transport;
mod why;

use leptos::prelude::*;

use super::icon::Icon;
use super::share::ShareDialog;
use super::widgets::{Modal, switcher};
use super::{browser, deferred};
use crate::argocd;
use crate::course::Draft;
use crate::world::Workspace;
pub use bench::{Bench, Mode, Pane, Purpose};
pub use board::BoardView;
pub use controls::SyncControls;
pub use editor::EditorPanel;
pub use fault_options::BreakButton;
pub use files::Files;
pub use player::Shared;
pub use screen::Screen;
pub use stage::{StatusBar, StoryBanner, place_link};
pub use tab::Tab;
pub use terminal::Terminal;

/// `lead` stands above the editor, and `controls` beside the statuses. On a narrow screen one pane shows at a time.
#[component]
pub fn Workbench(lead: AnyView, controls: AnyView, tabs: Vec<Tab>, on_run: Callback<()>) -> impl IntoView {
    let bench = Bench::get();
    let mut panes = vec![
        (Pane::Files, "Files"),
        (Pane::Board, if bench.purpose == Purpose::Handover { "Terminal" } else { "Board" }),
    ];
    panes.splice(0..0, (bench.pane.get_untracked() == Pane::Task).then_some((Pane::Task, "Task")));
    let has_task = panes.len() > 2;
    view! {
        <main class="workbench" class:with-task=has_task data-pane=move || ["task", "files", "board"][bench.pane.get() as usize]>
            {lead}
            {switcher("pane-switch", "Pane", panes, bench.pane)}
            <ShareButton />
            <editor::EditorPanel on_run />
            <div class="run-column">
                <section class="panel stage" aria-label="Sync">
                    <stage::StatusBar>{controls}</stage::StatusBar>
                    <stage::StoryBanner />
                    {(bench.purpose == Purpose::Sandbox).then(|| view! { <fault_options::StandingFaults /> })}
                    <board::BoardView />
                </section>
                <Show when=move || bench.player.has_run()>
                    <section class="panel player" aria-label="Player">
                        <transport::Transport />
                        <timeline::TimelineView has_rows=true />
                    </section>
                </Show>
                <details::Details tabs />
            </div>
        </main>
    }
}

#[component]
fn ShareButton() -> impl IntoView {
    let bench = Bench::get();
    let is_open = RwSignal::new(false);
    let open = move |_| {
        bench.player.pause();
        is_open.set(true);
    };
    view! {
        <button class="button share-button" aria-label="Share" on:click=open>{Icon::Share.view()}<span>"Share"</span></button>
        <Modal title="Share" is_open>{deferred::share(|| view! { <ShareDialog /> })}</Modal>
    }
}

/// A sync to watch, with no editor.
#[component]
pub fn Demonstration(files: argocd::Files) -> impl IntoView {
    let bench = Bench::provide(Files::fixed(Draft::of(files)), Purpose::Demonstration, |files| Workspace {
        files: files.clone(),
    });
    bench.sync();
    if browser::matches("(prefers-reduced-motion: reduce)") {
        bench.player.pause();
    }
    view! {
        <section class="panel stage demonstration" aria-label="An example sync">
            <stage::StatusBar><transport::PlayButton /></stage::StatusBar>
            <stage::StoryBanner is_silent=true />
            <board::BoardView />
            <timeline::TimelineView has_rows=false />
        </section>
    }
}
