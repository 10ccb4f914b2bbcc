//! Judges an answer by what it does in the engine. The text is read only to explain a failure.

mod conditions;
mod moments;
mod question;
mod trial;

use std::collections::BTreeMap;

use super::pack::{Build, Check, Goal};
use crate::argocd::{Files, SyncRequest};
use crate::cluster::Millis;
use crate::explain::{Problem, problems};
use crate::world::{Workspace, World};
pub use question::{QuestionResult, judge_question};
pub use trial::{TrialRun, run_trial, workspace_for};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What is wrong with the files themselves. An error among them means that nothing was run.
    pub problems: Vec<Problem>,
    pub goals: Vec<GoalResult>,
    /// The site must load its interpreters and ask again.
    pub needs_interpreters: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GoalResult {
    pub id: String,
    pub text: String,
    pub is_bonus: bool,
    pub miss: Option<Miss>,
}

/// What happened instead.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub account: String,
    /// The trial's index and the time in it, unless nothing was run.
    pub scene: Option<(usize, Millis)>,
}

impl GoalResult {
    pub fn untried(goal: &Goal) -> Self {
        let miss = Miss { account: "Not tried, as the files cannot be read.".into(), scene: None };
        Self { id: goal.id.clone(), text: goal.text.clone(), is_bonus: goal.bonus, miss: Some(miss) }
    }
}

impl Verdict {
    pub fn has_passed(&self) -> bool {
        self.goals.iter().all(|goal| goal.is_bonus || goal.miss.is_none())
    }

    pub fn has_bonus(&self) -> bool {
        self.goals.iter().any(|goal| goal.is_bonus) && self.goals.iter().all(|goal| goal.miss.is_none())
    }
}

pub fn judge(build: &Build, files: &Files) -> Verdict {
    let workspace = workspace_for(build, files);
    let problems = problems(workspace.preview(&World::default_for_workspace(), SyncRequest::default()).as_ref());
    let is_readable = !problems.iter().any(|problem| problem.is_error);
    let mut judge = Judge { build, workspace, runs: BTreeMap::new() };
    let result = |goal: &Goal| {
        let untried = GoalResult::untried(goal);
        if is_readable { GoalResult { miss: judge.goal(goal), ..untried } } else { untried }
    };
    let goals = build.goals.iter().map(result).collect();
    Verdict {
        problems,
        goals,
        needs_interpreters: judge.runs.values().any(|trial| trial.run.world().needs_interpreters()),
    }
}

struct Judge<'a> {
    build: &'a Build,
    workspace: Workspace,
    /// By the trial's index. Each is run when a goal first asks about it.
    runs: BTreeMap<usize, TrialRun>,
}

impl Judge<'_> {
    fn goal(&mut self, goal: &Goal) -> Option<Miss> {
        let mut misses = goal.checks.iter().map(|check| self.check(check));
        if goal.any { misses.collect::<Option<Vec<Miss>>>()?.into_iter().next() } else { misses.find_map(|miss| miss) }
    }

    fn check(&mut self, check: &Check) -> Option<Miss> {
        check.trials.iter().find_map(|id| {
            let Some(index) = self.build.trials.iter().position(|trial| trial.id == *id) else {
                return Some(Miss { account: format!("The challenge has no trial `{id}`."), scene: None });
            };
            let trial = self.runs.entry(index).or_insert_with(|| run_trial(self.build, index, &self.workspace.files));
            let finding = conditions::test(check, trial).err()?;
            let advice = if finding.is_about_the_condition { &*check.advice } else { "" };
            Some(Miss {
                account: format!("{} {advice}", finding.account).trim().to_owned(),
                scene: Some((index, finding.at)),
            })
        })
    }
}
