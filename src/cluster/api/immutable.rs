//! Fields that cannot change once an object exists.

use super::FieldError;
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
        self.detail.ends_with(IMMUTABLE) || self.detail.starts_with("Forbidden: ")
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
        Some(KnownKind::Job) => each(&["spec.completions", "spec.selector", "spec.template", "spec.completionMode"]),
        Some(KnownKind::StatefulSet) => any(
            &["spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"],
            STATEFUL_SET_RULE,
        ),
        Some(KnownKind::PersistentVolumeClaim) => {
            any(&["spec.accessModes", "spec.storageClassName", "spec.volumeMode"], CLAIM_RULE)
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
