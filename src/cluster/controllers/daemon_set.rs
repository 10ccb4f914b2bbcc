//! One pod, as there is one node.

use super::children::{count_ready, pod_from_template, revision_of};
use crate::cluster::{Cluster, names};
use crate::json;
use crate::manifest::Object;

pub(super) fn reconcile(cluster: &mut Cluster, set: &Object) {
    let revision = names::template_hash(set.at("spec.template"));
    match cluster.active_pods(set).first() {
        Some(pod) if revision_of(pod) == revision || set.text("spec.updateStrategy.type") == "OnDelete" => {}
        Some(outdated) => cluster.delete_child(set, outdated),
        None => {
            let mut pod = pod_from_template(set);
            pod.put("metadata.labels.controller-revision-hash", revision.clone());
            cluster.create_child(set, pod).ok();
        }
    }
    let pods = cluster.active_pods(set);
    let status = json!({
        "observedGeneration": set.at("metadata.generation"), "desiredNumberScheduled": 1,
        "currentNumberScheduled": pods.len(), "numberReady": count_ready(&pods),
        "numberAvailable": cluster.count_available(set, &pods),
        "updatedNumberScheduled": pods.iter().filter(|pod| revision_of(pod) == revision).count(),
    });
    cluster.set_status(set.key(), status);
}
