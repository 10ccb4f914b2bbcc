//! A claim that binds only when a pod uses it, in a wave ahead of that pod.

use crate::argocd::health;
use crate::cluster::node::needs_of;
use crate::collections::{Map, Set};
use crate::explain::lint::context::place_of_wave;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::KnownKind;
use crate::manifest::views::{PersistentVolumeClaim, StorageClass};

const IS_DEFAULT: &str = "storageclass.kubernetes.io/is-default-class";

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let mut first_users = Map::new();
    let mut classes = Map::new();
    let mut reserved = Set::new();
    for &planned in &context.planned_tasks {
        let object = planned.object();
        match (KnownKind::named(&object.key().kind), planned.pod_spec()) {
            (Some(KnownKind::StorageClass), _) => {
                classes.insert(object.name(), object);
                classes.extend((object.annotation(IS_DEFAULT) == Some("true")).then_some(("", object)));
            }
            (Some(KnownKind::PersistentVolume), _) => reserved.extend([object.text("spec.claimRef.name")]),
            (_, Some((_, spec))) => {
                for need in needs_of(spec, object.namespace()) {
                    first_users.get_or_insert_with(need.key, || planned);
                }
            }
            _ => {}
        }
    }
    for &claim in
        context.planned_tasks.iter().filter(|planned| planned.object().key().is(KnownKind::PersistentVolumeClaim))
    {
        let object = claim.object();
        let Some(&user) = first_users.get(object.key()).filter(|user| user.slot > claim.slot) else { continue };
        let spec = PersistentVolumeClaim(object).spec();
        let name = spec.storage_class_name().unwrap_or_default();
        if spec.volume_name().is_some() || reserved.contains(object.name()) || spec.storage_class_name() == Some("") {
            continue;
        }
        let class = classes.get(name).copied().or_else(|| context.cluster.get(&KnownKind::StorageClass.key("", name)));
        let is_bound = claim.task.live.as_ref().is_some_and(|live| PersistentVolumeClaim(live).is_bound());
        let (severity, outcome) = match class.map(|class| StorageClass(class).waits_for_first_consumer()) {
            Some(false) => continue,
            Some(true) => (
                Severity::error_if(!is_bound && !health::is_scripted(object, context.cluster)),
                "Its class binds only when a pod uses it, so on a first sync each waits for the other.",
            ),
            None => (
                Severity::Note,
                "If its class binds only when a pod uses it, as many do, then on a first sync each waits for the other.",
            ),
        };
        let message = format!(
            "The sync waits {} for {} to be bound, and {} that uses it comes later, {}. {outcome}",
            claim.position_beside(user),
            claim.title(),
            user.title(),
            user.position_beside(claim),
        );
        let fix = (claim.slot.phase == user.slot.phase).then(|| Fix::move_to_wave(claim.target, user.slot.wave));
        report.add(severity, claim.target, place_of_wave(claim.target), message, fix);
    }
}
