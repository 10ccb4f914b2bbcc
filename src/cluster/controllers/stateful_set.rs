//! Numbered pods that start in order and are replaced from the top down.

use super::children::{REVISION_LABEL, count_ready, pod_from_template, revision_of};
use super::without_zeros;
use crate::cluster::{Cluster, names};
use crate::collections::Map;
use crate::json;
use crate::manifest::Object;
use crate::manifest::views::StatefulSet;

pub(super) fn reconcile(cluster: &mut Cluster, set: StatefulSet) {
    if !cluster.allows_pods(&set, set.replicas()) {
        return;
    }
    let revision = format!("{}-{}", set.name(), names::template_hash(set.template().0));
    advance(cluster, set, &revision);

    let pods = cluster.active_pods(&set);
    let at_revision = |revision: &str| pods.iter().filter(|pod| revision_of(pod) == revision).count();
    let is_rolled_out = at_revision(&revision) == pods.len() && count_ready(&pods) == pods.len();
    let current = Some(set.status().current_revision()).filter(|name| !name.is_empty() && !is_rolled_out);
    let current = current.unwrap_or(&revision);
    let status = json!({
        "observedGeneration": set.metadata().generation(), "replicas": pods.len(), "readyReplicas": count_ready(&pods),
        "availableReplicas": cluster.count_available(&set, &pods),
        "updatedReplicas": at_revision(&revision), "updateRevision": revision,
        "currentReplicas": at_revision(current), "currentRevision": current,
    });
    cluster.set_status(set.key(), without_zeros(status));
}

fn advance(cluster: &mut Cluster, set: StatefulSet, revision: &str) {
    let wanted = set.replicas();
    let in_order = set.pod_management_policy() != "Parallel";
    let numbered = |pod: Object| Some((pod.name().rsplit('-').next()?.parse::<u64>().ok()?, pod));
    let pods: Map<u64, Object> = cluster.children_of(&set).into_iter().filter_map(numbered).collect();
    let is_up = |cluster: &mut Cluster, pod: &Object| {
        !pod.is_terminating() && cluster.count_available(&set, std::slice::from_ref(pod)) == 1
    };
    for ordinal in 0..wanted {
        match pods.get(&ordinal) {
            Some(pod) if is_up(cluster, pod) => continue,
            Some(_) => {}
            None => create_pod(cluster, set, ordinal, revision),
        }
        // This is why a pod that never gets ready also blocks the update that would mend it.
        if in_order {
            return;
        }
    }
    for (_, surplus) in pods.iter_from(&wanted).rev() {
        cluster.delete_child(&set, surplus);
    }
    if set.strategy_type() == "OnDelete" {
        return;
    }
    for ordinal in (set.rolling_update().partition()..wanted).rev() {
        match pods.get(&ordinal) {
            Some(pod) if revision_of(pod) != revision => return cluster.delete_child(&set, pod),
            Some(pod) if is_up(cluster, pod) => {}
            _ => return,
        }
    }
}

fn create_pod(cluster: &mut Cluster, set: StatefulSet, ordinal: u64, revision: &str) {
    let name = format!("{}-{ordinal}", set.name());
    let mut pod = pod_from_template(&set);
    let mut volumes = set.template().spec().volumes().json().list("").to_vec();
    for template in set.volume_claim_templates() {
        let volume = template.metadata().name();
        let claim = format!("{volume}-{name}");
        cluster.seed(Object::new(json!({
            "apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": template.spec().0,
            "metadata": {"name": claim, "namespace": set.namespace(), "labels": set.selector().match_labels()},
        })));
        volumes.push(json!({"name": volume, "persistentVolumeClaim": {"claimName": claim}}));
    }
    if !volumes.is_empty() {
        pod.put("spec.volumes", volumes);
    }
    pod.put("metadata.name", name);
    pod.map_mut("metadata.labels")[REVISION_LABEL] = revision.into();
    cluster.create_child(&set, pod).ok();
}
