//! What the engine's run of a story shows. Every answer key is read from here.

use super::{DrillObject, Story};
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppEvent, AppEventKind, Cause, OperationPhase, ResultCode, Slot, Wait};
use crate::cluster::api::Verb;
use crate::course::check::{TrialRun, run_figure};
use crate::driver::block_on;
use crate::explain;
use crate::manifest::Key;
use crate::world::{APP, Ending, EventKind};

/// How a sync ends. A name is that of the one object at fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Healthy,
    Unhealthy,
    Fails(String),
    Hangs(String),
}

impl Outcome {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Healthy => "It succeeds, and the app is Healthy".into(),
            Self::Unhealthy => "It succeeds, but the app is not Healthy".into(),
            Self::Fails(culprit) => format!("It fails because of {culprit}"),
            Self::Hangs(culprit) => format!("It hangs, waiting for {culprit}"),
        }
    }
}

pub(super) struct Facts(TrialRun);

fn is(object: &DrillObject, key: &Key) -> bool {
    (object.kind, object.name) == (&*key.kind, &*key.name)
}

impl Facts {
    /// `None` if the engine could not follow the story to its end.
    pub fn of(story: &Story) -> Option<Self> {
        let figure = story.figure("");
        let trial = block_on(run_figure(&figure, &figure.files));
        let is_sound = trial.failed_steps.is_empty()
            && !matches!(trial.ending, Ending::Halted(_))
            && trial.transcript.iter().all(|typed| typed.output.exit == 0);
        is_sound.then_some(Self(trial))
    }

    /// Argo CD's writes since the story's mark.
    fn writes(&self, wanted: Verb) -> impl Iterator<Item = (&Key, Cause)> {
        let events = self.0.run.events().iter().filter(|event| event.at >= self.0.start);
        events.filter_map(move |event| match &event.kind {
            EventKind::App(AppEvent { what: AppEventKind::Wrote { write, cause, .. }, .. }) if write.verb == wanted => {
                Some((&write.key, *cause))
            }
            _ => None,
        })
    }

    /// Its place among the objects that were created, and its wave.
    pub fn creation(&self, object: &DrillObject) -> Option<(usize, Slot)> {
        self.writes(Verb::Create).enumerate().find_map(|(place, (key, cause))| match cause {
            Cause::Wave(slot) if is(object, key) => Some((place, slot)),
            _ => None,
        })
    }

    pub fn deletion(&self, object: &DrillObject) -> Option<Cause> {
        self.writes(Verb::Delete).filter(|(key, _)| is(object, key)).map(|(_, cause)| cause).last()
    }

    pub fn exists(&self, object: &DrillObject) -> bool {
        self.0.run.world().cluster.objects().any(|live| is(object, live.key()))
    }

    /// `None` if more than one object is at fault.
    pub fn outcome(&self) -> Option<Outcome> {
        let state = self.0.run.world().argocd.app(APP)?;
        let operation = state.operation.as_ref()?;
        let only = |keys: Vec<&Key>| if let [key] = keys[..] { Some(key.title()) } else { None };
        match (operation.phase, &operation.wait) {
            (OperationPhase::Succeeded, _) if state.comparison.health == HealthStatus::Healthy => {
                Some(Outcome::Healthy)
            }
            (OperationPhase::Succeeded, _) => Some(Outcome::Unhealthy),
            (OperationPhase::Failed, _) => {
                let failed = operation.results.iter().filter(|(_, result)| {
                    result.status == ResultCode::SyncFailed || result.phase.is_some_and(OperationPhase::is_failure)
                });
                only(failed.map(|(task, _)| &task.key).collect()).map(Outcome::Fails)
            }
            (_, Wait::Tasks(tasks)) => only(tasks.iter().map(|task| &task.key).collect()).map(Outcome::Hangs),
            _ => None,
        }
    }

    /// The sentences that the board shows at the end.
    pub fn account(&self) -> String {
        let world = self.0.run.world();
        let story = world.argocd.app(APP).map(|state| explain::of_run(state, &world.cluster, Some(&self.0.ending)));
        story.map(|story| format!("{} {}", story.headline, story.detail).trim().to_owned()).unwrap_or_default()
    }
}
