//! The AnalysisRun controller: it measures each metric on its schedule, until one passes a limit or all are done.

use super::assessment::{self, is_over, severity};
use super::providers::{self, ResolvedMetric};
use super::templates::resolved;
use super::{RolloutEvent, announce};
use crate::cluster::api::{Propagation, decode_bytes};
use crate::cluster::{Cadence, Cluster, Millis, SECOND, clock};
use crate::json;
use crate::manifest::views::{
    AnalysisRun, AnalysisRunStatus, Argument, List, Measurement, Metric, MetricResult, MetricRule, Secret,
};
use crate::manifest::{Json, KnownKind};

const ERROR_RETRY: Millis = 10 * SECOND;
const KEPT_MEASUREMENTS: u64 = 10;

pub(super) fn reconcile(cluster: &mut Cluster, run: AnalysisRun) {
    if is_over(run.status().phase()) {
        return expire(cluster, run);
    }
    let mut status = run.status().0.clone();
    status.put_default(AnalysisRunStatus::PATH.started_at, clock::timestamp(cluster.now));
    let (phase, message) = match metrics_of(cluster, run) {
        Ok(metrics) => follow(cluster, run, &metrics, &mut status),
        Err(problem) => ("Error", problem),
    };
    status.put(AnalysisRunStatus::PATH.phase, phase);
    if is_over(phase) {
        status.put(AnalysisRunStatus::PATH.completed_at, clock::timestamp(cluster.now));
        let note = format!("Analysis Completed. Result: {phase}");
        match phase {
            "Successful" => cluster.emit_normal(run.key(), "AnalysisRunSuccessful", note),
            "Inconclusive" => cluster.emit_normal(run.key(), "AnalysisRunInconclusive", note),
            "Failed" => cluster.emit_warning(run.key(), "AnalysisRunFailed", note),
            _ => cluster.emit_warning(run.key(), "AnalysisRunError", note),
        }
    }
    if !message.is_empty() {
        status.put(AnalysisRunStatus::PATH.message, message);
    }
    cluster.set_status(run.key(), status);
}

fn expire(cluster: &mut Cluster, run: AnalysisRun) {
    let rules = run.ttl_strategy();
    let own = match run.status().phase() {
        "Successful" => rules.seconds_after_success(),
        "Failed" => rules.seconds_after_failure(),
        _ => None,
    };
    let life = own.or(rules.seconds_after_completion());
    if let Some((life, ended)) = life.zip(clock::parse_timestamp(run.status().completed_at().unwrap_or_default()))
        && cluster.reached(run.key(), ended + clock::seconds(life) + SECOND)
    {
        cluster.delete(run.key(), Propagation::Background).ok();
    }
}

fn metrics_of<'a>(cluster: &Cluster, run: AnalysisRun<'a>) -> Result<Vec<ResolvedMetric<'a>>, String> {
    let unresolved = |problem: String| format!("Unable to resolve metric arguments: {problem}");
    let args = run.args().map(|arg| Ok((arg.name(), argument(cluster, run, arg)?)));
    let args: Vec<(&str, String)> = args.collect::<Result<_, String>>().map_err(unresolved)?;
    let value_of = |wanted: &str| args.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone());

    let specs: Vec<Json> =
        run.metrics().map(|metric| resolved(metric.0, &value_of)).collect::<Result<_, _>>().map_err(unresolved)?;
    assessment::check(&specs).map_err(|flaw| format!("Analysis spec invalid: {flaw}"))?;
    Ok(specs.into_iter().zip(run.metrics()).map(|(resolved, written)| ResolvedMetric { resolved, written }).collect())
}

fn argument(cluster: &Cluster, run: AnalysisRun, arg: Argument) -> Result<String, String> {
    let name = arg.secret().name();
    let key = arg.secret().key();
    if name.is_empty() {
        return arg
            .value()
            .map(str::to_owned)
            .ok_or_else(|| format!("argument {} was not supplied", json!(arg.name())));
    }
    let secret = cluster
        .get(&KnownKind::Secret.key(run.namespace(), name))
        .ok_or_else(|| format!("secrets \"{name}\" not found"))?;
    let encoded =
        Secret(secret).data()[key].as_str().ok_or_else(|| format!("key '{key}' does not exist in secret '{name}'"))?;
    Ok(String::from_utf8_lossy(&decode_bytes(encoded).unwrap_or_default()).into_owned())
}

/// The entry of `dryRun` or `measurementRetention` whose pattern finds the metric.
fn rule_for<'a>(mut rules: List<'a, MetricRule<'a>>, metric: &ResolvedMetric) -> Option<MetricRule<'a>> {
    let finds =
        |pattern: &str| regex_lite::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(metric.spec().name()));
    rules.find(|rule| finds(rule.metric_name()))
}

/// Takes the measurements that are due, and returns the run's phase and message.
fn follow(
    cluster: &mut Cluster,
    run: AnalysisRun,
    metrics: &[ResolvedMetric],
    status: &mut Json,
) -> (&'static str, String) {
    let before = || run.status().metric_results();
    let has_breach = before().any(|result| !result.dry_run() && severity(result.phase()) > 0);
    let is_ending = run.terminate() || has_breach;
    let started = clock::parse_timestamp(AnalysisRunStatus(status).started_at()).unwrap_or_default();
    let mut results = Vec::new();
    let mut is_complete = true;
    let mut worst = ("Successful", if run.terminate() { "Run Terminated".to_owned() } else { String::new() });
    for metric in metrics {
        let name = metric.spec().name();
        let mut result =
            before().find(|result| result.name() == name).map(|result| result.0.clone()).unwrap_or_default();
        if !is_over(MetricResult(&result).phase()) {
            measure(cluster, run, metric, &mut result, (started, is_ending));
        }
        if result.is_null() {
            is_complete = false;
            continue;
        }
        let phase = assessment::phase_of(metric.spec(), MetricResult(&result), is_ending);
        result.put(MetricResult::PATH.phase, phase);
        is_complete &= is_over(phase);
        if !MetricResult(&result).dry_run() && severity(phase) > severity(worst.0) {
            worst = (phase, failure_message(metric, MetricResult(&result)).unwrap_or(worst.1));
        }
        results.push(result);
    }
    if !results.is_empty() {
        status.put(AnalysisRunStatus::PATH.metric_results, results);
    }
    if is_complete || is_ending { worst } else { ("Running", String::new()) }
}

fn failure_message(metric: &ResolvedMetric, result: MetricResult) -> Option<String> {
    let (phase, why) = assessment::breach(metric.spec(), result)?;
    let failure_message = format!("Metric \"{}\" assessed {phase} due to {why}", metric.spec().name());
    Some(match result.measurements().next_back().map_or("", Measurement::message) {
        "" => failure_message,
        error => format!("{failure_message}: \"Error Message: {error}\""),
    })
}

fn measure(
    cluster: &mut Cluster,
    run: AnalysisRun,
    metric: &ResolvedMetric,
    result: &mut Json,
    (started, is_ending): (Millis, bool),
) {
    let mut measurements = result.list(MetricResult::PATH.measurements).to_vec();
    let last_json = measurements.last().cloned().unwrap_or_default();
    let last = Measurement(&last_json);
    let is_repeat = !assessment::ends_by_itself(metric.spec()) && providers::would_repeat(cluster, metric, last);
    let fresh = if last.exists() && !is_over(last.phase()) {
        measurements.pop();
        providers::resume(cluster, &run, last_json, is_ending)
    } else {
        let cadence = if is_repeat { Cadence::Recurring } else { Cadence::Once };
        if is_ending || !cluster.reached_with(run.key(), next_due(metric.spec(), last, started), cadence) {
            return;
        }
        let so_far = MetricResult(result);
        providers::begin(cluster, &run, metric, so_far.count() + so_far.error() + 1)
    };
    result.put(MetricResult::PATH.name, metric.spec().name());
    if rule_for(run.dry_run(), metric).is_some() {
        result.put(MetricResult::PATH.dry_run, true);
    }
    if let Some(phase) = tally(result, Measurement(&fresh).phase()).filter(|_| !is_repeat && !is_ending) {
        let name = metric.spec().name().to_owned();
        let value = providers::value_in(Measurement(&fresh));
        announce(cluster, run.key(), RolloutEvent::Measured { metric: name, phase, value });
    }
    measurements.push(fresh);
    let asked = rule_for(run.measurement_retention(), metric).map(|rule| rule.limit()).filter(|limit| *limit > 0);
    let surplus = (measurements.len() as u64).saturating_sub(asked.unwrap_or(KEPT_MEASUREMENTS)) as usize;
    for old in measurements.drain(..surplus) {
        providers::discard(cluster, &run, Measurement(&old));
    }
    result.put(MetricResult::PATH.measurements, measurements);
}

fn next_due(metric: Metric, last: Measurement, started: Millis) -> Millis {
    let length = |text: &str| clock::parse_go_duration(text).unwrap_or_default();
    match clock::parse_timestamp(last.finished_at()) {
        None => started + length(metric.initial_delay()),
        Some(finished) if last.phase() == "Error" => finished + ERROR_RETRY,
        // Times are kept in whole seconds, so a shorter interval would never pass.
        Some(finished) => finished + length(metric.interval()).max(SECOND),
    }
}

/// Counts a measurement, if it has ended.
fn tally(result: &mut Json, phase: &str) -> Option<&'static str> {
    let path = MetricResult::PATH;
    let (phase, raised, reset): (_, &[&str], &[&str]) = match phase {
        "Successful" => {
            ("Successful", &[path.successful, path.count, path.consecutive_success], &[path.consecutive_error])
        }
        "Failed" => ("Failed", &[path.failed, path.count], &[path.consecutive_error, path.consecutive_success]),
        "Inconclusive" => {
            ("Inconclusive", &[path.inconclusive, path.count], &[path.consecutive_error, path.consecutive_success])
        }
        "Error" => ("Error", &[path.error, path.consecutive_error], &[path.consecutive_success]),
        _ => return None,
    };
    for field in raised {
        result[*field] = json!(result.count(field) + 1);
    }
    for field in reset {
        result.remove_at(field);
    }
    Some(phase)
}
