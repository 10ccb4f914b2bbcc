//! Child Applications in waves, with no health check to make a wave wait for one.

use crate::argocd::health;
use crate::explain::lint::survey::place_of_wave;
use crate::explain::lint::{Report, Severity, Survey};

pub(super) fn check(survey: &Survey, report: &mut Report) {
    let Some(&child) = survey.turns.iter().find(|turn| turn.object().key().is_application()) else { return };
    let Some(&next) = survey.turns.iter().find(|turn| turn.slot > child.slot) else { return };
    // The check may be in files that this application does not sync.
    let sets_a_check = |text: &str| {
        text.contains("health.argoproj.io_Application")
            || (text.contains("argoproj.io/Application:") && text.contains("health.lua"))
    };
    if health::is_scripted(child.object(), survey.cluster)
        || survey.workspace.files.values().any(|text| sets_a_check(text))
    {
        return;
    }
    let message = format!(
        "{} does not wait for {} to be ready. An Application has no health check, unless `argocd-cm` gives it one.",
        next.title(),
        child.title(),
    );
    // One setting mends them all, so only the top application warns.
    let severity = if survey.is_child { Severity::Note } else { Severity::Warning };
    report.add(severity, child.target, place_of_wave(child.target), message, None);
}
