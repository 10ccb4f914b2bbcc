//! Disruption budgets, quotas, limit ranges and priority classes.

use super::field::Field;
use super::{formats, metadata, resources, workloads};
use crate::cluster::api::Quantity;
use crate::collections::Set;
use crate::manifest::Json;

const HIGHEST_USER_PRIORITY: i64 = 1_000_000_000;

pub fn disruption_budget(spec: Field) {
    let amounts: Vec<_> = ["minAvailable", "maxUnavailable"].into_iter().filter_map(|name| spec.given(name)).collect();
    if amounts.len() > 1 {
        spec.invalid("minAvailable and maxUnavailable cannot be both set");
    }
    for amount in amounts {
        workloads::count_or_percent(amount);
        workloads::at_most_all(amount);
    }
    metadata::selector(spec.at("selector"));
    spec.at("unhealthyPodEvictionPolicy").one_of_if_given(&["AlwaysAllow", "IfHealthyBudget"]);
}

pub fn quota(spec: Field) {
    for (name, amount) in spec.at("hard").entries() {
        if !resources::resource_name(name, amount, resources::is_of_quotas(name)) {
            amount.invalid_as(Json::from(name), "must be a standard resource for quota");
        }
        resources::not_negative(amount);
    }
    let known = "Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity VolumeAttributesClass";
    let scopes = spec.at("scopes");
    if scopes.items().any(|scope| known.split(' ').all(|other| other != scope.text())) {
        scopes.invalid("unsupported scope");
    }
}

pub fn limit_range(spec: Field) {
    let mut kinds = Set::new();
    for limit in spec.at("limits").items() {
        let kind = limit.at("type");
        kind.is(formats::qualified_name);
        let is_standard = matches!(kind.text(), "Pod" | "Container" | "PersistentVolumeClaim");
        if !is_standard && !kind.text().contains('/') && formats::qualified_name(kind.text()).is_empty() {
            kind.invalid("must be a standard limit type or fully qualified");
        }
        kind.unique(&mut kinds);
        if kind.text() == "Pod" {
            for (_, default) in limit.among(&["default", "defaultRequest"]) {
                default.forbidden("may not be specified when `type` is 'Pod'");
            }
        }
        if kind.text() == "PersistentVolumeClaim" && !limit.value.has("min.storage") && !limit.value.has("max.storage")
        {
            limit.at("limits").missing("either minimum or maximum storage value is required, but neither was provided");
        }
        ordered_bounds(limit);
        for (_, ratio) in limit.at("maxLimitRequestRatio").entries() {
            if Quantity::of(ratio.value).is_some_and(|ratio| ratio < Quantity::count(1)) {
                ratio.invalid(&format!("ratio {} is less than 1", ratio.text()));
            }
        }
    }
}

fn ordered_bounds(limit: Field) {
    // The field that is blamed, the smaller and the larger, and what the message calls those two.
    let pairs = [
        ("min", "min", "max", "min value", "max value"),
        ("defaultRequest", "min", "defaultRequest", "min value", "default request value"),
        ("defaultRequest", "defaultRequest", "max", "default request value", "max value"),
        ("defaultRequest", "defaultRequest", "default", "default request value", "default limit value"),
        ("default", "min", "default", "min value", "default value"),
        ("default", "default", "max", "default value", "max value"),
    ];
    for (blamed, smaller, larger, smaller_name, larger_name) in pairs {
        for (resource, low) in limit.value.entries(smaller) {
            let high = &limit.value.at(larger)[resource];
            if Quantity::of(high).is_some_and(|high| Quantity::of(low) > Some(high)) {
                let why = format!("{smaller_name} {} is greater than {larger_name} {}", low.text(""), high.text(""));
                limit.at(blamed).key(resource).invalid(&why);
            }
        }
    }
}

pub fn priority_class(class: Field) {
    if class.at("metadata.name").text().starts_with("system-") {
        let why = "priority class names with 'system-' prefix are reserved for system use only";
        let name = class.at("metadata.name");
        name.forbidden(&format!("{why}. error: {} is not a known system priority class", name.text()));
    } else if class.at("value").int() > HIGHEST_USER_PRIORITY {
        class.at("value").forbidden("maximum allowed value of a user defined priority is 1000000000");
    }
    class.at("preemptionPolicy").one_of_if_given(&["PreemptLowerPriority", "Never"]);
}
