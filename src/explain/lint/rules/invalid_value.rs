//! A manifest that fails the API server's own checks.

use crate::argocd::annotations::Role;
use crate::cluster::api::{SchemaViolation, invalid_values, schema_violations};
use crate::explain::lint::context::title;
use crate::explain::lint::{LintContext, Report, Severity};

const MAX_ERRORS: usize = 5;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in
        context.doubtful_manifests().filter(|target| matches!(target.role, Role::Resource | Role::Hook { .. }))
    {
        let object = &target.object;
        let kind = &target.object.key().kind;
        if object.name().is_empty() && (target.role == Role::Resource || !object.has("metadata.generateName")) {
            let remark =
                if object.has("metadata.generateName") { " `generateName` works only for a hook." } else { "" };
            let options = context.app().sync_options();
            if target.role == Role::Resource && !options.applies_to(object, "Replace=true") {
                let message = format!("This {kind} has no name, so the sync fails before it applies anything.{remark}");
                report.add(
                    Severity::error_if(context.applies(target)),
                    target,
                    target.origin.field("metadata.generateName"),
                    message,
                    None,
                );
            }
            continue;
        }
        // Argo CD ends a generated name with a commit, a phase and a time.
        let generated =
            || object.edited(|json| json.put("metadata.name", format!("{}0", object.text("metadata.generateName"))));
        let errors = if object.name().is_empty() { invalid_values(&generated()) } else { invalid_values(object) };
        // The rule `wrong-type` reports a mistyped field more clearly.
        if errors.is_empty()
            || schema_violations(object).iter().any(|flaw| matches!(flaw, SchemaViolation::Mistyped { .. }))
        {
            continue;
        }
        for error in errors.into_iter().take(MAX_ERRORS) {
            let detail = error.detail.split(" (e.g. ").next().unwrap_or_default();
            let is_template = ["{{", "${", "\"<"].iter().any(|mark| detail.contains(mark));
            let remark = if is_template { " If this is a placeholder, fill it in first." } else { "" };
            let message = format!(
                "Kubernetes refuses {}. `{}`: {}.{remark}",
                title(target),
                error.path,
                detail.trim_end_matches('.')
            );
            // What exists already may have the field from elsewhere, and a partial manifest is then enough.
            let may_be_partial = context.is_live(&context.cluster.scoped(object.key()))
                || context.app().sync_options().applies_to(object, "Validate=false");
            let is_certain = context.applies(target) && !is_template && !may_be_partial;
            report.add(Severity::error_if(is_certain), target, target.origin.field(&error.path), message, None);
        }
    }
}
