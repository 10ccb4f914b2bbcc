//! What the controller calls an invalid spec.

use super::assessment;
use super::conditions::DEADLINE_SECONDS;
use super::spec::{self, BLUE_GREEN, CANARY, Purpose, number_or};
use super::survey::{HASH, services_of};
use super::templates::{analyses_of, resolved, run_spec, templates_for};
use crate::cluster::{Cluster, MANAGED_BY_ROLLOUT};
use crate::manifest::{Json, Object};

const STEP_RULE: &str =
    "Step must have one of the following set: experiment, setWeight, setCanaryScale, plugin or pause";

fn invalid<T>(path: &str, value: impl Into<Json>, why: &str) -> Result<T, String> {
    Err(format!("{path}: Invalid value: {}: {why}", value.into()))
}

fn required(path: &str, field: &str) -> Result<(), String> {
    Err(format!("{path}: Required value: Rollout has missing field '{field}'"))
}

/// `Err` is the first flaw, in the controller's words.
pub(super) fn check(cluster: &Cluster, rollout: &Object) -> Result<(), String> {
    for path in ["spec.replicas", "spec.minReadySeconds", "spec.revisionHistoryLimit", "spec.progressDeadlineSeconds"] {
        if let Some(number @ ..0) = rollout.int(path) {
            return invalid(path, number, "must be greater than or equal to 0");
        }
    }
    if !rollout.has("spec.selector") {
        return required("spec.selector", ".spec.selector");
    }
    let deadline = number_or(rollout.at("spec.progressDeadlineSeconds"), DEADLINE_SECONDS);
    if deadline <= rollout.count("spec.minReadySeconds") {
        return invalid("spec.progressDeadlineSeconds", deadline, "must be greater than minReadySeconds");
    }
    match (rollout.has(CANARY), rollout.has(BLUE_GREEN)) {
        (true, false) => canary(rollout.at(CANARY)),
        (false, true) => blue_green(rollout),
        (true, true) => {
            invalid("spec.strategy.strategy", "blueGreen: true canary: true", "Multiple Strategies can not be listed")
        }
        (false, false) => required("spec.strategy.strategy", ".spec.strategy.canary or .spec.strategy.blueGreen"),
    }?;
    services(cluster, rollout)?;
    analyses_of(rollout)
        .into_iter()
        .try_for_each(|(purpose, path, one)| analysis(cluster, rollout, purpose, &path, one))
}

fn same_service(field: &str, name: &str, roles: &str) -> Result<(), String> {
    let why = format!(
        "This rollout uses the same service for the {roles} services, but two different services are required."
    );
    invalid(&format!("spec.strategy.{field}"), name, &why)
}

fn blue_green(rollout: &Object) -> Result<(), String> {
    let strategy = rollout.at(BLUE_GREEN);
    if strategy.text("activeService") == strategy.text("previewService") {
        return same_service("activeService", strategy.text("activeService"), "active and preview");
    }
    match strategy.count("scaleDownDelayRevisionLimit") {
        limit if limit > number_or(rollout.at("spec.revisionHistoryLimit"), 10) => invalid(
            "spec.strategy.scaleDownDelayRevisionLimit",
            limit,
            "This rollout's revision history limit can not be smaller than the rollout's scale down limit",
        ),
        _ => Ok(()),
    }
}

fn canary(strategy: &Json) -> Result<(), String> {
    if ["maxSurge", "maxUnavailable"].iter().all(|field| *strategy.at(field) == 0 || strategy.text(field) == "0%") {
        let why = "MaxSurge and MaxUnavailable both can not be zero";
        return invalid("spec.strategy.maxSurge", strategy.at("maxSurge").clone(), why);
    }
    let stable = strategy.text("stableService");
    if !stable.is_empty() && stable == strategy.text("canaryService") {
        return same_service("stableService", stable, "stable and canary");
    }
    for field in ["scaleDownDelaySeconds", "dynamicStableScale"] {
        if strategy.has(field) && *strategy.at(field) != false {
            let why = format!("Canary {field} can only be used with traffic routing");
            return invalid(&format!("spec.strategy.{field}"), strategy.at(field).clone(), &why);
        }
    }
    strategy
        .list("steps")
        .iter()
        .enumerate()
        .try_for_each(|(index, one)| step(&format!("spec.strategy.steps[{index}]"), one))
}

fn step(path: &str, step: &Json) -> Result<(), String> {
    let kinds = [
        "experiment",
        "pause",
        "setWeight",
        "analysis",
        "setCanaryScale",
        "setHeaderRoute",
        "setMirrorRoute",
        "plugin",
    ];
    let listed = |kinds: &[&str], shows_presence: bool| {
        let one = |kind: &&str| {
            format!("step.{}{}: {}", kind[..1].to_uppercase(), &kind[1..], step.has(kind) == shows_presence)
        };
        kinds.iter().map(one).collect::<Vec<_>>().join(" ")
    };
    if kinds[..4].iter().filter(|kind| step.has(kind)).count() > 1 {
        invalid(path, listed(&kinds[..4], true), STEP_RULE)
    } else if !kinds.iter().any(|kind| step.has(kind)) {
        invalid(path, listed(&kinds, false), STEP_RULE)
    } else if let Some(weight @ (..0 | 101..)) = step.int("setWeight") {
        invalid(&format!("{path}.setWeight"), weight, "SetWeight needs to be between 0 and 100")
    } else if step.has("pause.duration") && spec::pause_length(step.at("pause.duration")).is_none() {
        invalid(
            &format!("{path}.pause.duration"),
            step.int("pause.duration").unwrap_or(-1),
            "Duration needs to be greater than 0",
        )
    } else if step.has("setCanaryScale") {
        Err("spec.strategy.trafficRouting: Required value: SetCanaryScale requires TrafficRouting to be set".into())
    } else if step.has("setHeaderRoute") {
        let why = "SetHeaderRoute requires TrafficRouting, supports Istio and ALB and Apisix";
        invalid(&format!("{path}.setHeaderRoute"), step.at("setHeaderRoute").clone(), why)
    } else if step.has("setMirrorRoute") {
        let why = "SetMirrorRoute requires TrafficRouting, supports Istio only";
        invalid(&format!("{path}.setMirrorRoute"), step.at("setMirrorRoute").clone(), why)
    } else {
        Ok(())
    }
}

fn services(cluster: &Cluster, rollout: &Object) -> Result<(), String> {
    for (path, key) in services_of(rollout) {
        let name = &*key.name;
        let Some(service) = cluster.get(&key) else {
            return invalid(&path, name, &format!("service \"{name}\" not found"));
        };
        let labels = rollout.at("spec.template.metadata.labels");
        if let Some((label, _)) =
            service.entries("spec.selector").find(|(label, value)| *label != HASH && labels[*label] != **value)
        {
            return invalid(&path, name, &format!("Service \"{name}\" has unmatch label \"{label}\" in rollout"));
        }
        if service.annotation(MANAGED_BY_ROLLOUT).is_some_and(|manager| manager != rollout.name()) {
            return invalid(&path, name, &format!("Service \"{name}\" is managed by another Rollout"));
        }
    }
    Ok(())
}

fn analysis(cluster: &Cluster, rollout: &Object, purpose: Purpose, path: &str, analysis: &Json) -> Result<(), String> {
    let path = format!("{path}.templates");
    let templates = templates_for(cluster, rollout.namespace(), analysis)
        .or_else(|key| invalid(&path, &*key.name, &format!("{} '{}' not found", key.kind, key.name)))?;
    if let Err(why) = run_spec(cluster, rollout, analysis, ("", "")) {
        let names: Vec<&str> = templates.iter().map(Object::name).collect();
        return invalid(&path, format!("templateNames: [{}]", names.join(" ")), &why);
    }
    for template in templates.iter().filter(|_| purpose != Purpose::Background) {
        let name = template.name();
        let args = template.list("spec.args");
        let value_of = |wanted: &str| {
            let arg = args.iter().find(|arg| arg.text("name") == wanted)?;
            Some(arg.at("value").as_str().unwrap_or("dummy-value").to_owned())
        };
        for metric in template.list("spec.metrics") {
            let metric = resolved(metric, &value_of)
                .or_else(|why| invalid(&path, name, &format!("AnalysisTemplate {name}: {why}")))?;
            if assessment::wanted_count(&metric).is_none() {
                let count = if metric.has("count") { metric.at("count").to_string() } else { "<nil>".into() };
                let metric = metric.text("name");
                let count = count.trim_matches('"');
                let why = format!(
                    "AnalysisTemplate {name} has metric {metric} which runs indefinitely. Invalid value for count: {count}"
                );
                return invalid(&path, name, &why);
            }
        }
    }
    Ok(())
}
