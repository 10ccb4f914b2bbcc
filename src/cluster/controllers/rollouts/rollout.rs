//! The Rollout controller. Like the real one it makes one move, and is woken again by what it wrote.

use super::pass::Pass;
use super::{conditions, halt, limits, sets, spec, status, survey, validation};
use crate::cluster::{Cadence, Cluster, Millis, SECOND};
use crate::manifest::Object;

const INVALID_SPEC_RETRY: Millis = 20 * SECOND;

pub(super) fn reconcile(cluster: &mut Cluster, rollout: &Object) {
    let key = rollout.key();
    if let Some(field) = limits::out_of_reach(rollout) {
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

impl Pass<'_> {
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
