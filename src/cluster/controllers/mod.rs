//! Kubernetes' controllers. Each looks at one object and moves the cluster toward it.

mod autoscaler;
mod children;
mod cron_job;
mod daemon_set;
mod deletion;
mod deployment;
mod job;
mod operator;
mod replica_set;
pub mod rollouts;
mod schedule;
mod stateful_set;
mod statuses;

use super::{Cluster, MANAGED_BY_ROLLOUT, clock, node};
use crate::json;
use crate::manifest::{Json, Key, Object};
pub use cron_job::last_telling_run;
pub(super) use deletion::finalizers_for;
pub use deployment::progress_deadline;
pub use job::{JobWait, job_wait};
pub use operator::managed_by;
pub(super) use operator::start_operator;
pub use schedule::Schedule;

pub(super) fn reconcile(cluster: &mut Cluster, object: &Object) {
    if object.is_terminating() {
        operator::release(cluster, object);
        return deletion::finish(cluster, object);
    }
    if deletion::collect_if_ownerless(cluster, object) {
        return;
    }
    if cluster.has_rollouts && (object.key().is_of_rollouts() || object.annotation(MANAGED_BY_ROLLOUT).is_some()) {
        rollouts::reconcile(cluster, object);
    }
    match object.key().group_kind() {
        ("", "Pod") => node::run_pod(cluster, object),
        ("", "PersistentVolumeClaim") => node::provision(cluster, object),
        ("", "Service") | ("networking.k8s.io", "Ingress") => node::give_address(cluster, object),
        ("apps", "Deployment") => deployment::reconcile(cluster, object),
        ("apps", "ReplicaSet") => replica_set::reconcile(cluster, object),
        ("apps", "StatefulSet") => stateful_set::reconcile(cluster, object),
        ("apps", "DaemonSet") => daemon_set::reconcile(cluster, object),
        ("batch", "Job") => job::reconcile(cluster, object),
        ("batch", "CronJob") => cron_job::reconcile(cluster, object),
        ("autoscaling", "HorizontalPodAutoscaler") => autoscaler::reconcile(cluster, object),
        ("policy", "PodDisruptionBudget") => statuses::disruption_budget(cluster, object),
        _ if object.key().is_crd() => statuses::definition(cluster, object),
        _ => operator::reconcile(cluster, object),
    }
}

/// What Kubernetes puts in every new namespace.
const FURNITURE: [(&str, &str); 2] = [("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt")];

pub fn is_furniture(key: &Key) -> bool {
    FURNITURE.contains(&(&key.kind, &key.name))
}

pub(super) fn furnish_namespace(cluster: &mut Cluster, namespace: &str) {
    for (kind, name) in FURNITURE {
        let metadata = json!({"name": name, "namespace": namespace});
        cluster.seed(Object::new(json!({"apiVersion": "v1", "kind": kind, "metadata": metadata})));
    }
}

/// A status condition that keeps its transition time while its status stays the same.
fn condition(cluster: &Cluster, object: &Object, kind: &str, holds: bool, (reason, message): (&str, &str)) -> Json {
    let status = if holds { "True" } else { "False" };
    let unchanged = object.condition(kind).filter(|old| old.text("status") == status);
    let since = unchanged.map_or_else(|| clock::timestamp(cluster.now), |old| old.text("lastTransitionTime").into());
    json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": since})
}

/// Kubernetes leaves counts of zero out of a status.
fn without_zeros(mut status: Json) -> Json {
    if let Some(fields) = status.as_object_mut() {
        fields
            .retain(|_, value| *value != 0 && !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty()));
    }
    status
}

/// A count given as a number or as a percentage of `total`.
fn share_of(total: u64, amount: &Json, round_up: bool) -> u64 {
    let percent = amount.as_str().and_then(|text| text.trim_end_matches('%').parse::<u32>().ok());
    match percent.map(|percent| total * u64::from(percent)) {
        Some(hundredths) if round_up => hundredths.div_ceil(100),
        Some(hundredths) => hundredths / 100,
        None => amount.count(""),
    }
}
