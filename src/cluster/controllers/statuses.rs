//! Controllers that only report a status.

use serde_json::json;

use super::children::count_ready;
use super::{condition, share_of};
use crate::cluster::api::selects;
use crate::cluster::{Cluster, Millis, SECOND};
use crate::manifest::{JsonExt, Object};

const AUTOSCALER_PERIOD: Millis = 15 * SECOND;

pub(super) fn definition(cluster: &mut Cluster, crd: &Object) {
    let conditions = [
        condition(cluster, crd, "NamesAccepted", true, ("NoConflicts", "no conflicts found")),
        condition(cluster, crd, "Established", true, ("InitialNamesAccepted", "the initial names have been accepted")),
    ];
    cluster.set_status(crd.key(), json!({"acceptedNames": crd.at("spec.names"), "conditions": conditions}));
}

/// There is no metrics server, so an autoscaler fails at its first look.
pub(super) fn autoscaler(cluster: &mut Cluster, autoscaler: &Object) {
    let key = autoscaler.key();
    if !cluster.reached(key, cluster.created_at(key) + AUTOSCALER_PERIOD) {
        return;
    }
    let metric = autoscaler.list("spec.metrics").first().map(|metric| metric.text("resource.name"));
    let metric = metric.filter(|name| !name.is_empty()).unwrap_or("cpu");
    let failure = format!(
        "the HPA was unable to compute the replica count: failed to get {metric} utilization: unable to get metrics \
         for resource {metric}: unable to fetch metrics from resource metrics API: the server could not find the \
         requested resource (get pods.metrics.k8s.io)"
    );
    let found_scale = ("SucceededGetScale", "the HPA controller was able to get the target's current scale");
    let conditions = [
        condition(cluster, autoscaler, "AbleToScale", true, found_scale),
        condition(cluster, autoscaler, "ScalingActive", false, ("FailedGetResourceMetric", &failure)),
    ];
    cluster.warn(key, "FailedGetResourceMetric", failure);
    cluster.set_status(key, json!({"conditions": conditions}));
}

pub(super) fn disruption_budget(cluster: &mut Cluster, budget: &Object) {
    let in_namespace = cluster.list(("", "Pod"), Some(budget.namespace()));
    let covered = |pod: &&Object| selects(budget.at("spec.selector"), pod.at("metadata.labels"));
    let pods: Vec<Object> = in_namespace.filter(covered).cloned().collect();
    let (total, ready) = (pods.len() as u64, count_ready(&pods) as u64);
    let needed = if budget.has("spec.maxUnavailable") {
        total.saturating_sub(share_of(total, budget.at("spec.maxUnavailable"), true))
    } else {
        share_of(total, budget.at("spec.minAvailable"), true)
    };
    let reason = if ready > needed { "SufficientPods" } else { "InsufficientPods" };
    let status = json!({
        "expectedPods": total, "currentHealthy": ready, "desiredHealthy": needed,
        "disruptionsAllowed": ready.saturating_sub(needed),
        "conditions": [condition(cluster, budget, "DisruptionAllowed", ready > needed, (reason, ""))],
    });
    cluster.set_status(budget.key(), status);
}
