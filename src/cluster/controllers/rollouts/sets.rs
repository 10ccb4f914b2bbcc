//! A Rollout's ReplicaSets: one for each pod template.

use super::pass::Pass;
use super::resources::{self, HASH, REVISION, SCALE_DOWN_DEADLINE, available, hash_of, revision_of, size};
use super::{spec, weights};
use crate::cluster::api::{ApiError, FieldError, Propagation};
use crate::cluster::{Cluster, Millis, clock, names};
use crate::json;
use crate::manifest::views::{PodTemplateSpec, ReplicaSet, Rollout, RolloutStatus};
use crate::manifest::{Json, KnownKind, Object};

const DESIRED_REPLICAS: &str = "rollout.argoproj.io/desired-replicas";
const REVISION_HISTORY_LIMIT: u64 = 10;

/// The controller writes a Rollout back through its Go types, which gives every container `resources`.
fn round_trip(template: &mut Json) {
    for list in ["initContainers", "containers"] {
        let containers = template.get_mut("spec").and_then(|spec| spec.get_mut(list)).and_then(Json::as_array_mut);
        for container in containers.into_iter().flatten() {
            container.put_default("resources", json!({}));
        }
    }
}

/// The set for the spec's template, made or taken up again as the newest revision. `Err` is a flaw in the template.
pub(super) fn current_set(cluster: &mut Cluster, rollout: Rollout) -> Result<Option<Object>, FieldError> {
    let mut template = rollout.template().0.clone();
    round_trip(&mut template);
    let hash = names::template_hash(&template);
    let (own, others): (Vec<_>, Vec<_>) =
        resources::owned(cluster, &rollout, KnownKind::ReplicaSet).into_iter().partition(|set| hash_of(set) == hash);
    let next = others.iter().map(revision_of).max().unwrap_or_default() + 1;
    let number = own.first().map_or(next, |set| revision_of(set).max(next));
    let key = match own.first() {
        Some(set) => set.key().clone(),
        None => match cluster.create_child(&rollout, new_set(rollout, &template, &hash)) {
            Ok(key) => {
                let message = format!("Created ReplicaSet {} (revision {number})", key.name);
                cluster.emit_normal(rollout.key(), "NewReplicaSetCreated", message);
                key
            }
            Err(ApiError::Invalid { errors, .. }) => return errors.into_iter().next().map_or(Ok(None), Err),
            Err(error @ ApiError::Malformed { .. }) => {
                return Err(FieldError::new(Rollout::PATH.template, error.to_string()));
            }
            Err(_) => return Ok(None),
        },
    };
    cluster.edit(&key, |json| {
        json.map_mut("metadata.annotations")[REVISION] = number.to_string().into();
        match rollout.min_ready_seconds() {
            0 => drop(json.remove_at(ReplicaSet::PATH.min_ready_seconds)),
            seconds => json.put(ReplicaSet::PATH.min_ready_seconds, seconds),
        }
    });
    if revision_of(&rollout) != number {
        cluster.emit_normal(rollout.key(), "RolloutUpdated", format!("Rollout updated to revision {number}"));
        cluster.edit(rollout.key(), |json| {
            json.map_mut("metadata.annotations")[REVISION] = number.to_string().into();
            json.put(ReplicaSet::PATH.template, template);
        });
    }
    Ok(cluster.get(&key).cloned())
}

fn new_set(rollout: Rollout, template: &Json, hash: &str) -> Json {
    let annotations = json!({DESIRED_REPLICAS: spec::replicas(rollout).to_string()});
    let mut set = json!({
        "apiVersion": "apps/v1", "kind": "ReplicaSet",
        "metadata": {"name": format!("{}-{hash}", rollout.name()), "annotations": annotations},
        "spec": {"replicas": 0, "selector": rollout.selector().0, "template": template},
    });
    set.map_mut("spec.selector.matchLabels")[HASH] = hash.into();
    set.map_mut("spec.template.metadata.labels")[HASH] = hash.into();
    set.put("metadata.labels", PodTemplateSpec(set.at(ReplicaSet::PATH.template)).metadata().labels().clone());
    set
}

impl Pass<'_> {
    fn was_sized_for_spec(&self, set: &Object) -> bool {
        set.annotation(DESIRED_REPLICAS).is_none_or(|desired| desired == self.replicas().to_string())
    }

    pub(super) fn is_being_scaled(&self) -> bool {
        [Some(&self.new), self.stable.as_ref()]
            .into_iter()
            .flatten()
            .any(|set| size(set) > 0 && !self.was_sized_for_spec(set))
    }

    /// Whether it has all the pods that the Rollout wants, and all are available.
    pub(super) fn is_saturated(&self, set: &Object) -> bool {
        size(set) == self.replicas() && available(set) == self.replicas() && self.was_sized_for_spec(set)
    }

    /// Says whether the size changed.
    pub fn scale(&mut self, set: &Object, replicas: u64) -> bool {
        let desired = self.replicas().to_string();
        let before = self.cluster.get(set.key()).map_or(0, size);
        let forgets_deadline = replicas == 0 && before > 0 && self.abort_delay().is_none();
        self.cluster.edit(set.key(), |json| {
            json.put(ReplicaSet::PATH.replicas, replicas);
            json.map_mut("metadata.annotations")[DESIRED_REPLICAS] = desired.into();
        });
        if forgets_deadline {
            self.keep_until(set, None);
        }
        if replicas != before {
            let way = if replicas > before { "up" } else { "down" };
            let revision = revision_of(set);
            let message =
                format!("Scaled {way} ReplicaSet {} (revision {revision}) from {before} to {replicas}", set.name());
            self.cluster.emit_normal(self.rollout.key(), "ScalingReplicaSet", message);
        }
        replicas != before
    }

    pub(super) fn keep_until(&mut self, set: &Object, deadline: Option<Millis>) {
        self.cluster.edit(set.key(), |json| match deadline {
            Some(at) => json.map_mut("metadata.annotations")[SCALE_DOWN_DEADLINE] = clock::timestamp(at).into(),
            None => drop(json.map_mut("metadata.annotations").remove_at(SCALE_DOWN_DEADLINE)),
        });
    }

    pub(super) fn forget_old_revisions(&mut self) {
        let limit = self.rollout.revision_history_limit().unwrap_or(REVISION_HISTORY_LIMIT);
        let others = self.others();
        let surplus = (others.len() as u64).saturating_sub(limit) as usize;
        for set in others.iter().take(surplus).filter(|set| size(set) == 0 && ReplicaSet(set).status().replicas() == 0)
        {
            self.cluster.delete(set.key(), Propagation::Background).ok();
        }
    }

    /// Replaces the pods from before `restartAt`, a few at a time. Says whether it deleted any.
    pub(super) fn restart_pods(&mut self) -> bool {
        let wanted = self.rollout.restart_at().clone();
        let Some(at) = clock::parse_timestamp(wanted.text("")) else { return false };
        if wanted == *self.next_status().restarted_at() || !self.cluster.reached(self.rollout.key(), at) {
            return false;
        }
        let pods: Vec<Object> = self.sets.iter().flat_map(|set| self.cluster.active_pods(set)).collect();
        let old: Vec<&Object> = pods.iter().filter(|pod| self.cluster.created_at(pod.key()) < at).collect();
        let at_once = weights::allowance(self.rollout).1.max(1);
        let floor = self.replicas().max(self.sets.iter().map(size).sum()).saturating_sub(at_once);
        let spare = (self.cluster.count_available(&self.rollout, &pods) as u64).saturating_sub(floor) as usize;
        for pod in old.iter().take(spare) {
            self.cluster.delete(pod.key(), Propagation::Background).ok();
        }
        if old.len() <= spare {
            self.status.put(RolloutStatus::PATH.restarted_at, wanted);
        }
        spare > 0 && !old.is_empty()
    }
}
