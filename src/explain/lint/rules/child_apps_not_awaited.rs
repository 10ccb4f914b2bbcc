//! Child Applications in waves, with no health check to make a wave wait for one.

use crate::argocd::health;
use crate::explain::lint::context::place_of_wave;
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let Some(&child) = context.planned_tasks.iter().find(|planned| planned.object().key().is_application()) else {
        return;
    };
    let Some(&next) = context.planned_tasks.iter().find(|planned| planned.slot > child.slot) else { return };
    // The check may be in files that this application does not sync.
    let sets_a_check = |text: &str| {
        text.contains("health.argoproj.io_Application")
            || (text.contains("argoproj.io/Application:") && text.contains("health.lua"))
    };
    if health::is_scripted(child.object(), context.cluster)
        || context.workspace.files.values().any(|text| sets_a_check(text))
    {
        return;
    }
    let message = format!(
        "{} does not wait for {} to be ready. An Application has no health check, unless `argocd-cm` gives it one.",
        next.title(),
        child.title(),
    );
    // One setting mends them all, so only the top application warns.
    let severity = if context.is_child { Severity::Note } else { Severity::Warning };
    report.add(severity, child.target, place_of_wave(child.target), message, None);
}
