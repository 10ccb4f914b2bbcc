//! A Job that is an ordinary resource, though its pod template can never be updated.

use crate::argocd::annotations::{Role, SYNC_OPTIONS, has_value};
use crate::explain::lint::survey::title;
use crate::explain::lint::{Report, Severity, Survey};

pub(super) fn check(survey: &Survey, report: &mut Report) {
    for target in survey.manifests().filter(|target| target.role == Role::Resource) {
        let object = &target.object;
        let gets_out_of_the_way =
            has_value(object, SYNC_OPTIONS, "Force=true") || object.has("spec.ttlSecondsAfterFinished");
        if object.key().group_kind() == ("batch", "Job") && !object.name().is_empty() && !gets_out_of_the_way {
            let message = format!(
                "{} is not a hook, so it runs once and stays. Kubernetes refuses any change to its pod template, and then the sync fails.",
                title(target)
            );
            report.add(Severity::Note, target, target.origin.field("metadata.name"), message, None);
        }
    }
}
