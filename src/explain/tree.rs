//! The cluster as a tree of owners.

use super::Tone;
use super::card::pod_tone;
use crate::argocd::{Application, health};
use crate::cluster::node::pod_summary;
use crate::cluster::{Cluster, is_namespace_default};
use crate::manifest::{Key, Object};
use crate::world::{APP, World};

const MAX_DEPTH: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub key: Key,
    pub depth: usize,
    pub tone: Tone,
    pub status: String,
}

/// Everything that was not in the cluster at the start, each namespace and owner followed by its contents.
pub fn tree(cluster: &Cluster) -> Vec<Branch> {
    thread_local!(static START: World = World::default());
    let is_new = |object: &&Object| {
        let key = object.key();
        !is_namespace_default(key)
            && *key != Application::key(APP)
            && START.with(|start| start.cluster.get(key).is_none())
    };
    let mut roots: Vec<&Object> = cluster.objects().filter(|object| !object.is_owned()).filter(is_new).collect();
    roots.sort_by_cached_key(|object| {
        let home = if object.key().is_namespace() { object.name() } else { object.namespace() };
        (home, !object.key().is_namespace(), cluster.created_at(object.key()))
    });
    let mut branches = Vec::new();
    for root in roots {
        let is_under_heading =
            cluster.get(&Key::of_namespace(root.namespace())).is_some_and(|namespace| is_new(&namespace));
        grow(root, usize::from(is_under_heading), cluster, &mut branches);
    }
    branches
}

fn grow(object: &Object, depth: usize, cluster: &Cluster, branches: &mut Vec<Branch>) {
    let (tone, status) = match health::to_show(object, cluster) {
        _ if object.is_terminating() => (Tone::Busy, "Terminating".to_owned()),
        _ if object.key().is_pod() => (pod_tone(object), pod_summary(object)),
        Some(health) => (health.status.into(), health.status.to_string()),
        None => (Tone::Neutral, String::new()),
    };
    branches.push(Branch { key: object.key().clone(), depth, tone, status });
    for child in cluster.children_of(object).iter().filter(|_| depth < MAX_DEPTH) {
        grow(child, depth + 1, cluster, branches);
    }
}

/// The output of each container under an object, with a heading.
pub fn logs(object: &Object, cluster: &Cluster) -> Vec<(String, String)> {
    let mut logs = Vec::new();
    for pod in cluster.pods_under(object) {
        let containers = cluster.pod(pod.key()).map_or(&[][..], |state| &state.containers);
        for container in containers {
            let heading = if containers.len() > 1 {
                format!("{} · {}", pod.name(), container.name)
            } else {
                pod.name().to_owned()
            };
            logs.push((heading, container.log.iter().map(|line| format!("{line}\n")).collect()));
        }
    }
    logs
}
