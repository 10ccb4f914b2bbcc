//! Controllers that only fill in their own object.

use super::condition;
use crate::cluster::api::{quota_usage, selects};
use crate::cluster::{Cluster, node};
use crate::json;
use crate::manifest::views::{ClusterRole, CustomResourceDefinition, ResourceQuota};
use crate::manifest::{Json, KnownKind, Object};

pub(super) fn definition(cluster: &mut Cluster, crd: CustomResourceDefinition) {
    let conditions = [
        condition(cluster, &crd, "NamesAccepted", true, ("NoConflicts", "no conflicts found")),
        condition(cluster, &crd, "Established", true, ("InitialNamesAccepted", "the initial names have been accepted")),
    ];
    cluster.set_status(crd.key(), json!({"acceptedNames": crd.names().0, "conditions": conditions}));
}

pub(super) fn quota(cluster: &mut Cluster, quota: ResourceQuota) {
    let used: Json = quota
        .hard()
        .entries("")
        .map(|(name, _)| (name.clone(), quota_usage(cluster, quota, name).to_string()))
        .collect();
    cluster.set_status(quota.key(), json!({"hard": quota.hard(), "used": used}));
}

pub(super) fn aggregate(cluster: &mut Cluster, role: ClusterRole) {
    if !role.aggregated().exists() {
        return;
    }
    let is_part = |other: &&Object| {
        other.key() != role.key() && role.aggregated().any(|selector| selects(selector.0, other.metadata().labels()))
    };
    let mut rules: Vec<Json> = Vec::new();
    for rule in cluster.list_of(KnownKind::ClusterRole, None).filter(is_part).flat_map(|part| ClusterRole(part).rules())
    {
        if !rules.contains(rule.0) {
            rules.push(rule.0.clone());
        }
    }
    if rules != role.list(ClusterRole::PATH.rules) {
        cluster.set_as("clusterrole-aggregation-controller", role.key(), ClusterRole::PATH.rules, rules.into());
    }
    cluster.watch_kind(role.key(), KnownKind::ClusterRole);
}

/// It is available once a pod stands behind its Service.
pub(super) fn api_service(cluster: &mut Cluster, object: &Object) {
    let service = KnownKind::Service.key(object.text("spec.service.namespace"), object.text("spec.service.name"));
    cluster.watch(object.key(), &service);
    let (reason, message) = match cluster.get(&service).is_some() {
        _ if service.name.is_empty() => ("Local", "Local APIServices are always available".to_owned()),
        _ if cluster.assumes_answer(&service, object.key()) || node::has_ready_pod(cluster, &service) => {
            ("Passed", "all checks passed".into())
        }
        true => (
            "MissingEndpoints",
            format!("endpoints for service/{} in \"{}\" have no addresses", service.name, service.namespace),
        ),
        false => ("ServiceNotFound", format!("service/{} in \"{}\" is not present", service.name, service.namespace)),
    };
    let available = condition(cluster, object, "Available", matches!(reason, "Local" | "Passed"), (reason, &message));
    cluster.set_status(object.key(), json!({"conditions": [available]}));
}
