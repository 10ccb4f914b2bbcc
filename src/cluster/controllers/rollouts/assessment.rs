//! What a metric's measurements add up to.

use super::spec::go_duration;
use super::templates::repeated_name;
use crate::manifest::Json;

const CONSECUTIVE_ERROR_LIMIT: i64 = 4;

pub(super) fn is_over(phase: &str) -> bool {
    matches!(phase, "Successful" | "Failed" | "Error" | "Inconclusive")
}

/// Higher is worse.
pub(super) fn severity(phase: &str) -> usize {
    ["Inconclusive", "Error", "Failed"].iter().position(|known| *known == phase).map_or(0, |place| place + 1)
}

/// Limits may be strings, so that arguments can fill them in.
fn limit(metric: &Json, field: &str) -> i64 {
    let number = metric.int(field).or_else(|| metric.text(field).parse().ok());
    number.and_then(|number| i32::try_from(number).ok()).unwrap_or_default().into()
}

/// `None` for a metric that is measured until it fails or is ended.
pub(super) fn wanted_count(metric: &Json) -> Option<i64> {
    match limit(metric, "count") {
        0 => metric.text("interval").is_empty().then_some(1),
        count => Some(count),
    }
}

/// Whether measurements that keep succeeding will ever end it.
pub(super) fn ends_by_itself(metric: &Json) -> bool {
    wanted_count(metric).is_some() || limit(metric, "consecutiveSuccessLimit") > 0
}

/// The limit that the result has passed, if any: the phase that this gives, and the words for it.
pub(super) fn breach(metric: &Json, result: &Json) -> Option<(&'static str, String)> {
    let errors = if metric.has("consecutiveErrorLimit") {
        limit(metric, "consecutiveErrorLimit")
    } else {
        CONSECUTIVE_ERROR_LIMIT
    };
    let limits = [
        ("Error", "consecutiveErrors", "consecutiveError", "consecutiveErrorLimit", errors),
        ("Inconclusive", "inconclusive", "inconclusive", "inconclusiveLimit", limit(metric, "inconclusiveLimit")),
        ("Failed", "failed", "failed", "failureLimit", limit(metric, "failureLimit")),
    ];
    limits.into_iter().find_map(|(phase, noun, field, name, most)| {
        let count = limit(result, field);
        (most >= 0 && count > most).then(|| (phase, format!("{noun} ({count}) > {name} ({most})")))
    })
}

pub(super) fn phase_of(metric: &Json, result: &Json, is_ending: bool) -> &'static str {
    let streak = limit(metric, "consecutiveSuccessLimit");
    let has_enough = wanted_count(metric).is_some_and(|count| limit(result, "count") >= count);
    match breach(metric, result) {
        _ if result.list("measurements").last().is_some_and(|last| !is_over(last.text("phase"))) => "Running",
        Some((phase, _)) => phase,
        None if streak > 0 && limit(result, "consecutiveSuccess") >= streak => "Successful",
        None if has_enough && streak > 0 && limit(metric, "failureLimit") >= 0 => "Inconclusive",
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
    for (index, metric) in metrics.iter().enumerate() {
        let is_repeat = repeated == Some(metric.text("name"))
            && metrics[..index].iter().any(|one| one.at("name") == metric.at("name"));
        let flaw = if is_repeat { Some(format!("duplicate name '{}'", metric.text("name"))) } else { flaw_in(metric) };
        flaw.map_or(Ok(()), |flaw| Err(format!("metrics[{index}]: {flaw}")))?;
    }
    Ok(())
}

fn flaw_in(metric: &Json) -> Option<String> {
    let [count, failures, streak, inconclusive, errors] =
        ["count", "failureLimit", "consecutiveSuccessLimit", "inconclusiveLimit", "consecutiveErrorLimit"]
            .map(|field| limit(metric, field));
    let unreadable = |field: &str, name: &str| {
        let error = go_duration(metric.text(field)).err().filter(|_| !metric.text(field).is_empty());
        error.map(|error| format!("invalid {name} string: {error}")).unwrap_or_default()
    };
    let interval = unreadable("interval", "interval");
    let delay = unreadable("initialDelay", "startDelay");
    let too_few = format!(
        "count ({count}) must be >= failureLimit + consecutiveSuccessLimit ({failures} + {streak}) if both >= 0"
    );
    let providers = metric.entries("provider").count();
    let flaws = [
        (streak < 0, "consecutiveSuccessLimit must be >= 0"),
        (failures < -1, "failureLimit must be >= 0, or -1 to be disabled"),
        (streak == 0 && failures == -1, "failureLimit and consecutiveSuccessLimit cannot both be disabled"),
        (inconclusive < 0, "inconclusiveLimit must be >= 0"),
        (errors < 0, "consecutiveErrorLimit must be >= 0"),
        (count > 0 && failures >= 0 && count < failures + streak, &too_few),
        (count > 0 && count < streak, "count must be >= consecutiveSuccessLimit"),
        (count > 0 && count < inconclusive, "count must be >= inconclusiveLimit"),
        (count > 1 && metric.text("interval").is_empty(), "interval must be specified when count > 1"),
        (!interval.is_empty(), &interval),
        (!delay.is_empty(), &delay),
        (providers == 0, "no provider specified"),
        (providers > 1, "multiple providers specified"),
    ];
    flaws.into_iter().find(|(holds, _)| *holds).map(|(_, flaw)| flaw.to_owned())
}
