//! A pod that needs a Secret, ConfigMap, ServiceAccount or claim which the same sync only applies after that pod.

use crate::argocd::annotations::{HELM_HOOK, Role, has_value};
use crate::argocd::{Target, health};
use crate::cluster::node::needs_of;
use crate::cluster::script::commands_in;
use crate::cluster::{is_namespace_default, secret_made_by};
use crate::collections::{Map, Set};
use crate::explain::lint::context::{Container, PlannedTask};
use crate::explain::lint::fix::steps;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::{Key, KnownKind};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let makers = makers(context);
    for &user in context.planned_tasks.iter().filter(|planned| planned.waits_for_a_pod()) {
        let Some((path, spec)) = user.pod_spec() else { continue };
        let mut seen = Set::new();
        for need in needs_of(spec, user.object().namespace()).into_iter().filter(|need| seen.insert(need.key.clone())) {
            let manifest = context.first_task_for(&need.key);
            let maker = makers.get(&need.key).copied();
            let Some(source) = manifest.into_iter().chain(maker).min_by_key(|planned| planned.slot) else { continue };
            if source.slot <= user.slot || is_namespace_default(&need.key) {
                continue;
            }
            let is_direct = source.object().key() == &need.key;
            let is_live = context.is_live(&need.key);
            let arrival = if is_direct { "is applied".into() } else { format!("{} makes", source.title()) };
            let outcome = if is_live {
                "That works only because it is in the cluster already: a first sync would never get past this."
            } else {
                "Each waits for the other, so a first sync never gets past this."
            };
            let message = format!(
                "{} {} needs {}, which {arrival} later, {}. {outcome}{}",
                user.title(),
                user.position_beside(source),
                need.key.title(),
                source.position_beside(user),
                helm_remark(user.target),
            );
            let is_certain = (is_direct || secret_made_by(source.object()).is_some())
                && !is_live
                && user.is_sure_of_a_pod()
                && !health::is_scripted(user.object(), context.cluster);
            // Moving it to another phase makes it a hook, which is too large a change for a quick fix.
            let fix = (is_direct && source.slot.phase == user.slot.phase)
                .then(|| Fix::move_to_wave(source.target, user.slot.wave));
            let place = user.target.origin.field(&format!("{path}{}", need.field));
            report.add(Severity::error_if(is_certain), user.target, place, message, fix);
        }
    }
}

fn helm_remark(target: &Target) -> &'static str {
    let is_for_upgrades =
        has_value(&target.object, HELM_HOOK, "pre-upgrade") && !has_value(&target.object, HELM_HOOK, "pre-install");
    match target.role {
        Role::Hook { by: HELM_HOOK, .. } if is_for_upgrades => {
            " Helm would skip a `pre-upgrade` hook on a first install, but Argo CD runs it."
        }
        _ => "",
    }
}

/// Secrets and ConfigMaps that have no manifest, by the first custom resource or script that makes each.
fn makers<'a>(context: &LintContext<'a>) -> Map<Key, PlannedTask<'a>> {
    let mut makers = Map::new();
    for &planned in &context.planned_tasks {
        let object = planned.object();
        if let Some(secret) = secret_made_by(object) {
            makers.get_or_insert_with(secret, || planned);
        }
        let mut made = |kind: KnownKind, name: &str| {
            makers.get_or_insert_with(kind.key(object.namespace(), name), || planned);
        };
        let scripts =
            Container::finishing(object).into_iter().filter(|container| container.path_of_word("kubectl").is_some());
        for command in scripts.flat_map(|container| commands_in(&container.words(), &|_| None)) {
            match steps(&command)[..] {
                ["kubectl", "create", "configmap" | "cm", name, ..] => made(KnownKind::ConfigMap, name),
                ["kubectl", "create", "secret", _, name, ..] => made(KnownKind::Secret, name),
                _ => {}
            }
        }
    }
    makers
}
