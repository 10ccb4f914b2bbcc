//! What a person can tell a Rollout to do. Each order only patches it, and the controller does the rest.

use super::spec::{Purpose, is_fully_promoted, step_count, step_index};
use crate::cluster::api::ApiError;
use crate::cluster::{Cluster, clock};
use crate::manifest::{Json, Key, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Ends a pause, or else skips the current step.
    Promote,
    /// Skips every step, pause and analysis that is left.
    PromoteFull,
    /// Ends a pause, and no more.
    Resume,
    SkipStep,
    Pause,
    Abort,
    Retry,
    Restart,
}

#[inline(never)]
pub fn steer(cluster: &mut Cluster, key: &Key, order: Order) -> Result<(), ApiError> {
    let rollout = cluster.find(key)?.clone();
    let now = clock::timestamp(cluster.now);
    cluster.ask_webhook(key)?;
    if key.is_rollout() {
        cluster.edit(key, |json| patch(json, &rollout, order, now));
    }
    Ok(())
}

fn patch(json: &mut Json, rollout: &Object, order: Order, now: String) {
    let is_pausing = rollout.has("status.pauseConditions");
    let has_step = step_index(rollout) < step_count(rollout);
    let is_inconclusive = rollout.at("status").at(Purpose::Step.status_path()).text("status") == "Inconclusive";
    match order {
        Order::Promote | Order::Resume | Order::SkipStep => {
            let is_promotion = order == Order::Promote;
            let skips = has_step && (order == Order::SkipStep || (is_promotion && (!is_pausing || is_inconclusive)));
            if skips {
                json.put("status.currentStepIndex", step_index(rollout) + 1);
            }
            if skips || order != Order::SkipStep {
                json.remove_at("status.pauseConditions");
            }
            if is_promotion && is_inconclusive {
                json.remove_at("status.controllerPause");
            }
        }
        Order::PromoteFull if is_fully_promoted(rollout) => {}
        Order::PromoteFull => json.put("status.promoteFull", true),
        Order::Pause => json.put("spec.paused", true),
        Order::Abort => json.put("status.abort", true),
        Order::Retry => drop(json.remove_at("status.abort")),
        Order::Restart => json.put("spec.restartAt", now),
    }
    if rollout.flag("spec.paused") && matches!(order, Order::Promote | Order::Resume) {
        json.put("spec.paused", false);
    }
}
