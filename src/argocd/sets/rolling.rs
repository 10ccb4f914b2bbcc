//! RollingSync: the ApplicationSet starts its applications' syncs itself, one step after another.

use std::fmt;

use crate::argocd::health::HealthStatus;
use crate::argocd::{AppState, OperationPhase, Revision, SyncStatus};
use crate::cluster::api::selects;
use crate::cluster::{Millis, clock};
use crate::collections::Map;
use crate::json;
use crate::manifest::Json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollingStatus {
    /// For its step's turn.
    Waiting,
    /// Its sync has been asked for.
    Pending,
    Progressing,
    Healthy,
}

use RollingStatus::{Healthy, Pending, Progressing, Waiting};

impl fmt::Display for RollingStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["Waiting", "Pending", "Progressing", "Healthy"][*self as usize])
    }
}

#[derive(Clone, Debug)]
pub struct Progress {
    pub status: RollingStatus,
    /// From 0. An application that no step picks is never synced.
    pub step: Option<usize>,
    pub message: &'static str,
    since: Millis,
    /// The commit and the spec's generation that it is on its way to.
    goal: (Option<Revision>, u64),
    /// How many operations it had had when a sync was asked for.
    operations: u64,
}

pub(super) type Rollout = Map<String, Progress>;

pub(super) fn steps(spec: &Json) -> &[Json] {
    if spec.text("strategy.type") == "RollingSync" { spec.list("strategy.rollingSync.steps") } else { &[] }
}

impl Progress {
    fn set(&mut self, status: RollingStatus, message: &'static str, now: Millis) {
        self.status = status;
        self.message = message;
        self.since = now;
    }

    fn follow(&mut self, state: &AppState, now: Millis) {
        let comparison = &state.comparison;
        let is_synced = comparison.sync == SyncStatus::Synced;
        let is_healthy = comparison.health == HealthStatus::Healthy;
        let goal = goal_of(state);
        if self.goal != goal {
            self.goal = goal;
            self.set(Waiting, "Application has pending changes, setting status to Waiting", now);
        }
        if self.status == Waiting && is_synced && is_healthy {
            self.set(Healthy, "Application resource has synced, updating status to Healthy", now);
        } else if self.status == Waiting && is_synced {
            self.set(Progressing, "Application resource has synced, updating status to Progressing", now);
        } else if self.status == Pending && state.operations > self.operations {
            let message = match state.operation.as_ref().map(|operation| operation.phase) {
                Some(OperationPhase::Succeeded) => {
                    "Application resource completed a sync successfully, updating status from Pending to Progressing"
                }
                Some(phase) if phase.is_over() => {
                    "Application resource completed a sync, updating status from Pending to Progressing"
                }
                _ => "Application resource became Progressing, updating status from Pending to Progressing",
            };
            self.set(Progressing, message, now);
        }
        if self.status == Progressing && is_synced && is_healthy {
            self.set(Healthy, "Application resource became Healthy, updating status from Progressing to Healthy", now);
        }
    }

    pub(super) fn describe(&self, name: &str) -> Json {
        json!({
            "application": name, "status": self.status.to_string(), "message": self.message,
            "step": self.step.map_or("-1".into(), |step| (step + 1).to_string()),
            "targetRevisions": self.goal.0.as_slice(), "lastTransitionTime": clock::timestamp(self.since),
        })
    }
}

fn goal_of(state: &AppState) -> (Option<Revision>, u64) {
    (state.revision.clone(), state.app.0.count("metadata.generation"))
}

/// Brings each application's progress up to date, and releases those whose step is due.
pub(super) fn advance(rollout: &mut Rollout, steps: &[Json], apps: &[&AppState], now: Millis) {
    let mut before = std::mem::take(rollout);
    for state in apps {
        let mut progress = before.remove(state.app.name()).unwrap_or(Progress {
            status: Waiting,
            step: None,
            message: "No Application status found, defaulting status to Waiting",
            since: now,
            goal: goal_of(state),
            operations: 0,
        });
        progress.step = steps.iter().position(|step| selects(step, state.app.0.at("metadata.labels")));
        progress.follow(state, now);
        if progress.status == Waiting {
            progress.operations = state.operations;
        }
        rollout.insert(state.app.name().to_owned(), progress);
    }
    for (index, step) in steps.iter().enumerate() {
        let mut members: Vec<_> = rollout.values_mut().filter(|progress| progress.step == Some(index)).collect();
        let busy = members.iter().filter(|progress| matches!(progress.status, Pending | Progressing)).count();
        let room = most_at_once(step.at("maxUpdate"), members.len()).saturating_sub(busy);
        for progress in members.iter_mut().filter(|progress| progress.status == Waiting).take(room) {
            let message =
                "Application moved to Pending status, watching for the Application resource to start Progressing";
            progress.set(Pending, message, now);
        }
        if members.iter().any(|progress| progress.status != Healthy) {
            break;
        }
    }
}

/// A percentage rounds down, but to no less than one.
fn most_at_once(limit: &Json, total: usize) -> usize {
    match limit.as_str().and_then(|text| text.strip_suffix('%')?.parse::<u16>().ok()) {
        Some(0) => 0,
        Some(percent) => (total * usize::from(percent) / 100).max(1),
        None => limit.as_u64().and_then(|count| count.try_into().ok()).unwrap_or(total),
    }
}

/// The `operation` that starts a sync. `policy` is the template's `syncPolicy`.
pub(super) fn operation(policy: &Json) -> Json {
    let retry = if policy.has("retry") { policy["retry"].clone() } else { json!({"limit": 5}) };
    json!({
        "initiatedBy": {"username": "applicationset-controller", "automated": true}, "retry": retry,
        "sync": {"prune": policy.flag("automated.prune") && policy["automated"]["enabled"] != false, "syncOptions": policy.list("syncOptions")},
    })
}
