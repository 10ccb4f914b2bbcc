//! Jobs and CronJobs.

use super::field::Field;
use super::{formats, metadata, pods, workloads};
use crate::cluster::Schedule;
use crate::collections::Set;
use crate::manifest::views::PodSpec;

/// The controller adds eleven characters to name each Job.
const LONGEST_CRON_JOB_NAME: usize = 52;

pub fn job(spec: Field) {
    job_spec(spec);
    let selector = spec.at("selector");
    if selector.required() {
        metadata::selector(selector);
    }
    workloads::selects_template(selector, spec.at("template"));
}

fn job_spec(spec: Field) {
    for name in ["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"] {
        spec.at(name).not_negative();
    }
    spec.at("backoffLimitPerIndex").not_negative();
    if let Some(most) = spec.optional("maxFailedIndexes") {
        most.not_negative();
        spec.at("backoffLimitPerIndex").required_because("when maxFailedIndexes is specified");
        if spec.optional("completions").is_some_and(|completions| most.int() > completions.int()) {
            most.invalid("must be less than or equal to completions");
        }
    }
    let mode = spec.at("completionMode");
    mode.one_of_if_set(&["NonIndexed", "Indexed"]);
    if mode.text() == "Indexed" {
        spec.at("completions").required_because("when completion mode is Indexed");
    } else {
        for (_, field) in spec.among(&["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"]) {
            field.invalid("requires indexed completion mode");
        }
    }
    let failure_policy = spec.at("podFailurePolicy");
    for rule in failure_policy.at("rules").items() {
        failure_rule(rule, PodSpec(spec.value.at("template.spec")));
    }
    let replacement: &[&str] = if failure_policy.is_set() { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.at("podReplacementPolicy").one_of_if_given(replacement);
    pods::template(spec.at("template"), &[]);
    let restart = spec.at("template.spec.restartPolicy");
    match restart.text() {
        "" | "Always" => restart.missing(r#"valid values: "OnFailure", "Never""#),
        "OnFailure" if failure_policy.is_set() => {
            restart.invalid(r#"only "Never" is supported when podFailurePolicy is specified"#)
        }
        _ => restart.one_of(&["OnFailure", "Never"]),
    }
}

fn failure_rule(rule: Field, pod: PodSpec) {
    for condition in rule.at("onPodConditions").items() {
        condition.at("type").is(formats::qualified_name);
    }
    if rule.at("action").required_because(r#"valid values: ["Count" "FailIndex" "FailJob" "Ignore"]"#) {
        rule.at("action").one_of(&["Count", "FailIndex", "FailJob", "Ignore"]);
    }
    if let Some(codes) = rule.optional("onExitCodes") {
        let operator = codes.at("operator");
        if operator.required_because(r#"valid values: ["In" "NotIn"]"#) {
            operator.one_of(&["In", "NotIn"]);
        }
        if let Some(name) = codes.given("containerName")
            && pod.containers_with_paths().all(|(_, container)| container.name() != name.text())
        {
            name.invalid("must be one of the container or initContainer names in the pod template");
        }
        let values = codes.at("values");
        if values.len() == 0 {
            values.invalid("at least one value is required");
        }
        for zero in values.items().filter(|code| code.int() == 0 && operator.text() == "In") {
            zero.invalid("must not be 0 for the In operator");
        }
        let mut seen = Set::new();
        for repeat in values.items().filter(|code| !seen.insert(code.int())) {
            repeat.fail(&format!("Duplicate value: {}", repeat.int()), "");
        }
        if !values.value.list("").is_sorted_by_key(|code| code.as_i64()) {
            values.invalid("must be ordered");
        }
    }
    match (rule.at("onExitCodes").is_set(), rule.at("onPodConditions").len() > 0) {
        (true, true) => rule.invalid_as("{}", "specifying both OnExitCodes and OnPodConditions is not supported"),
        (false, false) => rule.invalid_as("{}", "specifying one of OnExitCodes and OnPodConditions is required"),
        _ => {}
    }
}

pub fn cron_job(object: Field) {
    let spec = object.at("spec");
    let schedule = spec.at("schedule");
    if schedule.required()
        && let Err(why) = Schedule::parse(schedule.text())
    {
        schedule.invalid(&why);
    }
    if let Some(zone) = spec.given("timeZone").filter(|zone| !zone.is_set()) {
        zone.invalid("timeZone must be nil or non-empty string");
    }
    spec.at("startingDeadlineSeconds").not_negative();
    spec.at("concurrencyPolicy").one_of_if_set(&["Allow", "Forbid", "Replace"]);
    let job = spec.at("jobTemplate.spec");
    job_spec(job);
    if let Some(selector) = job.optional("selector") {
        selector.invalid("`selector` will be auto-generated");
    }
    spec.at("successfulJobsHistoryLimit").not_negative();
    spec.at("failedJobsHistoryLimit").not_negative();
    if object.at("metadata.name").text().len() > LONGEST_CRON_JOB_NAME {
        object.at("metadata.name").invalid("must be no more than 52 characters");
    }
}
