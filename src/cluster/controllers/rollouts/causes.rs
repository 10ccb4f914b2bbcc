//! What the controllers know of a failure beyond its message, so that an explanation need not parse that.

use crate::cluster::Cluster;
use crate::cluster::api::FieldError;
use crate::collections::{Map, Set};
use crate::manifest::Key;

#[derive(Clone, Default)]
pub struct Causes {
    /// By Rollout, what its latest InvalidSpec condition is about.
    pub(super) invalid_specs: Map<Key, FieldError>,
    /// By AnalysisRun, the metrics whose latest measurement read past the end of its result.
    pub(super) missing_results: Map<Key, Set<String>>,
}

impl Causes {
    pub(in crate::cluster) fn forget(&mut self, key: &Key) {
        self.invalid_specs.remove(key);
        self.missing_results.remove(key);
    }
}

/// Why the Rollout has an InvalidSpec condition. The path is as the controller words it.
pub fn invalid_spec<'a>(cluster: &'a Cluster, rollout: &Key) -> Option<&'a FieldError> {
    cluster.get(rollout)?.condition(super::conditions::INVALID_SPEC)?;
    cluster.rollout_causes.invalid_specs.get(rollout)
}

/// Whether the metric's latest measurement is an Error because a condition read past the end of the result.
pub fn lacked_result(cluster: &Cluster, run: &Key, metric: &str) -> bool {
    cluster.rollout_causes.missing_results.get(run).is_some_and(|metrics| metrics.contains(metric))
}
