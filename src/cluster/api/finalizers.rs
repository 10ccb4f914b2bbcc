//! The finalizers that Kubernetes itself adds to an object that is being deleted.

use super::Propagation;
use crate::cluster::Cluster;
use crate::manifest::{Key, KnownKind};

pub const FOREGROUND: &str = "foregroundDeletion";
pub const ORPHAN: &str = "orphan";
pub const CRD_CLEAN_UP: &str = "customresourcecleanup.apiextensions.k8s.io";
pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";

pub(super) fn added_by_delete(cluster: &Cluster, key: &Key, propagation: Propagation) -> Vec<&'static str> {
    let has_children = cluster.children.contains_key(key);
    let candidates = [
        (FOREGROUND, has_children && propagation == Propagation::Foreground),
        (ORPHAN, has_children && propagation == Propagation::Orphan),
        (CRD_CLEAN_UP, key.is_crd()),
        (CLAIM_PROTECTION, key.is(KnownKind::PersistentVolumeClaim)),
    ];
    candidates.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}
