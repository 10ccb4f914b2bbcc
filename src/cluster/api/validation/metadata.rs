//! Names, labels, annotations and label selectors.

use super::field::Field;
use super::formats::{self, Format};
use crate::manifest::{Json, Key, KnownKind};

pub const MAX_ANNOTATION_BYTES: usize = 262_144;

pub fn object_meta(key: &Key, metadata: Field) {
    let format: Format = match key.known_kind() {
        Some(KnownKind::Role | KnownKind::RoleBinding | KnownKind::ClusterRole | KnownKind::ClusterRoleBinding) => {
            formats::path_segment
        }
        Some(KnownKind::Service) => formats::service_name,
        Some(KnownKind::Namespace | KnownKind::StatefulSet) => formats::label,
        _ => formats::subdomain,
    };
    let name = metadata.at("name");
    if name.required_because("name or generateName is required") {
        name.is(format);
    }
    labels(metadata.at("labels"));
    annotations(metadata.at("annotations"));
    let finalizers = metadata.at("finalizers");
    for finalizer in finalizers.items() {
        finalizers.holding(finalizer.value).is(formats::qualified_name);
    }
}

pub fn labels(labels: Field) {
    for (key, value) in labels.entries() {
        for why in formats::qualified_name(key) {
            labels.invalid_as(Json::from(key), &why);
        }
        labels.holding(value.value).is(formats::label_value);
    }
}

pub fn annotations(annotations: Field) {
    let mut bytes = 0;
    for (key, value) in annotations.entries() {
        for why in formats::qualified_name(&key.to_lowercase()) {
            annotations.invalid_as(Json::from(key), &why);
        }
        bytes += key.len() + value.text().len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.fail("Too long", "may not be more than 262144 bytes");
    }
}

pub fn selector(selector: Field) {
    labels(selector.at("matchLabels"));
    for rule in selector.at("matchExpressions").items() {
        let values = rule.at("values");
        match rule.at("operator").text() {
            "In" | "NotIn" => _ = values.required_because("must be specified when `operator` is 'In' or 'NotIn'"),
            "Exists" | "DoesNotExist" if values.len() == 0 => {}
            "Exists" | "DoesNotExist" => {
                values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
            }
            _ => rule.at("operator").invalid_text("not a valid selector operator"),
        }
        rule.at("key").is(formats::qualified_name);
        for value in values.items() {
            value.is(formats::label_value);
        }
    }
}

pub fn is_empty_selector(selector: &Json) -> bool {
    selector.entries("matchLabels").next().is_none() && selector.list("matchExpressions").is_empty()
}
