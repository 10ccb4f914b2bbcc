//! The AnalysisRun controller: it measures each metric on its schedule, until one passes a limit or all are done.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::assessment::{self, is_over, severity};
use super::providers::{self, Metric};
use super::spec::go_duration;
use super::templates::resolved;
use super::{Milestone, announce};
use crate::cluster::api::Propagation;
use crate::cluster::{Cadence, Cluster, Millis, SECOND, clock};
use crate::json;
use crate::manifest::{Json, Key, Object};

const ERROR_RETRY: Millis = 10 * SECOND;
const KEPT_MEASUREMENTS: u64 = 10;

pub(super) fn reconcile(cluster: &mut Cluster, run: &Object) {
    if is_over(run.text("status.phase")) {
        return expire(cluster, run);
    }
    let mut status = run.at("status").clone();
    status.put_default("startedAt", clock::timestamp(cluster.now));
    let (phase, message) = match metrics_of(cluster, run) {
        Ok(metrics) => follow(cluster, run, &metrics, &mut status),
        Err(problem) => ("Error", problem),
    };
    status.put("phase", phase);
    if is_over(phase) {
        status.put("completedAt", clock::timestamp(cluster.now));
        let note = format!("Analysis Completed. Result: {phase}");
        match phase {
            "Successful" => cluster.emit_normal(run.key(), "AnalysisRunSuccessful", note),
            "Inconclusive" => cluster.emit_normal(run.key(), "AnalysisRunInconclusive", note),
            "Failed" => cluster.emit_warning(run.key(), "AnalysisRunFailed", note),
            _ => cluster.emit_warning(run.key(), "AnalysisRunError", note),
        }
    }
    if !message.is_empty() {
        status.put("message", message);
    }
    cluster.set_status(run.key(), status);
}

fn expire(cluster: &mut Cluster, run: &Object) {
    let rules = run.at("spec.ttlStrategy");
    let phase = run.text("status.phase");
    let own = [("Successful", "secondsAfterSuccess"), ("Failed", "secondsAfterFailure")]
        .into_iter()
        .find(|(name, _)| *name == phase);
    let life = own.and_then(|(_, field)| rules.at(field).as_u64()).or(rules.at("secondsAfterCompletion").as_u64());
    if let Some((life, ended)) = life.zip(clock::parse_timestamp(run.text("status.completedAt")))
        && cluster.reached(run.key(), ended + clock::seconds(life) + SECOND)
    {
        cluster.delete(run.key(), Propagation::Background).ok();
    }
}

fn metrics_of<'a>(cluster: &Cluster, run: &'a Object) -> Result<Vec<Metric<'a>>, String> {
    let unresolved = |problem: String| format!("Unable to resolve metric arguments: {problem}");
    let args = run.list("spec.args").iter().map(|arg| Ok((arg.text("name"), argument(cluster, run, arg)?)));
    let args: Vec<(&str, String)> = args.collect::<Result<_, String>>().map_err(unresolved)?;
    let value_of = |wanted: &str| args.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone());
    let written = run.list("spec.metrics");
    let specs: Vec<Json> =
        written.iter().map(|metric| resolved(metric, &value_of)).collect::<Result<_, _>>().map_err(unresolved)?;
    assessment::check(&specs).map_err(|flaw| format!("Analysis spec invalid: {flaw}"))?;
    Ok(specs.into_iter().zip(written).map(|(spec, written)| Metric { spec, written }).collect())
}

fn argument(cluster: &Cluster, run: &Object, arg: &Json) -> Result<String, String> {
    let name = arg.text("valueFrom.secretKeyRef.name");
    let key = arg.text("valueFrom.secretKeyRef.key");
    if name.is_empty() {
        return arg
            .at("value")
            .as_str()
            .map(str::to_owned)
            .ok_or_else(|| format!("argument {} was not supplied", arg.at("name")));
    }
    let secret = cluster
        .get(&Key::core("Secret", run.namespace(), name))
        .ok_or_else(|| format!("secrets \"{name}\" not found"))?;
    let encoded =
        secret.at("data")[key].as_str().ok_or_else(|| format!("key '{key}' does not exist in secret '{name}'"))?;
    Ok(String::from_utf8_lossy(&BASE64_STANDARD.decode(encoded).unwrap_or_default()).into_owned())
}

/// The entry of `dryRun` or `measurementRetention` whose pattern finds the metric.
fn rule_for<'a>(run: &'a Object, list: &str, metric: &Metric) -> Option<&'a Json> {
    let finds =
        |pattern: &str| regex_lite::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(metric.spec.text("name")));
    run.at("spec").list(list).iter().find(|rule| finds(rule.text("metricName")))
}

/// Takes the measurements that are due, and returns the run's phase and message.
fn follow(cluster: &mut Cluster, run: &Object, metrics: &[Metric], status: &mut Json) -> (&'static str, String) {
    let before = run.list("status.metricResults");
    let has_breach = before.iter().any(|result| !result.flag("dryRun") && severity(result.text("phase")) > 0);
    let is_ending = run.flag("spec.terminate") || has_breach;
    let started = clock::parse_timestamp(status.text("startedAt")).unwrap_or_default();
    let mut results = Vec::new();
    let mut is_complete = true;
    let mut worst =
        ("Successful", if run.flag("spec.terminate") { "Run Terminated".to_owned() } else { String::new() });
    for metric in metrics {
        let name = metric.spec.text("name");
        let mut result = before.iter().find(|result| result.text("name") == name).cloned().unwrap_or_default();
        if !is_over(result.text("phase")) {
            measure(cluster, run, metric, &mut result, (started, is_ending));
        }
        if result.is_null() {
            is_complete = false;
            continue;
        }
        let phase = assessment::phase_of(&metric.spec, &result, is_ending);
        result.put("phase", phase);
        is_complete &= is_over(phase);
        if !result.flag("dryRun") && severity(phase) > severity(worst.0) {
            worst = (phase, account(metric, &result).unwrap_or(worst.1));
        }
        results.push(result);
    }
    if !results.is_empty() {
        status.put("metricResults", results);
    }
    if is_complete || is_ending { worst } else { ("Running", String::new()) }
}

fn account(metric: &Metric, result: &Json) -> Option<String> {
    let (phase, why) = assessment::breach(&metric.spec, result)?;
    let account = format!("Metric \"{}\" assessed {phase} due to {why}", metric.spec.text("name"));
    Some(match result.list("measurements").last().map_or("", |last| last.text("message")) {
        "" => account,
        error => format!("{account}: \"Error Message: {error}\""),
    })
}

fn measure(
    cluster: &mut Cluster,
    run: &Object,
    metric: &Metric,
    result: &mut Json,
    (started, is_ending): (Millis, bool),
) {
    let mut measurements = result.list("measurements").to_vec();
    let last = measurements.last().cloned().unwrap_or_default();
    let is_repeat = !assessment::ends_by_itself(&metric.spec) && providers::would_repeat(cluster, metric, &last);
    let fresh = if !last.is_null() && !is_over(last.text("phase")) {
        measurements.pop();
        providers::resume(cluster, run, last, is_ending)
    } else {
        let cadence = if is_repeat { Cadence::Recurring } else { Cadence::Once };
        if is_ending || !cluster.reached_with(run.key(), next_due(&metric.spec, &last, started), cadence) {
            return;
        }
        providers::begin(cluster, run, metric, result.count("count") + result.count("error") + 1)
    };
    result.put("name", metric.spec.text("name"));
    if rule_for(run, "dryRun", metric).is_some() {
        result.put("dryRun", true);
    }
    if let Some(phase) = tally(result, fresh.text("phase")).filter(|_| !is_repeat && !is_ending) {
        let name = metric.spec.text("name").to_owned();
        let value = providers::value_in(&fresh);
        announce(cluster, run.key(), Milestone::Measured { metric: name, phase, value });
    }
    measurements.push(fresh);
    let asked =
        rule_for(run, "measurementRetention", metric).map(|rule| rule.count("limit")).filter(|limit| *limit > 0);
    let surplus = (measurements.len() as u64).saturating_sub(asked.unwrap_or(KEPT_MEASUREMENTS)) as usize;
    measurements.drain(..surplus).for_each(|old| providers::discard(cluster, run, &old));
    result.put("measurements", measurements);
}

fn next_due(metric: &Json, last: &Json, started: Millis) -> Millis {
    let length = |field: &str| go_duration(metric.text(field)).unwrap_or_default();
    match clock::parse_timestamp(last.text("finishedAt")) {
        None => started + length("initialDelay"),
        Some(finished) if last.text("phase") == "Error" => finished + ERROR_RETRY,
        // Times are kept in whole seconds, so a shorter interval would never pass.
        Some(finished) => finished + length("interval").max(SECOND),
    }
}

/// Counts a measurement, if it has ended.
fn tally(result: &mut Json, phase: &str) -> Option<&'static str> {
    let (phase, raised, reset): (_, &[&str], &[&str]) = match phase {
        "Successful" => ("Successful", &["successful", "count", "consecutiveSuccess"], &["consecutiveError"]),
        "Failed" => ("Failed", &["failed", "count"], &["consecutiveError", "consecutiveSuccess"]),
        "Inconclusive" => ("Inconclusive", &["inconclusive", "count"], &["consecutiveError", "consecutiveSuccess"]),
        "Error" => ("Error", &["error", "consecutiveError"], &["consecutiveSuccess"]),
        _ => return None,
    };
    for field in raised {
        result[*field] = json!(result.count(field) + 1);
    }
    reset.iter().for_each(|field| drop(result.remove_at(field)));
    Some(phase)
}
