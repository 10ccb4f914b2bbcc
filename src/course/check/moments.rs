//! Finds a moment among a trial's events, and says why one never came.

use super::TrialRun;
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppEvent, Happening, OperationPhase, ResultCode};
use crate::cluster::api::{Verb, Write, pod_spec_path};
use crate::cluster::{ClusterEvent, Millis, clock};
use crate::course::pack::{Moment, Name};
use crate::explain::{Board, Card, manifests_in, of_run};
use crate::manifest::{Document, JsonExt};
use crate::world::{APP, Event, EventKind};

impl Moment {
    fn is(&self, event: &EventKind) -> bool {
        let what = if let EventKind::App(AppEvent { what, .. }) = event { Some(what) } else { None };
        match (self, event, what) {
            (Self::Starts(name), EventKind::Cluster(ClusterEvent::ProgramStarted { program, .. }), _)
            | (Self::Finishes(name), EventKind::Cluster(ClusterEvent::ProgramEnded { program, exit: 0, .. }), _) => {
                name == program
            }
            (Self::Reconciled(name), EventKind::Cluster(ClusterEvent::Reconciled { object, .. }), _) => name.is(object),
            (Self::Tried(name), _, Some(Happening::TaskChanged { task, phase: Some(_), .. }))
            | (Self::Applied(name), _, Some(Happening::TaskChanged { task, status: ResultCode::Synced, .. })) => {
                name.is(&task.key)
            }
            (Self::Healthy(name), _, Some(Happening::ResourceHealth { key, health: HealthStatus::Healthy, .. }))
            | (Self::Deleted(name), _, Some(Happening::Wrote { write: Write { verb: Verb::Delete, key }, .. })) => {
                name.is(key)
            }
            _ => false,
        }
    }

    /// What it is about, and its verb as in "did" and in "never did".
    fn words(&self) -> (String, &'static str, &'static str) {
        match self {
            Self::Starts(program) => (format!("`{program}`"), "started", "never ran"),
            Self::Finishes(program) => (format!("`{program}`"), "finished", "never finished"),
            Self::Tried(name) => (name.to_string(), "was tried", "was never tried"),
            Self::Applied(name) => (name.to_string(), "was applied", "was never applied"),
            Self::Healthy(name) => (name.to_string(), "was Healthy", "never became Healthy"),
            Self::Deleted(name) => (name.to_string(), "was deleted", "was never deleted"),
            Self::Reconciled(name) => (name.to_string(), "was reconciled", "was never reconciled"),
        }
    }
}

impl TrialRun {
    /// Those of the last sync and after it.
    pub(super) fn events(&self) -> &[Event] {
        &self.run.events()[self.first_event..]
    }

    /// The first time it happens: its position among the events, and its time.
    pub(super) fn find(&self, moment: &Moment) -> Option<(usize, Millis)> {
        self.events()
            .iter()
            .enumerate()
            .find(|(_, event)| moment.is(&event.kind))
            .map(|(index, event)| (index, event.at))
    }

    pub(super) fn clock(&self, at: Millis) -> String {
        clock::stopwatch(at.saturating_sub(self.start))
    }

    /// `Deployment web was applied at 0:04`
    pub(super) fn happened(&self, moment: &Moment, at: Millis) -> String {
        let (subject, did, _) = moment.words();
        format!("{subject} {did} at {}", self.clock(at))
    }

    /// How the last sync ended, as the board tells it.
    pub(super) fn story(&self) -> String {
        let world = self.run.world_at(self.end);
        let story = world.argocd.app(APP).map(|app| of_run(app, &world.cluster, Some(&self.ending)));
        story.map_or_else(
            || world.halted().unwrap_or("Nothing was synced.").to_owned(),
            |story| format!("{} {}", story.headline, story.detail),
        )
    }

    pub(super) fn never_happened(&self, moment: &Moment) -> String {
        let (subject, _, never) = moment.words();
        let why = match moment {
            Moment::Finishes(program) if self.find(&Moment::Starts(program.clone())).is_some() => self.story(),
            Moment::Starts(program) | Moment::Finishes(program) => return self.why_not_run(program),
            Moment::Tried(name) | Moment::Applied(name) | Moment::Healthy(name) | Moment::Reconciled(name) => {
                self.why_absent(name)
            }
            Moment::Deleted(_) => String::new(),
        };
        format!("{subject} {never}. {why}")
    }

    pub(super) fn why_absent(&self, name: &Name) -> String {
        match manifests_in(&self.workspace.files).iter().find(|manifest| name.is(manifest.object.key())) {
            Some(manifest) => self
                .card_of(manifest)
                .filter(|card| card.slot.is_none())
                .map_or_else(|| self.story(), |card| card.why.join(" ")),
            None => "No file defines it.".into(),
        }
    }

    fn card_of(&self, manifest: &Document) -> Option<Card> {
        let world = self.run.world_at(self.end);
        let board = Board::of_run(world.argocd.app(APP)?, &world.cluster);
        board.in_order().find(|card| card.place == Some(manifest.origin.start())).cloned()
    }

    fn why_not_run(&self, program: &str) -> String {
        let calls = |manifest: &&Document| {
            pod_spec_path(manifest.object.key())
                .is_some_and(|path| manifest.object.at(path).to_string().contains(program))
        };
        let manifests = manifests_in(&self.workspace.files);
        let has_succeeded = self
            .run
            .world()
            .argocd
            .app(APP)
            .and_then(|app| app.operation.as_ref())
            .is_some_and(|operation| operation.phase == OperationPhase::Succeeded);
        let ran_before =
            self.run.events()[..self.first_event].iter().any(|event| Moment::Starts(program.into()).is(&event.kind));
        let why = match manifests.iter().find(calls).map(|manifest| self.card_of(manifest)) {
            None => "No script calls it any more, and the work still has to be done.".into(),
            Some(Some(card)) if card.slot.is_none() => {
                format!("{} is left out: {}", card.key.title(), card.why.join(" "))
            }
            Some(Some(card)) if has_succeeded && ran_before => {
                format!("{} had already finished in an earlier sync, and was not run again.", card.key.title())
            }
            Some(Some(card)) if has_succeeded => {
                format!("The script of {} does not get as far as that, or the sync never starts it.", card.key.title())
            }
            Some(_) => self.story(),
        };
        format!("`{program}` {}. {why}", if ran_before { "did not run again" } else { "never ran" })
    }
}
