//! Claims, volumes and storage classes.

use super::field::Field;
use super::{formats, metadata, resources, scheduling, volumes};
use crate::cluster::api::Quantity;

const SOURCES: [&str; 22] = [
    "hostPath",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "glusterfs",
    "flocker",
    "nfs",
    "rbd",
    "quobyte",
    "cephfs",
    "iscsi",
    "cinder",
    "fc",
    "flexVolume",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "scaleIO",
    "local",
    "storageos",
    "csi",
];

pub fn claim(spec: Field) {
    spec.at("accessModes").required_because("at least 1 access mode is required");
    metadata::selector(spec.at("selector"));
    access_modes(spec.at("accessModes"));
    let size = spec.at("resources.requests.storage").reported_as("resources[storage]");
    if size.required() {
        positive(size);
    }
    spec.at("storageClassName").is_if_set(formats::subdomain);
    spec.at("volumeMode").one_of_if_given(&["Block", "Filesystem"]);
    for (_, source) in spec.among(&["dataSource", "dataSourceRef"]) {
        source.at("name").required();
        source.at("kind").required();
    }
}

fn access_modes(modes: Field) {
    for mode in modes.items() {
        modes.holding(mode.value).one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]);
    }
    if modes.items().any(|mode| mode.text() == "ReadWriteOncePod")
        && modes.items().any(|mode| mode.text() != "ReadWriteOncePod")
    {
        modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
}

fn positive(size: Field) {
    if Quantity::of(size.value).is_some_and(|size| size <= Quantity::default()) {
        size.invalid("must be greater than zero");
    }
}

pub fn volume(spec: Field) {
    spec.at("accessModes").required();
    access_modes(spec.at("accessModes"));
    let capacity = spec.at("capacity");
    if capacity.entries().next().is_none() {
        capacity.missing("");
    }
    if !capacity.at("storage").is_set() || capacity.entries().count() > 1 {
        capacity.unsupported(capacity.value, &["storage"]);
    }
    for (_, size) in capacity.entries() {
        resources::not_negative(size);
        positive(size);
    }
    spec.at("persistentVolumeReclaimPolicy").one_of_if_set(&["Delete", "Recycle", "Retain"]);
    if let Some(affinity) = spec.optional("nodeAffinity")
        && affinity.at("required").required_because("must specify required node constraints")
    {
        scheduling::node_selector(affinity.at("required"));
    }
    let mut sources = spec.among(&SOURCES);
    match sources.next() {
        Some((kind, source)) => volumes::source(kind, source),
        None => spec.missing("must specify a volume type"),
    }
    for (_, extra) in sources {
        extra.forbidden("may not specify more than 1 volume type");
    }
    if spec.at("local").is_set() {
        spec.at("nodeAffinity").required_because("Local volume requires node affinity");
    }
    if let Some(csi) = spec.optional("csi") {
        csi.at("driver").is_required(formats::csi_driver);
        csi.at("volumeHandle").required();
    }
    spec.at("storageClassName").is_if_set(formats::subdomain);
    spec.at("volumeMode").one_of_if_given(&["Block", "Filesystem"]);
}

pub fn class(class: Field) {
    let provisioner = class.at("provisioner");
    if provisioner.required() {
        for why in formats::qualified_name(&provisioner.text().to_lowercase()) {
            provisioner.invalid(&why);
        }
    }
    class.at("reclaimPolicy").one_of_if_set(&["Delete", "Retain"]);
    class.at("volumeBindingMode").one_of_if_given(&["Immediate", "WaitForFirstConsumer"]);
}
