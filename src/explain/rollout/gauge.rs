//! The metrics that a Rollout's analyses measure, each against its conditions.

use super::words::tone_of;
use crate::cluster::{Cluster, rollouts};
use crate::explain::Tone;
use crate::manifest::Json;
use crate::manifest::views::{AnalysisRun, AnalysisTemplate, Measurement, Metric, Rollout};

const MAX_GAUGES: usize = 12;
const NOTCHES: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// As its template has it.
    pub metric: Json,
    /// What Prometheus would answer now.
    pub value: Option<f64>,
    /// Those of the latest run for the current revision, oldest first.
    pub measurements: Vec<(Tone, String)>,
    /// How that run judges the metric.
    pub verdict: Option<(Tone, String)>,
}

/// The values worth trying for a metric.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub max: f64,
    pub step: f64,
    /// How a measurement would go at each step from 0 to `max`.
    pub tones: Vec<Tone>,
}

impl Scale {
    /// It reaches well past the numbers in the conditions, but a ratio ends at 1.
    pub fn of(metric: &Json) -> Self {
        let metric = Metric(metric);
        let conditions = format!("{} {}", metric.success_condition(), metric.failure_condition());
        let numbers = conditions.split(|character: char| !character.is_ascii_digit() && character != '.');
        let largest = numbers.filter_map(|text| text.parse::<f64>().ok()).fold(0.0, f64::max).min(1e12);
        let wanted = if largest > 0.0 && largest < 1.0 { (4.0 * largest).min(1.0) } else { (2.0 * largest).max(1.0) };
        let mut round = (-6..=12).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}")));
        let max = round.find_map(|text| text.parse::<f64>().ok().filter(|max| *max >= wanted)).unwrap_or(1.0);
        let step = max / f64::from(NOTCHES);
        let tone = |notch| rollouts::judge(metric, Some(step * f64::from(notch))).map_or(Tone::Neutral, tone_of);
        Self { max, step, tones: (0..=NOTCHES).map(tone).collect() }
    }
}

pub(super) fn gauges(rollout: Rollout, cluster: &Cluster) -> Vec<Gauge> {
    let mut runs = rollouts::analysis_runs(cluster, &rollout);
    runs.retain(|run| rollouts::revision_of(run) == rollouts::revision_of(&rollout));
    let mut metrics: Vec<Json> = Vec::new();
    for (_, _, analysis) in rollouts::analyses_of(rollout) {
        let templates = rollouts::templates_for(cluster, rollout.namespace(), analysis).unwrap_or_default();
        for metric in templates.iter().flat_map(|template| AnalysisTemplate(template).metrics()) {
            if metrics.len() < MAX_GAUGES && !metrics.contains(metric.0) {
                metrics.push(metric.0.clone());
            }
        }
    }
    let gauge = |metric: Json| {
        let mut results = runs.iter().rev().flat_map(|run| AnalysisRun(run).status().metric_results());
        let result = results.find(|result| result.name() == Metric(&metric).name());
        let measurement = |one: Measurement| {
            let phase = one.phase();
            (tone_of(phase), rollouts::value_in(one).map_or(phase.to_owned(), |value| value.to_string()))
        };
        Gauge {
            value: rollouts::metric_value(cluster, Metric(&metric).prometheus_query()),
            measurements: result.iter().flat_map(|result| result.measurements()).map(measurement).collect(),
            verdict: result.map(|result| (tone_of(result.phase()), result.phase().to_owned())),
            metric,
        }
    };
    metrics.into_iter().map(gauge).collect()
}
