//! LimitRanges: defaults for containers, and bounds for containers, pods and claims.

use super::{Objection, pod_total};
use crate::cluster::Cluster;
use crate::cluster::api::Quantity;
use crate::manifest::views::{LimitRange, LimitRangeItem, PersistentVolumeClaim, Pod};
use crate::manifest::{Json, Key, KnownKind, Object};

fn ranges<'a>(cluster: &'a Cluster, namespace: &'a str) -> impl Iterator<Item = LimitRange<'a>> {
    cluster.list_of(KnownKind::LimitRange, Some(namespace)).map(LimitRange)
}

pub(super) fn fill_defaults(cluster: &Cluster, key: &Key, pod: &mut Json) {
    for item in ranges(cluster, &key.namespace).flat_map(LimitRange::limits).filter(|item| item.kind() == "Container") {
        for list in ["spec.containers", "spec.initContainers"] {
            for container in pod.at_mut(list).and_then(Json::as_array_mut).into_iter().flatten() {
                for (side, defaults) in
                    [("resources.limits", item.default_limit()), ("resources.requests", item.default_request())]
                {
                    for (resource, amount) in defaults.entries("") {
                        if container.at(side)[resource].is_null() {
                            container.map_mut(side)[resource] = amount.clone();
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn check(cluster: &Cluster, object: &Object) -> Result<(), Objection> {
    for range in ranges(cluster, object.namespace()) {
        let faults: Vec<String> = range.limits().flat_map(|item| faults_of(item, object)).collect();
        match &faults[..] {
            [] => {}
            [only] => return Err((range.key().clone(), only.clone())),
            several => return Err((range.key().clone(), format!("[{}]", several.join(", ")))),
        }
    }
    Ok(())
}

fn faults_of(item: LimitRangeItem, object: &Object) -> Vec<String> {
    let pod = Pod(object);
    match (item.kind(), object.key().known_kind()) {
        ("Container", Some(KnownKind::Pod)) => {
            let containers = pod.spec().containers().chain(pod.spec().init_containers());
            containers
                .flat_map(|one| out_of_bounds(item, |side, resource| Quantity::of(&one.0["resources"][side][resource])))
                .collect()
        }
        ("Pod", Some(KnownKind::Pod)) => out_of_bounds(item, |side, resource| {
            Some(pod_total(pod, side, resource)).filter(|total| *total != Quantity::default())
        }),
        ("PersistentVolumeClaim", Some(KnownKind::PersistentVolumeClaim)) => {
            out_of_bounds(item, |_, resource| Quantity::of(&PersistentVolumeClaim(object).spec().requests()[resource]))
        }
        _ => Vec::new(),
    }
}

/// `amount` takes `requests` or `limits`, and a resource.
fn out_of_bounds(item: LimitRangeItem, amount: impl Fn(&str, &str) -> Option<Quantity>) -> Vec<String> {
    let kind = item.kind();
    let limit_word = if kind == "PersistentVolumeClaim" { "request" } else { "limit" };
    let mut faults = Vec::new();
    for (resource, least) in item.min().entries("") {
        let rule = format!("minimum {resource} usage per {kind} is {}", least.text(""));
        match amount("requests", resource) {
            None => faults.push(format!("{rule}.  No request is specified")),
            Some(request) if Some(request) < Quantity::of(least) => {
                faults.push(format!("{rule}, but request is {request}"))
            }
            Some(_) => {}
        }
    }
    for (resource, most) in item.max().entries("") {
        let rule = format!("maximum {resource} usage per {kind} is {}", most.text(""));
        match amount("limits", resource) {
            None => faults.push(format!("{rule}.  No limit is specified")),
            Some(limit) if Some(limit) > Quantity::of(most) => {
                faults.push(format!("{rule}, but {limit_word} is {limit}"))
            }
            Some(_) => {}
        }
    }
    faults
}
