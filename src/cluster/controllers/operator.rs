//! A container with `--manages=GROUP/VERSION/KIND` stands in for an operator.

use crate::cluster::api::plural_of;
use crate::cluster::{Cluster, ClusterEvent, Millis, SECOND};
use crate::json;
use crate::manifest::views::{AnyObject, Container, Pod, PodSpec};
use crate::manifest::{Key, Object};

const RECONCILE_TIME: Millis = 2 * SECOND;

/// The group, version and kind of each resource that the pod manages.
pub fn managed_by(pod_spec: PodSpec<'_>) -> impl Iterator<Item = (&str, &str, &str)> {
    pod_spec.containers().flat_map(Container::command_line).filter_map(|word| {
        let (group, rest) = word.strip_prefix("--manages=")?.split_once('/')?;
        rest.split_once('/').map(|(version, kind)| (group, version, kind))
    })
}

/// Call when a pod has become ready.
pub(super) fn start(cluster: &mut Cluster, pod: Pod) {
    for (group, version, kind) in managed_by(pod.spec()) {
        cluster.operators.insert(pod.key().clone());
        if cluster.kinds.get((group, kind)).is_none() {
            cluster.seed(definition(group, version, kind));
        }
        for key in cluster.list((group, kind), None).map(|object| object.key().clone()).collect::<Vec<_>>() {
            cluster.enqueue(&key);
        }
    }
}

fn definition(group: &str, version: &str, kind: &str) -> Object {
    let singular = kind.to_ascii_lowercase();
    let plural = plural_of(kind);
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    Object::new(json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group, "scope": "Namespaced", "names": {"kind": kind, "singular": singular, "plural": plural},
            "versions": [
                {"name": version, "served": true, "storage": true, "schema": schema, "subresources": {"status": {}}},
            ],
        },
    }))
}

pub(super) fn reconcile(cluster: &mut Cluster, resource: &Object) {
    let key = resource.key();
    let generation = resource.metadata().generation();
    let Some(pod) = ready_operator(cluster, key) else { return cluster.set_mark(key, None) };
    if resource.text("status.phase") == "Ready" && AnyObject(resource).observed_generation() == generation {
        return;
    }
    let noticed = cluster.mark_once(key);
    if cluster.reached(key, noticed + RECONCILE_TIME) {
        cluster.set_mark(key, None);
        cluster.edit(key, |json| {
            json.put("status.phase", "Ready");
            json.put("status.observedGeneration", generation);
        });
        cluster.outbox.push(ClusterEvent::Reconciled { object: key.clone(), root: cluster.root_of(&pod) });
    }
}

/// Cleans up after a resource that is being deleted, and takes off the finalizers of its group.
pub(super) fn release(cluster: &mut Cluster, resource: &Object) {
    let key = resource.key();
    let is_own = |name: &&str| name.split_once('/').is_some_and(|(group, _)| *group == *key.group);
    let held: Vec<&str> = resource.metadata().finalizers().filter(is_own).collect();
    if held.is_empty() {
        return;
    }
    let Some(pod) = ready_operator(cluster, key) else { return cluster.set_mark(key, None) };
    let noticed = cluster.mark_once(key);
    if cluster.reached(key, noticed + RECONCILE_TIME) {
        cluster.outbox.push(ClusterEvent::Reconciled { object: key.clone(), root: cluster.root_of(&pod) });
        for name in held {
            cluster.remove_finalizer(key, name);
        }
    }
}

fn ready_operator(cluster: &Cluster, resource: &Key) -> Option<Key> {
    cluster.kinds.get(resource.group_kind()).filter(|kind| kind.custom)?;
    let mut ready = cluster.operators.iter().filter_map(|key| cluster.get(key)).filter(|pod| Pod(pod).is_ready());
    let pod =
        ready.find(|pod| managed_by(Pod(pod).spec()).any(|(group, _, kind)| (group, kind) == resource.group_kind()))?;
    Some(pod.key().clone())
}
