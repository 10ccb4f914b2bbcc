//! ResourceQuotas.

use super::{Objection, pod_total};
use crate::cluster::Cluster;
use crate::cluster::api::{Kind, Quantity};
use crate::manifest::views::{PersistentVolumeClaim, Pod, ResourceQuota, Service};
use crate::manifest::{KnownKind, Object};

const CLASS_SUFFIX: &str = ".storageclass.storage.k8s.io/";

/// For a name such as `limits.cpu`, the side and the resource of a container that it adds up.
fn of_containers(name: &str) -> Option<(&str, &str)> {
    match name.split_once('.') {
        Some((side @ ("requests" | "limits"), resource)) if resource != "storage" => Some((side, resource)),
        None if matches!(name, "cpu" | "memory" | "ephemeral-storage") => Some(("requests", name)),
        _ => None,
    }
}

/// The kind of the objects that use it up.
fn kind_counted<'a>(cluster: &'a Cluster, name: &str) -> Option<&'a Kind> {
    let plural = match name.strip_prefix("count/") {
        Some(plural) => plural,
        None if of_containers(name).is_some() => "pods",
        None if name == "requests.storage" || name.contains(CLASS_SUFFIX) => "persistentvolumeclaims",
        None => name.split('.').next()?,
    };
    cluster.kinds.all().find(|kind| kind.key("", "").in_group(&kind.plural) == plural)
}

/// How much of `name` one object of its kind takes.
fn share(quota: ResourceQuota, name: &str, object: &Object) -> Quantity {
    let claim = PersistentVolumeClaim(object);
    let service = Service(object);
    let (class, name) = name.split_once(CLASS_SUFFIX).map_or((None, name), |(class, name)| (Some(class), name));
    match (name, of_containers(name)) {
        _ if object.key().is_pod() && (Pod(object).has_ended() || !is_in_scope(quota, Pod(object))) => {
            Quantity::default()
        }
        _ if class.is_some_and(|class| class != claim.class_name()) => Quantity::default(),
        (_, Some((side, resource))) => pod_total(Pod(object), side, resource),
        ("requests.storage", _) => Quantity::of(claim.spec().size()).unwrap_or_default(),
        ("services.loadbalancers", _) => Quantity::count((service.kind() == "LoadBalancer").into()),
        ("services.nodeports", _) if matches!(service.kind(), "NodePort" | "LoadBalancer") => {
            Quantity::count(service.ports().len())
        }
        ("services.nodeports", _) => Quantity::default(),
        _ => Quantity::count(1),
    }
}

fn is_in_scope(quota: ResourceQuota, pod: Pod) -> bool {
    let is_best_effort =
        pod.spec().containers_with_paths().all(|(_, one)| one.requests().is_null() && one.limits().is_null());
    let priority = pod.spec().priority_class_name();
    let holds = |scope: &str| match scope {
        "Terminating" | "NotTerminating" => pod.spec().active_deadline_seconds().is_some() == (scope == "Terminating"),
        "BestEffort" | "NotBestEffort" => is_best_effort == (scope == "BestEffort"),
        "PriorityClass" => !priority.is_empty(),
        _ => false,
    };
    quota.scopes().all(holds)
        && quota.scope_rules().all(|rule| match rule.operator() {
            "In" | "NotIn" => rule.values().any(|value| value == priority) == (rule.operator() == "In"),
            operator => holds(rule.scope_name()) == (operator == "Exists"),
        })
}

pub(in crate::cluster) fn usage(cluster: &mut Cluster, quota: ResourceQuota, name: &str) -> Quantity {
    let Some(kind) = kind_counted(cluster, name) else { return Quantity::default() };
    let shares: Vec<Quantity> =
        cluster.list(kind.group_kind(), Some(quota.namespace())).map(|one| share(quota, name, one)).collect();
    cluster.work += shares.len() as u64;
    shares.into_iter().sum()
}

pub(super) fn check(
    cluster: &mut Cluster,
    kind: &Kind,
    object: &Object,
    old: Option<&Object>,
) -> Result<(), Objection> {
    let quotas: Vec<Object> = cluster.list_of(KnownKind::ResourceQuota, Some(object.namespace())).cloned().collect();
    for quota in quotas.iter().map(ResourceQuota) {
        let is_concerned =
            |name: &str| kind_counted(cluster, name).is_some_and(|counted| counted.group_kind() == kind.group_kind());
        let limits: Vec<_> = quota.hard().entries("").filter(|(name, _)| is_concerned(name)).collect();
        if object.key().is_pod() && old.is_none() && is_in_scope(quota, Pod(object)) {
            let lacking: Vec<String> = limits.iter().filter_map(|(name, _)| unspecified(name, Pod(object))).collect();
            if !lacking.is_empty() {
                return Err((
                    quota.key().clone(),
                    format!("failed quota: {}: must specify {}", quota.name(), lacking.join("; ")),
                ));
            }
        }
        let mut exceeded = [Vec::new(), Vec::new(), Vec::new()];
        for (name, hard) in limits {
            let before = old.map(|old| share(quota, name, old)).unwrap_or_default();
            let more = share(quota, name, object) - before;
            if more <= Quantity::default() {
                continue;
            }
            let used = usage(cluster, quota, name);
            if let Some(hard) = Quantity::of(hard).filter(|hard| used + more > *hard) {
                for (list, amount) in exceeded.iter_mut().zip([more, used, hard]) {
                    list.push(format!("{name}={amount}"));
                }
            }
        }
        let [requested, used, limited] = exceeded.map(|list| list.join(","));
        if !requested.is_empty() {
            let why =
                format!("exceeded quota: {}, requested: {requested}, used: {used}, limited: {limited}", quota.name());
            return Err((quota.key().clone(), why));
        }
    }
    Ok(())
}

/// Under a quota on processor or memory, every container must say how much it takes.
fn unspecified(name: &str, pod: Pod) -> Option<String> {
    let (side, resource) = of_containers(name).filter(|(_, resource)| matches!(*resource, "cpu" | "memory"))?;
    let silent = pod.spec().containers_with_paths().filter(|(_, one)| one.0["resources"][side][resource].is_null());
    let mut names: Vec<&str> = silent.map(|(_, one)| one.name()).collect();
    names.sort_unstable();
    (!names.is_empty()).then(|| format!("{name} for: {}", names.join(",")))
}
