//! A Job that is an ordinary resource, though its pod template can never be updated.

use crate::argocd::annotations::{Role, SYNC_OPTIONS, has_value};
use crate::explain::lint::context::title;
use crate::explain::lint::{LintContext, Report, Severity};
use crate::manifest::KnownKind;
use crate::manifest::views::Job;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests().filter(|target| target.role == Role::Resource) {
        let object = &target.object;
        let gets_out_of_the_way =
            has_value(object, SYNC_OPTIONS, "Force=true") || object.has(Job::PATH.ttl_seconds_after_finished);
        if object.key().is(KnownKind::Job) && !object.name().is_empty() && !gets_out_of_the_way {
            let message = format!(
                "{} is not a hook, so it runs once and stays. Kubernetes refuses any change to its pod template, and then the sync fails.",
                title(target)
            );
            report.add(Severity::Note, target, target.origin.field("metadata.name"), message, None);
        }
    }
}
