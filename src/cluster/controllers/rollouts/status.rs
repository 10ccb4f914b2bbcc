//! What a Rollout reports, down to the phase and message that Argo CD reads.

use super::conditions::{self, ABORTED, INVALID_SPEC, TIMED_OUT};
use super::pass::Pass;
use super::resources::{hash_of, revision_of};
use super::spec::{self};
use super::{RolloutEvent, announce};
use crate::cluster::Cluster;
use crate::cluster::api::FieldError;
use crate::cluster::controllers::without_zeros;
use crate::manifest::Json;
use crate::manifest::views::{ReplicaCounts, ReplicaSet, Rollout, RolloutStatus};

impl Pass<'_> {
    fn total(&self, count: fn(ReplicaCounts) -> u64) -> u64 {
        self.sets.iter().map(|set| count(ReplicaSet(set).status())).sum()
    }

    pub(super) fn begin_status(&mut self) {
        self.status.put(ReplicaCounts::PATH.replicas, self.total(|counts| counts.replicas()));
        self.status.put(ReplicaCounts::PATH.ready_replicas, self.total(|counts| counts.ready_replicas()));
        self.status.put(ReplicaCounts::PATH.updated_replicas, ReplicaSet(&self.new).status().replicas());
        self.status.put(RolloutStatus::PATH.current_pod_hash, hash_of(&self.new));
        for kept in ["stableRS", "promoteFull", "conditions"] {
            self.status.put(kept, self.rollout.status().0.at(kept).clone());
        }
        conditions::remove(&mut self.status, INVALID_SPEC);
    }

    /// Under blue-green, only the pods behind the active Service count.
    pub fn count_available(&mut self) {
        let active = self.sets.iter().find(|set| hash_of(set) == self.next_status().active_selector());
        let count = |count: fn(ReplicaCounts) -> u64| {
            active.map_or_else(|| self.total(count), |set| count(ReplicaSet(set).status()))
        };
        let replicas = count(|counts| counts.replicas());
        let available = count(|counts| counts.available_replicas());
        let ready = count(|counts| counts.ready_replicas());
        self.status.put("HPAReplicas", replicas);
        self.status.put(ReplicaCounts::PATH.available_replicas, available);
        self.status.put(ReplicaCounts::PATH.ready_replicas, ready);
    }

    /// A new template, or new steps, wipe out every pause, abort and promotion.
    pub fn start_over(&mut self) {
        self.clear_pauses_and_abort();
        self.status.remove_at(RolloutStatus::PATH.promote_full);
        self.status.put(RolloutStatus::PATH.restarted_at, self.rollout.restart_at().clone());
    }

    pub fn shortcut(&self) -> Option<&'static str> {
        let is_full = self.rollout.status().promote_full();
        self.skips_ahead().then_some(if is_full { "Full promotion requested" } else { "Rollback within window" })
    }

    pub fn promote(&mut self, reason: &str) {
        self.clear_pauses_and_abort();
        self.status.remove_at(RolloutStatus::PATH.promote_full);
        let hash = hash_of(&self.new);
        let revision = revision_of(&self.rollout);
        if self.next_status().stable_rs() != hash {
            let message = format!("Rollout completed update to revision {revision} ({hash}): {reason}");
            self.cluster.emit_normal(self.rollout.key(), "RolloutCompleted", message);
            self.status.put(RolloutStatus::PATH.stable_rs, hash);
        }
    }

    pub(super) fn persist(&mut self) {
        self.write_pauses();
        let status = without_zeros_but_step(std::mem::take(&mut self.status));
        self.announce_changes(RolloutStatus(&status));
        write(self.cluster, self.rollout, status);
    }

    fn announce_changes(&mut self, status: RolloutStatus) {
        let key = self.rollout.key();
        let before = self.rollout.status().0;
        let revision = revision_of(&self.rollout);
        let changed = |field: &str| before.has(field) && before.at(field) != status.0.at(field);
        let appeared = |field: &str| !before.has(field) && status.0.has(field);
        let is_retry = changed(RolloutStatus::PATH.aborted_at)
            && !changed(RolloutStatus::PATH.current_pod_hash)
            && !self.skips_ahead();
        if let Some(pause) =
            status.pause_conditions().first().filter(|_| appeared(RolloutStatus::PATH.pause_conditions))
        {
            self.cluster.emit_normal(key, "RolloutPaused", format!("Rollout is paused ({})", pause.reason()));
        }
        // With nothing to go back to, an abort changes nothing.
        let is_updating = !status.is_fully_promoted();
        let events = [
            (changed(RolloutStatus::PATH.current_pod_hash) && is_updating, RolloutEvent::Started { revision }),
            (appeared(RolloutStatus::PATH.pause_conditions), RolloutEvent::Paused),
            (appeared(RolloutStatus::PATH.aborted_at) && is_updating, RolloutEvent::Aborted),
            (is_retry && is_updating, RolloutEvent::Retried),
            (changed(RolloutStatus::PATH.stable_rs), RolloutEvent::Promoted { revision }),
        ];
        for (_, event) in events.into_iter().filter(|(has_come, _)| *has_come) {
            announce(self.cluster, key, event);
        }
    }
}

fn without_zeros_but_step(status: Json) -> Json {
    let step = RolloutStatus(&status).current_step_index();
    let mut status = without_zeros(status);
    if let Some(step) = step {
        status.put(RolloutStatus::PATH.current_step_index, step);
    }
    status
}

pub(super) fn report_invalid(cluster: &mut Cluster, rollout: Rollout, error: FieldError) {
    let message = format!("The Rollout \"{}\" is invalid: {}: {}", rollout.name(), error.path, error.detail);
    cluster.rollout_causes.invalid_specs.insert(rollout.key().clone(), error);
    let mut status = rollout.status().0.clone();
    if rollout.condition(INVALID_SPEC).is_some_and(|old| old.message() != message) {
        conditions::remove(&mut status, INVALID_SPEC);
    }
    conditions::set(&mut status, cluster.now, (INVALID_SPEC, "True"), INVALID_SPEC, &message);
    write(cluster, rollout, status);
}

fn write(cluster: &mut Cluster, rollout: Rollout, mut status: Json) {
    let (phase, message) = phase(rollout, RolloutStatus(&status));
    status.put(RolloutStatus::PATH.observed_generation, rollout.metadata().generation().to_string());
    status.put(RolloutStatus::PATH.phase, phase);
    status.remove_at(RolloutStatus::PATH.message);
    if !message.is_empty() {
        status.put(RolloutStatus::PATH.message, message);
    }
    cluster.set_status(rollout.key(), status);
}

fn phase(rollout: Rollout, status: RolloutStatus) -> (&'static str, String) {
    let with_reason = |reason: &str| status.conditions().find(|one| one.reason() == reason);
    if let Some(failure) = [INVALID_SPEC, ABORTED, TIMED_OUT].into_iter().find_map(with_reason) {
        return ("Degraded", format!("{}: {}", failure.reason(), failure.message()));
    }
    if rollout.paused() {
        return ("Paused", "manually paused".into());
    }
    if let Some(pause) = status.pause_conditions().first() {
        return ("Paused", pause.reason().into());
    }
    let is_canary = rollout.is_canary();
    let updated = status.counts().updated_replicas();
    let is_promoted = status.is_fully_promoted();
    let awaits_analysis = rollout.blue_green().post_promotion_analysis().exists()
        && !super::assessment::is_over(status.post_promotion_run().phase());
    let waits = [
        (!rollout.restart_at().is_null() && rollout.restart_at() != status.restarted_at(), "rollout is restarting"),
        (updated < spec::replicas(rollout), "more replicas need to be updated"),
        (status.counts().available_replicas() < updated, "updated replicas are still becoming available"),
        (is_canary && status.counts().replicas() > updated, "old replicas are pending termination"),
        (is_canary && !is_promoted, "waiting for all steps to complete"),
        (!is_canary && status.active_selector() != status.current_pod_hash(), "active service cutover pending"),
        (!is_promoted && awaits_analysis, "waiting for analysis to complete"),
        (!is_promoted, "waiting for post-promotion verification to complete"),
    ];
    waits
        .into_iter()
        .find(|(holds, _)| *holds)
        .map_or(("Healthy", String::new()), |(_, why)| ("Progressing", why.into()))
}
