//! An object too large for the copy of itself that a client-side apply keeps in an annotation.

use crate::argocd::annotations::SYNC_OPTIONS;
use crate::cluster::api::MAX_ANNOTATION_BYTES;
use crate::explain::lint::context::title;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::KnownKind;

const SERVER_SIDE: &str = "ServerSideApply=true";

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let options = context.app().sync_options();
    for target in context.planned_tasks.iter().map(|planned| planned.target) {
        let object = &target.object;
        let may_be_large = object.key().is_crd()
            || matches!(KnownKind::named(&object.key().kind), Some(KnownKind::ConfigMap | KnownKind::Secret));
        if !may_be_large || options.applies_to(object, SERVER_SIDE) || options.applies_to(object, "Replace=true") {
            continue;
        }
        let bytes = object.to_string().len();
        if bytes > MAX_ANNOTATION_BYTES {
            let message = format!(
                "{} is {} kB, and an ordinary apply copies it into an annotation that can hold {} kB. The sync fails unless it or its Application has `{SERVER_SIDE}`.",
                title(target),
                bytes.div_ceil(1000),
                MAX_ANNOTATION_BYTES / 1000,
            );
            let fix = Fix::add_value(target, SYNC_OPTIONS, SERVER_SIDE);
            report.add(Severity::Error, target, target.origin.field("metadata.name"), message, Some(fix));
        }
    }
}
