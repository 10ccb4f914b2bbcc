//! The types that Argo Rollouts' CRDs demand of the fields that are simulated.

use super::FieldError;
use crate::manifest::{Json, Key};

/// A parent, and its fields as `name:type`. `*` stands for each item of a list, and `!` marks a required field.
const ROLLOUT: &[(&str, &str)] = &[
    ("spec", "replicas:integer minReadySeconds:integer progressDeadlineSeconds:integer revisionHistoryLimit:integer"),
    ("spec", "paused:boolean progressDeadlineAbort:boolean selector:object template:object strategy:object"),
    ("spec.strategy", "canary:object blueGreen:object"),
    ("spec.strategy.canary", "steps:array analysis:object stableService:string canaryService:string"),
    ("spec.strategy.canary.analysis", "templates:array startingStep:integer"),
    ("spec.strategy.canary.steps.*", "setWeight:integer pause:object analysis:object"),
    ("spec.strategy.canary.steps.*.analysis", "templates:array"),
    ("spec.strategy.blueGreen", "!activeService:string previewService:string autoPromotionEnabled:boolean"),
    (
        "spec.strategy.blueGreen",
        "autoPromotionSeconds:integer scaleDownDelaySeconds:integer previewReplicaCount:integer",
    ),
    ("spec.strategy.blueGreen", "abortScaleDownDelaySeconds:integer scaleDownDelayRevisionLimit:integer"),
];
const ANALYSIS: &[(&str, &str)] = &[
    ("spec", "metrics:array args:array"),
    ("spec.args.*", "!name:string value:string"),
    ("spec.metrics.*", "!name:string !provider:object interval:string initialDelay:string"),
    ("spec.metrics.*", "successCondition:string failureCondition:string"),
    ("spec.metrics.*.provider.prometheus", "address:string query:string"),
];

fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Number(number) if number.is_i64() => "integer",
        Json::Number(_) => "number",
        Json::Bool(_) => "boolean",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        _ => "object",
    }
}

/// The maps at a path, each with its own path as the API server writes it.
fn maps_at<'a>(json: &'a Json, path: &str) -> Vec<(String, &'a Json)> {
    let mut found = vec![(String::new(), json)];
    for step in path.split('.') {
        let deeper = |(path, json): (String, &'a Json)| match step {
            "*" => json.list("").iter().enumerate().map(|(index, item)| (format!("{path}[{index}]"), item)).collect(),
            _ => vec![(format!("{path}.{step}"), json.at(step))],
        };
        found = found.into_iter().flat_map(deeper).collect();
    }
    found.retain(|(_, json)| json.is_object());
    found
}

pub(super) fn errors(key: &Key, json: &Json) -> Vec<FieldError> {
    let mut errors = Vec::new();
    for (parent, fields) in if key.is_rollout() { ROLLOUT } else { ANALYSIS } {
        for (path, map) in maps_at(json, parent) {
            for (marked, wanted) in fields.split(' ').filter_map(|field| field.split_once(':')) {
                let name = marked.trim_start_matches('!');
                let path = format!("{}.{name}", &path[1..]);
                let found = type_of(map.at(name));
                let detail = match map.has(name) {
                    false if name != marked => "Required value".to_owned(),
                    true if found != wanted => {
                        format!("Invalid value: \"{found}\": {path} in body must be of type {wanted}: \"{found}\"")
                    }
                    _ => continue,
                };
                errors.push(FieldError { path, detail });
            }
        }
    }
    errors
}
