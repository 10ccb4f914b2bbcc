//! The blue-green strategy: a whole new set of pods, and then one switch of the active Service.

use super::pass::Pass;
use super::spec::{self, BLUE_GREEN, BLUE_GREEN_PAUSE, INCONCLUSIVE, Purpose, number_or};
use super::survey::{available, hash_of, revision_of, scale_down_deadline, selected_hash, size};
use super::{Milestone, announce};
use crate::cluster::{Millis, clock};
use crate::manifest::{Json, Key, Object};

const SCALE_DOWN_DELAY_SECONDS: u64 = 30;
const CHECKPOINT: &str = "blueGreen.scaleUpPreviewCheckPoint";

impl Pass<'_> {
    pub(super) fn run_blue_green(&mut self) {
        self.begin_status();
        self.forget_aborted_attempt();
        if !self.is_held() {
            self.switch(&self.service("previewService"), &self.new.clone());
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
            self.clear_the_way();
        }
        for (field, selector) in [("activeService", "activeSelector"), ("previewService", "previewSelector")] {
            let hash = self.selected(field).to_owned();
            if !hash.is_empty() {
                self.status.map_mut("blueGreen")[selector] = hash.into();
            }
        }
        match self.reason_to_make_stable() {
            Some(reason) => self.promote(&reason),
            None if !self.has_new_template() && self.may_outgrow_preview() => self.status.put(CHECKPOINT, true),
            None => {}
        }
        self.count_available();
        self.judge_progress();
        self.persist();
    }

    /// A retry is judged afresh, and its pods are no longer ones that are only being kept.
    fn forget_aborted_attempt(&mut self) {
        if self.rollout.has("status.abortedAt") && !self.is_aborted() && !self.has_new_template() {
            let new = self.new.clone();
            self.keep_until(&new, None);
            self.new = self.cluster.get(new.key()).cloned().unwrap_or(new);
            self.runs = Default::default();
        }
    }

    fn setting(&self, field: &str) -> &Json {
        self.rollout.at(BLUE_GREEN).at(field)
    }

    fn service(&self, field: &str) -> Key {
        Key::core("Service", self.rollout.namespace(), self.setting(field).text(""))
    }

    fn selected(&self, field: &str) -> &str {
        selected_hash(self.cluster, &self.service(field))
    }

    fn is_past_preview(&self) -> bool {
        self.rollout.at("status").flag(CHECKPOINT)
    }

    /// Fewer than `replicas` while `previewReplicaCount` applies.
    fn new_size(&self) -> u64 {
        let active = self.rollout.text("status.blueGreen.activeSelector");
        let is_preview = active != hash_of(&self.new) && self.sets.iter().any(|set| hash_of(set) == active);
        let is_paused = self.rollout.flag("spec.paused") || self.rollout.has("status.pauseConditions");
        let is_released = self.rollout.flag("status.promoteFull")
            || (self.is_past_preview() && !is_paused && !self.has_new_template());
        let preview = self.setting("previewReplicaCount").as_u64().filter(|_| is_preview && !is_released);
        preview.unwrap_or(self.replicas())
    }

    fn is_new_ready(&self) -> bool {
        size(&self.new) == self.new_size() && available(&self.new) == self.new_size()
    }

    /// How long the new pods outlive an abort, if they are to go at all.
    pub(super) fn abort_delay(&self) -> Option<Millis> {
        let seconds = number_or(self.setting("abortScaleDownDelaySeconds"), SCALE_DOWN_DELAY_SECONDS);
        let applies = self.is_aborted() && self.stable.is_some() && !spec::is_canary(&self.rollout);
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
            announce(self.cluster, self.rollout.key(), Milestone::ScaledDown { revision: revision_of(set) });
        }
    }

    fn is_referenced(&self, set: &Object) -> bool {
        let fields = ["currentPodHash", "blueGreen.activeSelector", "blueGreen.previewSelector"];
        let in_status = fields.map(|field| self.rollout.at("status").text(field));
        in_status.contains(&hash_of(set))
            || [self.selected("activeService"), self.selected("previewService")].contains(&hash_of(set))
    }

    /// Old pods stay for `scaleDownDelaySeconds`, so that going back is one switch.
    fn retire_old_sets(&mut self) {
        let awaits_analysis = !self.setting("postPromotionAnalysis").is_null()
            && self.setting("scaleDownDelaySeconds").is_null()
            && self.is_due(Purpose::PostPromotion)
            && !self.has_passed(Purpose::PostPromotion);
        if awaits_analysis || self.is_paused_for(INCONCLUSIVE) {
            return;
        }
        let delay = clock::seconds(number_or(self.setting("scaleDownDelaySeconds"), SCALE_DOWN_DELAY_SECONDS));
        let most = number_or(self.setting("scaleDownDelayRevisionLimit"), u64::MAX);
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
            || self.rollout.flag("status.promoteFull")
            || ["", hash_of(&self.new)].contains(&self.selected("activeService"))
    }

    fn is_cleared_by_analysis(&self) -> bool {
        self.setting("prePromotionAnalysis").is_null() || self.has_passed(Purpose::PrePromotion)
    }

    fn is_pause_over(&mut self) -> bool {
        if !self.pauses.added.is_empty() {
            false
        } else if self.is_past_preview() {
            true
        } else if *self.setting("autoPromotionEnabled") == false {
            self.was_resumed_from(BLUE_GREEN_PAUSE)
        } else {
            self.setting("autoPromotionSeconds").count("") == 0
                || spec::pause_end(&self.rollout).is_some_and(|end| self.cluster.reached(self.rollout.key(), end))
        }
    }

    fn consider_pause(&mut self) {
        if self.rollout.flag("status.abort") || !self.is_new_ready() || self.is_held() {
            return;
        }
        let wants_pause =
            *self.setting("autoPromotionEnabled") == false || self.setting("autoPromotionSeconds").count("") > 0;
        if self.is_fast_tracked() || self.is_past_preview() || !wants_pause {
            self.pauses.removed.push(BLUE_GREEN_PAUSE);
        } else if self.is_cleared_by_analysis() {
            if !self.is_paused_for(BLUE_GREEN_PAUSE) {
                self.pause_once(BLUE_GREEN_PAUSE);
            } else if self.is_pause_over() {
                self.pauses.removed.push(BLUE_GREEN_PAUSE);
            }
        }
    }

    fn consider_switch(&mut self) {
        if self.is_held() || !self.is_new_ready() || !self.is_saturated(&self.new) {
            return;
        }
        let target = if self.rollout.flag("status.abort") {
            self.stable.clone()
        } else {
            (self.is_fast_tracked() || (self.is_pause_over() && self.is_cleared_by_analysis()))
                .then(|| self.new.clone())
        };
        if let Some(set) = target {
            self.switch(&self.service("activeService"), &set);
        }
    }

    /// Whether a small preview has been approved, and may grow to full size.
    fn may_outgrow_preview(&mut self) -> bool {
        let Some(count) = self.setting("previewReplicaCount").as_u64() else { return false };
        self.is_past_preview()
            || (self.is_cleared_by_analysis() && self.is_pause_over() && available(&self.new) == count)
    }

    fn reason_to_make_stable(&self) -> Option<String> {
        let active = self.selected("activeService");
        let has_analysis = !self.setting("postPromotionAnalysis").is_null();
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
