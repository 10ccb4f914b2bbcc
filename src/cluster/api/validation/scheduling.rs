//! Where a pod may run: affinity, spread and tolerations.

use super::field::Field;
use super::{formats, metadata};
use crate::collections::Map;
use crate::manifest::Json;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn affinity(affinity: Field) {
    let of_nodes = affinity.at("nodeAffinity");
    if let Some(selector) = of_nodes.optional(REQUIRED) {
        node_selector(selector);
    }
    for term in of_nodes.at(PREFERRED).items() {
        weight(term.at("weight"));
        node_term(term.at("preference"));
    }
    for (_, of_pods) in affinity.among(&["podAffinity", "podAntiAffinity"]) {
        of_pods.at(REQUIRED).items().for_each(pod_term);
        for term in of_pods.at(PREFERRED).items() {
            weight(term.at("weight"));
            pod_term(term.at("podAffinityTerm"));
        }
    }
}

pub fn node_selector(selector: Field) {
    let terms = selector.at("nodeSelectorTerms");
    terms.required_because("must have at least one node selector term");
    for term in terms.items() {
        node_term(term);
        for rule in term.at("matchExpressions").items() {
            for value in rule.at("values").items() {
                value.is(formats::label_value);
            }
        }
    }
}

fn node_term(term: Field) {
    for rule in term.at("matchExpressions").items() {
        let values = rule.at("values");
        match (rule.at("operator").text(), values.len()) {
            ("In" | "NotIn", 0) => values.missing("must be specified when `operator` is 'In' or 'NotIn'"),
            ("Exists" | "DoesNotExist", 1..) => {
                values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
            }
            ("Gt" | "Lt", 0 | 2..) => values.missing("must be specified single value when `operator` is 'Lt' or 'Gt'"),
            ("In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt", _) => {}
            _ => rule.at("operator").invalid_text("not a valid selector operator"),
        }
        rule.at("key").is(formats::qualified_name);
    }
}

fn pod_term(term: Field) {
    metadata::selector(term.at("labelSelector"));
    metadata::selector(term.at("namespaceSelector"));
    term.at("topologyKey").required_because("can not be empty");
    term.at("topologyKey").is(formats::qualified_name);
}

fn weight(weight: Field) {
    if !(1..=100).contains(&weight.int()) {
        weight.invalid_as(weight.int(), "must be in the range 1-100");
    }
}

pub fn topology_spread(constraints: Field) {
    let pair = |one: &Json| format!("{{{}, {}}}", one.text("topologyKey"), one.text("whenUnsatisfiable"));
    let last_of_pair: Map<String, usize> = constraints.value.list("").iter().map(pair).zip(0..).collect();
    for (index, constraint) in constraints.items().enumerate() {
        if last_of_pair.get(&pair(constraint.value)) > Some(&index) {
            let both = constraint.at("{topologyKey, whenUnsatisfiable}");
            both.fail(&format!("Duplicate value: {}", Json::from(pair(constraint.value))), "");
        }
        let skew = constraint.at("maxSkew");
        if skew.int() <= 0 {
            skew.invalid_as(skew.int(), "must be greater than zero");
        }
        constraint.at("topologyKey").required_because("can not be empty");
        constraint.at("whenUnsatisfiable").one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        for policy in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint.at(policy).one_of_if_set(&["Honor", "Ignore"]);
        }
        metadata::selector(constraint.at("labelSelector"));
    }
}

pub fn toleration(toleration: Field) {
    let operator = toleration.at("operator");
    let effect = toleration.at("effect");
    toleration.at("key").is_if_set(formats::qualified_name);
    if !toleration.at("key").is_set() && operator.text() != "Exists" {
        operator
            .invalid_text("operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
    }
    if toleration.at("tolerationSeconds").is_set() && effect.text() != "NoExecute" {
        effect.invalid_text("effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    let value = operator.holding(toleration.value.at("value"));
    match operator.text() {
        "" | "Equal" => value.is(formats::label_value),
        "Exists" if value.is_set() => value.invalid("value must be empty when `operator` is 'Exists'"),
        _ => operator.one_of(&["Equal", "Exists"]),
    }
    effect.one_of_if_set(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
}
