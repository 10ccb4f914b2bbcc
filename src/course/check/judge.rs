//! Holds an answer's trials to the goals, and runs each trial when a goal first asks about it.

use super::{GoalFailure, GoalResult, TrialRun, conditions, run_trial};
use crate::argocd::Files;
use crate::collections::Map;
use crate::course::pack::{Build, Check, Goal, Incident, Trial};
use crate::driver;
use crate::explain::script_caveat;

enum Answer<'a> {
    Files(&'a Build, &'a Files),
    /// The learner's own run, once it has settled.
    Run(&'a TrialRun),
}

pub(super) struct Judge<'a> {
    answer: Answer<'a>,
    trials: &'a [Trial],
    /// By the trial's index. An incident's own run comes after its trials.
    pub runs: Map<usize, TrialRun>,
}

impl<'a> Judge<'a> {
    pub fn of_build(build: &'a Build, files: &'a Files) -> Self {
        Self { answer: Answer::Files(build, files), trials: &build.trials, runs: Map::new() }
    }

    pub fn of_incident(incident: &'a Incident, settled: &'a TrialRun) -> Self {
        Self { answer: Answer::Run(settled), trials: &incident.trials, runs: Map::new() }
    }

    pub async fn goals(&mut self, goals: &[Goal]) -> Vec<GoalResult> {
        let mut results = Vec::new();
        for goal in goals {
            results.push(GoalResult { miss: self.goal(goal).await, ..GoalResult::untried(goal) });
        }
        results
    }

    async fn goal(&mut self, goal: &Goal) -> Option<GoalFailure> {
        let mut first_miss = None;
        for check in &goal.checks {
            match (self.check(check).await, goal.any) {
                (None, true) => return None,
                (Some(miss), false) => return Some(miss),
                (miss, _) => first_miss = first_miss.or(miss),
            }
        }
        first_miss
    }

    async fn check(&mut self, check: &Check) -> Option<GoalFailure> {
        let indexes = match self.trials_of(check) {
            Ok(indexes) => indexes,
            Err(id) => {
                return Some(GoalFailure { account: format!("The challenge has no trial `{id}`."), scene: None });
            }
        };
        for index in indexes {
            let trial = self.trial(index).await;
            let finding = driver::compute(|| conditions::test(check, trial)).await;
            if finding.holds {
                continue;
            }
            let advice = if finding.is_about_the_condition { &*check.advice } else { "" };
            let caveat = script_caveat(&trial.run.world().cluster).unwrap_or_default();
            let account = format!("{} {advice}", finding.account);
            let account = format!("{} {caveat}", account.trim()).trim().to_owned();
            return Some(GoalFailure { account, scene: Some((index, finding.at)) });
        }
        None
    }

    /// The indexes of the trials that a check is about. The error is an id that no trial has.
    fn trials_of<'c>(&self, check: &'c Check) -> Result<Vec<usize>, &'c String> {
        let index_of = |id: &'c String| self.trials.iter().position(|trial| trial.id == *id).ok_or(id);
        match self.answer {
            _ if !check.trials.is_empty() => check.trials.iter().map(index_of).collect(),
            Answer::Files(..) => Ok((0..self.trials.len()).collect()),
            Answer::Run(_) => Ok(vec![self.trials.len()]),
        }
    }

    pub async fn trial(&mut self, index: usize) -> &TrialRun {
        let run = match (self.runs.remove(&index), &self.answer) {
            (Some(known), _) => known,
            (None, Answer::Files(build, files)) => run_trial(build, index, files).await,
            (None, Answer::Run(settled)) => follow_up(settled, self.trials.get(index)).await,
        };
        self.runs.get_or_insert_with(index, || run)
    }
}

async fn follow_up(settled: &TrialRun, trial: Option<&Trial>) -> TrialRun {
    let mut run = settled.clone();
    if let Some(trial) = trial {
        run.is_marked = false;
        run.conclude(&trial.steps).await;
    }
    run
}
