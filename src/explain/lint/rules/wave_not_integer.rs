//! A wave that Argo CD cannot read as a whole number, and so passes over.

use crate::argocd::annotations::{HELM_WEIGHT, SYNC_WAVE, wave_of};
use crate::explain::lint::context::title;
use crate::explain::lint::spelling::code;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::Json;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        for name in [SYNC_WAVE, HELM_WEIGHT] {
            let Some(value) = target.object.annotation(name).filter(|value| value.parse::<i64>().is_err()) else {
                continue;
            };
            let (wave, decided_by) = wave_of(&target.object);
            if decided_by == Some(SYNC_WAVE) {
                continue;
            }
            let message = format!(
                "{} is not a whole number, so Argo CD ignores it and puts {} in wave {wave}.",
                code(&Json::from(value).to_string()),
                title(target),
            );
            let meant = value.trim().trim_matches(['"', '\'']).replace(['−', '–'], "-").parse::<i64>().ok();
            let fix = meant.map(|wave| Fix::annotate(format!("Write `\"{wave}\"`"), target, name, &wave.to_string()));
            report.add(Severity::Warning, target, target.origin.annotation(name), message, fix);
        }
    }
}
