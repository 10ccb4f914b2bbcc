use super::children::{count_ready, pod_from_template};
use super::{condition, without_zeros};
use crate::cluster::Cluster;
use crate::json;
use crate::manifest::views::{AnyObject, Pod, ReplicaSet};

pub(super) fn reconcile(cluster: &mut Cluster, set: ReplicaSet) {
    let wanted = set.replicas();
    if !cluster.allows_pods(&set, wanted) {
        return;
    }
    let mut pods = cluster.active_pods(&set);
    let refusal = (pods.len() as u64..wanted).find_map(|_| cluster.create_child(&set, pod_from_template(&set)).err());
    // Pods that are not ready are deleted first, and then the newest.
    pods.sort_by_key(|pod| !Pod(pod).is_ready());
    for surplus in pods.iter().skip(wanted as usize) {
        cluster.delete_child(&set, surplus);
    }

    let pods = cluster.active_pods(&set);
    // Each refusal names another pod. The condition keeps the first, or its change would start the next attempt.
    let failure = refusal.map(|error| match AnyObject(&set).conditions().first() {
        Some(earlier) => [earlier.0.clone()],
        None => [condition(cluster, &set, "ReplicaFailure", true, ("FailedCreate", &error.to_string()))],
    });
    let mut status = without_zeros(json!({
        "readyReplicas": count_ready(&pods), "availableReplicas": cluster.count_available(&set, &pods),
        "observedGeneration": set.metadata().generation(), "conditions": failure,
    }));
    status.put("replicas", pods.len());
    cluster.set_status(set.key(), status);
}
