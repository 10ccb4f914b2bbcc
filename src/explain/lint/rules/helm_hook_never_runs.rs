//! A Helm hook for which Argo CD has no phase.

use crate::argocd::annotations::{HELM_HOOK, Role, values};
use crate::explain::lint::context::title;
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests().filter(|target| target.role == Role::Dropped { by: HELM_HOOK }) {
        let finding = values(&target.object, HELM_HOOK).find_map(|value| match value {
            // Nearly every chart has one, and nothing depends on it.
            "test" | "test-success" | "test-failure" => Some((Severity::Note, "Argo CD does not run Helm's tests")),
            "pre-rollback" | "post-rollback" => Some((Severity::Warning, "Argo CD runs no hooks in a rollback")),
            _ => None,
        });
        if let Some((severity, reason)) = finding {
            let message = format!("{reason}, so {} is never applied.", title(target));
            report.add(severity, target, target.origin.annotation(HELM_HOOK), message, None);
        }
    }
}
