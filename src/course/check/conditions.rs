//! Whether a condition held in a trial, and what happened if it did not.

use super::TrialRun;
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppEvent, Happening, OperationPhase, ResultCode, Slot, SyncStatus};
use crate::cluster::{ClusterEvent, Millis, clock};
use crate::course::pack::{Check, Condition, Moment, Name};
use crate::explain::duration;
use crate::manifest::Key;
use crate::world::{APP, Ending, EventKind};

pub(super) struct Finding {
    pub account: String,
    pub at: Millis,
    /// False if the trial never got to the point, so that the author's advice would not fit.
    pub is_about_the_condition: bool,
}

type Outcome<T = ()> = Result<T, Finding>;

fn miss<T>(account: String, at: Millis) -> Outcome<T> {
    Err(Finding { account, at, is_about_the_condition: true })
}

impl TrialRun {
    fn derailed<T>(&self, account: String) -> Outcome<T> {
        Err(Finding { account, at: self.end, is_about_the_condition: false })
    }

    fn require(&self, moment: &Moment) -> Outcome<(usize, Millis)> {
        self.find(moment).map_or_else(|| self.derailed(self.never_happened(moment)), Ok)
    }

    fn slot_of(&self, name: &Name) -> Outcome<(Slot, Millis)> {
        let found = self.events().iter().find_map(|event| match &event.kind {
            EventKind::App(AppEvent {
                what: Happening::TaskChanged { task, slot, status: ResultCode::Synced, .. },
                ..
            }) => name.is(&task.key).then_some((*slot, event.at)),
            _ => None,
        });
        found.map_or_else(|| self.derailed(self.never_happened(&Moment::Applied(name.clone()))), Ok)
    }

    /// The workload under which the program first ran.
    fn runner_of(&self, name: &str) -> Outcome<&Key> {
        let (index, _) = self.require(&Moment::Starts(name.into()))?;
        match &self.events()[index].kind {
            EventKind::Cluster(ClusterEvent::ProgramStarted { root, .. }) => Ok(root),
            _ => self.derailed(self.story()),
        }
    }
}

pub(super) fn test(check: &Check, trial: &TrialRun) -> Outcome {
    if trial.ending != Ending::Settled && !(check.may_hang && trial.ending == Ending::Stuck) {
        return trial.derailed(trial.story());
    }
    let cluster = &trial.run.world().cluster;
    match &check.condition {
        Condition::Succeeds => succeeds(trial),
        Condition::FailsWithin(seconds) => fails_within(trial, clock::seconds((*seconds).into())),
        Condition::Happens(moment) => trial.require(moment).map(drop),
        Condition::Never(moment) => {
            trial.find(moment).map_or(Ok(()), |(_, at)| miss(format!("{}.", trial.happened(moment, at)), at))
        }
        Condition::Order(first, second) => order(trial, first, second),
        Condition::EarlierWave(first, second) => match (trial.slot_of(first)?.0, trial.slot_of(second)?) {
            (one, (other, _)) if one < other => Ok(()),
            (one, (other, at)) if one == other => miss(format!("{first} and {second} both went in {one}."), at),
            (one, (other, at)) => miss(format!("{second} went in {other}, ahead of {first} in {one}."), at),
        },
        Condition::Managed(name) => managed(trial, name),
        Condition::CleanedUp(program) => match trial.runner_of(program)? {
            runner if cluster.get(runner).is_some() => {
                miss(format!("{} is still in the cluster after the sync.", runner.title()), trial.end)
            }
            _ => Ok(()),
        },
        Condition::Kept(program) => match trial.runner_of(program)? {
            runner if cluster.get(runner).is_some_and(|live| !cluster.pods_under(live).is_empty()) => Ok(()),
            runner if cluster.get(runner).is_some() => {
                miss(format!("The pod of {} is gone, and its logs with it.", runner.title()), trial.end)
            }
            runner => miss(format!("{} was deleted, and its logs with it.", runner.title()), trial.end),
        },
    }
}

fn succeeds(trial: &TrialRun) -> Outcome {
    let is_well = trial.run.world().argocd.app(APP).is_some_and(|app| {
        let has_succeeded =
            app.operation.as_ref().is_some_and(|operation| operation.phase == OperationPhase::Succeeded);
        has_succeeded && app.comparison.sync == SyncStatus::Synced && app.comparison.health == HealthStatus::Healthy
    });
    if is_well { Ok(()) } else { miss(trial.story(), trial.end) }
}

fn fails_within(trial: &TrialRun, limit: Millis) -> Outcome {
    let operation = trial.run.world().argocd.app(APP).and_then(|app| app.operation.as_ref());
    match operation.filter(|operation| operation.phase.is_failure()).and_then(|operation| operation.finished) {
        Some(at) if at - trial.start <= limit => Ok(()),
        Some(at) => miss(format!("The sync failed only after {}.", duration(at - trial.start)), at),
        None => trial.derailed(format!("It did not fail at all. {}", trial.story())),
    }
}

fn order(trial: &TrialRun, first: &Moment, second: &Moment) -> Outcome {
    let ((one, first_at), (other, second_at)) = (trial.require(first)?, trial.require(second)?);
    if one < other {
        return Ok(());
    }
    miss(format!("{}, before {}.", trial.happened(second, second_at), trial.happened(first, first_at)), second_at)
}

fn managed(trial: &TrialRun, name: &Name) -> Outcome {
    let mut resources = trial.run.world().argocd.apps().flat_map(|app| &app.comparison.resources);
    match resources.find(|(key, resource)| name.is(key) && resource.pair.live.is_some()).map(|(_, resource)| resource) {
        Some(resource) if resource.is_hook => {
            miss(format!("{name} is a hook, so Argo CD no longer keeps it in step with Git."), trial.end)
        }
        Some(_) => Ok(()),
        None if trial.find(&Moment::Deleted(name.clone())).is_some() => miss(format!("{name} was deleted."), trial.end),
        None => trial.derailed(format!("{name} is not in the cluster. {}", trial.why_absent(name))),
    }
}
