//! The cluster's notes as Kubernetes Events: as objects, and as rows.

use crate::cluster::{Cluster, Note, clock};
use crate::collections::Order;
use crate::json;
use crate::manifest::{Key, Object};
use crate::shell::table;

/// The stand-in for the node in a recording reports none.
fn is_reported(key: &Key, is_replay: bool) -> bool {
    !(is_replay && key.is_pod())
}

pub(super) fn all<'c>(cluster: &'c Cluster, namespace: Option<&str>, is_replay: bool) -> Vec<(&'c Key, &'c Note)> {
    let is_shown = |key: &Key| is_reported(key, is_replay) && namespace.is_none_or(|name| name == &*key.namespace);
    let shown = cluster.all_notes().filter(|(key, _)| is_shown(key));
    let mut all: Vec<_> = shown.flat_map(|(key, notes)| notes.iter().map(move |note| (key, note))).collect();
    // Kubernetes keeps an event for an hour.
    all.retain(|(key, note)| cluster.get(key).is_some() || cluster.now() - note.at < 60 * clock::MINUTE);
    all.order_by_key(|(key, note)| (key.namespace.clone(), format!("{}.", key.name), note.first_at));
    all
}

pub(super) fn level(note: &Note) -> &'static str {
    if note.warning { "Warning" } else { "Normal" }
}

fn reporter(key: &Key, note: &Note) -> String {
    match &*key.kind {
        "Pod" if note.reason == "FailedScheduling" => "default-scheduler".into(),
        "Pod" => "kubelet".into(),
        "PersistentVolumeClaim" => "persistentvolume-controller".into(),
        "HorizontalPodAutoscaler" => "horizontal-pod-autoscaler".into(),
        kind => format!("{}-controller", kind.to_lowercase()),
    }
}

pub(super) fn age(note: &Note, cluster: &Cluster) -> String {
    let [first, last] = [note.first_at, note.at].map(|at| table::age(cluster.now() - at));
    if note.count > 1 { format!("{last} (x{} over {first})", note.count) } else { last }
}

pub(super) fn as_objects(cluster: &Cluster, namespace: Option<&str>, is_replay: bool) -> Vec<Object> {
    let object = |(key, note): (&Key, &Note)| {
        let first = clock::timestamp(note.first_at);
        let digest =
            sha1_smol::Sha1::from(format!("{}{}{}", key.kind, note.first_at, note.message)).digest().to_string();
        Object::new(json!({
            "apiVersion": "v1", "kind": "Event",
            "metadata": {"name": format!("{}.{}", key.name, &digest[..16]), "namespace": key.namespace, "creationTimestamp": first},
            "involvedObject": {"kind": key.kind, "name": key.name, "namespace": key.namespace},
            "type": level(note), "reason": note.reason, "message": note.message, "count": note.count,
            "source": {"component": reporter(key, note)}, "firstTimestamp": first, "lastTimestamp": clock::timestamp(note.at),
        }))
    };
    all(cluster, namespace, is_replay).into_iter().map(object).collect()
}

/// The last part of `kubectl describe`, with tabs.
pub(super) fn section(key: &Key, cluster: &Cluster, is_replay: bool) -> String {
    let mut notes: Vec<&Note> = cluster.notes(key).iter().filter(|_| is_reported(key, is_replay)).collect();
    if notes.is_empty() {
        return "Events:\t<none>\n".into();
    }
    notes.order_by_key(|note| note.at);
    let row = |note: &Note| {
        format!(
            "  {}\t{}\t{}\t{}\t{}\n",
            level(note),
            note.reason,
            age(note, cluster),
            reporter(key, note),
            note.message
        )
    };
    let header = "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------\n";
    header.to_owned() + &notes.into_iter().map(row).collect::<String>()
}
