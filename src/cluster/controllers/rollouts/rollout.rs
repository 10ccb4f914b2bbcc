//! The Rollout controller. Like the real one it makes one move, and is woken again by what it wrote.

use super::pass::Pass;
use super::{conditions, halt, limits, resources, sets, spec, status, validation};
use crate::cluster::{Cadence, Cluster, Millis, SECOND};
use crate::manifest::views::Rollout;

const INVALID_SPEC_RETRY: Millis = 20 * SECOND;

pub(super) fn reconcile(cluster: &mut Cluster, rollout: Rollout) {
    let key = rollout.key();
    if let Some(field) = limits::out_of_reach(rollout) {
        return halt(cluster, key, &format!("sets {field}"));
    }
    if !cluster.allows_pods(&rollout, spec::replicas(rollout)) {
        return;
    }
    for (_, service) in resources::services_of(rollout) {
        cluster.watch(key, &service);
    }
    let new = match validation::check(cluster, rollout).and_then(|()| sets::current_set(cluster, rollout)) {
        Ok(Some(new)) => new,
        Ok(None) => return,
        Err(problem) => {
            // Nothing tells the controller when a missing template appears.
            cluster.reached_with(key, cluster.now + INVALID_SPEC_RETRY, Cadence::Recurring);
            return status::report_invalid(cluster, rollout, problem);
        }
    };
    if rollout.replicas().is_none() {
        return cluster.edit(key, |json| json.put(Rollout::PATH.replicas, 1));
    }
    let Some(rollout) = cluster.get(key).map(|fresh| conditions::with_pause_noted(Rollout(fresh), cluster.now)) else {
        return;
    };
    let mut pass = Pass::new(cluster, Rollout(&rollout), new);
    if pass.is_being_scaled() {
        pass.follow_scale();
    } else if pass.rollout.is_canary() {
        pass.run_canary();
    } else {
        pass.run_blue_green();
    }
}

impl Pass<'_> {
    /// A change of `replicas` is followed before anything else.
    fn follow_scale(&mut self) {
        if self.rollout.is_canary() {
            self.scale_canary();
        } else {
            self.scale_blue_green();
        }
        self.status = self.rollout.status().0.clone();
        self.count_available();
        self.persist();
    }
}
