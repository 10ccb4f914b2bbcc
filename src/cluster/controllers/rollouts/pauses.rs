//! The pauses and the abort that a pass decides on.

use super::pass::Pass;
use super::spec::{INCONCLUSIVE, paused_since};
use crate::cluster::clock;
use crate::json;
use crate::manifest::Json;

impl Pass<'_> {
    pub fn is_aborted(&self) -> bool {
        !self.pauses.lifts_abort && (self.pauses.abort.is_some() || self.rollout.flag("status.abort"))
    }

    pub(super) fn is_paused_for(&self, reason: &str) -> bool {
        paused_since(&self.rollout, reason).is_some()
    }

    /// Whether nothing may be scaled or switched.
    pub fn is_held(&self) -> bool {
        self.rollout.flag("spec.paused") || self.is_paused_for(INCONCLUSIVE)
    }

    /// `controllerPause` outlives a pause that a person has ended, which is how the controller knows.
    pub(super) fn was_resumed_from(&self, reason: &str) -> bool {
        self.rollout.flag("status.controllerPause") && !self.is_paused_for(reason)
    }

    pub(super) fn pause_once(&mut self, reason: &'static str) {
        if !self.rollout.flag("status.controllerPause") {
            self.pauses.added.push(reason);
        }
    }

    pub(super) fn clear_the_way(&mut self) {
        self.pauses.clears_all = true;
        self.pauses.lifts_abort = true;
    }

    pub(super) fn write_pauses(&mut self) {
        let before = self.rollout.at("status");
        let now = clock::timestamp(self.cluster.now);
        for field in ["abort", "abortedAt", "controllerPause", "pauseConditions"] {
            self.status.remove_at(field);
        }
        if self.pauses.abort.is_some() || self.is_aborted() {
            self.status.put("abort", true);
            return self.status.put("abortedAt", before.at("abortedAt").as_str().unwrap_or(&now));
        }
        let mut pauses: Vec<Json> = before.list("pauseConditions").to_vec();
        pauses.retain(|pause| !self.pauses.removed.contains(&pause.text("reason")));
        self.pauses.added.dedup();
        let fresh = self.pauses.added.iter().filter(|reason| paused_since(&self.rollout, reason).is_none());
        pauses.extend(fresh.map(|reason| json!({"reason": reason, "startTime": now})));
        if !self.pauses.clears_all && !pauses.is_empty() {
            self.status.put("controllerPause", true);
            self.status.put("pauseConditions", pauses);
        }
    }
}
