//! The kinds that make no pods.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::sheet::Sheet;
use crate::cluster::Cluster;
use crate::manifest::{Json, Object};
use crate::shell::kubectl::columns::{access_modes, each, pairs, plain};
use crate::shell::table::or_none;

pub(super) fn service(sheet: &mut Sheet, service: &Object) {
    sheet.marks(service);
    sheet.field("Selector", pairs(service.at("spec.selector"), ","));
    sheet.copy(service.at("spec"), "Type=type, IP=clusterIP, ?IPs=clusterIP, ?External Name=externalName");
    if service.has("status.loadBalancer.ingress") {
        sheet.field(
            "LoadBalancer Ingress",
            each(service.list("status.loadBalancer.ingress"), |one| one.text("ip").into()),
        );
    }
    for port in service.list("spec.ports") {
        let name = port.at("name").as_str().unwrap_or("<unset>");
        let protocol = port.text("protocol");
        sheet.field("Port", format!("{name}  {}/{protocol}", port.count("port")));
        sheet.field("TargetPort", format!("{}/{protocol}", plain(port.at("targetPort"))));
    }
    sheet.copy(service.at("spec"), "Session Affinity=sessionAffinity");
}

pub(super) fn claim(sheet: &mut Sheet, claim: &Object, cluster: &Cluster) {
    sheet.copy(claim, "StorageClass=spec.storageClassName, Status=status.phase, Volume=spec.volumeName");
    sheet.marks(claim);
    sheet.field("Finalizers", format!("[{}]", claim.texts("metadata.finalizers").collect::<Vec<_>>().join(" ")));
    sheet.copy(claim, "Capacity=status.capacity.storage");
    sheet.field("Access Modes", access_modes(claim));
    sheet.copy(claim, "VolumeMode=spec.volumeMode");
    let uses = |pod: &&Object| {
        pod.list("spec.volumes").iter().any(|volume| volume.text("persistentVolumeClaim.claimName") == claim.name())
    };
    let users: Vec<&str> = cluster.list(("", "Pod"), Some(claim.namespace())).filter(uses).map(Object::name).collect();
    sheet.field("Used By", or_none(users.join("\n")));
}

pub(super) fn config_map(sheet: &mut Sheet, map: &Object) {
    sheet.marks(map);
    sheet.line("\nData\n====");
    map.entries("data").for_each(|(name, value)| sheet.line(&format!("{name}:\n----\n{}\n", value.text(""))));
    sheet.line("\nBinaryData\n====\n");
}

pub(super) fn secret(sheet: &mut Sheet, secret: &Object) {
    sheet.marks(secret);
    sheet.line(&format!("\nType:\t{}\n\nData\n====", secret.text("type")));
    for (name, value) in secret.entries("data") {
        sheet.field(name, format!("{} bytes", BASE64_STANDARD.decode(value.text("")).unwrap_or_default().len()));
    }
}

/// As kubectl describes a custom resource.
pub(super) fn any(sheet: &mut Sheet, object: &Object) {
    sheet.marks(object);
    let mut rest = object.json().clone();
    ["name", "namespace", "labels", "annotations"]
        .iter()
        .for_each(|field| drop(rest.map_mut("metadata").remove_at(field)));
    fields(sheet, &rest);
}

fn fields(sheet: &mut Sheet, map: &Json) {
    for (name, value) in map.entries("") {
        let items = match value {
            Json::Array(items) => items,
            Json::Object(_) => std::slice::from_ref(value),
            _ => {
                sheet.field(&label(name), plain(value));
                continue;
            }
        };
        sheet.line(&format!("{}:", label(name)));
        for item in items {
            sheet.nested(2, |sheet| if item.is_object() { fields(sheet, item) } else { sheet.line(&plain(item)) });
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
