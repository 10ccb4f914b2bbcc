//! Requests and limits.

use super::field::Field;
use super::formats;
use crate::cluster::api::Quantity;
use crate::manifest::Json;

const OF_CONTAINERS: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

pub fn is_of_containers(name: &str) -> bool {
    OF_CONTAINERS.contains(&name) || name.starts_with("hugepages-")
}

pub fn requirements(resources: Field) {
    let limits = resources.at("limits");
    let requests = resources.at("requests");
    for (name, limit) in limits.entries() {
        container_resource(name, limit);
    }
    for (name, request) in requests.entries() {
        container_resource(name, request);
        let limit = limits.key(name);
        let can_overcommit = OF_CONTAINERS.contains(&name) || !name.contains('/') && !name.starts_with("hugepages-");
        let shown = requests.holding(request.value);
        match (Quantity::of(request.value), Quantity::of(limit.value)) {
            (Some(asked), Some(most)) if asked != most && !can_overcommit => {
                shown.invalid(&format!("must be equal to {name} limit of {}", limit.text()));
            }
            (Some(asked), Some(most)) if asked > most => {
                shown.invalid(&format!("must be less than or equal to {name} limit of {}", limit.text()));
            }
            (_, None) if !can_overcommit => limits.missing("Limit must be set for non overcommitable resources"),
            _ => {}
        }
    }
}

fn container_resource(name: &str, amount: Field) {
    if !resource_name(name, amount, is_of_containers(name)) {
        amount.invalid_as(Json::from(name), "must be a standard resource for containers");
    }
    not_negative(amount);
}

/// Says whether the name has a domain, or `fits` this place.
pub fn resource_name(name: &str, amount: Field, fits: bool) -> bool {
    let faults = formats::qualified_name(name);
    for why in &faults {
        amount.invalid_as(Json::from(name), why);
    }
    let is_standard = fits || is_of_containers(name) || is_of_quotas(name) || name == "storage";
    if faults.is_empty() && !name.contains('/') && !is_standard {
        amount.invalid_as(Json::from(name), "must be a standard resource type or fully qualified");
    }
    fits || name.contains('/')
}

pub fn is_of_quotas(name: &str) -> bool {
    let counted = "pods services replicationcontrollers resourcequotas secrets configmaps persistentvolumeclaims \
                   services.nodeports services.loadbalancers requests.storage";
    let computed = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
    is_of_containers(computed) || counted.split(' ').any(|other| other == name)
}

pub fn not_negative(amount: Field) {
    if amount.text().starts_with('-') {
        amount.invalid("must be greater than or equal to 0");
    }
}

/// A `resourceFieldRef`.
pub fn reference(reference: Field) {
    let resource = reference.at("resource");
    if let Some(divisor) = reference.optional("divisor")
        && resource.text().ends_with(".cpu")
        && !matches!(divisor.text(), "0" | "1" | "1m")
    {
        divisor.invalid_as(resource.value, "only divisor's values 1m and 1 are supported with the cpu resource");
    }
    let resource = reference.at("resource");
    if resource.required() && !resource.text().contains(".hugepages-") {
        resource.one_of(&[
            "limits.cpu",
            "limits.ephemeral-storage",
            "limits.memory",
            "requests.cpu",
            "requests.ephemeral-storage",
            "requests.memory",
        ]);
    }
}
