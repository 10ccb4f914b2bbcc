//! Controllers that only report a status.

use super::children::count_ready;
use super::{condition, share_of};
use crate::cluster::Cluster;
use crate::cluster::api::selects;
use crate::json;
use crate::manifest::views::{CustomResourceDefinition, PodDisruptionBudget};
use crate::manifest::{KnownKind, Object};

pub(super) fn definition(cluster: &mut Cluster, crd: CustomResourceDefinition) {
    let conditions = [
        condition(cluster, &crd, "NamesAccepted", true, ("NoConflicts", "no conflicts found")),
        condition(cluster, &crd, "Established", true, ("InitialNamesAccepted", "the initial names have been accepted")),
    ];
    cluster.set_status(crd.key(), json!({"acceptedNames": crd.names().0, "conditions": conditions}));
}

pub(super) fn disruption_budget(cluster: &mut Cluster, budget: PodDisruptionBudget) {
    let in_namespace = cluster.list_of(KnownKind::Pod, Some(budget.0.namespace()));
    let covered = |pod: &&Object| selects(budget.selector().0, pod.metadata().labels());
    let pods: Vec<Object> = in_namespace.filter(covered).cloned().collect();
    let total = pods.len() as u64;
    let ready = count_ready(&pods) as u64;
    let needed = if !budget.max_unavailable().is_null() {
        total.saturating_sub(share_of(total, budget.max_unavailable(), true))
    } else {
        share_of(total, budget.min_available(), true)
    };
    let reason = if ready > needed { "SufficientPods" } else { "InsufficientPods" };
    let status = json!({
        "expectedPods": total, "currentHealthy": ready, "desiredHealthy": needed,
        "disruptionsAllowed": ready.saturating_sub(needed),
        "conditions": [condition(cluster, &budget, "DisruptionAllowed", ready > needed, (reason, ""))],
    });
    cluster.set_status(budget.key(), status);
}
