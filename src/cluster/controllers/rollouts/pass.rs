//! One look at a Rollout. Like the real controller it makes one move, and is woken again by what it wrote.

use serde_json::json;

use super::pauses::Pauses;
use super::spec::{self, Purpose};
use super::survey::{self, hash_of};
use super::{conditions, halt, sets, status, validation};
use crate::cluster::{Cadence, Cluster, Millis, SECOND};
use crate::manifest::{Json, JsonExt, Object};

const INVALID_SPEC_RETRY: Millis = 20 * SECOND;

/// The objects are as they were when the pass began. Rules such as the quick way back to a kept revision rely on that.
pub(super) struct Pass<'a> {
    pub cluster: &'a mut Cluster,
    pub rollout: Object,
    /// Oldest first.
    pub sets: Vec<Object>,
    pub new: Object,
    pub stable: Option<Object>,
    /// The current AnalysisRun for each [`Purpose`].
    pub runs: [Option<Object>; 4],
    /// The status that this pass is putting together.
    pub status: Json,
    pub pauses: Pauses,
}

pub(super) fn reconcile(cluster: &mut Cluster, rollout: &Object) {
    let key = rollout.key();
    if let Some(field) = validation::out_of_reach(rollout) {
        return halt(cluster, key, &format!("sets {field}"));
    }
    if !cluster.allows_pods(rollout, spec::replicas(rollout)) {
        return;
    }
    survey::services_of(rollout).iter().for_each(|(_, service)| cluster.watch(key, service));
    let new = match validation::check(cluster, rollout).and_then(|()| sets::current_set(cluster, rollout)) {
        Ok(Some(new)) => new,
        Ok(None) => return,
        Err(problem) => {
            // Nothing tells the controller when a missing template appears.
            cluster.reached_with(key, cluster.now + INVALID_SPEC_RETRY, Cadence::Recurring);
            return status::report_invalid(cluster, rollout, &problem);
        }
    };
    if !rollout.has("spec.replicas") {
        return cluster.edit(key, |json| json.put("spec.replicas", 1));
    }
    let Some(rollout) = cluster.get(key).map(|fresh| conditions::with_pause_noted(fresh, cluster.now)) else { return };
    let mut pass = Pass::new(cluster, rollout, new);
    if pass.is_being_scaled() {
        pass.follow_scale();
    } else if spec::is_canary(&pass.rollout) {
        pass.run_canary();
    } else {
        pass.run_blue_green();
    }
}

impl<'a> Pass<'a> {
    fn new(cluster: &'a mut Cluster, rollout: Object, new: Object) -> Self {
        let sets = survey::owned(cluster, &rollout, "ReplicaSet");
        let stable = sets.iter().find(|set| hash_of(set) == rollout.text("status.stableRS")).cloned();
        let all_runs = survey::analysis_runs(cluster, &rollout);
        let runs = Purpose::ALL.map(|purpose| {
            let name = rollout.at("status").at(purpose.status_path()).text("name");
            all_runs.iter().find(|run| run.name() == name).cloned()
        });
        let lifts_abort = spec::is_fully_promoted(&rollout) && rollout.flag("status.abort");
        let pauses = Pauses { lifts_abort, ..Pauses::default() };
        let status = json!({"canary": {}, "blueGreen": {}, "restartedAt": rollout.at("status.restartedAt")});
        Self { cluster, rollout, sets, new, stable, runs, status, pauses }
    }

    pub fn replicas(&self) -> u64 {
        spec::replicas(&self.rollout)
    }

    pub fn is_new_stable(&self) -> bool {
        self.stable.as_ref().is_some_and(|stable| stable.key() == self.new.key())
    }

    /// The sets that are neither new nor stable, oldest first.
    pub fn others(&self) -> Vec<Object> {
        let is_other =
            |set: &&Object| [Some(&self.new), self.stable.as_ref()].iter().flatten().all(|own| own.key() != set.key());
        self.sets.iter().filter(is_other).cloned().collect()
    }

    pub fn has_new_template(&self) -> bool {
        !["", hash_of(&self.new)].contains(&self.rollout.text("status.currentPodHash"))
    }

    /// Whether the new set is an older one, recent enough for `rollbackWindow` to skip the steps.
    pub fn is_quick_rollback(&self) -> bool {
        let position = |wanted: &Object| self.sets.iter().position(|set| set.key() == wanted.key());
        let places = position(&self.new).zip(self.stable.as_ref().and_then(position));
        places.is_some_and(|(new, stable)| {
            new < stable && ((stable - new) as u64) <= self.rollout.count("spec.rollbackWindow.revisions")
        })
    }

    pub fn skips_ahead(&self) -> bool {
        self.rollout.flag("status.promoteFull") || self.is_quick_rollback()
    }

    /// A change of `replicas` is followed before anything else.
    fn follow_scale(&mut self) {
        if spec::is_canary(&self.rollout) {
            self.scale_canary();
        } else {
            self.scale_blue_green();
        }
        self.status = self.rollout.at("status").clone();
        self.count_available();
        self.persist();
    }
}
