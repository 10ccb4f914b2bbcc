//! A Rollout's conditions. The one called Progressing also times the progress deadline.

use super::pass::Pass;
use super::resources::{available, hash_of, revision_of, scale_down_deadline};
use super::spec::{self, Step};
use crate::cluster::{Millis, SECOND, clock};
use crate::json;
use crate::manifest::views::{Condition, Rollout, RolloutStatus};
use crate::manifest::{Json, Object};

pub(super) const INVALID_SPEC: &str = "InvalidSpec";
pub(super) const ABORTED: &str = "RolloutAborted";
pub(super) const TIMED_OUT: &str = "ProgressDeadlineExceeded";
pub(super) const DEADLINE_SECONDS: u64 = 600;
const PROGRESSING: &str = "Progressing";
const PAUSED: &str = "RolloutPaused";

fn find<'a>(status: RolloutStatus<'a>, kind: &str) -> Condition<'a> {
    status.conditions().find(|one| one.kind() == kind).unwrap_or(Condition(&Json::Null))
}

pub(super) fn remove(status: &mut Json, kind: &str) {
    if let Some(Json::Array(conditions)) = status.get_mut("conditions") {
        conditions.retain(|one| Condition(one).kind() != kind);
    }
}

/// Says whether it changed. A new message alone changes nothing.
pub(super) fn set(status: &mut Json, now: Millis, (kind, state): (&str, &str), reason: &str, message: &str) -> bool {
    let old = find(RolloutStatus(status), kind);
    let now = clock::timestamp(now);
    if old.status() == state && old.reason() == reason {
        return false;
    }
    let since = if old.status() == state { old.last_transition_time() } else { &now };
    let condition = json!({
        "type": kind, "status": state, "reason": reason, "message": message,
        "lastUpdateTime": now, "lastTransitionTime": since,
    });
    let mut conditions = status.list(RolloutStatus::PATH.conditions).to_vec();
    match conditions.iter_mut().find(|one| Condition(one).kind() == kind) {
        Some(old) => *old = condition,
        None => conditions.push(condition),
    }
    status.put("conditions", conditions);
    true
}

fn word(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

fn is_paused(rollout: Rollout) -> bool {
    rollout.paused() || rollout.status().pause_conditions().exists()
}

/// Pausing stops the deadline's clock. Resuming and retrying start it afresh.
pub(super) fn with_pause_noted(rollout: Rollout, now: Millis) -> Object {
    let before = rollout.status();
    let is_paused = is_paused(rollout);
    let reason = find(before, PROGRESSING).reason();
    let progress = match reason {
        ABORTED => (!rollout.status().abort()).then_some(("RolloutRetry", "Retrying Rollout after abort")),
        _ if rollout.status().is_fully_promoted() || is_paused == (reason == PAUSED) => None,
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
pub fn progress_deadline(rollout: Rollout) -> Option<Millis> {
    let progress = rollout.condition(PROGRESSING).filter(|one| ![ABORTED, PAUSED].contains(&one.reason()))?;
    let is_open_ended =
        rollout.condition_holds("Paused") || !matches!(spec::current_step(rollout), None | Some(Step::Weight(_)));
    let limit = clock::seconds(rollout.progress_deadline_seconds().unwrap_or(DEADLINE_SECONDS));
    // The controller looks a second late, to be sure.
    Some(clock::parse_timestamp(progress.last_update_time())? + limit + SECOND).filter(|_| !is_open_ended)
}

impl Pass<'_> {
    fn set_condition(&mut self, kind: &str, holds: bool, reason: &str, message: &str) -> bool {
        set(&mut self.status, self.cluster.now, (kind, word(holds)), reason, message)
    }

    fn is_healthy(&self) -> bool {
        let status = self.next_status();
        let counts = status.counts();
        let replicas = self.replicas();
        let new = hash_of(&self.new);
        let is_finished = if self.rollout.is_canary() {
            status.step_index() == spec::step_count(self.rollout)
                && status.stable_rs() == new
                && counts.replicas() == replicas
        } else {
            status.active_selector() == new
                && (self.rollout.blue_green().preview_service().is_empty() || status.preview_selector() == new)
        };
        is_finished && counts.updated_replicas() == replicas && counts.available_replicas() == replicas
    }

    fn has_advanced(&self) -> bool {
        let before = self.rollout.status();
        let now = self.next_status();
        let has_moved = before.current_pod_hash() != now.current_pod_hash()
            || before.stable_rs() != now.stable_rs()
            || before.current_step_index() != now.current_step_index()
            || before.current_step_hash() != now.current_step_hash()
            || before.active_selector() != now.active_selector()
            || before.preview_selector() != now.preview_selector();
        let before = before.counts();
        let now = now.counts();
        has_moved
            || now.updated_replicas() != before.updated_replicas()
            || now.outdated_replicas() < before.outdated_replicas()
            || now.ready_replicas() > before.ready_replicas()
            || now.available_replicas() > before.available_replicas()
    }

    fn has_timed_out(&mut self) -> bool {
        let is_keeping_old_pods = self.others().iter().any(|set| scale_down_deadline(set).is_some());
        let Some(deadline) = progress_deadline(self.rollout).filter(|_| !is_keeping_old_pods) else { return false };
        find(self.next_status(), PROGRESSING).reason() == TIMED_OUT
            || self.cluster.reached(self.rollout.key(), deadline)
    }

    pub(super) fn judge_progress(&mut self) {
        let is_healthy = self.is_healthy();
        let set_name = self.new.name().to_owned();
        let is_promoted = self.next_status().stable_rs() == hash_of(&self.new);
        let is_well = is_healthy && !is_paused(self.rollout);
        let message = if is_well { "Rollout is healthy" } else { "Rollout is not healthy" };
        let has_turned = (is_well || self.rollout.condition("Healthy").is_some())
            && self.set_condition("Healthy", is_well, "RolloutHealthy", message);
        let has_turned_unhealthy = has_turned && !is_well;
        if self.is_aborted() {
            let cause = self.pauses.abort.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
            let message = format!("Rollout aborted update to revision {}{cause}", revision_of(&self.rollout));
            if self.set_condition(PROGRESSING, false, ABORTED, &message) {
                self.cluster.emit_warning(self.rollout.key(), ABORTED, message);
            }
        } else if is_healthy {
            let message = format!("ReplicaSet \"{set_name}\" has successfully progressed.");
            self.set_condition(PROGRESSING, true, "NewReplicaSetAvailable", &message);
        } else if has_turned_unhealthy || self.has_advanced() {
            // A blank reason first, so that the time of the last update moves.
            self.set_condition(PROGRESSING, true, "", "");
            if has_turned_unhealthy && is_promoted {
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
            if self.rollout.progress_deadline_abort() {
                self.pauses.abort = Some(message);
            }
        }
        let is_available = if self.rollout.is_canary() {
            self.sets.iter().map(available).sum::<u64>() >= self.replicas()
        } else {
            self.sets.iter().any(|set| hash_of(set) == self.next_status().active_selector() && self.is_saturated(set))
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
