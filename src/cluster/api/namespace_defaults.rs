//! What Kubernetes puts in every new namespace.

use crate::cluster::Cluster;
use crate::json;
use crate::manifest::{Key, KnownKind, Object};

const DEFAULT_OBJECTS: [(KnownKind, &str); 2] =
    [(KnownKind::ServiceAccount, "default"), (KnownKind::ConfigMap, "kube-root-ca.crt")];

pub fn is_namespace_default(key: &Key) -> bool {
    DEFAULT_OBJECTS.iter().any(|(kind, name)| key.has_kind_name_of(*kind) && &*key.name == *name)
}

pub(super) fn create_in(cluster: &mut Cluster, namespace: &str) {
    for (kind, name) in DEFAULT_OBJECTS {
        let metadata = json!({"name": name, "namespace": namespace});
        cluster.seed(Object::new(json!({"apiVersion": "v1", "kind": kind.name(), "metadata": metadata})));
    }
}
