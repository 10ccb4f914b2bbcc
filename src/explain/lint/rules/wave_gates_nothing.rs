//! A wave that makes nothing wait.

use crate::argocd::annotations::wave_of;
use crate::argocd::{Target, kind_rank};
use crate::explain::lint::context::{PlannedTask, is_only_on_failure, place_of_wave, title};
use crate::explain::lint::{LintContext, Report, Severity};
use crate::explain::slot_name;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let waves = context.waves();
    if let [[first, ..]] = waves[..]
        && first.slot.wave != 0
        && !first.object().key().is_application()
    {
        let message = format!(
            "Everything in this application is in {}, so the wave orders nothing. Waves do not reach from one application to another.",
            slot_name(first.slot)
        );
        report.add(Severity::Note, first.target, place_of_wave(first.target), message, None);
    }
    for pair in waves.windows(2).filter(|pair| pair[0][0].slot.phase == pair[1][0].slot.phase) {
        idle_wave(context, pair[0], pair[1], report);
    }
    let on_failure: Vec<&Target> = context.hooks().filter(|target| is_only_on_failure(target)).collect();
    let lowest = on_failure.iter().map(|target| wave_of(&target.object).0).min();
    for target in on_failure.into_iter().filter(|target| Some(wave_of(&target.object).0) > lowest) {
        let message =
            format!("SyncFail hooks all start at once, so {} does not wait for those in lower waves.", title(target));
        report.add(Severity::Warning, target, place_of_wave(target), message, None);
    }
}

fn idle_wave(context: &LintContext, wave: &[PlannedTask], next: &[PlannedTask], report: &mut Report) {
    let has_gate =
        |planned: &PlannedTask| context.has_health(planned.object()) || planned.object().key().is_application();
    let is_numbered = |planned: &&PlannedTask| planned.task.moved.is_none() && wave_of(planned.object()).1.is_some();
    let Some(marked) = wave.iter().find(is_numbered).filter(|_| !wave.iter().any(has_gate)) else { return };
    let rank = |planned: &PlannedTask| kind_rank(&planned.object().key().kind).unwrap_or(usize::MAX);
    let is_custom = |planned: &&PlannedTask| {
        let kind = context.cluster.kinds().get(planned.object().key().group_kind());
        kind.is_none_or(|kind| kind.custom)
    };
    let message = if let Some(custom) = wave.iter().find(is_custom) {
        format!(
            "{} has no health check unless `argocd-cm` gives it one, so the next wave starts after 2 s, whether it is ready or not.",
            custom.title()
        )
    } else if wave.iter().map(rank).max() < next.iter().map(rank).min() {
        format!(
            "Nothing in {} has a health to wait for, and these kinds go first in any wave. The wave only adds a pause of 2 s.",
            slot_name(marked.slot)
        )
    } else {
        return;
    };
    report.add(Severity::Note, marked.target, place_of_wave(marked.target), message, None);
}
