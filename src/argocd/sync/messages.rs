//! The operation's messages, in Argo CD's words.

use super::{Pass, those};
use crate::argocd::{OperationPhase, ResultCode, Task, TaskId, Wait};
use crate::cluster::Cluster;
use crate::manifest::Key;

const NOT_FOUND: &str = "the server could not find the requested resource";

pub(super) fn not_served(task: &Task, cluster: &Cluster) -> String {
    if cluster.kinds().serves_group_version(&task.object) {
        return format!("{} \"\" not found", task.key().in_group(&task.key().kind));
    }
    format!("failed to discover server resources for group version {}: {NOT_FOUND}", task.object.text("apiVersion"))
}

/// Argo CD swaps any message that holds a certain phrase for advice, even when the advice does not fit.
pub(super) fn with_advice(message: &str, task: &Task, cluster: &Cluster) -> String {
    if !message.contains(NOT_FOUND) {
        return message.to_owned();
    }
    let Key { group, kind, namespace, name } = task.key();
    let wanted = format!("{group}/{kind} for requested resource {namespace}/{name}");
    match cluster.kinds().get((group, kind)).and_then(|served| served.versions.first()) {
        None => format!(
            "The Kubernetes API could not find {wanted}. Make sure the \"{kind}\" CRD is installed on the destination cluster."
        ),
        Some(served) => format!(
            "The Kubernetes API could not find version \"{}\" of {wanted}. Version \"{served}\" of {group}/{kind} is \
             installed on the destination cluster.",
            task.object.version()
        ),
    }
}

impl Pass<'_> {
    /// `message` with the errors of those tasks that could not be applied, if there are any.
    pub(super) fn with_reasons(&self, message: &str, tasks: &[&Task]) -> Option<String> {
        let mut reasons: Vec<&str> = Vec::new();
        for result in tasks.iter().filter_map(|task| self.result(task)) {
            if result.status == ResultCode::SyncFailed && !reasons.contains(&result.message.as_str()) {
                reasons.push(&result.message);
            }
        }
        (!reasons.is_empty()).then(|| format!("{message}, reason: {}", reasons.join(",")))
    }

    pub(super) fn wait_for(&mut self, tasks: &[&Task], wait: fn(Vec<TaskId>) -> Wait) {
        let ids = |tasks: &[&Task]| tasks.iter().map(|task| task.id()).collect();
        let unconfirmed = those(tasks, |task| self.needs_confirmation(task));
        let hooks = those(tasks, |task| task.is_hook);
        let wait = if unconfirmed.is_empty() { wait(ids(tasks)) } else { Wait::Confirmation(ids(&unconfirmed)) };
        let (what, first, count) = match (&wait, hooks.first()) {
            (Wait::Confirmation(_), _) => ("pruning confirmation of", unconfirmed.first(), unconfirmed.len()),
            (Wait::Deletion(_), Some(hook)) => ("deletion of hook", Some(hook), tasks.len()),
            (Wait::Deletion(_), None) => ("deletion of", tasks.first(), tasks.len()),
            (_, Some(hook)) => ("completion of hook", Some(hook), tasks.len()),
            (_, None) => ("healthy state of", tasks.first(), tasks.len()),
        };
        let others = if hooks.len() == tasks.len() { "hooks" } else { "resources" };
        let more = if count > 1 { format!(" and {} more {others}", count - 1) } else { String::new() };
        let message = first
            .map(|task| task.key())
            .map(|key| format!("waiting for {what} {}/{}/{}{more}", key.group, key.kind, key.name));
        self.operation.wait = wait;
        self.operation.phase = OperationPhase::Running;
        self.operation.message = message.unwrap_or_default();
    }
}
