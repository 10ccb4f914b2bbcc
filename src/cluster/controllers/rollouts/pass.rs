//! One reconciliation of a Rollout.

use super::resources::{self, hash_of};
use super::spec::{self, PauseReason, Purpose};
use crate::cluster::Cluster;
use crate::json;
use crate::manifest::views::{Rollout, RolloutStatus};
use crate::manifest::{Json, KnownKind, Object};

/// The objects stay as they were when the pass began, as in the real controller's cache. Its rules rely on that.
pub(super) struct Pass<'a> {
    pub cluster: &'a mut Cluster,
    pub rollout: Rollout<'a>,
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

#[derive(Default)]
pub(super) struct Pauses {
    pub added: Vec<PauseReason>,
    pub removed: Vec<PauseReason>,
    pub clears_all: bool,
    /// Why this pass aborts.
    pub abort: Option<String>,
    pub lifts_abort: bool,
}

impl<'a> Pass<'a> {
    pub fn new(cluster: &'a mut Cluster, rollout: Rollout<'a>, new: Object) -> Self {
        let sets = resources::owned(cluster, &rollout, KnownKind::ReplicaSet);
        let stable = sets.iter().find(|set| hash_of(set) == rollout.status().stable_rs()).cloned();
        let all_runs = resources::analysis_runs(cluster, &rollout);
        let runs = Purpose::ALL.map(|purpose| {
            let name = purpose.run_in(rollout.status()).name();
            all_runs.iter().find(|run| run.name() == name).cloned()
        });
        let lifts_abort = rollout.status().is_fully_promoted() && rollout.status().abort();
        let pauses = Pauses { lifts_abort, ..Pauses::default() };
        let status = json!({"canary": {}, "blueGreen": {}, "restartedAt": rollout.status().restarted_at()});
        Self { cluster, rollout, sets, new, stable, runs, status, pauses }
    }

    /// The status so far.
    pub fn next_status(&self) -> RolloutStatus<'_> {
        RolloutStatus(&self.status)
    }

    pub fn replicas(&self) -> u64 {
        spec::replicas(self.rollout)
    }

    pub(super) fn is_new_stable(&self) -> bool {
        self.stable.as_ref().is_some_and(|stable| stable.key() == self.new.key())
    }

    /// The sets that are neither new nor stable, oldest first.
    pub fn others(&self) -> Vec<Object> {
        let is_other =
            |set: &&Object| [Some(&self.new), self.stable.as_ref()].iter().flatten().all(|own| own.key() != set.key());
        self.sets.iter().filter(is_other).cloned().collect()
    }

    pub(super) fn has_new_template(&self) -> bool {
        !["", hash_of(&self.new)].contains(&self.rollout.status().current_pod_hash())
    }

    /// Whether the new set is an older one, recent enough for `rollbackWindow` to skip the steps.
    pub(super) fn is_quick_rollback(&self) -> bool {
        let position = |wanted: &Object| self.sets.iter().position(|set| set.key() == wanted.key());
        let places = position(&self.new).zip(self.stable.as_ref().and_then(position));
        places.is_some_and(|(new, stable)| new < stable && ((stable - new) as u64) <= self.rollout.rollback_window())
    }

    pub(super) fn skips_ahead(&self) -> bool {
        self.rollout.status().promote_full() || self.is_quick_rollback()
    }
}
