//! A hook with `generateName` that nothing deletes.

use super::hook_left_behind::policy_annotation;
use crate::argocd::annotations::{DeletePolicy, delete_policies};
use crate::explain::lint::context::is_only_on_failure;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::views::Job;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in
        context.hooks().filter(|target| target.object.name().is_empty() && target.object.has("metadata.generateName"))
    {
        let usual_end = if is_only_on_failure(target) { DeletePolicy::HookFailed } else { DeletePolicy::HookSucceeded };
        let expires = target.object.has(Job::PATH.ttl_seconds_after_finished) || target.object.has("spec.ttlStrategy");
        if expires || delete_policies(&target.object).contains(&usual_end) {
            continue;
        }
        let (annotation, spell) = policy_annotation(target);
        let message = format!(
            "Each run makes a new {} under a new name, and nothing deletes the old ones. `BeforeHookCreation` only finds one of the same name.",
            target.object.key().kind
        );
        let fix = Fix::add_value(target, annotation, spell(usual_end));
        report.add(Severity::Warning, target, target.origin.field("metadata.generateName"), message, Some(fix));
    }
}
