//! What a pod's spec asks of the cluster.

use crate::manifest::views::{Container, EnvFromSource, EnvVar, EnvVarSource, PodSpec};
use crate::manifest::{Json, Key, KnownKind};

/// An object that a pod names, and the field of the pod's spec that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub key: Key,
    pub field: String,
}

/// Why a pod or container cannot start.
#[derive(Clone, Debug, PartialEq)]
pub enum Blocker {
    Claim(Need),
    Volume(Need),
    Environment(Need),
    Image { image: String, field: String },
}

pub fn images_of(spec: &Json) -> impl Iterator<Item = &str> {
    let spec = PodSpec(spec);
    spec.containers().chain(spec.init_containers()).map(Container::image)
}

/// All that must exist before a pod with this spec can run. Each field starts with a dot.
pub fn needs_of(spec: PodSpec, namespace: &str) -> Vec<Need> {
    let account = spec
        .named_account()
        .map(|(name, field)| Need { key: KnownKind::ServiceAccount.key(namespace, name), field: format!(".{field}") });
    let mut needs = [Vec::from_iter(account), claims(spec, namespace), volume_sources(spec, namespace)].concat();
    for (path, container) in spec.containers_with_paths() {
        needs.extend(environment_sources(container, &format!(".{path}"), namespace));
    }
    needs
}

pub(super) fn claims(spec: PodSpec, namespace: &str) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, volume) in spec.volumes().enumerate() {
        let claim = volume.persistent_volume_claim();
        if claim.exists() {
            let field = format!(".volumes[{index}].persistentVolumeClaim.claimName");
            needs.push(Need { key: KnownKind::PersistentVolumeClaim.key(namespace, claim.claim_name()), field });
        }
    }
    needs
}

pub(super) fn volume_sources(spec: PodSpec, namespace: &str) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, volume) in spec.volumes().enumerate() {
        let config_map = volume.config_map();
        if config_map.exists() && !config_map.optional() {
            let field = format!(".volumes[{index}].configMap.name");
            needs.push(Need { key: KnownKind::ConfigMap.key(namespace, config_map.name()), field });
        }
        let secret = volume.secret();
        if secret.exists() && !secret.optional() {
            let field = format!(".volumes[{index}].secret.secretName");
            needs.push(Need { key: KnownKind::Secret.key(namespace, secret.secret_name()), field });
        }
    }
    needs
}

/// `path` is that of the container.
pub(super) fn environment_sources(container: Container, path: &str, namespace: &str) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, from) in container.env_from().enumerate() {
        let sources = [
            (KnownKind::ConfigMap, from.config_map_ref(), EnvFromSource::PATH.config_map_ref),
            (KnownKind::Secret, from.secret_ref(), EnvFromSource::PATH.secret_ref),
        ];
        for (kind, source, reference) in sources {
            if source.exists() && !source.optional() {
                let field = format!("{path}.envFrom[{index}].{reference}.name");
                needs.push(Need { key: kind.key(namespace, source.name()), field });
            }
        }
    }
    for (index, from) in container.env().map(EnvVar::value_from).enumerate() {
        let sources = [
            (KnownKind::ConfigMap, from.config_map_key_ref(), EnvVarSource::PATH.config_map_key_ref),
            (KnownKind::Secret, from.secret_key_ref(), EnvVarSource::PATH.secret_key_ref),
        ];
        for (kind, source, reference) in sources {
            if source.exists() && !source.optional() {
                let field = format!("{path}.env[{index}].valueFrom.{reference}.name");
                needs.push(Need { key: kind.key(namespace, source.name()), field });
            }
        }
    }
    needs
}
