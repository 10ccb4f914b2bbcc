//! The AnalysisRuns that a Rollout starts, heeds and ends.

use super::assessment::is_over;
use super::pass::Pass;
use super::spec::{self, BLUE_GREEN, BLUE_GREEN_PAUSE, CANARY, CANARY_STEP, INCONCLUSIVE, Purpose, Step, number_or};
use super::survey::{self, HASH, REVISION, available, hash_of, revision_of, scale_down_deadline, size};
use super::templates;
use crate::cluster::api::Propagation;
use crate::json;
use crate::manifest::{Json, Key, Object};

const HISTORY_LIMIT: u64 = 5;

fn phase(run: &Object) -> &str {
    run.text("status.phase")
}

impl Pass<'_> {
    pub fn has_passed(&self, purpose: Purpose) -> bool {
        self.runs[purpose as usize].as_ref().is_some_and(|run| phase(run) == "Successful")
    }

    pub(super) fn follow_analyses(&mut self) {
        let is_called_off = self.is_aborted()
            || self.skips_ahead()
            || scale_down_deadline(&self.new).is_some()
            || !self.rollout.has("status.stableRS");
        let mut others = survey::analysis_runs(self.cluster, &self.rollout);
        if !is_called_off {
            for purpose in Purpose::ALL {
                self.runs[purpose as usize] = self.current_run(purpose);
            }
            others.retain(|run| self.runs.iter().flatten().all(|current| current.key() != run.key()));
            self.forget_old_runs(&others);
        }
        others.iter().for_each(|run| self.terminate(run));
        for (purpose, run) in
            Purpose::ALL.iter().zip(&self.runs).filter_map(|(purpose, run)| Some((purpose, run.as_ref()?)))
        {
            let mut entry = json!({"name": run.name(), "status": phase(run)});
            if run.has("status.message") {
                entry.put("message", run.text("status.message"));
            }
            self.status.put(purpose.status_path(), entry);
        }
    }

    fn terminate(&mut self, run: &Object) {
        if !is_over(phase(run)) {
            self.cluster.edit(run.key(), |json| json.put("spec.terminate", true));
        }
    }

    /// What the spec asks for at this point.
    fn analysis_for(&self, purpose: Purpose) -> Option<Json> {
        let analysis = match (purpose, spec::current_step(&self.rollout)) {
            (Purpose::Step, Some(Step::Analysis(analysis))) => analysis,
            (Purpose::Step, _) => return None,
            (Purpose::Background, _) => self.rollout.at(CANARY).at("analysis"),
            (Purpose::PrePromotion, _) => self.rollout.at(BLUE_GREEN).at("prePromotionAnalysis"),
            (Purpose::PostPromotion, _) => self.rollout.at(BLUE_GREEN).at("postPromotionAnalysis"),
        };
        (!analysis.list("templates").is_empty()).then(|| analysis.clone())
    }

    /// Whether the update has come to where this analysis belongs.
    pub fn is_due(&self, purpose: Purpose) -> bool {
        let active = self.rollout.text("status.blueGreen.activeSelector");
        let new = hash_of(&self.new);
        let index = spec::step_index(&self.rollout);
        let run = &self.runs[purpose as usize];
        let is_ready = match self.rollout.at(BLUE_GREEN).at("previewReplicaCount").as_u64() {
            Some(count) if purpose == Purpose::PrePromotion => {
                size(&self.new) == count && available(&self.new) == count
            }
            _ => self.is_saturated(&self.new),
        };
        match purpose {
            Purpose::Step => run.as_ref().is_none_or(|run| run.text("metadata.labels.step-index") == index.to_string()),
            _ if self.is_new_stable() => false,
            Purpose::Background => {
                spec::step_count(&self.rollout) == 0
                    || index as u64 >= self.rollout.at(CANARY).count("analysis.startingStep")
            }
            Purpose::PrePromotion => !["", new].contains(&active) && (run.is_some() || is_ready),
            Purpose::PostPromotion => active == new && (run.is_some() || is_ready),
        }
    }

    fn current_run(&mut self, purpose: Purpose) -> Option<Object> {
        let run = self.runs[purpose as usize].clone();
        if purpose == Purpose::Step && (self.rollout.has("status.pauseConditions") || self.rollout.flag("status.abort"))
        {
            return run;
        }
        let analysis = self.analysis_for(purpose)?;
        if !self.is_due(purpose) {
            // Blue-green goes on showing a run that has served its turn.
            let shown = run.filter(|_| !spec::is_canary(&self.rollout))?;
            self.terminate(&shown);
            return Some(shown);
        }
        let was_resumed = self.was_resumed_from(CANARY_STEP) && self.was_resumed_from(BLUE_GREEN_PAUSE);
        let is_stale = |run: &Object| {
            if was_resumed { phase(run) == "Inconclusive" } else { self.rollout.has("status.abortedAt") }
        };
        match run {
            _ if self.is_paused_for(INCONCLUSIVE) => run,
            Some(run) if !is_stale(&run) => {
                self.heed(purpose, &run);
                Some(run)
            }
            _ => self.start_run(purpose, &analysis),
        }
    }

    fn heed(&mut self, purpose: Purpose, run: &Object) {
        let name =
            ["Step-based", "Background", "Blue/green pre-promotion", "Blue/green post-promotion"][purpose as usize];
        match (phase(run), run.text("status.message")) {
            ("Inconclusive", _) => self.pauses.added.push(INCONCLUSIVE),
            ("Failed" | "Error", "") => self.pauses.abort = Some(format!("{name} analysis phase error/failed")),
            ("Failed" | "Error", why) => self.pauses.abort = Some(format!("{name} analysis phase error/failed: {why}")),
            _ => {}
        }
    }

    fn start_run(&mut self, purpose: Purpose, analysis: &Json) -> Option<Object> {
        let revision = revision_of(&self.rollout).to_string();
        let index = spec::step_index(&self.rollout).to_string();
        let ending = [&format!("-{index}"), "", "-pre", "-post"][purpose as usize].to_owned();
        let base = format!("{}-{}-{revision}{ending}", self.rollout.name(), hash_of(&self.new));
        let is_free = |name: &String| {
            self.cluster.get(&Key::new("argoproj.io", "AnalysisRun", self.rollout.namespace(), name)).is_none()
        };
        let name = std::iter::once(base.clone()).chain((1..).map(|count| format!("{base}.{count}"))).find(is_free)?;
        let hashes = (hash_of(&self.new), self.stable.as_ref().map_or("", hash_of));
        let spec = templates::run_spec(self.cluster, &self.rollout, analysis, hashes).ok()?;
        let mut run = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "AnalysisRun", "spec": spec});
        run.put("metadata.name", name);
        run.map_mut("metadata.annotations")[REVISION] = revision.into();
        run.put("metadata.labels", self.rollout.at("spec.selector.matchLabels").clone());
        run.put("metadata.labels.rollout-type", purpose.label());
        run.map_mut("metadata.labels")[HASH] = hashes.0.into();
        if purpose == Purpose::Step {
            run.put("metadata.labels.step-index", index);
        }
        let key = self.cluster.create_child(&self.rollout, run).ok()?;
        self.cluster.get(&key).cloned()
    }

    fn forget_old_runs(&mut self, old: &[Object]) {
        let mut room = ["unsuccessfulRunHistoryLimit", "successfulRunHistoryLimit"]
            .map(|field| number_or(self.rollout.at("spec.analysis").at(field), HISTORY_LIMIT));
        for run in old.iter().rev().filter(|run| is_over(phase(run))) {
            let left = &mut room[usize::from(phase(run) == "Successful")];
            if *left > 0 && self.sets.iter().any(|set| hash_of(set) == hash_of(run)) {
                *left -= 1;
            } else {
                self.cluster.delete(run.key(), Propagation::Background).ok();
            }
        }
    }
}
