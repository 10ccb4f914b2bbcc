//! A pod that reads a key which the ConfigMap or Secret in the files does not have.

use crate::cluster::node::needs_of;
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for &user in &context.planned_tasks {
        let Some((path, spec)) = user.pod_spec() else { continue };
        for need in needs_of(spec, user.object().namespace()) {
            let Some(entry) =
                context.first_task_for(&need.key).and_then(|source| need.entry_absent_from(source.object()))
            else {
                continue;
            };
            let message =
                format!("{} has no key `{entry}`, so no pod of {} can start.", need.key.title(), user.title());
            // Something else may have added the key to the live object.
            let is_there = context.cluster.get(&need.key).is_some_and(|live| need.entry_absent_from(live).is_none());
            let is_certain = user.waits_for_a_pod() && user.is_sure_of_a_pod() && !is_there;
            let place = user.target.origin.field(&format!("{path}{}", need.field));
            report.add(Severity::error_if(is_certain), user.target, place, message, None);
        }
    }
}
