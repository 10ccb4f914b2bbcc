//! The editor, the board and the player, for any page that needs them.

mod bench;
mod board;
mod card;
mod details;
mod editor;
mod file_tabs;
mod files;
mod help;
mod inspector;
mod object;
mod placing;
mod player;
mod stage;
mod timeline;
mod transport;

use leptos::prelude::*;

use super::browser;
use super::widgets::switcher;
use crate::argocd;
use crate::course::Draft;
pub use bench::Bench;
use bench::Pane;
pub use files::Files;

/// On a narrow screen one pane shows at a time.
#[component]
pub fn Workbench(toolbar: AnyView) -> impl IntoView {
    let bench = Bench::get();
    let pane = move || match bench.pane.get() {
        Pane::Files => "files",
        Pane::Board => "board",
    };
    view! {
        <main class="workbench" data-pane=pane>
            {toolbar}
            {switcher("pane-switch", "Pane", vec![(Pane::Files, "Files"), (Pane::Board, "Board")], bench.pane)}
            <editor::EditorPanel />
            <div class="run-column">
                <section class="panel stage" aria-label="Sync">
                    <stage::StatusBar><stage::SyncControls /></stage::StatusBar>
                    <stage::StoryBanner />
                    <board::BoardView />
                </section>
                <Show when=move || bench.player.has_run()>
                    <section class="panel player" aria-label="Player">
                        <transport::Transport />
                        <timeline::TimelineView has_rows=true />
                    </section>
                </Show>
                <details::Details />
            </div>
        </main>
    }
}

/// A sync to watch, with no editor.
#[component]
pub fn Demonstration(files: argocd::Files) -> impl IntoView {
    let bench = Bench::provide(Files::fixed(Draft::of(files)), Vec::new());
    bench.sync();
    if browser::matches("(prefers-reduced-motion: reduce)") {
        bench.player.pause();
    }
    view! {
        <section class="panel stage demonstration" aria-label="An example sync">
            <stage::StatusBar><transport::PlayButton /></stage::StatusBar>
            <stage::StoryBanner />
            <board::BoardView />
            <timeline::TimelineView has_rows=false />
        </section>
    }
}
