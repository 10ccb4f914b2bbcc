//! A cluster that is handed to the learner, with a terminal on it. What they do there survives a reload.

use std::sync::Arc;

use leptos::prelude::*;

use crate::argocd::Files;
use crate::cluster::clock::MINUTE;
use crate::cluster::{Millis, SECOND};
use crate::course::check::TrialRun;
use crate::course::share::Script;
use crate::explain::Playback;
use crate::session::{Config, Intent, Session};
use crate::ui::host::with_result;
use crate::ui::icon::Icon;
use crate::ui::session::SessionState;
use crate::ui::workbench::{Pane, TerminalState, WorkbenchState};
use crate::world::Run;

const LONG_WAIT: Millis = 90 * SECOND;

#[derive(Clone, Copy)]
pub struct Handover {
    pub workbench: WorkbenchState,
    pub session: SessionState,
    pub terminal: TerminalState,
    pub steps_done: Memo<usize>,
    start: StoredValue<Arc<TrialRun>>,
}

/// `start` gives the cluster as the learner finds it. Their files and their run are stored under `key`.
pub fn with_handover<Start: Future<Output = TrialRun> + 'static>(
    key: String,
    quiet_rules: Vec<String>,
    start: impl Fn() -> Start + Send + Sync + 'static,
    view: impl Fn(Handover) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let work = move || with_playback(start());
    with_result(work, move |(start, playback)| {
        let config = Config { quiet_rules: quiet_rules.clone(), ..Config::handover(&start) };
        let workbench = WorkbenchState::provide(config, Some(key.clone()));
        let session = workbench.session;
        session.update(|session| session.show(playback, start.start));
        workbench.pane.set(Pane::Task);
        view(Handover {
            workbench,
            session,
            terminal: TerminalState::get(),
            steps_done: session.memo(Session::steps_done),
            start: StoredValue::new(Arc::new(start)),
        })
    })
}

async fn with_playback(start: impl Future<Output = TrialRun>) -> (TrialRun, Playback) {
    let start = start.await;
    let playback = Playback::of_whole_run(start.run.clone(), &start.app).await.since(start.start);
    (start, playback)
}

impl Handover {
    /// The files as the learner found them.
    pub fn original_files(self) -> Files {
        self.start.read_value().workspace.files.clone()
    }

    /// What the learner has done in a run.
    pub fn script_of(self, run: &Run) -> Script {
        Script::of(run.actions().get(self.start.read_value().run.actions().len()..).unwrap_or_default())
    }

    pub fn is_touched(self) -> bool {
        self.session.read(|session| session.is_edited() || session.steps_done() > 0 || session.has_acted())
    }

    /// The learner's run, with all that they have done, even if the player has gone back.
    pub fn latest(self) -> TrialRun {
        self.start.read_value().continued(self.session.peek(Session::latest_run))
    }

    pub fn finish_step(self) {
        self.session.update(|session| session.set_steps_done(session.steps_done() + 1));
    }

    /// Keeps a long wait from being fast-forwarded while the learner thinks, and offers to let it pass.
    pub fn hold_long_waits(self) -> AnyView {
        let player = self.session.player;
        let is_busy = self.session.memo(|session| session.terminal().is_busy());
        let wait = Memo::new(move |_| {
            let playback = player.playback.read();
            let (from, until) = playback.timeline.squeeze_around(player.time.get())?;
            (until - from > LONG_WAIT && !is_busy.get()).then(|| (until, playback.run.actions().len()))
        });
        Effect::watch(
            move || wait.get(),
            move |wait, _, _| {
                if wait.is_some() {
                    self.session.send(Intent::Pause);
                }
            },
            false,
        );
        let offer = move || {
            let (until, _) = wait.get().filter(|_| !player.is_playing.get())?;
            let minutes = until.saturating_sub(player.time.get()).div_ceil(MINUTE);
            Some(view! {
                <button class="button" on:click=move |_| self.session.send(Intent::PLAY)>
                    {Icon::FastForward.view()}
                    {format!("Let {minutes} min pass")}
                </button>
            })
        };
        offer.into_any()
    }

    pub fn start_over(self) {
        self.terminal.clear_prompts();
        self.session.update(|session| {
            session.reset_terminal();
            session.set_steps_done(0);
            if session.is_edited() {
                session.restore_original();
            }
        });
        self.session.send(Intent::ResetCluster);
        self.workbench.pane.set(Pane::Task);
    }
}
