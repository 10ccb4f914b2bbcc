//! What a metric's measurements add up to.

use super::templates::repeated_name;
use crate::cluster::clock::parse_go_duration;
use crate::manifest::Json;
use crate::manifest::views::{Metric, MetricResult};

const CONSECUTIVE_ERROR_LIMIT: i64 = 4;

pub(super) fn is_over(phase: &str) -> bool {
    matches!(phase, "Successful" | "Failed" | "Error" | "Inconclusive")
}

/// Higher is worse.
pub(super) fn severity(phase: &str) -> usize {
    ["Inconclusive", "Error", "Failed"].iter().position(|known| *known == phase).map_or(0, |place| place + 1)
}

/// Limits may be strings, so that arguments can fill them in.
fn limit(value: &Json) -> i64 {
    let number = value.as_i64().or_else(|| value.as_str()?.parse().ok());
    number.and_then(|number| i32::try_from(number).ok()).unwrap_or_default().into()
}

/// `None` for a metric that is measured until it fails or is ended.
pub(super) fn wanted_count(metric: Metric) -> Option<i64> {
    match limit(metric.count()) {
        0 => metric.interval().is_empty().then_some(1),
        count => Some(count),
    }
}

/// Whether measurements that keep succeeding will ever end it.
pub(super) fn ends_by_itself(metric: Metric) -> bool {
    wanted_count(metric).is_some() || limit(metric.consecutive_success_limit()) > 0
}

/// The limit that the result has passed, if any: the phase that this gives, and the words for it.
pub(super) fn breach(metric: Metric, result: MetricResult) -> Option<(&'static str, String)> {
    let given = metric.consecutive_error_limit();
    let errors = if given.is_null() { CONSECUTIVE_ERROR_LIMIT } else { limit(given) };
    let limits = [
        ("Error", "consecutiveErrors", result.consecutive_error(), "consecutiveErrorLimit", errors),
        (
            "Inconclusive",
            "inconclusive",
            result.inconclusive(),
            "inconclusiveLimit",
            limit(metric.inconclusive_limit()),
        ),
        ("Failed", "failed", result.failed(), "failureLimit", limit(metric.failure_limit())),
    ];
    limits.into_iter().find_map(|(phase, noun, count, name, most)| {
        (most >= 0 && count.cast_signed() > most).then(|| (phase, format!("{noun} ({count}) > {name} ({most})")))
    })
}

pub(super) fn phase_of(metric: Metric, result: MetricResult, is_ending: bool) -> &'static str {
    let streak = limit(metric.consecutive_success_limit());
    let has_enough = wanted_count(metric).is_some_and(|count| result.count().cast_signed() >= count);
    match breach(metric, result) {
        _ if result.measurements().next_back().is_some_and(|last| !is_over(last.phase())) => "Running",
        Some((phase, _)) => phase,
        None if streak > 0 && result.consecutive_success().cast_signed() >= streak => "Successful",
        None if has_enough && streak > 0 && limit(metric.failure_limit()) >= 0 => "Inconclusive",
        None if has_enough && streak > 0 => "Failed",
        None if has_enough || is_ending => "Successful",
        None => "Running",
    }
}

pub(super) fn check(metrics: &[Json]) -> Result<(), String> {
    if metrics.is_empty() {
        return Err("no metrics specified".into());
    }
    let repeated = repeated_name(metrics);
    for (index, metric) in metrics.iter().map(Metric).enumerate() {
        let is_repeat =
            repeated == Some(metric.name()) && metrics[..index].iter().any(|one| Metric(one).name() == metric.name());
        let flaw = if is_repeat { Some(format!("duplicate name '{}'", metric.name())) } else { flaw_in(metric) };
        flaw.map_or(Ok(()), |flaw| Err(format!("metrics[{index}]: {flaw}")))?;
    }
    Ok(())
}

fn flaw_in(metric: Metric) -> Option<String> {
    let count = limit(metric.count());
    let failures = limit(metric.failure_limit());
    let streak = limit(metric.consecutive_success_limit());
    let inconclusive = limit(metric.inconclusive_limit());
    let errors = limit(metric.consecutive_error_limit());
    let unreadable = |text: &str, name: &str| {
        let error = parse_go_duration(text).err().filter(|_| !text.is_empty());
        error.map(|error| format!("invalid {name} string: {error}")).unwrap_or_default()
    };
    let interval = unreadable(metric.interval(), "interval");
    let delay = unreadable(metric.initial_delay(), "startDelay");
    let too_few = format!(
        "count ({count}) must be >= failureLimit + consecutiveSuccessLimit ({failures} + {streak}) if both >= 0"
    );
    let providers = metric.provider().entries("").count();
    let flaws = [
        (streak < 0, "consecutiveSuccessLimit must be >= 0"),
        (failures < -1, "failureLimit must be >= 0, or -1 to be disabled"),
        (streak == 0 && failures == -1, "failureLimit and consecutiveSuccessLimit cannot both be disabled"),
        (inconclusive < 0, "inconclusiveLimit must be >= 0"),
        (errors < 0, "consecutiveErrorLimit must be >= 0"),
        (count > 0 && failures >= 0 && count < failures + streak, &too_few),
        (count > 0 && count < streak, "count must be >= consecutiveSuccessLimit"),
        (count > 0 && count < inconclusive, "count must be >= inconclusiveLimit"),
        (count > 1 && metric.interval().is_empty(), "interval must be specified when count > 1"),
        (!interval.is_empty(), &interval),
        (!delay.is_empty(), &delay),
        (providers == 0, "no provider specified"),
        (providers > 1, "multiple providers specified"),
    ];
    flaws.into_iter().find(|(holds, _)| *holds).map(|(_, flaw)| flaw.to_owned())
}
