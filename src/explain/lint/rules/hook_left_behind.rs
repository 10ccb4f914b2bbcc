//! A named hook whose policies leave it in the way of its next run.

use crate::argocd::Target;
use crate::argocd::annotations::{DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, delete_policies};
use crate::explain::lint::context::{is_only_on_failure, runs_to_an_end, title};
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::views::Job;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.hooks().filter(|target| runs_to_an_end(&target.object) && !target.object.name().is_empty()) {
        let (policy, result, harm) = match delete_policies(&target.object)[..] {
            _ if target.object.has(Job::PATH.ttl_seconds_after_finished) => continue,
            [DeletePolicy::HookSucceeded] => {
                (DeletePolicy::HookSucceeded, "failed", "If it failed itself, it fails each later sync")
            }
            [DeletePolicy::HookFailed] if !is_only_on_failure(target) => {
                (DeletePolicy::HookFailed, "good", "Its old result counts for each later sync")
            }
            _ => continue,
        };
        let (annotation, spell) = policy_annotation(target);
        let message = format!(
            "With `{}` alone, {} stays after a {result} sync and does not run again. {harm}, until someone deletes it.",
            spell(policy),
            title(target),
        );
        let fix = Fix::add_value(target, annotation, spell(DeletePolicy::BeforeHookCreation));
        report.add(Severity::Warning, target, target.origin.annotation(annotation), message, Some(fix));
    }
}

/// The annotation in which this hook names its policies, and how they are spelt there.
pub(super) fn policy_annotation(target: &Target) -> (&'static str, fn(DeletePolicy) -> &'static str) {
    if target.object.annotation(DELETE_POLICY).is_none() && target.object.annotation(HELM_DELETE_POLICY).is_some() {
        (HELM_DELETE_POLICY, DeletePolicy::helm_name)
    } else {
        (DELETE_POLICY, DeletePolicy::name)
    }
}
