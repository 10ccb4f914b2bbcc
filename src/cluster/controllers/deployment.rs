//! Rolling updates and the progress deadline.

use super::{condition, share_of, without_zeros};
use crate::cluster::api::LAST_APPLIED;
use crate::cluster::{Cluster, Millis, clock, names};
use crate::json;
use crate::manifest::{Json, Object};

const REVISION: &str = "deployment.kubernetes.io/revision";

/// When a Deployment that makes no more progress will be marked as failed.
pub fn progress_deadline(cluster: &Cluster, deployment: &Object) -> Option<Millis> {
    Some(cluster.mark(deployment.key())? + clock::seconds(deployment.count("spec.progressDeadlineSeconds")))
}

pub(super) fn reconcile(cluster: &mut Cluster, deployment: &Object) {
    if !cluster.allows_pods(deployment, deployment.count("spec.replicas")) {
        return;
    }
    let hash = names::template_hash(deployment.at("spec.template"));
    let name = format!("{}-{hash}", deployment.name());
    let (new, old): (Vec<_>, Vec<_>) = cluster.children_of(deployment).into_iter().partition(|set| set.name() == name);
    let newest = old.iter().map(revision).max().unwrap_or_default();
    match new.first() {
        _ if deployment.flag("spec.paused") => scale_paused(cluster, deployment, &[&old[..], &new].concat()),
        Some(new) if revision(new) > newest => {
            if deployment.text("spec.strategy.type") == "Recreate" {
                recreate(cluster, deployment, new, &old);
            } else {
                roll(cluster, deployment, new, &old);
            }
        }
        _ => return begin_rollout(cluster, deployment, new.first(), &hash, newest + 1),
    }
    let mut idle: Vec<_> = old.iter().filter(|set| size(set) == 0).collect();
    idle.sort_by_key(|set| std::cmp::Reverse(revision(set)));
    for forgotten in idle.into_iter().skip(deployment.count("spec.revisionHistoryLimit") as usize) {
        cluster.delete_child(deployment, forgotten);
    }
    report(cluster, deployment, &name, new.first(), &old);
}

fn size(set: &Object) -> u64 {
    set.count("spec.replicas")
}

fn available(set: &Object) -> u64 {
    set.count("status.availableReplicas").min(size(set))
}

fn revision(set: &Object) -> u64 {
    set.annotation(REVISION).and_then(|text| text.parse().ok()).unwrap_or_default()
}

/// Makes a ReplicaSet for the template the newest revision, reusing an old one that matches.
fn begin_rollout(cluster: &mut Cluster, deployment: &Object, existing: Option<&Object>, hash: &str, number: u64) {
    let mut set = json!({
        "apiVersion": "apps/v1", "kind": "ReplicaSet",
        "metadata": {"name": format!("{}-{hash}", deployment.name()), "annotations": deployment.at("metadata.annotations")},
        "spec": without_zeros(json!({
            "selector": deployment.at("spec.selector"), "template": deployment.at("spec.template"),
            "minReadySeconds": deployment.at("spec.minReadySeconds"),
        })),
    });
    set.put("spec.replicas", 0);
    set.put("spec.selector.matchLabels.pod-template-hash", hash);
    set.put("spec.template.metadata.labels.pod-template-hash", hash);
    set.put("metadata.labels", set.at("spec.template.metadata.labels").clone());
    set.map_mut("metadata.annotations").as_object_mut().map(|map| map.remove(LAST_APPLIED));
    let Ok(key) = existing.map_or_else(|| cluster.create_child(deployment, set), |set| Ok(set.key().clone())) else {
        return;
    };
    for key in [&key, deployment.key()] {
        cluster.edit(key, |json| json.map_mut("metadata.annotations")[REVISION] = number.to_string().into());
    }
    cluster.edit(deployment.key(), |json| drop(json.remove_at("status.conditions")));
    cluster.set_mark(deployment.key(), None);
}

fn scale(cluster: &mut Cluster, deployment: &Object, set: &Object, replicas: u64) {
    if replicas != size(set) {
        let way = if replicas > size(set) { "up" } else { "down" };
        let message = format!("Scaled {way} replica set {} from {} to {replicas}", set.name(), size(set));
        cluster.emit_normal(deployment.key(), "ScalingReplicaSet", message);
        cluster.edit(set.key(), |json| json.put("spec.replicas", replicas));
    }
}

fn scale_paused(cluster: &mut Cluster, deployment: &Object, sets: &[Object]) {
    if let [only] = sets.iter().filter(|set| size(set) > 0).collect::<Vec<_>>()[..] {
        scale(cluster, deployment, only, deployment.count("spec.replicas"));
    }
}

fn recreate(cluster: &mut Cluster, deployment: &Object, new: &Object, old: &[Object]) {
    old.iter().for_each(|set| scale(cluster, deployment, set, 0));
    if old.iter().all(|set| size(set) == 0 && set.count("status.replicas") == 0) {
        scale(cluster, deployment, new, deployment.count("spec.replicas"));
    }
}

/// How many pods may be added, and how many may be unavailable.
fn allowance(deployment: &Object) -> (u64, u64) {
    let wanted = deployment.count("spec.replicas");
    let rules = deployment.at("spec.strategy.rollingUpdate");
    match (share_of(wanted, rules.at("maxSurge"), true), share_of(wanted, rules.at("maxUnavailable"), false)) {
        (0, 0) if !rules.is_null() => (0, 1),
        allowed => allowed,
    }
}

fn roll(cluster: &mut Cluster, deployment: &Object, new: &Object, old: &[Object]) {
    let wanted = deployment.count("spec.replicas");
    let (surge, unavailable) = allowance(deployment);
    let old_total: u64 = old.iter().map(size).sum();
    let grown = (wanted + surge).saturating_sub(old_total).max(size(new)).min(wanted);
    if grown != size(new) {
        return scale(cluster, deployment, new, grown);
    }
    let floor = wanted.saturating_sub(unavailable);
    let mut spare = (old_total + available(new)).saturating_sub(floor);
    let mut spare_available = (old.iter().map(available).sum::<u64>() + available(new)).saturating_sub(floor);
    for set in old {
        let broken = (size(set) - available(set)).min(spare);
        let working = available(set).min(spare_available).min(spare - broken);
        (spare, spare_available) = (spare - broken - working, spare_available - working);
        scale(cluster, deployment, set, size(set) - broken - working);
    }
}

fn report(cluster: &mut Cluster, deployment: &Object, set_name: &str, new: Option<&Object>, old: &[Object]) {
    let wanted = deployment.count("spec.replicas");
    let sum = |field: &str| old.iter().chain(new).map(|set| set.count(field)).sum::<u64>();
    let mut status = without_zeros(json!({
        "observedGeneration": deployment.at("metadata.generation"),
        "replicas": sum("status.replicas"),
        "updatedReplicas": new.map(|set| set.count("status.replicas")),
        "readyReplicas": sum("status.readyReplicas"),
        "availableReplicas": sum("status.availableReplicas"),
        "unavailableReplicas": sum("spec.replicas").saturating_sub(sum("status.availableReplicas")),
    }));
    let has_enough = status.count("availableReplicas") + allowance(deployment).1 >= wanted;
    let availability = if has_enough {
        ("MinimumReplicasAvailable", "Deployment has minimum availability.")
    } else {
        ("MinimumReplicasUnavailable", "Deployment does not have minimum availability.")
    };
    let (reason, message) = progress(cluster, deployment, &status, set_name);
    let conditions = [
        condition(cluster, deployment, "Available", has_enough, availability),
        condition(cluster, deployment, "Progressing", reason != "ProgressDeadlineExceeded", (reason, &message)),
    ];
    status.put("conditions", conditions);
    cluster.set_status(deployment.key(), status);
}

/// The reason and message of the Progressing condition. The mark is the time of the last progress.
fn progress(cluster: &mut Cluster, deployment: &Object, now: &Json, set_name: &str) -> (&'static str, String) {
    let key = deployment.key();
    let before = deployment.at("status");
    let outdated = |status: &Json| status.count("replicas").saturating_sub(status.count("updatedReplicas"));
    let was_complete =
        deployment.condition("Progressing").is_some_and(|old| old.text("reason") == "NewReplicaSetAvailable");
    let is_complete = ["replicas", "updatedReplicas", "availableReplicas"]
        .iter()
        .all(|field| now.count(field) == deployment.count("spec.replicas"));
    let has_advanced = outdated(now) < outdated(before)
        || ["updatedReplicas", "readyReplicas", "availableReplicas"]
            .iter()
            .any(|field| now.count(field) > before.count(field));
    if has_advanced || is_complete || deployment.flag("spec.paused") {
        cluster.set_mark(key, None);
    }
    if deployment.flag("spec.paused") {
        return ("DeploymentPaused", "Deployment is paused".into());
    }
    // Once a rollout is complete, pods that fail later start no new deadline.
    if is_complete || (was_complete && outdated(now) == 0) {
        return ("NewReplicaSetAvailable", format!("ReplicaSet \"{set_name}\" has successfully progressed."));
    }
    cluster.mark_once(key);
    if progress_deadline(cluster, deployment).is_some_and(|deadline| cluster.reached(key, deadline)) {
        return ("ProgressDeadlineExceeded", format!("ReplicaSet \"{set_name}\" has timed out progressing."));
    }
    ("ReplicaSetUpdated", format!("ReplicaSet \"{set_name}\" is progressing."))
}
