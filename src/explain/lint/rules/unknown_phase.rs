//! A hook value that Argo CD does not know.

use crate::argocd::annotations::{HELM_HOOK, HOOK, Role, values};
use crate::explain::lint::context::title;
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, LintContext, Report, Severity};

const PHASES: [&str; 7] = ["PreSync", "Sync", "PostSync", "SyncFail", "Skip", "PreDelete", "PostDelete"];
const HELM_PHASES: [&str; 12] = [
    "pre-install",
    "pre-upgrade",
    "post-install",
    "post-upgrade",
    "pre-delete",
    "post-delete",
    "pre-rollback",
    "post-rollback",
    "test",
    "test-success",
    "test-failure",
    "crd-install",
];

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        for (name, known) in [(HOOK, &PHASES[..]), (HELM_HOOK, &HELM_PHASES[..])] {
            let is_dropped = target.role == Role::Dropped { by: name };
            let is_blank = is_dropped && values(&target.object, name).next().is_none();
            let Some(value) =
                values(&target.object, name).find(|value| !known.contains(value)).or(is_blank.then_some(""))
            else {
                continue;
            };
            let meant = nearest(value, known.iter().copied());
            let message = format!(
                "{}, so {}.{}",
                if is_blank { "This names no phase".into() } else { format!("{} is not a phase", code(value)) },
                if is_dropped {
                    format!("{} is never applied, and Argo CD does not say so", title(target))
                } else {
                    "Argo CD ignores it".into()
                },
                did_you_mean(meant),
            );
            let fix = meant.map(|meant| Fix::respell(target, name, value, meant));
            report.add(Severity::Warning, target, target.origin.annotation(name), message, fix);
        }
    }
}
