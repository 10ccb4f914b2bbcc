//! What a person can tell a Rollout to do. Each command only patches it, and the controller does the rest.

use super::spec::step_count;
use crate::cluster::api::ApiError;
use crate::cluster::{Cluster, clock};
use crate::manifest::views::Rollout;
use crate::manifest::{Json, Key};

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
        cluster.edit(key, |json| patch(json, Rollout(&rollout), command, now));
    }
    Ok(())
}

fn patch(json: &mut Json, rollout: Rollout, command: RolloutCommand, now: String) {
    let is_pausing = rollout.status().pause_conditions().exists();
    let has_step = rollout.status().step_index() < step_count(rollout);
    let is_inconclusive = rollout.status().step_run().phase() == "Inconclusive";
    match command {
        RolloutCommand::Promote | RolloutCommand::Resume | RolloutCommand::SkipStep => {
            let is_promotion = command == RolloutCommand::Promote;
            let skips =
                has_step && (command == RolloutCommand::SkipStep || (is_promotion && (!is_pausing || is_inconclusive)));
            if skips {
                json.put("status.currentStepIndex", rollout.status().step_index() + 1);
            }
            if skips || command != RolloutCommand::SkipStep {
                json.remove_at("status.pauseConditions");
            }
            if is_promotion && is_inconclusive {
                json.remove_at("status.controllerPause");
            }
        }
        RolloutCommand::PromoteFull if rollout.status().is_fully_promoted() => {}
        RolloutCommand::PromoteFull => json.put("status.promoteFull", true),
        RolloutCommand::Pause => json.put(Rollout::PATH.paused, true),
        RolloutCommand::Abort => json.put("status.abort", true),
        RolloutCommand::Retry => drop(json.remove_at("status.abort")),
        RolloutCommand::Restart => json.put(Rollout::PATH.restart_at, now),
    }
    if rollout.paused() && matches!(command, RolloutCommand::Promote | RolloutCommand::Resume) {
        json.put(Rollout::PATH.paused, false);
    }
}
