//! `HookFailed`, which deletes a hook just when its logs are wanted.

use super::hook_left_behind::policy_annotation;
use crate::argocd::annotations::{DeletePolicy, has_value, values};
use crate::explain::lint::context::{is_only_on_failure, runs_to_an_end, title};
use crate::explain::lint::{Fix, LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.hooks().filter(|target| runs_to_an_end(&target.object) && !is_only_on_failure(target)) {
        let (annotation, spell) = policy_annotation(target);
        let failed = spell(DeletePolicy::HookFailed);
        let before = spell(DeletePolicy::BeforeHookCreation);
        if !has_value(&target.object, annotation, failed) {
            continue;
        }
        let message =
            format!("`{failed}` deletes {} as soon as a sync fails, and with it the logs that say why.", title(target));
        let kept = values(&target.object, annotation).filter(|value| ![failed, before].contains(value));
        let policies = kept.chain([before]).collect::<Vec<_>>().join(",");
        // With a generated name, failed runs would pile up.
        let fix = (!target.object.name().is_empty())
            .then(|| Fix::annotate("Keep it until the next sync".into(), target, annotation, &policies));
        report.add(Severity::Note, target, target.origin.annotation(annotation), message, fix);
    }
}
