//! The columns of `kubectl get`, after NAME.

use crate::cluster::node::pod_summary;
use crate::cluster::{Millis, SECOND};
use crate::manifest::{JsonExt, Object};
use crate::world::World;

pub(super) fn of(object: &Object, world: &World) -> Vec<(&'static str, String)> {
    let count = |path: &str| object.count(path).to_string();
    let ratio = |part: &str, whole: &str| format!("{}/{}", count(part), count(whole));
    let mut columns = match object.key().group_kind() {
        ("", "Pod") => {
            let containers = object.list("status.containerStatuses");
            let ready = containers.iter().filter(|container| container.flag("ready")).count();
            let restarts: u64 = containers.iter().map(|container| container.count("restartCount")).sum();
            let ready = format!("{ready}/{}", object.list("spec.containers").len());
            vec![("READY", ready), ("STATUS", pod_summary(object)), ("RESTARTS", restarts.to_string())]
        }
        ("apps", "Deployment") => vec![
            ("READY", ratio("status.readyReplicas", "spec.replicas")),
            ("UP-TO-DATE", count("status.updatedReplicas")),
            ("AVAILABLE", count("status.availableReplicas")),
        ],
        ("apps", "ReplicaSet") => {
            vec![
                ("DESIRED", count("spec.replicas")),
                ("CURRENT", count("status.replicas")),
                ("READY", count("status.readyReplicas")),
            ]
        }
        ("apps", "StatefulSet") => vec![("READY", ratio("status.readyReplicas", "spec.replicas"))],
        ("batch", "Job") => {
            let status = ["Complete", "Failed", "Suspended"].into_iter().find(|status| object.condition_holds(status));
            vec![
                ("STATUS", status.unwrap_or("Running").into()),
                ("COMPLETIONS", ratio("status.succeeded", "spec.completions")),
            ]
        }
        ("", "ConfigMap") => vec![("DATA", object.entries("data").count().to_string())],
        ("", "Namespace" | "PersistentVolumeClaim") => vec![("STATUS", object.text("status.phase").into())],
        ("", "Service") => {
            vec![("TYPE", object.text("spec.type").into()), ("CLUSTER-IP", object.text("spec.clusterIP").into())]
        }
        _ => Vec::new(),
    };
    columns.push(("AGE", age(world.now() - world.cluster.created_at(object.key()))));
    columns
}

fn age(elapsed: Millis) -> String {
    match elapsed / SECOND {
        seconds @ ..120 => format!("{seconds}s"),
        seconds @ ..600 if seconds % 60 > 0 => format!("{}m{}s", seconds / 60, seconds % 60),
        seconds @ ..10_800 => format!("{}m", seconds / 60),
        seconds => format!("{}h", seconds / 3600),
    }
}
