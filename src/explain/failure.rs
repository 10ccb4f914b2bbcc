//! Why a sync failed.

use super::reason::{Reason, why_unhealthy};
use super::{Remedy, Story, Tone, slot_name};
use crate::argocd::annotations::{DELETE_POLICY, DeletePolicy, Phase};
use crate::argocd::health::{self, HealthStatus};
use crate::argocd::{Operation, OperationPhase, ResultCode, Task, TaskResult};
use crate::cluster::Cluster;
use crate::cluster::api::ApiError;

pub(super) fn why_failed(operation: &Operation, cluster: &Cluster) -> Story {
    if operation.was_terminated {
        let detail = "Hooks that were running are deleted. Nothing is undone, and SyncFail hooks do not run.";
        return Story::new(Tone::Bad, "The sync was terminated.", detail);
    }
    let results = operation.results_in_order();
    let failed = results.iter().find(|(_, result)| result.phase.is_none_or(OperationPhase::is_failure));
    let Some((task, result)) = failed.and_then(|(id, result)| Some((operation.tasks.get(id)?, *result))) else {
        return Story::new(Tone::Bad, "The sync failed.", &operation.message);
    };
    if result.phase.is_none() {
        let reason = if result.is_forbidden {
            Reason::fault(format!("The project forbids {}: `{}`.", task.key().title(), result.message), "kind")
        } else {
            unknown_kind(task)
        };
        return reason.tell(Tone::Bad, "The sync failed before it applied anything.".into(), task);
    }
    let what = if task.object.name().is_empty() { format!("a {}", task.key().kind) } else { task.key().title() };
    let step = slot_name(task.slot);
    let live = cluster.get(&cluster.scoped(task.key()));
    let is_leftover = task.is_hook && !result.was_created && task.live.is_some();
    let has_recovered = |live| {
        !task.is_hook
            && result.phase == Some(OperationPhase::Failed)
            && health::in_cluster(live, cluster).is_some_and(|health| health.status != HealthStatus::Degraded)
    };
    let story = match (&result.error, live) {
        (Some(error), _) => {
            refusal(error, task).tell(Tone::Bad, format!("The sync failed: Kubernetes refused {what}."), task)
        }
        (None, _) if is_leftover => {
            Story::new(Tone::Bad, format!("The sync failed in {step}: {what} did not run again."), "")
        }
        (None, Some(live)) if has_recovered(live) => Reason::fault(
            format!("It was Degraded at that moment, though it no longer is: `{}`.", result.message),
            "kind",
        )
        .tell(Tone::Bad, format!("The sync failed in {step}, on {what}."), task),
        (None, Some(live)) => why_unhealthy(live, cluster, operation).tell(
            Tone::Bad,
            format!("The sync failed in {step}, on {what}."),
            task,
        ),
        (None, None) => gone(task, result).tell(Tone::Bad, format!("The sync failed in {step}, on {what}."), task),
    };
    if is_leftover && live.is_some() {
        let place = task.target.as_ref().map(|target| target.origin.annotation(DELETE_POLICY));
        return Story { place, remedy: Some(Remedy::Delete(cluster.scoped(task.key()))), ..story }.and(
            "The one from an earlier sync is still there, and without `BeforeHookCreation` nothing deletes it first.",
        );
    }
    story.and(aftermath(operation, task))
}

/// What the record of a failed task says, with no look at the cluster.
pub(super) fn cause(task: &Task, result: &TaskResult) -> Reason {
    match (&result.error, result.phase) {
        (_, None) => unknown_kind(task),
        (Some(error), _) => refusal(error, task),
        _ if task.is_hook => gone(task, result),
        _ => Reason::fault(format!("{}.", result.message.trim_end_matches('.')), ""),
    }
}

pub(super) fn unknown_kind(task: &Task) -> Reason {
    let kind = &task.key().kind;
    let version = task.object.api_version();
    let text = if version.is_empty() {
        format!("{} has no `apiVersion`.", task.key().title())
    } else {
        format!("The cluster knows no kind {kind} in `{version}`, and no CRD among these files defines it.")
    };
    Reason::fault(text, "apiVersion")
}

fn refusal(error: &ApiError, task: &Task) -> Reason {
    let text = match error.root() {
        ApiError::UnknownKind(_) => {
            format!("The cluster still knows no kind {} in `{}`.", task.key().kind, task.object.api_version())
        }
        ApiError::NoName { .. } if task.object.has("metadata.generateName") => {
            "Only a hook can use `generateName`.".into()
        }
        ApiError::NoName { .. } => "It has no `metadata.name`.".into(),
        ApiError::NoNamespace(name) => format!("Nothing creates the namespace `{name}`."),
        ApiError::Invalid { errors, .. } => match errors.iter().rfind(|error| error.is_about_immutability()) {
            Some(error) => {
                return Reason::fault(
                    format!("`{}` cannot be changed on a {} that already exists.", error.path, task.key().kind),
                    &error.path,
                );
            }
            None => errors.first().map(|error| format!("`{}`: {}.", error.path, error.detail)).unwrap_or_default(),
        },
        ApiError::Forbidden { policy, why, .. } => format!("{} does not admit it: `{why}`.", policy.title()),
        ApiError::Malformed { error, .. } => {
            format!("The value of `{}` is not of the right type: {}.", error.path, error.detail)
        }
        other => format!("{other}."),
    };
    Reason::fault(text, error.field())
}

fn gone(task: &Task, result: &TaskResult) -> Reason {
    let evidence = if task.has_policy(DeletePolicy::HookFailed) {
        " `HookFailed` has deleted it, and its logs with it."
    } else {
        ""
    };
    Reason::fault(format!("{}.{evidence}", result.message), "metadata.annotations")
}

fn aftermath(operation: &Operation, failed: &Task) -> &'static str {
    let has_applied =
        operation.results.iter().any(|(id, result)| id.phase == Phase::Sync && result.status == ResultCode::Synced);
    match failed.slot.phase {
        Phase::PreSync => "The Sync phase never began, so the application is as it was.",
        _ if has_applied => "Argo CD undoes nothing: what was applied stays.",
        _ => "",
    }
}
