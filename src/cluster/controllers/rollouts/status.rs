//! What a Rollout reports, down to the phase and message that Argo CD reads.

use super::conditions::{self, ABORTED, INVALID_SPEC, TIMED_OUT};
use super::pass::Pass;
use super::spec::{self, Purpose};
use super::survey::{hash_of, revision_of};
use super::{Milestone, announce};
use crate::cluster::Cluster;
use crate::cluster::controllers::without_zeros;
use crate::manifest::{Json, Object};

impl Pass<'_> {
    fn total(&self, field: &str) -> u64 {
        self.sets.iter().map(|set| set.at("status").count(field)).sum()
    }

    pub(super) fn begin_status(&mut self) {
        self.status.put("replicas", self.total("replicas"));
        self.status.put("readyReplicas", self.total("readyReplicas"));
        self.status.put("updatedReplicas", self.new.count("status.replicas"));
        self.status.put("currentPodHash", hash_of(&self.new));
        for kept in ["stableRS", "promoteFull", "conditions"] {
            self.status.put(kept, self.rollout.at("status").at(kept).clone());
        }
        conditions::remove(&mut self.status, INVALID_SPEC);
    }

    /// Under blue-green, only the pods behind the active Service count.
    pub fn count_available(&mut self) {
        let active = self.sets.iter().find(|set| hash_of(set) == self.status.text("blueGreen.activeSelector"));
        let count = |field: &str| active.map_or_else(|| self.total(field), |set| set.at("status").count(field));
        let counts = [
            ("HPAReplicas", "replicas"),
            ("availableReplicas", "availableReplicas"),
            ("readyReplicas", "readyReplicas"),
        ];
        for (field, count) in counts.map(|(field, source)| (field, count(source))) {
            self.status.put(field, count);
        }
    }

    /// A new template, or new steps, wipe out every pause, abort and promotion.
    pub fn start_over(&mut self) {
        self.clear_the_way();
        self.status.remove_at("promoteFull");
        self.status.put("restartedAt", self.rollout.at("spec.restartAt").clone());
    }

    pub fn shortcut(&self) -> Option<&'static str> {
        let is_full = self.rollout.flag("status.promoteFull");
        self.skips_ahead().then_some(if is_full { "Full promotion requested" } else { "Rollback within window" })
    }

    pub fn promote(&mut self, reason: &str) {
        self.clear_the_way();
        self.status.remove_at("promoteFull");
        let hash = hash_of(&self.new);
        let revision = revision_of(&self.rollout);
        if self.status.text("stableRS") != hash {
            let message = format!("Rollout completed update to revision {revision} ({hash}): {reason}");
            self.cluster.emit_normal(self.rollout.key(), "RolloutCompleted", message);
            self.status.put("stableRS", hash);
        }
    }

    pub(super) fn persist(&mut self) {
        self.write_pauses();
        let status = without_zeros_but_step(std::mem::take(&mut self.status));
        self.tell_changes(&status);
        write(self.cluster, &self.rollout, status);
    }

    fn tell_changes(&mut self, status: &Json) {
        let key = self.rollout.key();
        let before = self.rollout.at("status");
        let revision = revision_of(&self.rollout);
        let changed = |field: &str| before.has(field) && before.at(field) != status.at(field);
        let appeared = |field: &str| !before.has(field) && status.has(field);
        let is_retry = changed("abortedAt") && !changed("currentPodHash") && !self.skips_ahead();
        if let Some(pause) = status.list("pauseConditions").first().filter(|_| appeared("pauseConditions")) {
            self.cluster.emit_normal(key, "RolloutPaused", format!("Rollout is paused ({})", pause.text("reason")));
        }
        // With nothing to go back to, an abort changes nothing.
        let is_updating = status.at("stableRS") != status.at("currentPodHash");
        let milestones = [
            (changed("currentPodHash") && is_updating, Milestone::Started { revision }),
            (appeared("pauseConditions"), Milestone::Paused),
            (appeared("abortedAt") && is_updating, Milestone::Aborted),
            (is_retry && is_updating, Milestone::Retried),
            (changed("stableRS"), Milestone::Promoted { revision }),
        ];
        for (_, milestone) in milestones.into_iter().filter(|(has_come, _)| *has_come) {
            announce(self.cluster, key, milestone);
        }
    }
}

fn without_zeros_but_step(status: Json) -> Json {
    let step = status.at("currentStepIndex").clone();
    let mut status = without_zeros(status);
    if !step.is_null() {
        status.put("currentStepIndex", step);
    }
    status
}

pub(super) fn report_invalid(cluster: &mut Cluster, rollout: &Object, problem: &str) {
    let message = format!("The Rollout \"{}\" is invalid: {problem}", rollout.name());
    let mut status = rollout.at("status").clone();
    if rollout.condition(INVALID_SPEC).is_some_and(|old| old.text("message") != message) {
        conditions::remove(&mut status, INVALID_SPEC);
    }
    conditions::set(&mut status, cluster.now, (INVALID_SPEC, "True"), INVALID_SPEC, &message);
    write(cluster, rollout, status);
}

fn write(cluster: &mut Cluster, rollout: &Object, mut status: Json) {
    let (phase, message) = phase(rollout, &status);
    status.put("observedGeneration", rollout.count("metadata.generation").to_string());
    status.put("phase", phase);
    status.remove_at("message");
    if !message.is_empty() {
        status.put("message", message);
    }
    cluster.set_status(rollout.key(), status);
}

fn phase(rollout: &Object, status: &Json) -> (&'static str, String) {
    let with_reason = |reason: &str| status.list("conditions").iter().find(|one| one.text("reason") == reason);
    if let Some(failure) = [INVALID_SPEC, ABORTED, TIMED_OUT].into_iter().find_map(with_reason) {
        return ("Degraded", format!("{}: {}", failure.text("reason"), failure.text("message")));
    }
    if rollout.flag("spec.paused") {
        return ("Paused", "manually paused".into());
    }
    if let Some(pause) = status.list("pauseConditions").first() {
        return ("Paused", pause.text("reason").into());
    }
    let is_canary = spec::is_canary(rollout);
    let updated = status.count("updatedReplicas");
    let is_promoted = status.at("stableRS") == status.at("currentPodHash");
    let awaits_analysis = rollout.at(spec::BLUE_GREEN).has("postPromotionAnalysis")
        && !super::assessment::is_over(status.at(Purpose::PostPromotion.status_path()).text("status"));
    let waits = [
        (
            rollout.has("spec.restartAt") && rollout.at("spec.restartAt") != status.at("restartedAt"),
            "rollout is restarting",
        ),
        (updated < spec::replicas(rollout), "more replicas need to be updated"),
        (status.count("availableReplicas") < updated, "updated replicas are still becoming available"),
        (is_canary && status.count("replicas") > updated, "old replicas are pending termination"),
        (is_canary && !is_promoted, "waiting for all steps to complete"),
        (
            !is_canary && status.at("blueGreen.activeSelector") != status.at("currentPodHash"),
            "active service cutover pending",
        ),
        (!is_promoted && awaits_analysis, "waiting for analysis to complete"),
        (!is_promoted, "waiting for post-promotion verification to complete"),
    ];
    waits
        .into_iter()
        .find(|(holds, _)| *holds)
        .map_or(("Healthy", String::new()), |(_, why)| ("Progressing", why.into()))
}
