//! The kinds that make no pods.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::writer::Writer;
use crate::cluster::Cluster;
use crate::manifest::views::{ConfigMap, LoadBalancerIngress, PersistentVolumeClaim, Pod, Secret, Service};
use crate::manifest::{Json, KnownKind, Object};
use crate::shell::kubectl::columns::{access_modes, each, pairs, plain};
use crate::shell::table::or_none;

pub(super) fn service(writer: &mut Writer, service: Service) {
    writer.labels_and_annotations(&service);
    writer.field("Selector", pairs(service.selector(), ","));
    writer.copy(service.at("spec"), "Type=type, IP=clusterIP, ?IPs=clusterIP, ?External Name=externalName");
    if service.addresses().exists() {
        writer.field("LoadBalancer Ingress", each(service.addresses(), LoadBalancerIngress::ip));
    }
    for port in service.ports() {
        let name = port.name().unwrap_or("<unset>");
        let protocol = port.protocol();
        writer.field("Port", format!("{name}  {}/{protocol}", port.port()));
        writer.field("TargetPort", format!("{}/{protocol}", plain(port.target_port())));
    }
    writer.copy(service.at("spec"), "Session Affinity=sessionAffinity");
}

pub(super) fn claim(writer: &mut Writer, claim: PersistentVolumeClaim, cluster: &Cluster) {
    writer.field("StorageClass", claim.class_name());
    writer.field("Status", claim.phase());
    writer.field("Volume", claim.spec().volume_name().unwrap_or_default());
    writer.labels_and_annotations(&claim);
    writer.field("Finalizers", format!("[{}]", claim.metadata().finalizers().collect::<Vec<_>>().join(" ")));
    writer.field("Capacity", plain(claim.capacity()));
    writer.field("Access Modes", access_modes(claim));
    writer.field("VolumeMode", claim.spec().volume_mode());
    let uses = |pod: &&Object| {
        Pod(pod).spec().volumes().any(|volume| volume.persistent_volume_claim().claim_name() == claim.name())
    };
    let users: Vec<&str> =
        cluster.list_of(KnownKind::Pod, Some(claim.namespace())).filter(uses).map(Object::name).collect();
    writer.field("Used By", or_none(users.join("\n")));
}

pub(super) fn config_map(writer: &mut Writer, map: ConfigMap) {
    writer.labels_and_annotations(&map);
    writer.line("\nData\n====");
    for (name, value) in map.data().entries("") {
        writer.line(&format!("{name}:\n----\n{}\n", value.text("")));
    }
    writer.line("\nBinaryData\n====\n");
}

pub(super) fn secret(writer: &mut Writer, secret: Secret) {
    writer.labels_and_annotations(&secret);
    writer.line(&format!("\nType:\t{}\n\nData\n====", secret.kind()));
    for (name, value) in secret.data().entries("") {
        writer.field(name, format!("{} bytes", BASE64_STANDARD.decode(value.text("")).unwrap_or_default().len()));
    }
}

/// As kubectl describes a custom resource.
pub(super) fn any(writer: &mut Writer, object: &Object) {
    writer.labels_and_annotations(object);
    let mut rest = object.json().clone();
    for field in ["name", "namespace", "labels", "annotations"] {
        rest.map_mut("metadata").remove_at(field);
    }
    fields(writer, &rest);
}

fn fields(writer: &mut Writer, map: &Json) {
    for (name, value) in map.entries("") {
        let items = match value {
            Json::Array(items) => items,
            Json::Object(_) => std::slice::from_ref(value),
            _ => {
                writer.field(&label(name), plain(value));
                continue;
            }
        };
        writer.line(&format!("{}:", label(name)));
        for item in items {
            writer.nested(2, |writer| if item.is_object() { fields(writer, item) } else { writer.line(&plain(item)) });
        }
    }
}

/// `repoURL` becomes `Repo URL`.
pub(super) fn label(name: &str) -> String {
    if !name.chars().all(|c| c.is_ascii_alphabetic() || c == '-') {
        return name.to_owned();
    }
    let mut words: Vec<String> = Vec::new();
    for letter in name.chars() {
        match words.last_mut() {
            Some(word) if !letter.is_uppercase() || word.len() == word.matches(char::is_uppercase).count() => {
                word.push(letter)
            }
            _ => words.push(letter.to_string()),
        }
    }
    let titled = |word: &String| match word.as_str() {
        "api" | "url" | "uid" => word.to_uppercase(),
        _ => word[..1].to_uppercase() + &word[1..],
    };
    words.iter().map(titled).collect::<Vec<_>>().join(" ")
}
