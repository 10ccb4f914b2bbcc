//! What the API server of Kubernetes v1.34 refuses, in its words and its order.
//!
//! Each file has a group of kinds. Its functions take a [`Field`], and read as a list of rules. An absent field is
//! passed over where the server would have filled in a valid default.

mod autoscaling;
mod batch;
mod config;
mod containers;
mod extensions;
mod field;
mod formats;
mod ingress;
mod metadata;
mod network_policy;
mod pods;
mod policy;
mod rbac;
mod resources;
mod scheduling;
mod services;
mod storage;
mod volumes;
mod workloads;

use field::Field;
pub use metadata::MAX_ANNOTATION_BYTES;

use super::{FieldError, rollouts_schema};
use crate::manifest::{Json, Key, KnownKind};

pub(super) fn validate(key: &Key, json: &Json) -> Vec<FieldError> {
    let mut errors = Field::check(json, |object| {
        metadata::object_meta(key, object.at("metadata"));
        if let Some(kind) = key.known_kind() {
            of_kind(kind, object);
        }
    });
    if key.is_of_rollouts() {
        errors.extend(rollouts_schema::errors(key, json));
    }
    errors
}

fn of_kind(kind: KnownKind, object: Field) {
    let spec = object.at("spec");
    match kind {
        KnownKind::Pod => pods::pod(spec),
        KnownKind::PodTemplate => pods::template(object.at("template"), &[]),
        KnownKind::Deployment => workloads::deployment(spec),
        KnownKind::ReplicaSet => workloads::replica_set(spec),
        KnownKind::StatefulSet => workloads::stateful_set(spec),
        KnownKind::DaemonSet => workloads::daemon_set(spec),
        KnownKind::Job => batch::job(spec),
        KnownKind::CronJob => batch::cron_job(object),
        KnownKind::Service => services::service(spec),
        KnownKind::Ingress => ingress::ingress(spec),
        KnownKind::IngressClass => ingress::class(spec),
        KnownKind::NetworkPolicy => network_policy::network_policy(spec),
        KnownKind::PersistentVolumeClaim => storage::claim(spec),
        KnownKind::PersistentVolume => storage::volume(spec),
        KnownKind::StorageClass => storage::class(object),
        KnownKind::ConfigMap => config::config_map(object),
        KnownKind::Secret => config::secret(object),
        KnownKind::Role | KnownKind::ClusterRole => rbac::role(object, kind == KnownKind::Role),
        KnownKind::RoleBinding | KnownKind::ClusterRoleBinding => rbac::binding(object, kind == KnownKind::RoleBinding),
        KnownKind::HorizontalPodAutoscaler => autoscaling::autoscaler(spec),
        KnownKind::PodDisruptionBudget => policy::disruption_budget(spec),
        KnownKind::ResourceQuota => policy::quota(spec),
        KnownKind::LimitRange => policy::limit_range(spec),
        KnownKind::PriorityClass => policy::priority_class(object),
        KnownKind::CustomResourceDefinition => extensions::definition(object),
        _ => {}
    }
}
