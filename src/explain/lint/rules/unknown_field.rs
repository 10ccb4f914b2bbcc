//! A field that the kind does not have.

use super::misplaced_annotation::STEERING;
use crate::cluster::api::{SchemaViolation, schema_violations};
use crate::explain::lint::fix::steps;
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::Retyping;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let options = context.app().sync_options();
    for target in context.doubtful_manifests() {
        for flaw in schema_violations(&target.object) {
            let SchemaViolation::Unknown { path, known, beside } = flaw else { continue };
            let Some((name, parents)) = path.split_last().filter(|(name, _)| !STEERING.contains(&name.as_str())) else {
                continue;
            };
            let is_on = |option: &str| options.applies_to(&target.object, option);
            let is_refused = is_on("ServerSideApply=true")
                && !is_on("ServerSideApply=false")
                && !is_on("Replace=true")
                && context.applies(target);
            let outcome = if is_refused {
                "Server-side apply refuses it, so the sync fails."
            } else {
                "Kubernetes drops it without a word."
            };
            let parent = parents.iter().rfind(|step| step.parse::<usize>().is_err());
            let holder = parent.map_or_else(|| format!("A {}", target.object.key().kind), |parent| code(parent));
            let meant = nearest(name, known);
            let message = format!("{holder} has no field {}. {outcome}{}", code(name), did_you_mean(meant));
            let place = target.origin.nearest(steps(&path).into_iter());
            let rename = |meant: &str| Fix::retype(&target.origin, path.clone(), Retyping::Key(meant.into()));
            let fix = meant.filter(|meant| beside.get(meant).is_none()).map(rename);
            report.add(Severity::error_if(is_refused), target, place, message, fix);
        }
    }
}
