//! Reads the outcome of running tasks off the cluster.

use super::{Pass, those};
use crate::argocd::annotations::DeletePolicy;
use crate::argocd::health::{self, HealthStatus};
use crate::argocd::{Cause, OperationPhase, ResultCode, Task};
use crate::cluster::Cluster;
use crate::manifest::Object;

/// A hook with no health check has succeeded as soon as it exists.
fn hook_outcome(live: &Object, cluster: &Cluster) -> (OperationPhase, String) {
    let Some(health) = health::in_cluster(live, cluster) else {
        return (OperationPhase::Succeeded, format!("{} created", live.name()));
    };
    let phase = match health.status {
        HealthStatus::Healthy | HealthStatus::Missing => OperationPhase::Succeeded,
        HealthStatus::Progressing | HealthStatus::Suspended => OperationPhase::Running,
        HealthStatus::Degraded | HealthStatus::Unknown => OperationPhase::Failed,
    };
    (phase, health.message)
}

fn resource_outcome(live: &Object, cluster: &Cluster) -> Option<(OperationPhase, String)> {
    let Some(health) = health::in_cluster(live, cluster) else {
        return Some((OperationPhase::Succeeded, String::new()));
    };
    match health.status {
        HealthStatus::Healthy => Some((OperationPhase::Succeeded, health.message)),
        HealthStatus::Degraded => Some((OperationPhase::Failed, health.message)),
        _ => None,
    }
}

impl Pass<'_> {
    pub(super) fn observe(&mut self, tasks: &[&Task]) {
        for task in those(tasks, |task| self.is_running(task)) {
            let outcome = |live: &Object| {
                if task.is_hook { Some(hook_outcome(live, self.cluster)) } else { resource_outcome(live, self.cluster) }
            };
            if let Some((phase, message)) = task.live.as_ref().and_then(outcome) {
                self.record(task, ResultCode::Synced, Some(phase), &message);
            }
        }
    }

    /// Asks the API server itself about what the cache does not have.
    fn look_up(&self, task: &Task) -> Option<Object> {
        task.live.clone().or_else(|| self.cluster.get(&self.cluster.scoped(task.key())).cloned())
    }

    pub(super) fn notice_vanished(&mut self, running: &[&Task]) {
        for task in those(running, |task| self.look_up(task).is_none()) {
            let key = task.key();
            let message =
                format!("Resource {}/{}/{} is missing, it might have been deleted", key.group, key.kind, key.name);
            self.record(task, ResultCode::SyncFailed, Some(OperationPhase::Error), &message);
        }
    }

    /// Deletes the hooks that are still running, and undoes nothing.
    pub(super) fn terminate(&mut self, tasks: &[&Task]) {
        self.release_hooks(&those(tasks, |task| self.is_over(task)));
        for task in those(tasks, |task| task.is_hook && self.is_running(task)) {
            let Some(live) = self.look_up(task) else {
                self.record(task, ResultCode::Synced, Some(OperationPhase::Succeeded), "Terminated");
                continue;
            };
            let (phase, message) = hook_outcome(&live, self.cluster);
            self.release_hooks(&[&Task { live: Some(live), ..task.clone() }]);
            if !phase.is_over() || task.has_policy(DeletePolicy::HookFailed) {
                self.delete(task, Cause::Terminate);
            }
            let (phase, message) =
                if phase.is_over() { (phase, &*message) } else { (OperationPhase::Failed, "Terminated") };
            self.record(task, ResultCode::Synced, Some(phase), message);
        }
        self.end(OperationPhase::Failed, "Operation terminated".into());
    }
}
