//! A Rollout steers a Service by adding one revision's hash to its selector.

use super::pass::Pass;
use super::resources::{HASH, available, hash_of, revision_of, selected_hash, services_of, size};
use super::{RolloutEvent, announce};
use crate::cluster::{Cluster, MANAGED_BY_ROLLOUT};
use crate::manifest::views::Rollout;
use crate::manifest::{Key, KnownKind, Object};

impl Pass<'_> {
    pub fn switch(&mut self, service: &Key, set: &Object) {
        let before = selected_hash(self.cluster, service).to_owned();
        let hash = hash_of(set);
        if self.cluster.get(service).is_none() {
            return;
        }
        self.cluster.edit(service, |json| {
            json.map_mut("metadata.annotations")[MANAGED_BY_ROLLOUT] = self.rollout.name().into();
        });
        self.cluster.set_as("rollouts-controller", service, "spec.selector.rollouts-pod-template-hash", hash.into());
        if before != hash {
            let message = format!("Switched selector for service '{}' from '{before}' to '{hash}'", service.name);
            self.cluster.emit_normal(self.rollout.key(), "SwitchService", message);
        }
        if before != hash && !before.is_empty() {
            let switched = RolloutEvent::Switched { service: service.name.to_string(), revision: revision_of(set) };
            announce(self.cluster, self.rollout.key(), switched);
        }
    }

    pub(super) fn point_canary_services(&mut self) {
        let canary = if self.is_aborted() { self.stable.clone() } else { Some(self.new.clone()) };
        let strategy = self.rollout.canary();
        for (name, set) in [(strategy.stable_service(), self.stable.clone()), (strategy.canary_service(), canary)] {
            let service = KnownKind::Service.key(self.rollout.namespace(), name);
            let is_taken_over =
                self.cluster.get(&service).is_some_and(|live| live.annotation(MANAGED_BY_ROLLOUT).is_some());
            // A Service that others may have been serving waits for all the pods.
            if let Some(set) = set.filter(|set| available(set) > 0 && (is_taken_over || available(set) >= size(set))) {
                self.switch(&service, &set);
            }
        }
    }
}

/// Gives a Service back once its Rollout has gone, or no longer names it.
pub(super) fn release(cluster: &mut Cluster, service: &Object) {
    let key = service.key();
    let name = service.annotation(MANAGED_BY_ROLLOUT).unwrap_or_default();
    let rollout = KnownKind::Rollout.key(service.namespace(), name);
    cluster.watch(key, &rollout);
    if !cluster.get(&rollout).is_some_and(|rollout| services_of(Rollout(rollout)).iter().any(|(_, named)| named == key))
    {
        cluster.edit(key, |json| {
            json.map_mut("metadata.annotations").as_object_mut().map(|map| map.remove(MANAGED_BY_ROLLOUT));
            json.map_mut("spec.selector").remove_at(HASH);
        });
    }
}
