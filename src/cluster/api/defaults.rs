//! What the API server fills in.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::built_in_pod_spec_path;
use crate::json;
use crate::manifest::{Json, Key, KnownKind};

/// Defaults that depend on the object alone, so that applying them twice changes nothing.
pub(super) fn fill(key: &Key, json: &mut Json) {
    if let Some(path) = built_in_pod_spec_path(key) {
        pod_spec(json.map_mut(path));
    }
    let defaults = match key.known_kind() {
        Some(KnownKind::Deployment) => {
            if matches!(json.text("spec.strategy.type"), "" | "RollingUpdate") {
                let surge = json!({"maxSurge": "25%", "maxUnavailable": "25%"});
                fill_absent(json.map_mut("spec.strategy"), json!({"type": "RollingUpdate", "rollingUpdate": surge}));
            }
            json!({"replicas": 1, "progressDeadlineSeconds": 600, "revisionHistoryLimit": 10})
        }
        Some(KnownKind::ReplicaSet) => json!({"replicas": 1}),
        Some(KnownKind::StatefulSet) => {
            if json.text("spec.updateStrategy.type").is_empty() {
                json.put("spec.updateStrategy.type", "RollingUpdate");
                json.put_default("spec.updateStrategy.rollingUpdate.partition", 0);
            }
            json!({"replicas": 1, "podManagementPolicy": "OrderedReady", "revisionHistoryLimit": 10})
        }
        Some(KnownKind::DaemonSet) => {
            fill_absent(json.map_mut("spec.updateStrategy"), json!({"type": "RollingUpdate"}));
            json!({"revisionHistoryLimit": 10})
        }
        Some(KnownKind::Job) => {
            if !json.has("spec.parallelism") {
                json.put_default("spec.completions", 1);
            }
            json!({"parallelism": 1, "backoffLimit": 6, "completionMode": "NonIndexed", "suspend": false})
        }
        Some(KnownKind::CronJob) => json!({
            "concurrencyPolicy": "Allow", "suspend": false, "successfulJobsHistoryLimit": 3, "failedJobsHistoryLimit": 1,
        }),
        Some(KnownKind::Service) => {
            for port in items(json, "spec", "ports") {
                let target = port.at("port").clone();
                if port["targetPort"].as_i64() == Some(0) {
                    port.remove_at("targetPort");
                }
                fill_absent(port, json!({"protocol": "TCP", "targetPort": target}));
            }
            json!({"type": "ClusterIP", "sessionAffinity": "None"})
        }
        Some(KnownKind::PersistentVolumeClaim) => json!({"volumeMode": "Filesystem"}),
        Some(KnownKind::PersistentVolume) => {
            json!({"volumeMode": "Filesystem", "persistentVolumeReclaimPolicy": "Retain"})
        }
        Some(KnownKind::LimitRange) => return items(json, "spec", "limits").for_each(limit_range_item),
        Some(KnownKind::Pod) => return requests_from_limits(json),
        Some(KnownKind::StorageClass) => {
            return fill_absent(json, json!({"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"}));
        }
        Some(KnownKind::Secret) => return secret(json),
        _ => return,
    };
    fill_absent(json.map_mut("spec"), defaults);
}

/// What is set once, when the object is created.
pub(super) fn fill_new(key: &Key, json: &mut Json, serial: u64) {
    match key.known_kind() {
        Some(KnownKind::Namespace) => {
            json.map_mut("metadata.labels")["kubernetes.io/metadata.name"] = (*key.name).into();
            json.put("spec.finalizers", ["kubernetes"]);
            json.put("status.phase", "Active");
        }
        Some(KnownKind::Pod | KnownKind::PersistentVolumeClaim) => json.put("status.phase", "Pending"),
        Some(KnownKind::Service) if json.text("spec.type") != "ExternalName" => {
            json.put_default("spec.clusterIP", format!("10.96.{}.{}", serial / 250 % 250, serial % 250 + 2));
        }
        Some(KnownKind::Job) if !json.flag("spec.manualSelector") => {
            let uid = json.at("metadata.uid").clone();
            let labels = json!({
                "batch.kubernetes.io/controller-uid": uid, "controller-uid": uid,
                "batch.kubernetes.io/job-name": key.name, "job-name": key.name,
            });
            fill_absent(json.map_mut("spec.template.metadata.labels"), labels);
            json.map_mut("spec.selector.matchLabels")["batch.kubernetes.io/controller-uid"] = uid;
            json.put_default("metadata.labels", json.at("spec.template.metadata.labels").clone());
        }
        _ => {}
    }
}

fn pod_spec(spec: &mut Json) {
    let defaults = json!({"restartPolicy": "Always", "dnsPolicy": "ClusterFirst", "terminationGracePeriodSeconds": 30});
    fill_absent(spec, defaults);
    for list in ["initContainers", "containers"] {
        for container in items(spec, "", list) {
            let image = container.text("image").rsplit('/').next().unwrap_or_default();
            let is_latest = image.ends_with(":latest") || !image.contains(':');
            container.put_default("imagePullPolicy", if is_latest { "Always" } else { "IfNotPresent" });
            items(container, "", "ports").for_each(|port| port.put_default("protocol", "TCP"));
        }
    }
}

fn requests_from_limits(pod: &mut Json) {
    for list in ["initContainers", "containers"] {
        for container in items(pod, "spec", list).filter(|container| container.has("resources.limits")) {
            let limits = container.at("resources.limits").clone();
            fill_absent(container.map_mut("resources.requests"), limits);
        }
    }
}

fn limit_range_item(item: &mut Json) {
    for (target, source) in [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")] {
        if item.text("type") == "Container" && item.has(source) {
            let amounts = item.at(source).clone();
            fill_absent(item.map_mut(target), amounts);
        }
    }
}

fn secret(json: &mut Json) {
    json.put_default("type", "Opaque");
    fold_string_data(json);
}

pub(super) fn fold_string_data(json: &mut Json) {
    for (name, text) in json.remove_at("stringData").unwrap_or_default().entries("") {
        json.map_mut("data")[name] = BASE64_STANDARD.encode(text.text("")).into();
    }
}

fn items<'a>(json: &'a mut Json, parent: &str, list: &str) -> impl Iterator<Item = &'a mut Json> + use<'a> {
    json.map_mut(parent).get_mut(list).and_then(Json::as_array_mut).into_iter().flatten()
}

fn fill_absent(json: &mut Json, defaults: Json) {
    const POINTERS: [&str; 4] = ["maxSurge", "maxUnavailable", "volumeBindingMode", "volumeMode"];
    let (Json::Object(map), Json::Object(defaults)) = (json, defaults) else { return };
    for (name, default) in defaults {
        match map.get_mut(&name) {
            None | Some(Json::Null) => drop(map.insert(name, default)),
            // Go cannot tell empty text from none, except through a pointer.
            Some(present) if *present == "" && !POINTERS.contains(&&*name) => *present = default,
            Some(present) => fill_absent(present, default),
        }
    }
}
