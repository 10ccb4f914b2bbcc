//! A claim that binds only when a pod uses it, in a wave ahead of that pod.

use crate::argocd::health;
use crate::cluster::node::needs_of;
use crate::collections::{Map, Set};
use crate::explain::lint::survey::place_of_wave;
use crate::explain::lint::{Fix, Report, Severity, Survey};
use crate::manifest::Key;

const IS_DEFAULT: &str = "storageclass.kubernetes.io/is-default-class";

pub(super) fn check(survey: &Survey, report: &mut Report) {
    let mut first_users = Map::new();
    let mut classes = Map::new();
    let mut reserved = Set::new();
    for &turn in &survey.turns {
        let object = turn.object();
        match (&*object.key().kind, turn.pod_spec()) {
            ("StorageClass", _) => {
                classes.insert(object.name(), object);
                classes.extend((object.annotation(IS_DEFAULT) == Some("true")).then_some(("", object)));
            }
            ("PersistentVolume", _) => reserved.extend([object.text("spec.claimRef.name")]),
            (_, Some((_, spec))) => {
                for need in needs_of(spec, object.namespace()) {
                    first_users.get_or_insert_with(need.key, || turn);
                }
            }
            _ => {}
        }
    }
    for &claim in survey.turns.iter().filter(|turn| turn.object().key().group_kind() == ("", "PersistentVolumeClaim")) {
        let object = claim.object();
        let Some(&user) = first_users.get(object.key()).filter(|user| user.slot > claim.slot) else { continue };
        let name = object.text("spec.storageClassName");
        if object.has("spec.volumeName")
            || reserved.contains(object.name())
            || *object.at("spec.storageClassName") == ""
        {
            continue;
        }
        let class = classes
            .get(name)
            .copied()
            .or_else(|| survey.cluster.get(&Key::new("storage.k8s.io", "StorageClass", "", name)));
        let is_bound = claim.task.live.as_ref().is_some_and(|live| live.text("status.phase") == "Bound");
        let (severity, outcome) = match class.map(|class| class.text("volumeBindingMode") == "WaitForFirstConsumer") {
            Some(false) => continue,
            Some(true) => (
                Severity::error_if(!is_bound && !health::is_scripted(object, survey.cluster)),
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
