//! Controllers that only report a status.

use super::children::count_ready;
use super::{condition, share_of};
use crate::cluster::Cluster;
use crate::cluster::api::selects;
use crate::json;
use crate::manifest::Object;

pub(super) fn definition(cluster: &mut Cluster, crd: &Object) {
    let conditions = [
        condition(cluster, crd, "NamesAccepted", true, ("NoConflicts", "no conflicts found")),
        condition(cluster, crd, "Established", true, ("InitialNamesAccepted", "the initial names have been accepted")),
    ];
    cluster.set_status(crd.key(), json!({"acceptedNames": crd.at("spec.names"), "conditions": conditions}));
}

pub(super) fn disruption_budget(cluster: &mut Cluster, budget: &Object) {
    let in_namespace = cluster.list(("", "Pod"), Some(budget.namespace()));
    let covered = |pod: &&Object| selects(budget.at("spec.selector"), pod.at("metadata.labels"));
    let pods: Vec<Object> = in_namespace.filter(covered).cloned().collect();
    let total = pods.len() as u64;
    let ready = count_ready(&pods) as u64;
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
