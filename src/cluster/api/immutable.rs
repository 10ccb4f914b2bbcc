//! Fields that cannot change once an object exists.

use super::{FieldError, Quantity};
use crate::manifest::views::{PersistentVolumeClaim, PersistentVolumeClaimSpec};
use crate::manifest::{Json, KnownKind, Object};

const IMMUTABLE: &str = "field is immutable";
const STATEFUL_SET_RULE: &str = "Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', \
    'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and \
    'minReadySeconds' are forbidden";
const POD_RULE: &str = "Forbidden: pod updates may not change fields other than `spec.containers[*].image`,\
    `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
    tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
const CLAIM_RULE: &str = "Forbidden: spec is immutable after creation except resources.requests and \
    volumeAttributesClassName for bound claims";

impl FieldError {
    pub fn is_about_immutability(&self) -> bool {
        ["immutable", "updates to", "pod updates", "may not be changed"].iter().any(|words| self.detail.contains(words))
    }
}

pub(super) fn changes(old: &Object, new: &Json) -> Vec<FieldError> {
    let changed = |path: &&&str| old.at(path) != new.at(path);
    let each = |paths: &[&str]| -> Vec<FieldError> {
        paths.iter().filter(changed).map(|path| FieldError::invalid(*path, new.at(path), IMMUTABLE)).collect()
    };
    let any = |paths: &[&str], rule: &str| -> Vec<FieldError> {
        paths.iter().find(changed).map(|_| FieldError::new("spec", rule)).into_iter().collect()
    };
    match old.key().known_kind() {
        Some(KnownKind::Deployment | KnownKind::ReplicaSet | KnownKind::DaemonSet) => each(&["spec.selector"]),
        Some(KnownKind::Job) => each(&[
            "spec.completions",
            "spec.selector",
            "spec.template",
            "spec.completionMode",
            "spec.podFailurePolicy",
            "spec.backoffLimitPerIndex",
            "spec.managedBy",
            "spec.successPolicy",
        ]),
        Some(KnownKind::StatefulSet) => any(
            &["spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"],
            STATEFUL_SET_RULE,
        ),
        Some(KnownKind::PersistentVolumeClaim) => claim_changes(PersistentVolumeClaim(old), new),
        Some(KnownKind::PersistentVolume) if volume_source(old) != volume_source(new) => {
            vec![FieldError::new(
                "spec.persistentvolumesource",
                "Forbidden: spec.persistentvolumesource is immutable after creation",
            )]
        }
        Some(KnownKind::PersistentVolume) => each(&["spec.volumeMode"]),
        Some(KnownKind::StorageClass) => {
            let fixed = ["parameters", "provisioner", "reclaimPolicy"].iter().filter(changed);
            let forbidden =
                fixed.map(|path| FieldError::new(*path, format!("Forbidden: updates to {path} are forbidden.")));
            forbidden.chain(each(&["volumeBindingMode"])).collect()
        }
        Some(KnownKind::PriorityClass) if old.at("value") != new.at("value") => {
            vec![FieldError::new("value", "Forbidden: may not be changed in an update.")]
        }
        Some(KnownKind::IngressClass) => each(&["spec.controller"]),
        Some(KnownKind::ResourceQuota) => each(&["spec.scopes"]),
        Some(KnownKind::CustomResourceDefinition) => {
            each(&["spec.scope", "spec.names.kind", "spec.group", "spec.names.plural"])
        }
        Some(KnownKind::Pod) if fixed_pod_spec(old) != fixed_pod_spec(new) => vec![FieldError::new("spec", POD_RULE)],
        Some(KnownKind::Service)
            if old.has("spec.clusterIP") && old.at("spec.clusterIP") != new.at("spec.clusterIP") =>
        {
            vec![FieldError::invalid(
                "spec.clusterIPs[0]",
                &[new.text("spec.clusterIP")].into(),
                "may not change once set",
            )]
        }
        Some(KnownKind::Service) if [&**old, new].iter().all(|service| service.text("spec.type") == "LoadBalancer") => {
            let class = ["spec.loadBalancerClass"].iter().filter(changed);
            class.map(|path| FieldError::invalid(*path, new.at(path), "may not change once set")).collect()
        }
        Some(KnownKind::ConfigMap | KnownKind::Secret) if old.flag("immutable") => {
            let fields = ["immutable", "data", "binaryData"];
            let rule = "Forbidden: field is immutable when `immutable` is set";
            fields.iter().filter(changed).map(|path| FieldError::new(*path, rule)).collect()
        }
        Some(KnownKind::Secret) => each(&["type"]),
        Some(KnownKind::RoleBinding | KnownKind::ClusterRoleBinding) if old.at("roleRef") != new.at("roleRef") => {
            vec![FieldError::invalid("roleRef", new.at("roleRef"), "cannot change roleRef")]
        }
        _ => Vec::new(),
    }
}

fn claim_changes(old: PersistentVolumeClaim, new: &Json) -> Vec<FieldError> {
    let may_change = |name: &str| match name {
        "resources" | "volumeAttributesClassName" => old.is_bound(),
        "volumeName" | "storageClassName" => old.spec().0[name].is_null(),
        _ => false,
    };
    let [before, after] = [old.spec().0, new.at("spec")];
    let mut names = before.entries("").chain(after.entries("")).map(|(name, _)| name);
    if let Some(name) = names.find(|name| before[*name] != after[*name] && !may_change(name)) {
        let difference = format!("@@ spec @@\n- {name}: {}\n+ {name}: {}", before[name], after[name]);
        return vec![FieldError::new("spec", format!("{CLAIM_RULE}\n{difference}"))];
    }
    let size = Quantity::of(PersistentVolumeClaimSpec(after).size());
    let has_shrunk = size < Quantity::of(old.spec().size()) && size <= Quantity::of(old.capacity());
    let error =
        FieldError::new("spec.resources.requests.storage", "Forbidden: field can not be less than status.capacity");
    has_shrunk.then_some(error).into_iter().collect()
}

/// The part of a volume's spec that says where its data is.
fn volume_source(volume: &Json) -> Vec<(&String, &Json)> {
    let is_source = |name: &str| !matches!(name, "capacity" | "claimRef" | "nodeAffinity");
    volume.entries("spec").filter(|(name, value)| value.is_object() && is_source(name)).collect()
}

fn fixed_pod_spec(pod: &Json) -> Json {
    let mut spec = pod.at("spec").clone();
    spec.remove_at("activeDeadlineSeconds");
    spec.remove_at("tolerations");
    for list in ["containers", "initContainers"] {
        for container in spec.get_mut(list).and_then(Json::as_array_mut).into_iter().flatten() {
            container.remove_at("image");
        }
    }
    spec
}
