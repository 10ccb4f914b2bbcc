//! A Service whose `targetPort` is no port of the pods that it selects.

use crate::cluster::api::{pod_labels, selects_all};
use crate::cluster::node::closed_target_port;
use crate::collections::Map;
use crate::explain::lint::context::PlannedTask;
use crate::explain::lint::{LintContext, Report, Severity};
use crate::manifest::KnownKind;
use crate::manifest::views::Service;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let mut by_label: Map<_, Vec<PlannedTask>> = Map::new();
    for &planned in context.planned_tasks.iter().filter(|planned| planned.pod_spec().is_some()) {
        for (name, value) in pod_labels(planned.object()).entries("") {
            by_label.get_or_default((planned.object().namespace(), name, value.text(""))).push(planned);
        }
    }
    for planned in context.planned_tasks.iter().filter(|planned| planned.object().key().is(KnownKind::Service)) {
        let service = Service(planned.object());
        let labelled = service
            .selector()
            .entries("")
            .filter_map(|(name, value)| by_label.get(&(service.0.namespace(), name, value.text(""))));
        let candidates = labelled.min_by_key(|workloads| workloads.len()).into_iter().flatten();
        let mut backends = candidates.filter(|workload| selects_all(service.selector(), pod_labels(workload.object())));
        let closed = |workload: &PlannedTask| closed_target_port(service, workload.pod_spec()?.1);
        let Some((first, index)) = backends.next().and_then(|first| Some((first, closed(first)?))) else { continue };
        if backends.all(|other| closed(other).is_some()) {
            let message = format!(
                "The pods of {} do not have the port that this leads to, so it refuses every connection.",
                first.title()
            );
            let place = planned.target.origin.field(&format!("spec.ports[{index}].targetPort"));
            report.add(Severity::Warning, planned.target, place, message, None);
        }
    }
}
