//! Two manifests for one object.

use crate::explain::lint::survey::title;
use crate::explain::lint::{Report, Severity, Survey};

pub(super) fn check(survey: &Survey, report: &mut Report) {
    for target in survey.preview.pairing.overridden.iter().filter(|target| !target.object.name().is_empty()) {
        let winner = survey.first_turn(target.object.key()).map(|turn| format!(" at {}", turn.target.origin.start()));
        let message = format!(
            "{} is defined again{}. Argo CD applies only the last definition, so this one does nothing.",
            title(target),
            winner.unwrap_or_default()
        );
        report.add(Severity::Warning, target, target.origin.field("metadata.name"), message, None);
    }
}
