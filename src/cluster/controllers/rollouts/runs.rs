//! The AnalysisRuns that a Rollout starts, heeds and ends.

use super::assessment::is_over;
use super::pass::Pass;
use super::resources::{self, HASH, REVISION, available, hash_of, revision_of, scale_down_deadline, size};
use super::spec::{self, PauseReason, Purpose, Step};
use super::templates;
use crate::cluster::api::Propagation;
use crate::json;
use crate::manifest::views::{AnalysisRun, RolloutAnalysis};
use crate::manifest::{KnownKind, Object};

const STEP_LABEL: &str = "step-index";
const HISTORY_LIMIT: u64 = 5;

fn phase(run: &Object) -> &str {
    AnalysisRun(run).status().phase()
}

impl<'a> Pass<'a> {
    pub fn has_passed(&self, purpose: Purpose) -> bool {
        self.runs[purpose as usize].as_ref().is_some_and(|run| phase(run) == "Successful")
    }

    pub(super) fn follow_analyses(&mut self) {
        let is_called_off = self.is_aborted()
            || self.skips_ahead()
            || scale_down_deadline(&self.new).is_some()
            || self.rollout.status().stable_rs().is_empty();
        let mut others = resources::analysis_runs(self.cluster, &self.rollout);
        if !is_called_off {
            for purpose in Purpose::ALL {
                self.runs[purpose as usize] = self.current_run(purpose);
            }
            others.retain(|run| self.runs.iter().flatten().all(|current| current.key() != run.key()));
            self.forget_old_runs(&others);
        }
        for run in &others {
            self.terminate(run);
        }
        for (purpose, run) in
            Purpose::ALL.iter().zip(&self.runs).filter_map(|(purpose, run)| Some((purpose, run.as_ref()?)))
        {
            let mut entry = json!({"name": run.name(), "status": phase(run)});
            if let Some(message) = AnalysisRun(run).status().message() {
                entry.put("message", message);
            }
            self.status.put(purpose.status_path(), entry);
        }
    }

    fn terminate(&mut self, run: &Object) {
        if !is_over(phase(run)) {
            self.cluster.edit(run.key(), |json| json.put(AnalysisRun::PATH.terminate, true));
        }
    }

    /// What the spec asks for at this point.
    fn analysis_for(&self, purpose: Purpose) -> Option<RolloutAnalysis<'a>> {
        let analysis = match (purpose, spec::current_step(self.rollout)) {
            (Purpose::Step, Some(Step::Analysis(analysis))) => analysis,
            (Purpose::Step, _) => return None,
            (Purpose::Background, _) => self.rollout.canary().analysis(),
            (Purpose::PrePromotion, _) => self.rollout.blue_green().pre_promotion_analysis(),
            (Purpose::PostPromotion, _) => self.rollout.blue_green().post_promotion_analysis(),
        };
        (!analysis.templates().is_empty()).then_some(analysis)
    }

    /// Whether the update has come to where this analysis belongs.
    pub fn is_due(&self, purpose: Purpose) -> bool {
        let active = self.rollout.status().active_selector();
        let new = hash_of(&self.new);
        let index = self.rollout.status().step_index();
        let run = &self.runs[purpose as usize];
        let is_ready = match self.rollout.blue_green().preview_replica_count() {
            Some(count) if purpose == Purpose::PrePromotion => {
                size(&self.new) == count && available(&self.new) == count
            }
            _ => self.is_saturated(&self.new),
        };
        match purpose {
            Purpose::Step => {
                run.as_ref().is_none_or(|run| run.metadata().labels().text(STEP_LABEL) == index.to_string())
            }
            _ if self.is_new_stable() => false,
            Purpose::Background => {
                spec::step_count(self.rollout) == 0 || index as u64 >= self.rollout.canary().analysis().starting_step()
            }
            Purpose::PrePromotion => !["", new].contains(&active) && (run.is_some() || is_ready),
            Purpose::PostPromotion => active == new && (run.is_some() || is_ready),
        }
    }

    fn current_run(&mut self, purpose: Purpose) -> Option<Object> {
        let run = self.runs[purpose as usize].clone();
        if purpose == Purpose::Step
            && (self.rollout.status().pause_conditions().exists() || self.rollout.status().abort())
        {
            return run;
        }
        let analysis = self.analysis_for(purpose)?;
        if !self.is_due(purpose) {
            // Under blue-green, the status goes on naming a run that is no longer due.
            let shown = run.filter(|_| !self.rollout.is_canary())?;
            self.terminate(&shown);
            return Some(shown);
        }
        let was_resumed =
            self.was_resumed_from(PauseReason::CanaryStep) && self.was_resumed_from(PauseReason::BlueGreen);
        let is_stale = |run: &Object| {
            if was_resumed { phase(run) == "Inconclusive" } else { self.rollout.status().aborted_at().is_some() }
        };
        match run {
            _ if self.is_paused_for(PauseReason::InconclusiveAnalysis) => run,
            Some(run) if !is_stale(&run) => {
                self.act_on_result(purpose, &run);
                Some(run)
            }
            _ => self.start_run(purpose, analysis),
        }
    }

    fn act_on_result(&mut self, purpose: Purpose, run: &Object) {
        let name =
            ["Step-based", "Background", "Blue/green pre-promotion", "Blue/green post-promotion"][purpose as usize];
        match (phase(run), AnalysisRun(run).status().message().unwrap_or_default()) {
            ("Inconclusive", _) => self.pauses.added.push(PauseReason::InconclusiveAnalysis),
            ("Failed" | "Error", "") => self.pauses.abort = Some(format!("{name} analysis phase error/failed")),
            ("Failed" | "Error", why) => self.pauses.abort = Some(format!("{name} analysis phase error/failed: {why}")),
            _ => {}
        }
    }

    fn start_run(&mut self, purpose: Purpose, analysis: RolloutAnalysis) -> Option<Object> {
        let revision = revision_of(&self.rollout).to_string();
        let index = self.rollout.status().step_index().to_string();
        let ending = [&format!("-{index}"), "", "-pre", "-post"][purpose as usize].to_owned();
        let base = format!("{}-{}-{revision}{ending}", self.rollout.name(), hash_of(&self.new));
        let is_free =
            |name: &String| self.cluster.get(&KnownKind::AnalysisRun.key(self.rollout.namespace(), name)).is_none();
        let name = std::iter::once(base.clone()).chain((1..).map(|count| format!("{base}.{count}"))).find(is_free)?;
        let hashes = (hash_of(&self.new), self.stable.as_ref().map_or("", hash_of));
        let spec = templates::run_spec(self.cluster, self.rollout, analysis, hashes).ok()?;
        let mut run = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "AnalysisRun", "spec": spec});
        run.put("metadata.name", name);
        run.map_mut("metadata.annotations")[REVISION] = revision.into();
        run.put("metadata.labels", self.rollout.selector().match_labels().clone());
        run.map_mut("metadata.labels")[spec::PURPOSE_LABEL] = purpose.label().into();
        run.map_mut("metadata.labels")[HASH] = hashes.0.into();
        if purpose == Purpose::Step {
            run.map_mut("metadata.labels")[STEP_LABEL] = index.into();
        }
        let key = self.cluster.create_child(&self.rollout, run).ok()?;
        self.cluster.get(&key).cloned()
    }

    fn forget_old_runs(&mut self, old: &[Object]) {
        let mut unsuccessful_left = self.rollout.unsuccessful_run_history_limit().unwrap_or(HISTORY_LIMIT);
        let mut successful_left = self.rollout.successful_run_history_limit().unwrap_or(HISTORY_LIMIT);
        for run in old.iter().rev().filter(|run| is_over(phase(run))) {
            let left = if phase(run) == "Successful" { &mut successful_left } else { &mut unsuccessful_left };
            if *left > 0 && self.sets.iter().any(|set| hash_of(set) == hash_of(run)) {
                *left -= 1;
            } else {
                self.cluster.delete(run.key(), Propagation::Background).ok();
            }
        }
    }
}
