//! A cluster that is handed to the learner, with a terminal on it. What they do there survives a reload.

use std::sync::Arc;

use leptos::prelude::*;

use crate::argocd::Files;
use crate::cluster::clock::MINUTE;
use crate::cluster::{Millis, SECOND};
use crate::course::LabProgress;
use crate::course::check::TrialRun;
use crate::course::share::Script;
use crate::explain::Playback;
use crate::session::{Config, Intent, Session};
use crate::ui::host::with_result;
use crate::ui::icon::Icon;
use crate::ui::notices::Notices;
use crate::ui::session::SessionState;
use crate::ui::storage::{DRAFT, PRACTICE_SESSION, Slot};
use crate::ui::workbench::{Pane, TerminalState, WorkbenchState};
use crate::world::Run;

const LONG_WAIT: Millis = 90 * SECOND;

#[derive(Clone, Copy)]
pub struct Handover {
    pub workbench: WorkbenchState,
    pub session: SessionState,
    pub terminal: TerminalState,
    pub steps_done: RwSignal<usize>,
    start: StoredValue<Arc<TrialRun>>,
}

/// `start` gives the cluster as the learner finds it. Their files and their run are stored under `key`.
pub fn with_handover<Start: Future<Output = TrialRun> + 'static>(
    key: String,
    quiet_rules: Vec<String>,
    start: impl Fn() -> Start + Send + Sync + 'static,
    view: impl Fn(Handover) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let notices = Notices::get();
    let slot = Slot::new(format!("{PRACTICE_SESSION}{key}"), notices);
    let work = move || resume(start(), slot.read().unwrap_or_default(), notices);
    with_result(work, move |(start, saved, playback)| {
        let config = Config::handover(start.workspace.files.clone(), start.start);
        let config = Config { quiet_rules: quiet_rules.clone(), ..config };
        let workbench = WorkbenchState::provide(config, Some(format!("{DRAFT}{key}")));
        let at = if saved.script.is_empty() { start.start } else { Millis::MAX };
        workbench.session.update(|session| session.show(playback, at));
        workbench.pane.set(Pane::Task);
        let steps_done = RwSignal::new(saved.steps_done);
        let start = StoredValue::new(Arc::new(start));
        let handover =
            Handover { workbench, session: workbench.session, terminal: TerminalState::get(), steps_done, start };
        let progress = Memo::new(move |_| LabProgress { script: handover.script(), steps_done: steps_done.get() });
        Effect::watch(
            move || progress.get(),
            move |progress, _, _| slot.write(Some(progress).filter(|own| **own != LabProgress::default())),
            false,
        );
        view(handover)
    })
}

/// The start, and the run that the learner had made of it.
async fn resume(
    start: impl Future<Output = TrialRun>,
    mut saved: LabProgress,
    notices: Notices,
) -> (TrialRun, LabProgress, Playback) {
    let start = start.await;
    let mut run = start.run.clone();
    if let Err(problem) = saved.script.play(&mut run).await {
        notices.say(format!("Your last visit cannot be taken up again, as {problem}."));
        run = start.run.clone();
        saved = LabProgress::default();
    }
    let playback = playback_of(run, &start).await;
    (start, saved, playback)
}

async fn playback_of(run: Run, start: &TrialRun) -> Playback {
    Playback::of_whole_run(run, &start.app).await.since(start.start)
}

impl Handover {
    /// The files as the learner found them.
    pub fn original_files(self) -> Files {
        self.start.read_value().workspace.files.clone()
    }

    fn script(self) -> Script {
        self.script_of(&self.session.player.playback.read().run)
    }

    /// What the learner has done in a run.
    pub fn script_of(self, run: &Run) -> Script {
        Script::of(run.actions().get(self.start.read_value().run.actions().len()..).unwrap_or_default())
    }

    pub fn is_touched(self) -> bool {
        self.session.read(Session::is_edited) || self.steps_done.get() > 0 || !self.script().is_empty()
    }

    /// The learner's run, up to the moment on the screen.
    pub fn now(self) -> TrialRun {
        self.start.read_value().continued(self.session.peek(Session::run_now))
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
        self.session.run(async move |_| {
            let start = self.start.get_value();
            let playback = playback_of(start.run.clone(), &start).await;
            self.session.update(|session| {
                session.reset_terminal();
                session.show(playback, start.start);
                if session.is_edited() {
                    session.restore_original();
                }
            });
            self.workbench.pane.set(Pane::Task);
            self.steps_done.set(0);
        });
    }
}
