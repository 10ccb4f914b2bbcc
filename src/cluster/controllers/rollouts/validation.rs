//! What the controller calls an invalid spec.

use super::assessment;
use super::conditions::DEADLINE_SECONDS;
use super::resources::{HASH, services_of};
use super::spec::{self, Purpose};
use super::templates::{analyses_of, resolved, run_spec, templates_for};
use crate::cluster::api::FieldError;
use crate::cluster::{Cluster, MANAGED_BY_ROLLOUT};
use crate::manifest::views::{AnalysisTemplate, CanaryStep, CanaryStrategy, Metric, Rollout, RolloutAnalysis, Service};
use crate::manifest::{Json, Object};

const STEP_RULE: &str =
    "Step must have one of the following set: experiment, setWeight, setCanaryScale, plugin or pause";

fn invalid<T>(path: &str, value: impl Into<Json>, why: &str) -> Result<T, FieldError> {
    Err(FieldError::invalid(path, &value.into(), why))
}

fn required(path: &str, field: &str) -> Result<(), FieldError> {
    Err(FieldError::new(path, format!("Required value: Rollout has missing field '{field}'")))
}

/// `Err` is the first flaw, in the controller's words.
pub(super) fn check(cluster: &Cluster, rollout: Rollout) -> Result<(), FieldError> {
    let paths = Rollout::PATH;
    for path in [paths.replicas, paths.min_ready_seconds, paths.revision_history_limit, paths.progress_deadline_seconds]
    {
        if let Some(number @ ..0) = rollout.int(path) {
            return invalid(path, number, "must be greater than or equal to 0");
        }
    }
    if !rollout.selector().exists() {
        return required("spec.selector", ".spec.selector");
    }
    let deadline = rollout.progress_deadline_seconds().unwrap_or(DEADLINE_SECONDS);
    if deadline <= rollout.min_ready_seconds() {
        return invalid("spec.progressDeadlineSeconds", deadline, "must be greater than minReadySeconds");
    }
    match (rollout.canary().exists(), rollout.blue_green().exists()) {
        (true, false) => canary(rollout.canary()),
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

fn same_service(field: &str, name: &str, roles: &str) -> Result<(), FieldError> {
    let why = format!(
        "This rollout uses the same service for the {roles} services, but two different services are required."
    );
    invalid(&format!("spec.strategy.{field}"), name, &why)
}

fn blue_green(rollout: Rollout) -> Result<(), FieldError> {
    let strategy = rollout.blue_green();
    if strategy.active_service() == strategy.preview_service() {
        return same_service("activeService", strategy.active_service(), "active and preview");
    }
    match strategy.scale_down_delay_revision_limit().unwrap_or_default() {
        limit if limit > rollout.revision_history_limit().unwrap_or(10) => invalid(
            "spec.strategy.scaleDownDelayRevisionLimit",
            limit,
            "This rollout's revision history limit can not be smaller than the rollout's scale down limit",
        ),
        _ => Ok(()),
    }
}

fn canary(strategy: CanaryStrategy) -> Result<(), FieldError> {
    let is_zero = |amount: &&Json| **amount == 0 || **amount == "0%";
    if let Some(surge) = strategy.max_surge().filter(is_zero)
        && strategy.max_unavailable().filter(is_zero).is_some()
    {
        let why = "MaxSurge and MaxUnavailable both can not be zero";
        return invalid("spec.strategy.maxSurge", surge.clone(), why);
    }
    let stable = strategy.stable_service();
    if !stable.is_empty() && stable == strategy.canary_service() {
        return same_service("stableService", stable, "stable and canary");
    }
    for field in ["scaleDownDelaySeconds", "dynamicStableScale"] {
        if strategy.0.has(field) && *strategy.0.at(field) != false {
            let why = format!("Canary {field} can only be used with traffic routing");
            return invalid(&format!("spec.strategy.{field}"), strategy.0.at(field).clone(), &why);
        }
    }
    strategy.steps().enumerate().try_for_each(|(index, one)| step(&format!("spec.strategy.steps[{index}]"), one))
}

fn step(path: &str, view: CanaryStep) -> Result<(), FieldError> {
    let step = view.0;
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
    } else if let Some(weight @ (..0 | 101..)) = view.set_weight() {
        invalid(&format!("{path}.setWeight"), weight, "SetWeight needs to be between 0 and 100")
    } else if !view.pause_duration().is_null() && spec::pause_length(view.pause_duration()).is_none() {
        invalid(
            &format!("{path}.pause.duration"),
            view.pause_duration().as_i64().unwrap_or(-1),
            "Duration needs to be greater than 0",
        )
    } else if step.has("setCanaryScale") {
        let detail = "Required value: SetCanaryScale requires TrafficRouting to be set";
        Err(FieldError::new("spec.strategy.trafficRouting", detail))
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

fn services(cluster: &Cluster, rollout: Rollout) -> Result<(), FieldError> {
    for (path, key) in services_of(rollout) {
        let name = &*key.name;
        let Some(service) = cluster.get(&key) else {
            return invalid(&path, name, &format!("service \"{name}\" not found"));
        };
        let labels = rollout.template().metadata().labels();
        if let Some((label, _)) =
            Service(service).selector().entries("").find(|(label, value)| *label != HASH && labels[*label] != **value)
        {
            return invalid(&path, name, &format!("Service \"{name}\" has unmatch label \"{label}\" in rollout"));
        }
        if service.annotation(MANAGED_BY_ROLLOUT).is_some_and(|manager| manager != rollout.name()) {
            return invalid(&path, name, &format!("Service \"{name}\" is managed by another Rollout"));
        }
    }
    Ok(())
}

fn analysis(
    cluster: &Cluster,
    rollout: Rollout,
    purpose: Purpose,
    path: &str,
    analysis: RolloutAnalysis,
) -> Result<(), FieldError> {
    let path = format!("{path}.templates");
    let templates = templates_for(cluster, rollout.namespace(), analysis)
        .or_else(|key| invalid(&path, &*key.name, &format!("{} '{}' not found", key.kind, key.name)))?;
    if let Err(why) = run_spec(cluster, rollout, analysis, ("", "")) {
        let names: Vec<&str> = templates.iter().map(Object::name).collect();
        return invalid(&path, format!("templateNames: [{}]", names.join(" ")), &why);
    }
    for template in templates.iter().filter(|_| purpose != Purpose::Background) {
        let name = template.name();

        let value_of = |wanted: &str| {
            let arg = AnalysisTemplate(template).args().find(|arg| arg.name() == wanted)?;
            Some(arg.value().unwrap_or("dummy-value").to_owned())
        };
        for metric in AnalysisTemplate(template).metrics() {
            let metric = resolved(metric.0, &value_of)
                .or_else(|why| invalid(&path, name, &format!("AnalysisTemplate {name}: {why}")))?;
            let metric = Metric(&metric);
            if assessment::wanted_count(metric).is_none() {
                let count = if metric.count().is_null() { "<nil>".into() } else { metric.count().to_string() };
                let metric = metric.name();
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
