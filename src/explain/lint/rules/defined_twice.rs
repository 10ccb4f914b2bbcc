//! Two manifests for one object.

use crate::explain::lint::context::title;
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.preview.pairing.overridden.iter().filter(|target| !target.object.name().is_empty()) {
        let winner =
            context.first_task_for(target.object.key()).map(|planned| format!(" at {}", planned.target.origin.start()));
        let message = format!(
            "{} is defined again{}. Argo CD applies only the last definition, so this one does nothing.",
            title(target),
            winner.unwrap_or_default()
        );
        report.add(Severity::Warning, target, target.origin.field("metadata.name"), message, None);
    }
}
