//! One pod, as there is one node.

use super::children::{REVISION_LABEL, count_ready, pod_from_template, revision_of};
use crate::cluster::{Cluster, names};
use crate::json;
use crate::manifest::views::DaemonSet;

pub(super) fn reconcile(cluster: &mut Cluster, set: DaemonSet) {
    let revision = names::template_hash(set.template().0);
    match cluster.active_pods(&set).first() {
        Some(pod) if revision_of(pod) == revision || set.strategy_type() == "OnDelete" => {}
        Some(outdated) => cluster.delete_child(&set, outdated),
        None => {
            let mut pod = pod_from_template(&set);
            pod.map_mut("metadata.labels")[REVISION_LABEL] = revision.as_str().into();
            cluster.create_child(&set, pod).ok();
        }
    }
    let pods = cluster.active_pods(&set);
    let status = json!({
        "observedGeneration": set.metadata().generation(), "desiredNumberScheduled": 1,
        "currentNumberScheduled": pods.len(), "numberReady": count_ready(&pods),
        "numberAvailable": cluster.count_available(&set, &pods),
        "updatedNumberScheduled": pods.iter().filter(|pod| revision_of(pod) == revision).count(),
    });
    cluster.set_status(set.key(), status);
}
