//! The status of a PodDisruptionBudget.

use super::children::count_ready;
use super::{condition, share_of};
use crate::cluster::Cluster;
use crate::cluster::api::selects;
use crate::collections::Map;
use crate::json;
use crate::manifest::views::{PodDisruptionBudget, Workload};
use crate::manifest::{KnownKind, Object};

pub(super) fn reconcile(cluster: &mut Cluster, budget: PodDisruptionBudget) {
    let in_namespace = cluster.list_of(KnownKind::Pod, Some(budget.0.namespace()));
    let covered =
        |pod: &&Object| !budget.selector().0.is_null() && selects(budget.selector().0, pod.metadata().labels());
    let pods: Vec<Object> = in_namespace.filter(covered).cloned().collect();
    let is_relative = !budget.max_unavailable().is_null() || budget.min_available().is_string();
    let total = match if is_relative { wanted_by_owners(cluster, &pods) } else { Ok(pods.len() as u64) } {
        Ok(total) => total,
        Err(why) => {
            let failed = condition(cluster, &budget, "DisruptionAllowed", false, ("SyncFailed", &why));
            cluster.emit_warning(
                budget.key(),
                "CalculateExpectedPodCountFailed",
                format!("Failed to calculate the number of expected pods: {why}"),
            );
            return cluster.set_status(budget.key(), json!({"disruptionsAllowed": 0, "conditions": [failed]}));
        }
    };
    let ready = count_ready(&pods) as u64;
    let needed = if budget.max_unavailable().is_null() {
        share_of(total, budget.min_available(), true)
    } else {
        total.saturating_sub(share_of(total, budget.max_unavailable(), true))
    };
    let reason = if ready > needed { "SufficientPods" } else { "InsufficientPods" };
    let status = json!({
        "expectedPods": total, "currentHealthy": ready, "desiredHealthy": needed,
        "disruptionsAllowed": ready.saturating_sub(needed),
        "conditions": [condition(cluster, &budget, "DisruptionAllowed", ready > needed, (reason, ""))],
    });
    cluster.set_status(budget.key(), status);
}

/// The replicas of the pods' workloads together. The error is the controller's, for a workload that has none.
fn wanted_by_owners(cluster: &Cluster, pods: &[Object]) -> Result<u64, String> {
    let mut replicas = Map::new();
    for pod in pods {
        let Some((owner, _)) = cluster.owners_of(pod).next() else { continue };
        match owner.known_kind() {
            Some(kind @ (KnownKind::Job | KnownKind::DaemonSet)) => {
                return Err(format!(
                    "{} does not implement the scale subresource",
                    owner.in_group(kind.definition().plural)
                ));
            }
            _ => {
                let root = cluster.root_of(&owner);
                let wanted = cluster.get(&root).and_then(|workload| Workload(workload).wanted_replicas());
                replicas.insert(root, wanted.unwrap_or(1));
            }
        }
    }
    Ok(replicas.values().sum())
}
