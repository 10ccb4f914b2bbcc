//! A Rollout's conditions. The one called Progressing also times the progress deadline.

use super::pass::Pass;
use super::spec::{self, BLUE_GREEN, Step};
use super::survey::{available, hash_of, revision_of, scale_down_deadline};
use crate::cluster::{Millis, SECOND, clock};
use crate::json;
use crate::manifest::{Json, Object};

pub(super) const INVALID_SPEC: &str = "InvalidSpec";
pub(super) const ABORTED: &str = "RolloutAborted";
pub(super) const TIMED_OUT: &str = "ProgressDeadlineExceeded";
pub(super) const DEADLINE_SECONDS: u64 = 600;
const PROGRESSING: &str = "Progressing";
const PAUSED: &str = "RolloutPaused";

fn find<'a>(status: &'a Json, kind: &str) -> &'a Json {
    status.list("conditions").iter().find(|one| one.text("type") == kind).unwrap_or(&Json::Null)
}

pub(super) fn remove(status: &mut Json, kind: &str) {
    if let Some(Json::Array(conditions)) = status.get_mut("conditions") {
        conditions.retain(|one| one.text("type") != kind);
    }
}

/// Says whether it changed. A new message alone changes nothing.
pub(super) fn set(status: &mut Json, now: Millis, (kind, state): (&str, &str), reason: &str, message: &str) -> bool {
    let old = find(status, kind);
    let now = clock::timestamp(now);
    if old.text("status") == state && old.text("reason") == reason {
        return false;
    }
    let since = if old.text("status") == state { old.text("lastTransitionTime") } else { &now };
    let condition = json!({
        "type": kind, "status": state, "reason": reason, "message": message,
        "lastUpdateTime": now, "lastTransitionTime": since,
    });
    let mut conditions = status.list("conditions").to_vec();
    match conditions.iter_mut().find(|one| one.text("type") == kind) {
        Some(old) => *old = condition,
        None => conditions.push(condition),
    }
    status.put("conditions", conditions);
    true
}

fn word(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

fn is_paused(rollout: &Object) -> bool {
    rollout.flag("spec.paused") || rollout.has("status.pauseConditions")
}

/// Pausing stops the deadline's clock. Resuming and retrying start it afresh.
pub(super) fn with_pause_noted(rollout: &Object, now: Millis) -> Object {
    let before = rollout.at("status");
    let is_paused = is_paused(rollout);
    let reason = find(before, PROGRESSING).text("reason");
    let progress = match reason {
        ABORTED => (!rollout.flag("status.abort")).then_some(("RolloutRetry", "Retrying Rollout after abort")),
        _ if spec::is_fully_promoted(rollout) || is_paused == (reason == PAUSED) => None,
        _ if is_paused => Some((PAUSED, "Rollout is paused")),
        _ => Some(("RolloutResumed", "Rollout is resumed")),
    };
    rollout.edited(|json| {
        if let Some((reason, message)) = progress {
            set(json.map_mut("status"), now, (PROGRESSING, "Unknown"), reason, message);
        }
        if reason != ABORTED && is_paused != rollout.condition_holds("Paused") {
            set(json.map_mut("status"), now, ("Paused", word(is_paused)), PAUSED, "Rollout is paused");
        }
    })
}

/// When a Rollout that makes no more progress turns Degraded. A pause or an analysis step may take any time.
pub fn progress_deadline(rollout: &Object) -> Option<Millis> {
    let progress = rollout.condition(PROGRESSING).filter(|one| ![ABORTED, PAUSED].contains(&one.text("reason")))?;
    let is_open_ended =
        rollout.condition_holds("Paused") || !matches!(spec::current_step(rollout), None | Some(Step::Weight(_)));
    let limit = clock::seconds(spec::number_or(rollout.at("spec.progressDeadlineSeconds"), DEADLINE_SECONDS));
    // The controller looks a second late, to be sure.
    Some(clock::parse_timestamp(progress.text("lastUpdateTime"))? + limit + SECOND).filter(|_| !is_open_ended)
}

impl Pass<'_> {
    fn set_condition(&mut self, kind: &str, holds: bool, reason: &str, message: &str) -> bool {
        set(&mut self.status, self.cluster.now, (kind, word(holds)), reason, message)
    }

    fn is_healthy(&self) -> bool {
        let status = &self.status;
        let replicas = self.replicas();
        let is_current = |field: &str| status.text(field) == hash_of(&self.new);
        let is_finished = if spec::is_canary(&self.rollout) {
            status.count("currentStepIndex") as usize == spec::step_count(&self.rollout)
                && is_current("stableRS")
                && status.count("replicas") == replicas
        } else {
            is_current("blueGreen.activeSelector")
                && (self.rollout.at(BLUE_GREEN).text("previewService").is_empty()
                    || is_current("blueGreen.previewSelector"))
        };
        is_finished && status.count("updatedReplicas") == replicas && status.count("availableReplicas") == replicas
    }

    fn has_advanced(&self) -> bool {
        let before = self.rollout.at("status");
        let now = &self.status;
        let outdated = |status: &Json| status.count("replicas").saturating_sub(status.count("updatedReplicas"));
        let moves = [
            "currentPodHash",
            "stableRS",
            "currentStepIndex",
            "currentStepHash",
            "blueGreen.activeSelector",
            "blueGreen.previewSelector",
        ];
        moves.iter().any(|field| before.at(field) != now.at(field))
            || before.count("updatedReplicas") != now.count("updatedReplicas")
            || outdated(now) < outdated(before)
            || ["readyReplicas", "availableReplicas"].iter().any(|field| now.count(field) > before.count(field))
    }

    fn has_timed_out(&mut self) -> bool {
        let is_keeping_old_pods = self.others().iter().any(|set| scale_down_deadline(set).is_some());
        let Some(deadline) = progress_deadline(&self.rollout).filter(|_| !is_keeping_old_pods) else { return false };
        find(&self.status, PROGRESSING).text("reason") == TIMED_OUT
            || self.cluster.reached(self.rollout.key(), deadline)
    }

    pub(super) fn judge_progress(&mut self) {
        let is_healthy = self.is_healthy();
        let set_name = self.new.name().to_owned();
        let is_promoted = self.status.text("stableRS") == hash_of(&self.new);
        let is_well = is_healthy && !is_paused(&self.rollout);
        let message = if is_well { "Rollout is healthy" } else { "Rollout is not healthy" };
        let has_turned = (is_well || self.rollout.condition("Healthy").is_some())
            && self.set_condition("Healthy", is_well, "RolloutHealthy", message);
        let has_sickened = has_turned && !is_well;
        if self.is_aborted() {
            let cause = self.pauses.abort.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
            let message = format!("Rollout aborted update to revision {}{cause}", revision_of(&self.rollout));
            if self.set_condition(PROGRESSING, false, ABORTED, &message) {
                self.cluster.emit_warning(self.rollout.key(), ABORTED, message);
            }
        } else if is_healthy {
            let message = format!("ReplicaSet \"{set_name}\" has successfully progressed.");
            self.set_condition(PROGRESSING, true, "NewReplicaSetAvailable", &message);
        } else if has_sickened || self.has_advanced() {
            // A blank reason first, so that the time of the last update moves.
            self.set_condition(PROGRESSING, true, "", "");
            if has_sickened && is_promoted {
                self.set_condition(
                    PROGRESSING,
                    true,
                    "ReplicaSetNotAvailable",
                    "Rollout does not have minimum availability",
                );
            } else {
                self.set_condition(
                    PROGRESSING,
                    true,
                    "ReplicaSetUpdated",
                    &format!("ReplicaSet \"{set_name}\" is progressing."),
                );
            }
        } else if self.has_timed_out() {
            let message = format!("ReplicaSet \"{set_name}\" has timed out progressing.");
            self.set_condition(PROGRESSING, false, TIMED_OUT, &message);
            if self.rollout.flag("spec.progressDeadlineAbort") {
                self.pauses.abort = Some(message);
            }
        }
        let is_available = if spec::is_canary(&self.rollout) {
            self.sets.iter().map(available).sum::<u64>() >= self.replicas()
        } else {
            self.sets
                .iter()
                .any(|set| hash_of(set) == self.status.text("blueGreen.activeSelector") && self.is_saturated(set))
        };
        let verb = if is_available { "has" } else { "does not have" };
        self.set_condition(
            "Available",
            is_available,
            "AvailableReason",
            &format!("Rollout {verb} minimum availability"),
        );
        self.set_condition("Completed", is_promoted, "RolloutCompleted", "RolloutCompleted");
    }
}
