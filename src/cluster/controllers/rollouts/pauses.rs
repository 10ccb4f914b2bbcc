//! The pauses and the abort that a pass decides on.

use super::pass::Pass;
use super::spec::{PauseReason, paused_since};
use crate::cluster::clock;
use crate::json;
use crate::manifest::Json;
use crate::manifest::views::{PauseCondition, RolloutStatus};

impl Pass<'_> {
    pub fn is_aborted(&self) -> bool {
        !self.pauses.lifts_abort && (self.pauses.abort.is_some() || self.rollout.status().abort())
    }

    pub(super) fn is_paused_for(&self, reason: PauseReason) -> bool {
        paused_since(self.rollout, reason).is_some()
    }

    /// Whether nothing may be scaled or switched.
    pub fn is_held(&self) -> bool {
        self.rollout.paused() || self.is_paused_for(PauseReason::InconclusiveAnalysis)
    }

    /// A person who ends a pause removes its condition and leaves `controllerPause` set.
    pub(super) fn was_resumed_from(&self, reason: PauseReason) -> bool {
        self.rollout.status().controller_pause() && !self.is_paused_for(reason)
    }

    pub(super) fn pause_once(&mut self, reason: PauseReason) {
        if !self.rollout.status().controller_pause() {
            self.pauses.added.push(reason);
        }
    }

    pub(super) fn clear_pauses_and_abort(&mut self) {
        self.pauses.clears_all = true;
        self.pauses.lifts_abort = true;
    }

    pub(super) fn write_pauses(&mut self) {
        let before = self.rollout.status();
        let now = clock::timestamp(self.cluster.now);
        for field in ["abort", "abortedAt", "controllerPause", "pauseConditions"] {
            self.status.remove_at(field);
        }
        if self.pauses.abort.is_some() || self.is_aborted() {
            self.status.put(RolloutStatus::PATH.abort, true);
            return self.status.put(RolloutStatus::PATH.aborted_at, before.aborted_at().unwrap_or(&now));
        }
        let is_removed =
            |pause: &PauseCondition| self.pauses.removed.iter().any(|reason| reason.name() == pause.reason());
        let kept = before.pause_conditions().filter(|pause| !is_removed(pause));
        let mut pauses: Vec<Json> = kept.map(|pause| pause.0.clone()).collect();
        self.pauses.added.dedup();
        let fresh = self.pauses.added.iter().filter(|reason| paused_since(self.rollout, **reason).is_none());
        pauses.extend(fresh.map(|reason| json!({"reason": reason.name(), "startTime": now})));
        if !self.pauses.clears_all && !pauses.is_empty() {
            self.status.put(RolloutStatus::PATH.controller_pause, true);
            self.status.put(RolloutStatus::PATH.pause_conditions, pauses);
        }
    }
}
