//! What a pod's spec asks of the cluster.

use crate::cluster::Cluster;
use crate::manifest::views::{Container, EnvFromSource, EnvVar, EnvVarSource, KeyToPath, List, PodSpec};
use crate::manifest::{Json, Key, KnownKind, Object};

/// An object that a pod names, and the field of the pod's spec that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub key: Key,
    pub field: String,
    /// The keys that it reads of a ConfigMap or Secret.
    pub entries: Vec<String>,
}

impl Need {
    pub fn new(key: Key, field: String) -> Self {
        Self { key, field, entries: Vec::new() }
    }

    /// A key that it reads, and that `source` does not have.
    pub fn entry_absent_from(&self, source: &Object) -> Option<&str> {
        let has = |entry: &str| ["data", "binaryData", "stringData"].iter().any(|map| !source[*map][entry].is_null());
        self.entries.iter().map(String::as_str).find(|entry| !has(entry))
    }

    /// Whether the pod can go on. If not, it is looked at again when the object changes.
    pub(super) fn is_met(&self, cluster: &mut Cluster, pod: &Key) -> bool {
        let lacks_entry = !cluster.has_stand_in_node
            && cluster.get(&self.key).is_some_and(|source| self.entry_absent_from(source).is_some());
        let is_met = !lacks_entry && cluster.has_or_assumes(&self.key, pod);
        if !is_met {
            cluster.watch(pod, &self.key);
        }
        is_met
    }

    /// The kubelet's words for a need that is not met.
    pub(super) fn complaint(&self, cluster: &Cluster) -> String {
        let Key { kind, namespace, name, .. } = &self.key;
        match cluster.get(&self.key).and_then(|source| self.entry_absent_from(source)) {
            None => format!("{} \"{name}\" not found", kind.to_ascii_lowercase()),
            Some(entry) if !self.field.starts_with(".volumes") => {
                format!("couldn't find key {entry} in {kind} {namespace}/{name}")
            }
            Some(entry) if self.key.is(KnownKind::Secret) => format!("references non-existent secret key: {entry}"),
            Some(entry) => format!("configmap references non-existent config key: {entry}"),
        }
    }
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
        .map(|(name, field)| Need::new(KnownKind::ServiceAccount.key(namespace, name), format!(".{field}")));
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
            needs.push(Need::new(KnownKind::PersistentVolumeClaim.key(namespace, claim.claim_name()), field));
        }
    }
    needs
}

pub(super) fn volume_sources(spec: PodSpec, namespace: &str) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, volume) in spec.volumes().enumerate() {
        let mut add = |kind: KnownKind, name: &str, items: List<KeyToPath>, field: String| {
            let entries = items.map(|item| item.key().to_owned()).collect();
            needs.push(Need { key: kind.key(namespace, name), field: format!(".volumes[{index}].{field}"), entries });
        };
        let config_map = volume.config_map();
        if config_map.exists() && !config_map.optional() {
            add(KnownKind::ConfigMap, config_map.name(), config_map.items(), "configMap.name".into());
        }
        let secret = volume.secret();
        if secret.exists() && !secret.optional() {
            add(KnownKind::Secret, secret.secret_name(), secret.items(), "secret.secretName".into());
        }
        for (place, projection) in volume.projections().enumerate() {
            let sources = [
                (KnownKind::ConfigMap, projection.config_map(), "configMap"),
                (KnownKind::Secret, projection.secret(), "secret"),
            ];
            for (kind, source, name) in
                sources.into_iter().filter(|(_, source, _)| source.exists() && !source.optional())
            {
                add(kind, source.name(), source.items(), format!("projected.sources[{place}].{name}.name"));
            }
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
                needs.push(Need::new(kind.key(namespace, source.name()), field));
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
                needs.push(Need {
                    key: kind.key(namespace, source.name()),
                    field,
                    entries: vec![source.key().to_owned()],
                });
            }
        }
    }
    needs
}
