//! A delete policy that Argo CD does not know.

use crate::argocd::annotations::{DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, values};
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let spellings = [
        (DELETE_POLICY, DeletePolicy::ALL.map(DeletePolicy::name)),
        (HELM_DELETE_POLICY, DeletePolicy::ALL.map(DeletePolicy::helm_name)),
    ];
    for target in context.manifests() {
        for (name, known) in spellings {
            let Some(value) = values(&target.object, name).find(|value| !known.contains(value)) else { continue };
            let meant = nearest(value, known);
            let message =
                format!("{} is not a delete policy, so Argo CD ignores it.{}", code(value), did_you_mean(meant));
            let fix = meant.map(|meant| Fix::respell(target, name, value, meant));
            report.add(Severity::Warning, target, target.origin.annotation(name), message, fix);
        }
    }
}
