//! Claims, and the objects that pods mount.

use super::field::views;
use super::{ObjectMeta, Texts};
use crate::manifest::Json;

views! {
    PersistentVolumeClaim(Object) {
        spec: PersistentVolumeClaimSpec<'a> = "spec",
        phase: &'a str = "status.phase",
        capacity: &'a Json = "status.capacity.storage",
        bound_access_modes: Texts<'a> = "status.accessModes",
    }

    PersistentVolumeClaimSpec(Json) {
        access_modes: &'a Json = "accessModes",
        storage_class_name: Option<&'a str> = "storageClassName",
        volume_name: Option<&'a str> = "volumeName",
        volume_mode: &'a str = "volumeMode",
        requests: &'a Json = "resources.requests",
        selector: &'a Json = "selector",
    }

    /// One of a StatefulSet's `volumeClaimTemplates`.
    ClaimTemplate(Json) {
        metadata: ObjectMeta<'a> = "metadata",
        spec: PersistentVolumeClaimSpec<'a> = "spec",
    }

    PersistentVolume(Object) {
        access_modes: Texts<'a> = "spec.accessModes",
        capacity: &'a Json = "spec.capacity",
        class_name: &'a str = "spec.storageClassName",
        volume_mode: &'a str = "spec.volumeMode",
        claim_namespace: &'a str = "spec.claimRef.namespace",
        claim_name: &'a str = "spec.claimRef.name",
        claim_uid: &'a str = "spec.claimRef.uid",
    }

    StorageClass(Object) {
        provisioner: &'a str = "provisioner",
        reclaim_policy: Option<&'a str> = "reclaimPolicy",
        volume_binding_mode: &'a str = "volumeBindingMode",
        allow_volume_expansion: bool = "allowVolumeExpansion",
    }

    ConfigMap(Object) {
        data: &'a Json = "data",
        binary_data: &'a Json = "binaryData",
    }

    Secret(Object) {
        kind: &'a str = "type",
        data: &'a Json = "data",
    }
}

impl<'a> PersistentVolumeClaim<'a> {
    pub fn is_bound(self) -> bool {
        self.phase() == "Bound"
    }

    pub fn class_name(self) -> &'a str {
        self.spec().storage_class_name().unwrap_or_default()
    }
}

impl<'a> PersistentVolumeClaimSpec<'a> {
    pub fn size(self) -> &'a Json {
        &self.requests()["storage"]
    }
}

impl StorageClass<'_> {
    pub fn waits_for_first_consumer(self) -> bool {
        self.volume_binding_mode() == "WaitForFirstConsumer"
    }
}
