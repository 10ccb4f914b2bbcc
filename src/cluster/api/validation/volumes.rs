//! The volumes of a pod.

use super::field::Field;
use super::{containers, formats, resources, storage};
use crate::collections::Set;

/// In the order in which the server looks at them. It refuses all but the first that is set.
const SOURCES: [&str; 30] = [
    "emptyDir",
    "hostPath",
    "gitRepo",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "secret",
    "nfs",
    "iscsi",
    "glusterfs",
    "flocker",
    "persistentVolumeClaim",
    "rbd",
    "cinder",
    "cephfs",
    "quobyte",
    "downwardAPI",
    "fc",
    "flexVolume",
    "configMap",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "storageos",
    "projected",
    "scaleIO",
    "csi",
    "ephemeral",
    "image",
];

/// Gives the names of those that can be mounted.
pub fn volumes(volumes: Field) -> Set<String> {
    let mut names = Set::new();
    let mut valid = Set::new();
    for volume in volumes.items() {
        let errors_before = volume.error_count();
        let mut sources = volume.among(&SOURCES);
        if let Some((kind, field)) = sources.next() {
            source(kind, field);
        }
        for (_, extra) in sources {
            extra.forbidden("may not specify more than 1 volume type");
        }
        let name = volume.at("name");
        name.is_required(formats::label);
        if name.is_set() {
            name.unique(&mut names);
        }
        if volume.error_count() == errors_before {
            valid.insert(name.text().to_owned());
        }
    }
    valid
}

pub fn source(kind: &str, source: Field) {
    match kind {
        "emptyDir" if source.at("sizeLimit").text().starts_with('-') => {
            source.at("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
        }
        "hostPath" => {
            source.at("path").is_required(formats::no_backsteps);
            let kinds =
                ["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];
            source.at("type").one_of(&kinds);
        }
        "local" => source.at("path").is_required(formats::no_backsteps),
        "secret" | "configMap" => {
            source.at(if kind == "secret" { "secretName" } else { "name" }).required();
            mode(source.at("defaultMode"));
            keys_to_paths(source.at("items"));
        }
        "nfs" => {
            source.at("server").required();
            source.at("path").required();
            if !source.at("path").text().starts_with('/') {
                source.at("path").invalid_text("must be an absolute path");
            }
        }
        "persistentVolumeClaim" => _ = source.at("claimName").required(),
        "csi" => source.at("driver").is_required(formats::csi_driver),
        "downwardAPI" => {
            mode(source.at("defaultMode"));
            downward_api(source);
        }
        "projected" => {
            mode(source.at("defaultMode"));
            source.at("sources").items().for_each(projection);
            let mut paths = Set::new();
            let parts = source.value.list("sources").iter().flat_map(|one| one.entries(""));
            for path in parts.flat_map(|(_, part)| part.list("items")).map(|item| item.text("path")) {
                if !path.is_empty() && !paths.insert(path) {
                    source.invalid_as(format!("\"{path}\""), "conflicting duplicate paths");
                }
            }
        }
        "ephemeral" if source.at("volumeClaimTemplate").required() => {
            storage::claim(source.at("volumeClaimTemplate.spec"))
        }
        _ => {}
    }
}

fn mode(mode: Field) {
    if !(0..=0o777).contains(&mode.int()) {
        mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
}

fn keys_to_paths(items: Field) {
    for item in items.items() {
        item.at("key").required();
        item.at("path").is_required(formats::relative_path);
        mode(item.at("mode"));
    }
}

/// The server leaves the item's index out of these paths.
fn downward_api(source: Field) {
    for item in source.value.list("items") {
        let item = source.holding(item);
        item.at("path").is_required(formats::relative_path);
        if let Some(reference) = item.optional("fieldRef") {
            let supported =
                ["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
            containers::field_reference(reference, &supported);
        } else if let Some(reference) = item.optional("resourceFieldRef") {
            if reference.at("containerName").required() {
                resources::reference(reference);
            }
        } else {
            item.missing("one of fieldRef and resourceFieldRef is required");
        }
        mode(item.at("mode"));
    }
}

fn projection(projection: Field) {
    for (_, source) in projection.among(&["secret", "configMap"]) {
        source.at("name").required();
        keys_to_paths(source.at("items"));
    }
    downward_api(projection.at("downwardAPI"));
    if let Some(token) = projection.optional("serviceAccountToken") {
        if let Some(seconds) = token.optional("expirationSeconds").filter(|seconds| seconds.int() < 600) {
            seconds.invalid("may not specify a duration less than 10 minutes");
        }
        token.at("path").is_required(formats::relative_path);
    }
    if projection.value.entries("").count() > 1 {
        projection.forbidden("may not specify more than 1 volume type per source");
    }
}
