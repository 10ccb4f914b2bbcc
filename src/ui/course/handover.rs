//! A cluster that is handed to the learner, with a terminal on it. What they do there survives a reload.

use std::sync::Arc;

use leptos::prelude::*;

use crate::argocd;
use crate::cluster::clock::MINUTE;
use crate::cluster::{Millis, SECOND};
use crate::course::LabProgress;
use crate::course::check::TrialRun;
use crate::course::share::Script;
use crate::explain::Playback;
use crate::ui::icon::Icon;
use crate::ui::interpreters;
use crate::ui::notices::Notices;
use crate::ui::storage::{DRAFT, SITTING, Slot};
use crate::ui::workbench::{Bench, Files, Pane, Purpose, Terminal};
use crate::world::{Run, Workspace};

const LONG_WAIT: Millis = 90 * SECOND;

#[derive(Clone, Copy)]
pub struct Handover {
    pub bench: Bench,
    pub terminal: Terminal,
    pub steps_done: RwSignal<usize>,
    start: StoredValue<Arc<TrialRun>>,
}

/// `start` gives the cluster as the learner finds it. Their files and their run are stored under `key`.
pub fn with_handover(
    key: String,
    start: impl Fn() -> TrialRun + Send + Sync + 'static,
    view: impl Fn(Handover) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let notices = Notices::get();
    let slot = Slot::new(format!("{SITTING}{key}"), notices);
    let resume = move || {
        let start = start();
        let mut sitting = slot.read::<LabProgress>().unwrap_or_default();
        let mut run = start.run.clone();
        if let Err(problem) = sitting.script.play(&mut run) {
            notices.say(format!("Your last visit cannot be taken up again, as {problem}."));
            run = start.run.clone();
            sitting = LabProgress::default();
        }
        let playback = playback_of(run, &start);
        (!start.needs_interpreters() && !playback.run.world().needs_interpreters())
            .then_some((start, sitting, playback))
    };
    interpreters::once_able(resume, move |(start, sitting, playback)| {
        let files = Files::saved_as(format!("{DRAFT}{key}"), start.workspace.files.clone());
        let bench =
            Bench::provide(files, Purpose::Handover, |files: &argocd::Files| Workspace { files: files.clone() });
        bench.earliest.set_value(start.start);
        bench.watch(playback, if sitting.script.is_empty() { start.start } else { Millis::MAX });
        bench.pane.set(Pane::Task);
        let steps_done = RwSignal::new(sitting.steps_done);
        let start = StoredValue::new(Arc::new(start));
        let handover = Handover { bench, terminal: Terminal::provide(), steps_done, start };
        let sitting = Memo::new(move |_| LabProgress { script: handover.script(), steps_done: steps_done.get() });
        Effect::watch(
            move || sitting.get(),
            move |sitting, _, _| slot.write(Some(sitting).filter(|own| **own != LabProgress::default())),
            false,
        );
        view(handover)
    })
}

fn playback_of(run: Run, start: &TrialRun) -> Playback {
    Playback::finishing(run, &start.app).since(start.start)
}

impl Handover {
    fn script(self) -> Script {
        self.script_of(&self.bench.player.playback.read().run)
    }

    /// What the learner has done in a run.
    pub fn script_of(self, run: &Run) -> Script {
        Script::of(run.actions().get(self.start.read_value().run.actions().len()..).unwrap_or_default())
    }

    pub fn is_touched(self) -> bool {
        self.bench.files.is_edited() || self.steps_done.get() > 0 || !self.script().is_empty()
    }

    /// The learner's run, up to the moment on the screen.
    pub fn now(self) -> TrialRun {
        self.start.read_value().continued(self.bench.run_now())
    }

    /// Keeps a long wait from being fast-forwarded while the learner thinks, and offers to let it pass.
    pub fn hold_long_waits(self) -> AnyView {
        let player = self.bench.player;
        let wait = Memo::new(move |_| {
            let playback = player.playback.read();
            let (from, until) = playback.timeline.squeeze_around(player.time.get())?;
            (until - from > LONG_WAIT && !self.terminal.is_busy()).then(|| (until, playback.run.actions().len()))
        });
        Effect::watch(move || wait.get(), move |wait, _, _| wait.iter().for_each(|_| player.pause()), false);
        let offer = move || {
            let (until, _) = wait.get().filter(|_| !player.is_playing.get())?;
            let minutes = until.saturating_sub(player.time.get()).div_ceil(MINUTE);
            Some(
                view! { <button class="button" on:click=move |_| player.play()>{Icon::FastForward.view()}{format!("Let {minutes} min pass")}</button> },
            )
        };
        offer.into_any()
    }

    pub fn start_over(self) {
        let start = self.start.get_value();
        self.terminal.reset();
        self.bench.watch(playback_of(start.run.clone(), &start), start.start);
        self.bench.pane.set(Pane::Task);
        self.steps_done.set(0);
        if untrack(|| self.bench.files.is_edited()) {
            self.bench.files.restore();
        }
    }
}
