//! Where a measurement comes from: a Job, or a Prometheus whose answers the user sets.

use super::halt;
use crate::cluster::api::Propagation;
use crate::cluster::{Cluster, clock};
use crate::interpreters::ErrorKind;
use crate::interpreters::expression::{Error, Expression};
use crate::json;
use crate::manifest::views::{Measurement, Metric};
use crate::manifest::{Json, Key, KnownKind, Object};

const LONGEST_JOB_NAME: usize = 63;

/// A metric with its arguments filled in, and as it was written.
pub(super) struct ResolvedMetric<'a> {
    pub resolved: Json,
    pub written: Metric<'a>,
}

impl ResolvedMetric<'_> {
    pub fn spec(&self) -> Metric<'_> {
        Metric(&self.resolved)
    }
}

fn normalized(query: &str) -> String {
    query.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What Prometheus answers to the query from now on. With no value, it finds no data.
pub fn set_metric(cluster: &mut Cluster, query: &str, value: Option<f64>) {
    match value.filter(|value| value.is_finite()) {
        Some(value) => cluster.conditions.metrics.insert(normalized(query), value),
        None => cluster.conditions.metrics.remove(&normalized(query)),
    };
    for key in cluster.list_of(KnownKind::AnalysisRun, None).map(|run| run.key().clone()).collect::<Vec<_>>() {
        cluster.enqueue(&key);
    }
}

pub fn metric_value(cluster: &Cluster, query: &str) -> Option<f64> {
    cluster.conditions.metrics.get(&normalized(query)).copied()
}

/// A value can be set for the query as it is sent, or as it is written, whatever its arguments come to.
fn answer(cluster: &Cluster, metric: &ResolvedMetric) -> Option<f64> {
    [metric.spec(), metric.written].iter().find_map(|one| metric_value(cluster, one.prometheus_query()))
}

pub fn value_in(measurement: Measurement) -> Option<f64> {
    measurement.value().trim_matches(['[', ']']).parse().ok()
}

/// The phase of a measurement of this value. `Err` names the field that holds the condition, too.
pub fn judge(metric: Metric, value: Option<f64>) -> Result<&'static str, (&'static str, Error)> {
    let holds = |field: &'static str| match metric.0.text(field) {
        "" => Ok(None),
        source => {
            let verdict = Expression::parse(source).and_then(|condition| condition.holds_for(&json!(value.as_slice())));
            verdict.map(Some).map_err(|error| (field, error))
        }
    };
    Ok(match (holds(Metric::PATH.success_condition)?, holds(Metric::PATH.failure_condition)?) {
        (_, Some(true)) | (Some(false), None) => "Failed",
        (Some(false), Some(false)) => "Inconclusive",
        _ => "Successful",
    })
}

pub(super) fn unsimulated_provider(metric: Metric<'_>) -> Option<&str> {
    let other =
        metric.provider().entries("").map(|(name, _)| name.as_str()).find(|name| !["job", "prometheus"].contains(name));
    other.or(metric.prometheus_range_query().map(|_| "prometheus.rangeQuery"))
}

/// Whether the next measurement can be expected to be one more success like the last.
pub(super) fn would_repeat(cluster: &Cluster, metric: &ResolvedMetric, last: Measurement) -> bool {
    last.phase() == "Successful" && value_in(last) == answer(cluster, metric)
}

/// `serial` counts the metric's measurements from 1.
pub(super) fn begin(cluster: &mut Cluster, run: &Object, metric: &ResolvedMetric, serial: u64) -> Json {
    let mut measurement = json!({"startedAt": clock::timestamp(cluster.now), "phase": "Running"});
    if let Some(metrics) = cluster.rollout_causes.missing_results.get_mut(run.key()) {
        metrics.remove(metric.spec().name());
    }
    let outcome = match unsimulated_provider(metric.spec()) {
        Some(name) => {
            halt(cluster, run.key(), &format!("measures {} with the {name} provider", metric.spec().name()));
            Ok("Running")
        }
        None if metric.spec().job().is_some() => start_job(cluster, run, metric.spec(), serial).map(|job| {
            measurement.put("metadata", json!({"job-name": job.name, "job-namespace": job.namespace}));
            "Running"
        }),
        None => query(cluster, run, metric, &mut measurement),
    };
    concluded(cluster, measurement, outcome)
}

fn query(
    cluster: &mut Cluster,
    run: &Object,
    metric: &ResolvedMetric,
    measurement: &mut Json,
) -> Result<&'static str, String> {
    if metric.spec().prometheus_address().is_empty() {
        return Err("prometheus address is not configured".into());
    }
    let value = answer(cluster, metric);
    match judge(metric.spec(), value) {
        Ok(phase) => {
            measurement.put("value", format!("[{}]", value.map(|value| value.to_string()).unwrap_or_default()));
            Ok(phase)
        }
        Err((field, error)) if error.kind == ErrorKind::Unsimulated => {
            halt(cluster, run.key(), &format!("has a {field} with {}", error.message));
            Ok("Running")
        }
        Err((_, error)) => {
            if error.is_out_of_range {
                let metrics = cluster.rollout_causes.missing_results.get_or_default(run.key().clone());
                metrics.insert(metric.spec().name().to_owned());
            }
            Err(error.message)
        }
    }
}

fn start_job(cluster: &mut Cluster, run: &Object, metric: Metric, serial: u64) -> Result<Key, String> {
    let room = LONGEST_JOB_NAME.saturating_sub(format!("{}..{serial}", run.uid()).len());
    let name = format!("{}.{}.{serial}", run.uid(), metric.name().chars().take(room).collect::<String>());
    let template = metric.job().unwrap_or(&Json::Null);
    let mut job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": template.at("metadata"), "spec": template.at("spec")});
    job.put("metadata.name", name);
    job.map_mut("metadata.labels")["analysisrun.argoproj.io/uid"] = run.uid().into();
    cluster.create_child(run, job).map_err(|error| error.to_string())
}

fn job_of(run: &Object, measurement: Measurement) -> Key {
    KnownKind::Job.key(run.namespace(), measurement.job_name())
}

/// Only a Job takes time.
pub(super) fn resume(cluster: &mut Cluster, run: &Object, mut measurement: Json, is_ending: bool) -> Json {
    let key = job_of(run, Measurement(&measurement));
    let outcome = match cluster.get(&key) {
        _ if is_ending => {
            discard(cluster, run, Measurement(&measurement));
            measurement.put("message", "Metric Terminated");
            Ok("Successful")
        }
        Some(job) if job.condition("Failed").is_some() => Ok("Failed"),
        Some(job) if job.condition("Complete").is_some() => Ok("Successful"),
        Some(_) => Ok("Running"),
        None => Err(format!("job.batch \"{}\" not found", key.name)),
    };
    concluded(cluster, measurement, outcome)
}

pub(super) fn discard(cluster: &mut Cluster, run: &Object, measurement: Measurement) {
    cluster.delete(&job_of(run, measurement), Propagation::Background).ok();
}

fn concluded(cluster: &Cluster, mut measurement: Json, outcome: Result<&str, String>) -> Json {
    let phase = outcome.unwrap_or_else(|problem| {
        measurement.put("message", problem);
        "Error"
    });
    measurement.put("phase", phase);
    if phase != "Running" {
        measurement.put("finishedAt", clock::timestamp(cluster.now));
    }
    measurement
}
