//! The blue-green strategy: a whole new set of pods, and then one switch of the active Service.

use super::pass::Pass;
use super::resources::{available, hash_of, revision_of, scale_down_deadline, selected_hash, size};
use super::spec::{self, PauseReason, Purpose};
use super::{RolloutEvent, announce};
use crate::cluster::{Millis, clock};
use crate::manifest::views::{BlueGreenStrategy, RolloutStatus};
use crate::manifest::{Key, KnownKind, Object};

const SCALE_DOWN_DELAY_SECONDS: u64 = 30;

impl Pass<'_> {
    pub(super) fn run_blue_green(&mut self) {
        self.begin_status();
        self.forget_aborted_attempt();
        if !self.is_held() {
            self.switch(&self.service(self.strategy().preview_service()), &self.new.clone());
        }
        if self.has_new_template() {
            self.start_over();
        } else {
            self.restart_pods();
            self.scale_blue_green();
            self.consider_pause();
            self.consider_switch();
            self.follow_analyses();
        }
        if self.skips_ahead() {
            self.clear_pauses_and_abort();
        }
        let selectors = [
            (RolloutStatus::PATH.active_selector, self.active_hash().to_owned()),
            (RolloutStatus::PATH.preview_selector, self.preview_hash().to_owned()),
        ];
        for (path, hash) in selectors {
            if !hash.is_empty() {
                self.status.put(path, hash);
            }
        }
        match self.reason_to_make_stable() {
            Some(reason) => self.promote(&reason),
            None if !self.has_new_template() && self.may_outgrow_preview() => {
                self.status.put(RolloutStatus::PATH.scale_up_preview_check_point, true)
            }
            None => {}
        }
        self.count_available();
        self.judge_progress();
        self.persist();
    }

    /// After a retry, the new pods lose their scale-down deadline and the old analyses no longer count.
    fn forget_aborted_attempt(&mut self) {
        if self.rollout.status().aborted_at().is_some() && !self.is_aborted() && !self.has_new_template() {
            let new = self.new.clone();
            self.keep_until(&new, None);
            self.new = self.cluster.get(new.key()).cloned().unwrap_or(new);
            self.runs = Default::default();
        }
    }

    fn strategy(&self) -> BlueGreenStrategy<'_> {
        self.rollout.blue_green()
    }

    fn service(&self, name: &str) -> Key {
        KnownKind::Service.key(self.rollout.namespace(), name)
    }

    /// The revision that the active Service selects.
    fn active_hash(&self) -> &str {
        selected_hash(self.cluster, &self.service(self.strategy().active_service()))
    }

    fn preview_hash(&self) -> &str {
        selected_hash(self.cluster, &self.service(self.strategy().preview_service()))
    }

    fn is_past_preview(&self) -> bool {
        self.rollout.status().scale_up_preview_check_point()
    }

    /// Fewer than `replicas` while `previewReplicaCount` applies.
    fn new_size(&self) -> u64 {
        let active = self.rollout.status().active_selector();
        let is_preview = active != hash_of(&self.new) && self.sets.iter().any(|set| hash_of(set) == active);
        let is_paused = self.rollout.paused() || self.rollout.status().pause_conditions().exists();
        let is_released =
            self.rollout.status().promote_full() || (self.is_past_preview() && !is_paused && !self.has_new_template());
        let preview = self.strategy().preview_replica_count().filter(|_| is_preview && !is_released);
        preview.unwrap_or(self.replicas())
    }

    fn is_new_ready(&self) -> bool {
        size(&self.new) == self.new_size() && available(&self.new) == self.new_size()
    }

    /// How long the new pods outlive an abort, if they are to go at all.
    pub(super) fn abort_delay(&self) -> Option<Millis> {
        let seconds = self.strategy().abort_scale_down_delay_seconds().unwrap_or(SCALE_DOWN_DELAY_SECONDS);
        let applies = self.is_aborted() && self.stable.is_some() && !self.rollout.is_canary();
        (applies && seconds > 0).then(|| clock::seconds(seconds))
    }

    pub(super) fn scale_blue_green(&mut self) {
        let new = self.new.clone();
        if let Some(stable) = self.stable.clone() {
            self.keep_until(&stable, None);
            self.scale(&stable, self.replicas());
        }
        match (self.abort_delay().filter(|_| !self.is_new_stable()), scale_down_deadline(&new)) {
            (None, _) => {
                self.keep_until(&new, None);
                self.scale(&new, self.new_size());
            }
            (Some(_), Some(deadline)) if self.cluster.reached(self.rollout.key(), deadline) => self.retire(&new),
            // It only notes the new `replicas`, so that the pass after this one can go on.
            (Some(_), Some(_)) => drop(self.scale(&new, size(&new))),
            (Some(delay), None) => {
                self.scale(&new, size(&new));
                if self.stable.as_ref().is_some_and(|stable| available(stable) == self.replicas()) {
                    self.keep_until(&new, Some(self.cluster.now + delay));
                }
            }
        }
        self.retire_old_sets();
        self.forget_old_revisions();
    }

    fn retire(&mut self, set: &Object) {
        if self.scale(set, 0) {
            announce(self.cluster, self.rollout.key(), RolloutEvent::ScaledDown { revision: revision_of(set) });
        }
    }

    fn is_referenced(&self, set: &Object) -> bool {
        let status = self.rollout.status();
        let in_status = [status.current_pod_hash(), status.active_selector(), status.preview_selector()];
        in_status.contains(&hash_of(set)) || [self.active_hash(), self.preview_hash()].contains(&hash_of(set))
    }

    /// Old pods stay for `scaleDownDelaySeconds`, so that going back is one switch.
    fn retire_old_sets(&mut self) {
        let awaits_analysis = self.strategy().post_promotion_analysis().exists()
            && self.strategy().scale_down_delay_seconds().is_none()
            && self.is_due(Purpose::PostPromotion)
            && !self.has_passed(Purpose::PostPromotion);
        if awaits_analysis || self.is_paused_for(PauseReason::InconclusiveAnalysis) {
            return;
        }
        let delay = clock::seconds(self.strategy().scale_down_delay_seconds().unwrap_or(SCALE_DOWN_DELAY_SECONDS));
        let most = self.strategy().scale_down_delay_revision_limit().unwrap_or(u64::MAX);
        let mut old = self.others();
        old.retain(|set| size(set) > 0 && !self.is_referenced(set));
        old.sort_by_key(|set| std::cmp::Reverse(revision_of(set)));
        for (place, set) in (0..).zip(&old) {
            match scale_down_deadline(set) {
                _ if place >= most => self.retire(set),
                None => self.keep_until(set, Some(self.cluster.now + delay)),
                Some(deadline) if self.cluster.reached(self.rollout.key(), deadline) => self.retire(set),
                Some(_) => drop(self.scale(set, self.replicas())),
            }
        }
    }

    /// Whether the switch needs no pause and no analysis.
    fn is_fast_tracked(&self) -> bool {
        scale_down_deadline(&self.new).is_some()
            || self.rollout.status().promote_full()
            || ["", hash_of(&self.new)].contains(&self.active_hash())
    }

    fn is_cleared_by_analysis(&self) -> bool {
        !self.strategy().pre_promotion_analysis().exists() || self.has_passed(Purpose::PrePromotion)
    }

    fn is_pause_over(&mut self) -> bool {
        if !self.pauses.added.is_empty() {
            false
        } else if self.is_past_preview() {
            true
        } else if self.strategy().is_promoted_by_hand() {
            self.was_resumed_from(PauseReason::BlueGreen)
        } else {
            self.strategy().auto_promotion_seconds() == 0
                || spec::pause_end(self.rollout).is_some_and(|end| self.cluster.reached(self.rollout.key(), end))
        }
    }

    fn consider_pause(&mut self) {
        if self.rollout.status().abort() || !self.is_new_ready() || self.is_held() {
            return;
        }
        let wants_pause = self.strategy().is_promoted_by_hand() || self.strategy().auto_promotion_seconds() > 0;
        if self.is_fast_tracked() || self.is_past_preview() || !wants_pause {
            self.pauses.removed.push(PauseReason::BlueGreen);
        } else if self.is_cleared_by_analysis() {
            if !self.is_paused_for(PauseReason::BlueGreen) {
                self.pause_once(PauseReason::BlueGreen);
            } else if self.is_pause_over() {
                self.pauses.removed.push(PauseReason::BlueGreen);
            }
        }
    }

    fn consider_switch(&mut self) {
        if self.is_held() || !self.is_new_ready() || !self.is_saturated(&self.new) {
            return;
        }
        let target = if self.rollout.status().abort() {
            self.stable.clone()
        } else {
            (self.is_fast_tracked() || (self.is_pause_over() && self.is_cleared_by_analysis()))
                .then(|| self.new.clone())
        };
        if let Some(set) = target {
            self.switch(&self.service(self.strategy().active_service()), &set);
        }
    }

    /// Whether a small preview has been approved, and may grow to full size.
    fn may_outgrow_preview(&mut self) -> bool {
        let Some(count) = self.strategy().preview_replica_count() else { return false };
        self.is_past_preview()
            || (self.is_cleared_by_analysis() && self.is_pause_over() && available(&self.new) == count)
    }

    fn reason_to_make_stable(&self) -> Option<String> {
        let active = self.active_hash();
        let has_analysis = self.strategy().post_promotion_analysis().exists();
        match self.shortcut() {
            _ if self.stable.is_none() || active.is_empty() => Some("Initial deploy".into()),
            _ if active != hash_of(&self.new) => None,
            Some(reason) => Some(reason.into()),
            None if self.is_aborted() => None,
            None if has_analysis && scale_down_deadline(&self.new).is_some() => {
                Some(format!("Rollback to '{}' within scaleDownDelay", self.new.name()))
            }
            None if has_analysis && !self.has_passed(Purpose::PostPromotion) => None,
            None => Some("Completed blue-green update".into()),
        }
    }
}
