//! Deployments, ReplicaSets, StatefulSets and DaemonSets.

use super::field::Field;
use super::{formats, metadata, pods, storage};
use crate::cluster::api::selects;

pub fn deployment(spec: Field) {
    spec.at("replicas").not_negative();
    selector_and_template(spec, "deployment", "ReplicaSet");
    let strategy = spec.at("strategy");
    let rolling = strategy.at("rollingUpdate");
    match strategy.at("type").text() {
        "Recreate" => rolling.forbidden_if_set("may not be specified when strategy `type` is 'Recreate'"),
        "RollingUpdate" => {
            let unavailable = rolling.at("maxUnavailable");
            if [count_or_percent(unavailable), count_or_percent(rolling.at("maxSurge"))] == [0, 0] {
                unavailable.invalid("may not be 0 when `maxSurge` is 0");
            }
            at_most_all(unavailable);
        }
        _ => strategy.unsupported(strategy.value, &["Recreate", "RollingUpdate"]),
    }
    spec.at("minReadySeconds").not_negative();
    spec.at("revisionHistoryLimit").not_negative();
    let deadline = spec.at("progressDeadlineSeconds");
    deadline.not_negative();
    if deadline.int() <= spec.at("minReadySeconds").int() {
        deadline.invalid("must be greater than minReadySeconds");
    }
}

pub fn replica_set(spec: Field) {
    spec.at("replicas").not_negative();
    spec.at("minReadySeconds").not_negative();
    selector_and_template(spec, "deployment", "ReplicaSet");
}

pub fn stateful_set(spec: Field) {
    if !matches!(spec.at("podManagementPolicy").text(), "" | "OrderedReady" | "Parallel") {
        spec.at("podManagementPolicy").invalid("must be 'OrderedReady' or 'Parallel'");
    }
    let strategy = spec.at("updateStrategy");
    match (strategy.at("type").text(), strategy.optional("rollingUpdate")) {
        ("RollingUpdate", _) => strategy.at("rollingUpdate.partition").not_negative(),
        ("OnDelete", Some(rolling)) => rolling.invalid("only allowed for updateStrategy 'RollingUpdate'"),
        ("OnDelete", None) => {}
        _ => strategy.invalid("must be 'RollingUpdate' or 'OnDelete'"),
    }
    for occasion in ["whenDeleted", "whenScaled"] {
        spec.at("persistentVolumeClaimRetentionPolicy").at(occasion).one_of_if_set(&["Retain", "Delete"]);
    }
    for claim in spec.at("volumeClaimTemplates").items() {
        storage::claim(claim.at("spec"));
    }
    for name in ["replicas", "minReadySeconds", "ordinals.start"] {
        spec.at(name).not_negative();
    }
    spec.at("serviceName").is_if_set(formats::label);
    selector_and_template(spec, "statefulset", "StatefulSet");
}

pub fn daemon_set(spec: Field) {
    selector_and_template(spec, "daemonset", "DaemonSet");
    spec.at("minReadySeconds").not_negative();
    let strategy = spec.at("updateStrategy");
    match strategy.at("type").text() {
        "OnDelete" => {}
        "RollingUpdate" => {
            let rolling = strategy.at("rollingUpdate");
            let unavailable = rolling.at("maxUnavailable");
            let surge = rolling.at("maxSurge");
            let has_unavailable = !unavailable.is_set() || count_or_percent(unavailable) != 0;
            let has_surge = count_or_percent(surge) != 0;
            at_most_all(unavailable);
            at_most_all(surge);
            match (has_unavailable, has_surge) {
                (true, true) => surge.invalid("may not be set when maxUnavailable is non-zero"),
                (false, false) => unavailable.missing("cannot be 0 when maxSurge is 0"),
                _ => {}
            }
        }
        _ => strategy.unsupported(strategy.value, &["RollingUpdate", "OnDelete"]),
    }
    spec.at("revisionHistoryLimit").not_negative();
}

/// The two nouns are those of the server's messages.
fn selector_and_template(spec: Field, workload: &str, pod_owner: &str) {
    let selector = spec.at("selector");
    let template = spec.at("template");
    if selector.required() {
        metadata::selector(selector);
        if metadata::is_empty_selector(selector.value) {
            selector.invalid(&format!("empty selector is invalid for {workload}"));
        }
    }
    selects_template(selector, template);
    pods::template(template, spec.value.list("volumeClaimTemplates"));
    template.at("spec.restartPolicy").one_of_if_set(&["Always"]);
    template
        .at("spec.activeDeadlineSeconds")
        .forbidden_if_set(&format!("activeDeadlineSeconds in {pod_owner} is not Supported"));
}

pub fn selects_template(selector: Field, template: Field) {
    let labels = template.at("metadata.labels");
    if !selector.is_set() || !selects(selector.value, labels.value) {
        labels.invalid("`selector` does not match template `labels`");
    }
}

/// Gives its number, which is 0 if it has none.
pub fn count_or_percent(amount: Field) -> i64 {
    if !amount.value.is_string() {
        amount.not_negative();
        return amount.int();
    }
    amount.is(formats::percent);
    amount.text().trim_end_matches('%').parse().unwrap_or_default()
}

pub fn at_most_all(amount: Field) {
    if amount.text().strip_suffix('%').is_some_and(|percent| percent.parse().is_ok_and(|percent: u64| percent > 100)) {
        amount.invalid("must not be greater than 100%");
    }
}
