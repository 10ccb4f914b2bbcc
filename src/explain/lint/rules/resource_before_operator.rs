//! A custom resource that is applied before the operator which acts on it is running.

use crate::cluster::managed_by;
use crate::collections::{Map, Set};
use crate::explain::lint::survey::{Turn, place_of_wave};
use crate::explain::lint::{Fix, Report, Severity, Survey};
use crate::manifest::{Json, Key};

type GroupKind<'a> = (&'a str, &'a str);

pub(super) fn check(survey: &Survey, report: &mut Report) {
    let crds = survey.turns.iter().map(|turn| turn.object()).filter(|object| object.key().is_crd());
    let plurals: Map<GroupKind, &str> = crds
        .map(|crd| ((crd.text("spec.group"), crd.text("spec.names.kind")), crd.text("spec.names.plural")))
        .collect();
    let declared = declared_operators(survey);
    let permitted = status_writers(survey);
    let refused: Set<&Key> = survey.preview.unknown_kinds.iter().map(|task| task.key()).collect();
    for &resource in survey.turns.iter().filter(|turn| !refused.contains(turn.task.key())) {
        let object = resource.object();
        let kind = resource.object().key().group_kind();
        let plural = plurals.get(&kind);
        let by_permission = || permitted.get(&(kind.0, *plural?));
        let Some(&operator) = declared.get(&kind).or_else(by_permission) else { continue };
        let lacks_kind =
            plural.is_none() && survey.cluster.kinds().get(kind).is_none() && !survey.cluster.may_assume_kind(object);
        let (severity, outcome) = match operator.slot.cmp(&resource.slot) {
            std::cmp::Ordering::Less => continue,
            order if lacks_kind => (
                Severity::error_if(!survey.is_child && (order.is_gt() || !survey.retries())),
                "The operator installs the CRD, so Kubernetes does not know the kind yet and refuses it.",
            ),
            std::cmp::Ordering::Equal => continue,
            _ if survey.has_health(object) => (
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
pub(super) fn declared_operators<'a>(survey: &Survey<'a>) -> Map<GroupKind<'a>, Turn<'a>> {
    let mut found = Map::new();
    for &turn in &survey.turns {
        for (group, _, kind) in turn.pod_spec().into_iter().flat_map(|(_, spec)| managed_by(spec)) {
            found.get_or_insert_with((group, kind), || turn);
        }
    }
    found
}

/// By group and plural, the first workload whose ServiceAccount may write that status. This tells a real operator.
fn status_writers<'a>(survey: &Survey<'a>) -> Map<(&'a str, &'a str), Turn<'a>> {
    const MAX_GROUPS_IN_A_RULE: usize = 20;
    let mut workloads = Map::new();
    let mut roles = Map::new();
    for &turn in survey.turns.iter().filter(|turn| &*turn.object().key().group == "apps") {
        let account = turn.object().text("spec.template.spec.serviceAccountName");
        workloads.get_or_insert_with((turn.object().namespace(), account), || turn);
    }
    let rbac = || {
        survey
            .turns
            .iter()
            .map(|turn| turn.object())
            .filter(|object| &*object.key().group == "rbac.authorization.k8s.io")
    };
    for binding in rbac() {
        let holder = |subject: &'a Json| {
            workloads.get(&(subject.at("namespace").as_str().unwrap_or(binding.namespace()), subject.text("name")))
        };
        for &turn in binding.list("subjects").iter().filter_map(holder) {
            let first: &mut Turn =
                roles.get_or_insert_with((binding.text("roleRef.kind"), binding.text("roleRef.name")), || turn);
            *first = std::cmp::min_by_key(*first, turn, |turn| turn.slot);
        }
    }
    let mut found = Map::new();
    for role in rbac() {
        let Some(&turn) = roles.get(&(&*role.key().kind, role.name())) else { continue };
        for rule in role
            .list("rules")
            .iter()
            .filter(|rule| rule.texts("verbs").any(|verb| matches!(verb, "update" | "patch" | "*")))
        {
            for plural in rule.texts("resources").filter_map(|resource| resource.strip_suffix("/status")) {
                for group in rule.texts("apiGroups").take(MAX_GROUPS_IN_A_RULE) {
                    let first: &mut Turn = found.get_or_insert_with((group, plural), || turn);
                    *first = std::cmp::min_by_key(*first, turn, |turn| turn.slot);
                }
            }
        }
    }
    found
}
