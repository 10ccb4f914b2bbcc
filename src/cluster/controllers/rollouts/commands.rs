//! What a person can tell a Rollout to do. Each order only patches it, and the controller does the rest.

use super::spec::{Purpose, is_fully_promoted, step_count, step_index};
use crate::cluster::api::ApiError;
use crate::cluster::{Cluster, clock};
use crate::manifest::{Json, Key, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RolloutCommand {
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

pub fn apply_command(cluster: &mut Cluster, key: &Key, command: RolloutCommand) -> Result<(), ApiError> {
    let rollout = cluster.find(key)?.clone();
    let now = clock::timestamp(cluster.now);
    cluster.ask_webhook(key)?;
    if key.is_rollout() {
        cluster.edit(key, |json| patch(json, &rollout, command, now));
    }
    Ok(())
}

fn patch(json: &mut Json, rollout: &Object, command: RolloutCommand, now: String) {
    let is_pausing = rollout.has("status.pauseConditions");
    let has_step = step_index(rollout) < step_count(rollout);
    let is_inconclusive = rollout.at("status").at(Purpose::Step.status_path()).text("status") == "Inconclusive";
    match command {
        RolloutCommand::Promote | RolloutCommand::Resume | RolloutCommand::SkipStep => {
            let is_promotion = command == RolloutCommand::Promote;
            let skips =
                has_step && (command == RolloutCommand::SkipStep || (is_promotion && (!is_pausing || is_inconclusive)));
            if skips {
                json.put("status.currentStepIndex", step_index(rollout) + 1);
            }
            if skips || command != RolloutCommand::SkipStep {
                json.remove_at("status.pauseConditions");
            }
            if is_promotion && is_inconclusive {
                json.remove_at("status.controllerPause");
            }
        }
        RolloutCommand::PromoteFull if is_fully_promoted(rollout) => {}
        RolloutCommand::PromoteFull => json.put("status.promoteFull", true),
        RolloutCommand::Pause => json.put("spec.paused", true),
        RolloutCommand::Abort => json.put("status.abort", true),
        RolloutCommand::Retry => drop(json.remove_at("status.abort")),
        RolloutCommand::Restart => json.put("spec.restartAt", now),
    }
    if rollout.flag("spec.paused") && matches!(command, RolloutCommand::Promote | RolloutCommand::Resume) {
        json.put("spec.paused", false);
    }
}
