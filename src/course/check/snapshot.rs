//! A trial as it stands at one moment, and what was found in it.

use super::TrialRun;
use crate::argocd::AppState;
use crate::cluster::{Millis, clock};
use crate::course::pack::Name;
use crate::explain::{capitalised, of_app};
use crate::world::{Event, World};

/// Whether a condition held, and what happened, in words that fit either way.
pub(super) struct Finding {
    pub holds: bool,
    pub account: String,
    pub at: Millis,
    /// False if the trial never got to the point, so that the author's advice would not fit.
    pub is_about_the_condition: bool,
}

/// `Err` is a finding that came early.
pub(super) type Outcome<T = Finding> = Result<T, Finding>;

pub(super) fn found(holds: bool, account: String, at: Millis) -> Finding {
    Finding { holds, account: capitalised(&account), at, is_about_the_condition: true }
}

pub(super) struct TrialSnapshot<'a> {
    pub trial: &'a TrialRun,
    pub world: World,
    /// From the trial's start to this moment.
    pub events: &'a [Event],
    /// When it last changed.
    pub at: Millis,
    is_final: bool,
}

impl<'a> TrialSnapshot<'a> {
    pub(super) fn of_end(trial: &'a TrialRun) -> Self {
        let events = &trial.run.events()[trial.first_event..];
        Self { trial, world: trial.run.world().clone(), events, at: trial.end(), is_final: true }
    }

    pub fn at(trial: &'a TrialRun, at: Millis) -> Self {
        let events = &trial.run.events()[trial.first_event..];
        let events = &events[..events.partition_point(|event| event.at <= at)];
        Self { trial, world: trial.run.world_at(at), events, at, is_final: false }
    }

    pub fn app(&self) -> Option<&AppState> {
        self.world.argocd.app(&self.trial.app)
    }

    pub fn state(&self, holds: bool, account: String) -> Finding {
        found(holds, account, self.at)
    }

    /// Each fact is whether it holds, and how it is. If any fails, the account has only those that do.
    pub(super) fn all_of(&self, subject: &str, mut facts: Vec<(bool, String)>) -> Finding {
        let holds = facts.iter().all(|(holds, _)| *holds);
        facts.retain(|(one_holds, _)| *one_holds == holds);
        let clauses = facts.into_iter().map(|(_, clause)| clause).collect::<Vec<_>>().join(", and ");
        self.state(holds, format!("{subject} {}.", if clauses.is_empty() { "exists" } else { &clauses }))
    }

    pub(super) fn derailed(&self, account: String) -> Finding {
        Finding { is_about_the_condition: false, ..self.state(false, account) }
    }

    pub fn clock(&self, at: Millis) -> String {
        clock::stopwatch(at.saturating_sub(self.trial.start))
    }

    /// How the sync stands, as the board tells it.
    pub fn story(&self) -> String {
        self.story_about(None)
    }

    /// The same, from the side of the application that manages `subject`.
    pub(super) fn story_about(&self, subject: Option<&Name>) -> String {
        let world = self.trial.run.world_at(self.at);
        let ending = Some(&self.trial.ending).filter(|_| self.is_final);
        // The one that holds things up, if it is not the usual one.
        let own = world.argocd.app(&self.trial.app);
        let other = world.argocd.apps().find(|app| app.is_syncing()).filter(|_| !own.is_some_and(AppState::is_syncing));
        let manages =
            |app: &AppState| subject.is_some_and(|name| app.comparison.resources.keys().any(|key| name.is(key)));
        let other =
            other.or_else(|| world.argocd.apps().find(|app| manages(app)).filter(|_| !own.is_some_and(manages)));
        let story = of_app(other.map_or(&self.trial.app, |app| app.app.name()), &world, ending);
        let place = other.map(|app| format!("In `{}`: ", app.app.name())).unwrap_or_default();
        format!("{place}{} {}", story.headline, story.detail).trim().to_owned()
    }
}
