//! The canary strategy: the steps, one after another.

use super::pass::Pass;
use super::resources::{available, hash_of, revision_of, size};
use super::spec::{self, PauseReason, Purpose, Step};
use super::{RolloutEvent, announce, halt, weights};
use crate::cluster::names;
use crate::manifest::views::{CanaryStep, RolloutStatus};

impl Pass<'_> {
    pub(super) fn run_canary(&mut self) {
        let steps_hash = names::template_hash(self.rollout.canary().steps().json());
        let starts_over = self.has_new_template() || self.rollout.status().current_step_hash() != steps_hash;
        self.begin_status();
        self.status.put(RolloutStatus::PATH.current_step_hash, steps_hash);
        self.count_available();
        if starts_over {
            self.start_steps();
        } else if self.restart_pods() {
            return;
        } else {
            self.forget_old_revisions();
            self.point_canary_services();
            self.follow_analyses();
            if self.pauses.added.is_empty() && !self.scale_canary() {
                self.begin_step();
            }
            self.advance();
        }
        self.judge_progress();
        self.persist();
    }

    fn set_step(&mut self, index: usize) {
        if spec::step_count(self.rollout) > 0 {
            self.status.put(RolloutStatus::PATH.current_step_index, index);
        }
    }

    fn start_steps(&mut self) {
        self.start_over();
        let is_stable = self.rollout.status().stable_rs() == hash_of(&self.new);
        let skips = is_stable || (self.is_quick_rollback() && size(&self.new) > 0);
        self.set_step(if skips { spec::step_count(self.rollout) } else { 0 });
    }

    /// Makes one move toward the weight, and says whether it did.
    pub(super) fn scale_canary(&mut self) -> bool {
        if self.is_held() {
            return false;
        }
        let (new_size, stable_size) = self.canary_sizes();
        let stable = self.stable.clone().filter(|_| !self.is_new_stable());
        stable.is_some_and(|stable| self.scale(&stable, stable_size))
            || self.scale(&self.new.clone(), new_size)
            || self.drain_leftovers()
    }

    /// Scales down the revisions that were overtaken: first their broken pods, then as many as can be spared.
    fn drain_leftovers(&mut self) -> bool {
        let floor = self.replicas() - weights::allowance(self.rollout).1;
        let mut spare = self.sets.iter().map(|set| available(set).min(size(set))).sum::<u64>().saturating_sub(floor);
        let mut leftovers = self.others();
        let mut has_scaled = false;
        leftovers.sort_by_key(|set| std::cmp::Reverse(revision_of(set)));
        for set in leftovers.iter().filter(|set| size(set) > 0) {
            let working = available(set).min(size(set));
            let taken = working.min(spare);
            spare -= taken;
            has_scaled |= self.scale(set, working - taken);
        }
        has_scaled
    }

    fn begin_step(&mut self) {
        if self.rollout.paused() || self.rollout.status().promote_full() {
            return;
        }
        match spec::current_step(self.rollout) {
            Some(Step::Pause(_)) => self.pause_once(PauseReason::CanaryStep),
            Some(Step::Other(name)) if !self.is_aborted() && !self.skips_ahead() && self.stable.is_some() => {
                halt(self.cluster, self.rollout.key(), &format!("has reached its {name} step"));
            }
            _ => {}
        }
    }

    fn is_step_done(&mut self) -> bool {
        match spec::current_step(self.rollout) {
            _ if self.rollout.paused() => false,
            Some(Step::Pause(_)) => {
                self.was_resumed_from(PauseReason::CanaryStep)
                    || spec::pause_end(self.rollout).is_some_and(|end| self.cluster.reached(self.rollout.key(), end))
            }
            Some(Step::Weight(_)) => self.is_at_weight(),
            Some(Step::Analysis(_)) => self.has_passed(Purpose::Step),
            Some(Step::Other(_)) | None => false,
        }
    }

    fn reason_to_promote(&self) -> Option<String> {
        let count = spec::step_count(self.rollout);
        let is_ready = available(&self.new) >= self.replicas() || self.has_enough_new_pods(self.replicas());
        match self.shortcut() {
            _ if self.stable.is_none() => Some("Initial deploy".into()),
            _ if self.is_aborted() || !is_ready => None,
            Some(reason) => Some(reason.into()),
            None => {
                (self.rollout.status().step_index() >= count).then(|| format!("Completed all {count} canary steps"))
            }
        }
    }

    fn advance(&mut self) {
        let index = self.rollout.status().step_index();
        let count = spec::step_count(self.rollout);
        if self.skips_ahead() {
            self.clear_pauses_and_abort();
        }
        if let Some(reason) = self.reason_to_promote() {
            self.promote(&reason);
            self.set_step(count);
        } else if self.is_aborted() {
            self.set_step(if self.is_new_stable() { count } else { 0 });
        } else if self.skips_ahead() {
            self.set_step(count);
        } else if self.is_step_done() {
            self.finish_step(index, count);
        } else {
            self.set_step(index);
        }
    }

    fn finish_step(&mut self, index: usize, count: usize) {
        let duration = CanaryStep(&self.rollout.canary().steps().json()[index]).pause_duration();
        let what = match spec::current_step(self.rollout) {
            Some(Step::Weight(weight)) => format!("setWeight: {weight}"),
            Some(Step::Pause(None)) => "pause".into(),
            Some(Step::Pause(_)) => format!("pause: {}", duration.to_string().trim_matches('"')),
            _ => "analysis".into(),
        };
        let message = format!("Rollout step {}/{count} completed ({what})", index + 1);
        self.cluster.emit_normal(self.rollout.key(), "RolloutStepCompleted", message);
        announce(self.cluster, self.rollout.key(), RolloutEvent::StepDone { number: index + 1, of: count });
        self.set_step(index + 1);
        self.status.remove_at(Purpose::Step.status_path());
        self.pauses.removed.push(PauseReason::CanaryStep);
    }
}
