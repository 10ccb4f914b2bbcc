//! What a Rollout's spec asks for, with the controller's defaults.

use crate::cluster::{Millis, clock};
use crate::manifest::views::{AnalysisRunSummary, CanaryStep, Rollout, RolloutAnalysis, RolloutStatus};
use crate::manifest::{Json, Object};

pub(super) const PURPOSE_LABEL: &str = "rollout-type";

/// Why the controller pauses a Rollout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseReason {
    CanaryStep,
    BlueGreen,
    InconclusiveAnalysis,
}

impl PauseReason {
    /// As `status.pauseConditions` has it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::CanaryStep => "CanaryPauseStep",
            Self::BlueGreen => "BlueGreenPause",
            Self::InconclusiveAnalysis => "InconclusiveAnalysisRun",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    Weight(u64),
    /// With no length, it lasts until someone promotes.
    Pause(Option<Millis>),
    Analysis(RolloutAnalysis<'a>),
    /// By the name of its field.
    Other(&'a str),
}

impl<'a> Step<'a> {
    fn of(step: CanaryStep<'a>) -> Self {
        if step.pause().is_some() {
            Self::Pause(pause_length(step.pause_duration()))
        } else if let Some(weight) = step.set_weight() {
            Self::Weight(weight.try_into().unwrap_or_default())
        } else if step.analysis().exists() {
            Self::Analysis(step.analysis())
        } else {
            Self::Other(step.0.entries("").next().map_or("", |(name, _)| name))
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
    pub(super) fn status_path(self) -> &'static str {
        match self {
            Self::Step => RolloutStatus::PATH.step_run,
            Self::Background => RolloutStatus::PATH.background_run,
            Self::PrePromotion => RolloutStatus::PATH.pre_promotion_run,
            Self::PostPromotion => RolloutStatus::PATH.post_promotion_run,
        }
    }

    pub fn run_in(self, status: RolloutStatus<'_>) -> AnalysisRunSummary<'_> {
        AnalysisRunSummary(status.0.at(self.status_path()))
    }

    /// Why a Rollout started this AnalysisRun.
    pub fn of(run: &Object) -> Option<Self> {
        let label = run.metadata().labels().text(PURPOSE_LABEL);
        Self::ALL.into_iter().find(|purpose| purpose.label() == label)
    }

    /// The value of [`PURPOSE_LABEL`] on its runs.
    pub(super) fn label(self) -> &'static str {
        ["Step", "Background", "PrePromotion", "PostPromotion"][self as usize]
    }
}

pub fn steps(rollout: Rollout<'_>) -> Vec<Step<'_>> {
    rollout.canary().steps().map(Step::of).collect()
}

pub(super) fn step_count(rollout: Rollout) -> usize {
    rollout.canary().steps().len()
}

pub fn current_step(rollout: Rollout<'_>) -> Option<Step<'_>> {
    rollout.canary().steps().get(rollout.status().step_index()).map(Step::of)
}

/// The share of the pods, in percent, that the steps so far give to the new revision.
pub fn set_weight(rollout: Rollout) -> u64 {
    let weight = |step: &Step| if let Step::Weight(weight) = step { Some(*weight) } else { None };
    match steps(rollout).get(..=rollout.status().step_index()) {
        _ if rollout.status().abort() => 0,
        Some(so_far) => so_far.iter().rev().find_map(weight).unwrap_or_default(),
        None => 100,
    }
}

pub(super) fn replicas(rollout: Rollout) -> u64 {
    rollout.replicas().unwrap_or(1)
}

/// Why the controller has paused it. `None` if it has not, or if a person has too.
pub fn pause_reason(rollout: Rollout) -> Option<PauseReason> {
    let pause = rollout.status().pause_conditions().first().filter(|_| !rollout.paused())?;
    let reasons = [PauseReason::CanaryStep, PauseReason::BlueGreen, PauseReason::InconclusiveAnalysis];
    reasons.into_iter().find(|reason| reason.name() == pause.reason())
}

/// When the pause for this reason began, if it is in force.
pub(super) fn paused_since(rollout: Rollout, reason: PauseReason) -> Option<Millis> {
    let pause = rollout.status().pause_conditions().find(|pause| pause.reason() == reason.name())?;
    clock::parse_timestamp(pause.start_time())
}

/// When the pause that is in force ends by itself, if it does.
pub fn pause_end(rollout: Rollout) -> Option<Millis> {
    if let Some(Step::Pause(length)) = current_step(rollout) {
        return Some(paused_since(rollout, PauseReason::CanaryStep)? + length?);
    }
    let strategy = rollout.blue_green();
    let since = paused_since(rollout, PauseReason::BlueGreen)?;
    (!strategy.is_promoted_by_hand()).then(|| since + clock::seconds(strategy.auto_promotion_seconds()))
}

/// Whole seconds, from a number or a Go duration. `None` if it is absent or invalid.
pub(super) fn pause_length(duration: &Json) -> Option<Millis> {
    let text = duration.text("");
    let seconds =
        duration.as_u64().or_else(|| text.parse().ok()).or_else(|| Some(clock::parse_go_duration(text).ok()? / 1000));
    seconds.map(clock::seconds)
}
