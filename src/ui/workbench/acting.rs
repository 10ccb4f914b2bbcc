//! What the sandbox's buttons and commands do. Each acts at the moment on the screen, and the run goes on from there.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::bench::{Bench, Mode, Purpose};
use crate::argocd::{Refusal, SyncRequest};
use crate::cluster::{Millis, SECOND};
use crate::explain::Playback;
use crate::shell::{self, ShellState};
use crate::ui::interpreters;
use crate::world::{APPLICATION_FILE, Action, ActionError, Run, World};

impl Bench {
    /// The run, rewound to where something done now would happen.
    pub fn run_now(self) -> Run {
        let playback = self.player.playback.get_untracked();
        let shown = self.player.time.get_untracked();
        let at = if self.mode.get_untracked() == Mode::Plan { playback.timeline.end } else { shown };
        let mut run = playback.run.clone();
        run.rewind(at);
        // A moment later, so that the end of one episode stays apart from the start of the next.
        if at >= playback.timeline.end {
            run.advance_to(at + SECOND);
        }
        run
    }

    /// Plays `run` from `at`, with `app` on the board.
    pub fn go_on(self, run: Run, at: Millis, app: String) {
        let before = self.player.playback.get_untracked();
        let playback = Playback::finishing(run, &app).since(self.earliest.get_value());
        if playback.run.world().needs_interpreters() {
            let run = playback.run;
            return self.load_interpreters(move || {
                let mut run = run.replayed();
                run.rewind(at);
                self.go_on(run, at, app);
            });
        }
        self.watch(playback, at);
        self.player.play();
        if before.run.actions().last().is_some_and(|(last, _)| *last > at) {
            self.notices.offer_undo("The run now goes another way from here.".into(), move || {
                self.watch(before.showing(&before.app, at), at)
            });
        }
    }

    pub fn perform(self, app: String, act: impl FnOnce(&mut Run) -> Result<(), ActionError>) {
        let mut run = self.run_now();
        let at = run.world().now();
        let outcome = match run.world().halted() {
            Some(_) => Err("The simulation has stopped. Go back in time, or reset the cluster.".to_owned()),
            None => self.withhold_images(&mut run).and_then(|()| act(&mut run)).map_err(|error| match error {
                ActionError::ArgoCd(Refusal::AlreadySyncing) => "The last sync is still running. Terminate it first.".into(),
                ActionError::ArgoCd(Refusal::RollbackWhileAutomated) => {
                    "Argo CD refuses a rollback while automated sync is on, as that would undo it. Revert the commit in Git instead.".into()
                }
                other => format!("Refused: {other}"),
            }),
        };
        self.notices.dismiss_passing();
        outcome.map_or_else(|message| self.notices.say(message), |()| self.go_on(run, at, app));
    }

    pub fn act(self, action: Action) {
        self.perform(untrack(|| self.app()), |run| run.act(action).map(drop))
    }

    /// Pushes the files and syncs the application on the board.
    pub fn sync(self) {
        self.sync_with(self.request.get_untracked());
    }

    pub fn sync_with(self, request: SyncRequest) {
        let (app, workspace) = untrack(|| (self.app(), self.workspace.get()));
        if app != untrack(|| self.own_app()) {
            self.act(Action::Sync { app, request });
        } else if !self.is_refused_by_an_error() {
            self.perform(app, |run| workspace.sync(run, request));
        }
    }

    /// Pushes the files, and leaves the rest to Argo CD.
    pub fn push(self) {
        if !self.is_refused_by_an_error() {
            self.perform(untrack(|| self.app()), |run| self.workspace.get_untracked().push(run));
        }
    }

    /// Breaks or mends something. While the board shows a plan, that only sets the scene for the next sync.
    pub fn tamper(self, action: Action) {
        let is_planning = self.mode.get_untracked() == Mode::Plan;
        match action {
            Action::SetImageMissing { image, missing } => self.set_image_missing(image, missing),
            Action::Inject(_) | Action::SetMetric { .. } if is_planning => {
                self.act(action);
                self.player.seek(Millis::MAX);
                self.set_mode(Mode::Plan);
            }
            _ => self.act(action),
        }
    }

    /// Pushes a commit that undoes another, and brings the files along.
    pub fn revert(self, id: &str) {
        let mut shell = ShellState::new(self.workspace.read_untracked().tracked_files());
        let mut run = self.run_now();
        let at = run.world().now();
        let output = shell::run_to_end_at(&mut shell, &format!("git revert --no-edit {id} && git push"), &mut run, 0);
        if output.exit != 0 {
            let cause = output.stderr.lines().next().unwrap_or("It is undone already.");
            return self
                .notices
                .say(format!("That commit cannot be reverted. {}", cause.trim_start_matches("error: ")));
        }
        self.files.change(|draft| {
            draft.files.retain(|name, _| name == APPLICATION_FILE);
            draft.files.extend(std::mem::take(&mut shell.files));
        });
        self.go_on(run, at, untrack(|| self.app()));
    }

    fn start(self) -> World {
        World::assuming(self.files.draft().read_untracked().assumptions())
    }

    /// Assumptions belong to a run's start, so with others all that was done is done again.
    pub(super) fn follow_assumptions(self) {
        let before = self.player.playback.get_untracked();
        let start = self.start();
        if before.run.world().cluster.assumptions() == start.cluster.assumptions() {
            return;
        }
        let Some(&(at, _)) = before.run.actions().last() else { return self.reset_cluster() };
        let mut run = before.run.clone();
        let mode = self.mode.get_untracked();
        run.rewind(at);
        self.go_on(run.replayed_from(start), at, before.app.clone());
        self.player.seek(Millis::MAX);
        self.set_mode(mode);
    }

    pub fn reset_cluster(self) {
        self.player.load(Playback::finishing(Run::starting_from(self.start()), &untrack(|| self.own_app())), 0);
        self.set_mode(Mode::Plan);
    }

    pub fn set_image_missing(self, image: String, missing: bool) {
        self.files.change(|draft| {
            draft.missing_images.retain(|other| *other != image);
            draft.missing_images.extend(missing.then_some(image));
        });
        if self.mode.get_untracked() == Mode::Run {
            self.perform(untrack(|| self.app()), |_| Ok(()));
        }
    }

    /// Brings the cluster in line with the images that the draft says do not exist.
    pub fn withhold_images(self, run: &mut Run) -> Result<(), ActionError> {
        if self.purpose == Purpose::Handover {
            return Ok(());
        }
        let withheld = run.world().cluster.conditions.withheld().clone();
        let draft = self.files.draft().get_untracked();
        let mut changed = draft
            .missing_images
            .iter()
            .chain(&withheld)
            .filter(|image| draft.missing_images.contains(*image) != withheld.contains(*image));
        changed.try_for_each(|image| {
            run.act(Action::SetImageMissing { image: image.clone(), missing: !withheld.contains(image) }).map(drop)
        })
    }

    /// Fetches Lua and jq, and then tries again.
    pub fn load_interpreters(self, again: impl FnOnce() + 'static) {
        self.notices.say("Loading the Lua and jq interpreters…".into());
        spawn_local(async move {
            let loaded = interpreters::load().await;
            self.notices.dismiss_passing();
            match loaded {
                Err(problem) => self.notices.say(format!("The interpreters could not be loaded: {problem}")),
                Ok(()) if self.mode.try_get_untracked().is_some() => again(),
                Ok(()) => {}
            }
        });
    }
}
