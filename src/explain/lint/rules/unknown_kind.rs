//! A kind that the cluster does not serve and the application does not define.

use super::resource_before_operator::declared_operators;
use crate::argocd::annotations::SYNC_OPTIONS;
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::Retyping;

const SKIP: &str = "SkipDryRunOnMissingResource=true";

pub(super) fn check(context: &LintContext, report: &mut Report) {
    if context.preview.unknown_kinds.is_empty() {
        return;
    }
    let operators = declared_operators(context);
    let kinds = context.cluster.kinds();
    for target in context.preview.unknown_kinds.iter().filter_map(|task| task.target.as_deref()) {
        let kind = &*target.object.key().kind;
        let version = target.object.api_version();
        let near = nearest(kind, kinds.all().map(|known| &*known.name))
            .and_then(|name| kinds.all().find(|known| known.name == name));
        // Another group may well have a kind of the same name.
        let near = near.filter(|near| !version.contains('.') || *near.group == *target.object.key().group);
        let (field, advice, fix) = match (near, operators.get(&target.object.key().group_kind())) {
            (_, Some(operator)) => {
                let advice = format!(" {} would install it, but that check comes first.", operator.title());
                ("kind", advice, Some(Fix::add_value(target, SYNC_OPTIONS, SKIP)))
            }
            (Some(near), _) if near.name == kind => {
                ("apiVersion", format!(" It is served as `{}`.", near.api_version()), None)
            }
            (Some(near), _) => {
                let fix =
                    Fix::retype(&target.origin, vec!["kind".into()], Retyping::Item(kind.into(), near.name.clone()));
                ("kind", did_you_mean(Some(near.name.as_str())), Some(fix))
            }
            // Another application may bring the CRD.
            _ if context.is_child => continue,
            _ => ("kind", String::new(), None),
        };
        let message = format!(
            "The cluster has no kind {} in {} and no CRD here defines it, so the sync fails before it applies anything.{advice}",
            code(kind),
            code(version),
        );
        // The CRD may arrive between two attempts.
        let is_certain = near.is_some() || !context.retries();
        report.add(Severity::error_if(is_certain), target, target.origin.field(field), message, fix);
    }
}
