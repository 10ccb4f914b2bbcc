//! A custom resource that is applied before the operator which acts on it is running.

use crate::cluster::managed_by;
use crate::collections::{Map, Set};
use crate::explain::lint::context::{PlannedTask, place_of_wave};
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::views::{CustomResourceDefinition, Workload};
use crate::manifest::{Json, Key};

type GroupKind<'a> = (&'a str, &'a str);

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let crds = context.planned_tasks.iter().map(|planned| planned.object()).filter(|object| object.key().is_crd());
    let plurals: Map<GroupKind, &str> = crds
        .map(|crd| {
            (
                (CustomResourceDefinition(crd).group(), CustomResourceDefinition(crd).names().kind()),
                CustomResourceDefinition(crd).names().plural(),
            )
        })
        .collect();
    let declared = declared_operators(context);
    let permitted = status_writers(context);
    let refused: Set<&Key> = context.preview.unknown_kinds.iter().map(|task| task.key()).collect();
    for &resource in context.planned_tasks.iter().filter(|planned| !refused.contains(planned.task.key())) {
        let object = resource.object();
        let kind = resource.object().key().group_kind();
        let plural = plurals.get(&kind);
        let by_permission = || permitted.get(&(kind.0, *plural?));
        let Some(&operator) = declared.get(&kind).or_else(by_permission) else { continue };
        let lacks_kind =
            plural.is_none() && context.cluster.kinds().get(kind).is_none() && !context.cluster.may_assume_kind(object);
        let (severity, outcome) = match operator.slot.cmp(&resource.slot) {
            std::cmp::Ordering::Less => continue,
            order if lacks_kind => (
                Severity::error_if(!context.is_child && (order.is_gt() || !context.retries())),
                "The operator installs the CRD, so Kubernetes does not know the kind yet and refuses it.",
            ),
            std::cmp::Ordering::Equal => continue,
            _ if context.has_health(object) => (
                Severity::Warning,
                "Its wave waits for it to be Healthy, and on a first sync nothing is there to make it so.",
            ),
            _ => (
                Severity::Note,
                "Nothing acts on it until then, and when the application is deleted the operator goes first.",
            ),
        };
        let when = if operator.slot == resource.slot {
            "in the same wave".into()
        } else {
            format!("later, {}", operator.position_beside(resource))
        };
        let message = format!(
            "{} is applied before its operator is ready: {} comes {when}. {outcome}",
            resource.title(),
            operator.title()
        );
        let fix = (lacks_kind && resource.slot.phase == operator.slot.phase)
            .then(|| Fix::move_to_wave(resource.target, operator.slot.wave.saturating_add(1)));
        report.add(severity, resource.target, place_of_wave(resource.target), message, fix);
    }
}

/// The first workload with `--manages` for each kind.
pub(super) fn declared_operators<'a>(context: &LintContext<'a>) -> Map<GroupKind<'a>, PlannedTask<'a>> {
    let mut found = Map::new();
    for &planned in &context.planned_tasks {
        for (group, _, kind) in planned.pod_spec().into_iter().flat_map(|(_, spec)| managed_by(spec)) {
            found.get_or_insert_with((group, kind), || planned);
        }
    }
    found
}

/// By group and plural, the first workload whose ServiceAccount may write that status. That permission marks an operator.
fn status_writers<'a>(context: &LintContext<'a>) -> Map<(&'a str, &'a str), PlannedTask<'a>> {
    const MAX_GROUPS_IN_A_RULE: usize = 20;
    let mut workloads = Map::new();
    let mut roles = Map::new();
    for &planned in context.planned_tasks.iter().filter(|planned| &*planned.object().key().group == "apps") {
        let account = Workload(planned.object()).template().spec().service_account_name().unwrap_or_default();
        workloads.get_or_insert_with((planned.object().namespace(), account), || planned);
    }
    let rbac = || {
        context
            .planned_tasks
            .iter()
            .map(|planned| planned.object())
            .filter(|object| &*object.key().group == "rbac.authorization.k8s.io")
    };
    for binding in rbac() {
        let holder = |subject: &'a Json| {
            workloads.get(&(subject.at("namespace").as_str().unwrap_or(binding.namespace()), subject.text("name")))
        };
        for &planned in binding.list("subjects").iter().filter_map(holder) {
            let first: &mut PlannedTask =
                roles.get_or_insert_with((binding.text("roleRef.kind"), binding.text("roleRef.name")), || planned);
            *first = std::cmp::min_by_key(*first, planned, |planned| planned.slot);
        }
    }
    let mut found = Map::new();
    for role in rbac() {
        let Some(&planned) = roles.get(&(&*role.key().kind, role.name())) else { continue };
        for rule in role
            .list("rules")
            .iter()
            .filter(|rule| rule.texts("verbs").any(|verb| matches!(verb, "update" | "patch" | "*")))
        {
            for plural in rule.texts("resources").filter_map(|resource| resource.strip_suffix("/status")) {
                for group in rule.texts("apiGroups").take(MAX_GROUPS_IN_A_RULE) {
                    let first: &mut PlannedTask = found.get_or_insert_with((group, plural), || planned);
                    *first = std::cmp::min_by_key(*first, planned, |planned| planned.slot);
                }
            }
        }
    }
    found
}
