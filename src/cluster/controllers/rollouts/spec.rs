//! What a Rollout's spec asks for, with the controller's defaults.

use crate::cluster::{Millis, clock};
use crate::manifest::{Json, Object};

pub(super) const CANARY: &str = "spec.strategy.canary";
pub const BLUE_GREEN: &str = "spec.strategy.blueGreen";

// The reasons for a pause.
pub(super) const CANARY_STEP: &str = "CanaryPauseStep";
pub(super) const BLUE_GREEN_PAUSE: &str = "BlueGreenPause";
pub(super) const INCONCLUSIVE: &str = "InconclusiveAnalysisRun";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    Weight(u64),
    /// With no length, it lasts until someone promotes.
    Pause(Option<Millis>),
    Analysis(&'a Json),
    /// By the name of its field.
    Other(&'a str),
}

impl<'a> Step<'a> {
    fn of(step: &'a Json) -> Self {
        match step {
            _ if step.has("pause") => Self::Pause(pause_length(step.at("pause.duration"))),
            _ if step.has("setWeight") => Self::Weight(step.count("setWeight")),
            _ if step.has("analysis") => Self::Analysis(step.at("analysis")),
            _ => Self::Other(step.entries("").next().map_or("", |(name, _)| name)),
        }
    }
}

/// Why a Rollout runs an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Step,
    Background,
    PrePromotion,
    PostPromotion,
}

impl Purpose {
    pub const ALL: [Self; 4] = [Self::Step, Self::Background, Self::PrePromotion, Self::PostPromotion];

    /// Where the Rollout's status names its current run.
    pub fn status_path(self) -> &'static str {
        match self {
            Self::Step => "canary.currentStepAnalysisRunStatus",
            Self::Background => "canary.currentBackgroundAnalysisRunStatus",
            Self::PrePromotion => "blueGreen.prePromotionAnalysisRunStatus",
            Self::PostPromotion => "blueGreen.postPromotionAnalysisRunStatus",
        }
    }

    /// The `rollout-type` label of its runs.
    pub fn label(self) -> &'static str {
        ["Step", "Background", "PrePromotion", "PostPromotion"][self as usize]
    }
}

pub fn steps(rollout: &Object) -> Vec<Step<'_>> {
    rollout.at(CANARY).list("steps").iter().map(Step::of).collect()
}

pub(super) fn step_count(rollout: &Object) -> usize {
    rollout.at(CANARY).list("steps").len()
}

pub(super) fn step_index(rollout: &Object) -> usize {
    rollout.count("status.currentStepIndex") as usize
}

pub fn current_step(rollout: &Object) -> Option<Step<'_>> {
    rollout.at(CANARY).list("steps").get(step_index(rollout)).map(Step::of)
}

/// The share of the pods, in percent, that the steps so far give to the new revision.
pub fn set_weight(rollout: &Object) -> u64 {
    let weight = |step: &Step| if let Step::Weight(weight) = step { Some(*weight) } else { None };
    match steps(rollout).get(..=step_index(rollout)) {
        _ if rollout.flag("status.abort") => 0,
        Some(so_far) => so_far.iter().rev().find_map(weight).unwrap_or_default(),
        None => 100,
    }
}

pub(super) fn is_canary(rollout: &Object) -> bool {
    rollout.has(CANARY)
}

pub(super) fn replicas(rollout: &Object) -> u64 {
    number_or(rollout.at("spec.replicas"), 1)
}

pub(super) fn number_or(value: &Json, default: u64) -> u64 {
    value.as_u64().unwrap_or(default)
}

pub(super) fn is_fully_promoted(rollout: &Object) -> bool {
    rollout.text("status.stableRS") == rollout.text("status.currentPodHash")
}

/// When the pause for this reason began, if it is in force.
pub(super) fn paused_since(rollout: &Object, reason: &str) -> Option<Millis> {
    let pause = rollout.list("status.pauseConditions").iter().find(|pause| pause.text("reason") == reason)?;
    clock::parse_timestamp(pause.text("startTime"))
}

/// When the pause that is in force ends by itself, if it does.
pub fn pause_end(rollout: &Object) -> Option<Millis> {
    if let Some(Step::Pause(length)) = current_step(rollout) {
        return Some(paused_since(rollout, CANARY_STEP)? + length?);
    }
    let strategy = rollout.at(BLUE_GREEN);
    let since = paused_since(rollout, BLUE_GREEN_PAUSE)?;
    (*strategy.at("autoPromotionEnabled") != false)
        .then(|| since + clock::seconds(strategy.count("autoPromotionSeconds")))
}

/// Whole seconds, from a number or a Go duration. `None` if it is absent or invalid.
pub(super) fn pause_length(duration: &Json) -> Option<Millis> {
    let text = duration.text("");
    let seconds = duration.as_u64().or_else(|| text.parse().ok()).or_else(|| Some(go_duration(text).ok()? / 1000));
    seconds.map(clock::seconds)
}

/// Stricter than [`clock::parse_duration`], and with Go's own complaints.
pub(super) fn go_duration(text: &str) -> Result<Millis, String> {
    match clock::parse_duration(text) {
        None => Err(format!("time: invalid duration \"{text}\"")),
        Some(_) if text.contains('d') => Err(format!("time: unknown unit \"d\" in duration \"{text}\"")),
        Some(_) if text != "0" && !text.ends_with(char::is_alphabetic) => {
            Err(format!("time: missing unit in duration \"{text}\""))
        }
        Some(length) => Ok(length),
    }
}
