//! Kubernetes Events, as objects and as rows.

use crate::cluster::{Cluster, KubeEvent, clock};
use crate::json;
use crate::manifest::{Key, KnownKind, Object};
use crate::shell::table;

pub(super) fn all<'c>(cluster: &'c Cluster, namespace: Option<&str>) -> Vec<(&'c Key, &'c KubeEvent)> {
    let is_shown = |key: &Key| namespace.is_none_or(|name| name == &*key.namespace);
    let shown = cluster.all_kube_events().filter(|(key, _)| is_shown(key));
    let mut all: Vec<_> =
        shown.flat_map(|(key, kube_events)| kube_events.iter().map(move |event| (key, event))).collect();
    // Kubernetes keeps an event for an hour.
    all.retain(|(key, event)| cluster.get(key).is_some() || cluster.now() - event.at < 60 * clock::MINUTE);
    all.sort_by_cached_key(|(key, event)| (key.namespace.clone(), format!("{}.", key.name), event.first_at));
    all
}

pub(super) fn level(event: &KubeEvent) -> &'static str {
    if event.warning { "Warning" } else { "Normal" }
}

fn reporter(key: &Key, event: &KubeEvent) -> String {
    match key.known_kind() {
        Some(KnownKind::Pod) if event.reason == "FailedScheduling" => "default-scheduler".into(),
        Some(KnownKind::Pod) => "kubelet".into(),
        Some(KnownKind::PersistentVolumeClaim) => "persistentvolume-controller".into(),
        Some(KnownKind::HorizontalPodAutoscaler) => "horizontal-pod-autoscaler".into(),
        _ => format!("{}-controller", key.kind.to_lowercase()),
    }
}

pub(super) fn age(event: &KubeEvent, cluster: &Cluster) -> String {
    let first = table::age(cluster.now() - event.first_at);
    let last = table::age(cluster.now() - event.at);
    if event.count > 1 { format!("{last} (x{} over {first})", event.count) } else { last }
}

pub(super) fn as_objects(cluster: &Cluster, namespace: Option<&str>) -> Vec<Object> {
    let object = |(key, event): (&Key, &KubeEvent)| {
        let first = clock::timestamp(event.first_at);
        let digest =
            sha1_smol::Sha1::from(format!("{}{}{}", key.kind, event.first_at, event.message)).digest().to_string();
        Object::new(json!({
            "apiVersion": "v1", "kind": "Event",
            "metadata": {"name": format!("{}.{}", key.name, &digest[..16]), "namespace": key.namespace, "creationTimestamp": first},
            "involvedObject": {"kind": key.kind, "name": key.name, "namespace": key.namespace},
            "type": level(event), "reason": event.reason, "message": event.message, "count": event.count,
            "source": {"component": reporter(key, event)}, "firstTimestamp": first, "lastTimestamp": clock::timestamp(event.at),
        }))
    };
    all(cluster, namespace).into_iter().map(object).collect()
}

/// The last part of `kubectl describe`, with tabs.
pub(super) fn section(key: &Key, cluster: &Cluster) -> String {
    let mut kube_events: Vec<&KubeEvent> = cluster.kube_events(key).iter().collect();
    if kube_events.is_empty() {
        return "Events:\t<none>\n".into();
    }
    kube_events.sort_by_cached_key(|event| event.at);
    let row = |event: &KubeEvent| {
        format!(
            "  {}\t{}\t{}\t{}\t{}\n",
            level(event),
            event.reason,
            age(event, cluster),
            reporter(key, event),
            event.message
        )
    };
    let header = "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------\n";
    header.to_owned() + &kube_events.into_iter().map(row).collect::<String>()
}
