//! A pod that needs a Secret, ConfigMap, ServiceAccount or claim which the same sync only applies after that pod.

use crate::argocd::annotations::{HELM_HOOK, Role, has_value};
use crate::argocd::{Target, health};
use crate::cluster::node::needs_of;
use crate::cluster::script::commands_in;
use crate::cluster::secret_made_by;
use crate::collections::{Map, Set};
use crate::explain::lint::fix::steps;
use crate::explain::lint::survey::{Container, Turn};
use crate::explain::lint::{Fix, Report, Severity, Survey};
use crate::manifest::Key;

pub(super) fn check(survey: &Survey, report: &mut Report) {
    let makers = makers(survey);
    for &user in survey.turns.iter().filter(|turn| turn.waits_for_a_pod()) {
        let Some((path, spec)) = user.pod_spec() else { continue };
        let mut seen = Set::new();
        for need in needs_of(spec, user.object().namespace()).into_iter().filter(|need| seen.insert(need.key.clone())) {
            let manifest = survey.first_turn(&need.key);
            let maker = makers.get(&need.key).copied();
            let Some(source) = manifest.into_iter().chain(maker).min_by_key(|turn| turn.slot) else { continue };
            if source.slot <= user.slot || comes_with_a_namespace(&need.key) {
                continue;
            }
            let is_direct = source.object().key() == &need.key;
            let is_live = survey.is_live(&need.key);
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
            let is_certain =
                is_direct && !is_live && user.is_sure_of_a_pod() && !health::is_scripted(user.object(), survey.cluster);
            // Across phases, the cure is to make it a hook, which changes its whole life.
            let fix = (is_direct && source.slot.phase == user.slot.phase)
                .then(|| Fix::move_to_wave(source.target, user.slot.wave));
            let place = user.target.origin.field(&format!("{path}{}", need.field));
            report.add(Severity::error_if(is_certain), user.target, place, message, fix);
        }
    }
}

fn comes_with_a_namespace(key: &Key) -> bool {
    matches!((&*key.kind, &*key.name), ("ServiceAccount", "default") | ("ConfigMap", "kube-root-ca.crt"))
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
fn makers<'a>(survey: &Survey<'a>) -> Map<Key, Turn<'a>> {
    let mut makers = Map::new();
    for &turn in &survey.turns {
        let object = turn.object();
        if let Some(secret) = secret_made_by(object) {
            makers.get_or_insert_with(secret, || turn);
        }
        let mut made = |kind: &str, name: &str| {
            makers.get_or_insert_with(Key::core(kind, object.namespace(), name), || turn);
        };
        let scripts =
            Container::finishing(object).into_iter().filter(|container| container.path_of_word("kubectl").is_some());
        for command in scripts.flat_map(|container| commands_in(&container.words(), &|_| None)) {
            match steps(&command)[..] {
                ["kubectl", "create", "configmap" | "cm", name, ..] => made("ConfigMap", name),
                ["kubectl", "create", "secret", _, name, ..] => made("Secret", name),
                _ => {}
            }
        }
    }
    makers
}
