//! A hook that can hold a sync for ever.

use crate::explain::lint::context::{runs_to_an_end, title};
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.hooks().filter(|target| runs_to_an_end(&target.object)) {
        if !["spec.activeDeadlineSeconds", "spec.template.spec.activeDeadlineSeconds"]
            .iter()
            .any(|path| target.object.has(path))
        {
            let message = format!(
                "{} has no `activeDeadlineSeconds`. If its pod hangs or cannot start, the sync waits for ever.",
                title(target)
            );
            report.add(Severity::Note, target, target.origin.field("spec"), message, None);
        }
    }
}
