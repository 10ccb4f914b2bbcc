//! Judges an answer by what it does in the engine. The text is read only to explain a failure.

mod commands;
mod conditions;
mod cues;
mod fault_steps;
mod figure;
mod messages;
mod moments;
mod question;
mod rollout;
mod session;
mod sight;
mod state;
mod steps;
mod trial;

use super::pack::{Build, Check, Goal, Trial};
use crate::argocd::{Files, SyncRequest};
use crate::cluster::Millis;
use crate::collections::Map;
use crate::explain::{Problem, problems, script_caveat};
use crate::world::World;
pub use conditions::claim;
pub use figure::{judge_prediction, judge_try, key_of, run_commands, run_figure};
pub use question::{QuestionResult, judge_question, right_order};
pub use session::{incident_scene, judge_incident, judge_lab_step, start_incident, start_lab};
pub use state::has_words;
pub use steps::{furnished_world, run_trial, workspace_for};
pub use trial::{Cue, TrialRun, Typed};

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
    /// The trial's index and the time in it, unless nothing was run. An incident's own run comes after its trials.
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

    /// The text of the first goal that stands in the way of a pass.
    pub fn failing_goal(&self) -> Option<String> {
        self.goals.iter().find(|goal| !goal.is_bonus && goal.miss.is_some()).map(|goal| goal.text.clone())
    }

    /// A goal's miss, without the sentences that a goal above it has said of the same trial.
    pub fn miss_to_show(&self, index: usize) -> Option<Miss> {
        let Miss { account, scene } = self.goals.get(index)?.miss.clone()?;
        let trial = |scene: Option<(usize, Millis)>| scene.map(|(trial, _)| trial);
        let above = self.goals[..index].iter().filter(|goal| !goal.is_bonus).filter_map(|goal| goal.miss.as_ref());
        let said: Vec<&Miss> = above.filter(|miss| trial(miss.scene) == trial(scene)).collect();
        let is_new = |sentence: &&str| !said.iter().any(|miss| miss.account.contains(sentence.trim()));
        let new: String = account.split_inclusive(". ").filter(is_new).collect();
        // A cut inside a quoted message would leave a backtick open.
        let account = match new.trim() {
            "" => "The same cause as above.".into(),
            new if new.matches('`').count() % 2 == 1 => account,
            new => new.to_owned(),
        };
        Some(Miss { account, scene })
    }

    pub fn has_bonus(&self) -> bool {
        self.goals.iter().any(|goal| goal.is_bonus) && self.goals.iter().all(|goal| goal.miss.is_none())
    }
}

pub fn judge(build: &Build, files: &Files) -> Verdict {
    judge_with_runs(build, files).0
}

/// Also gives the trials that it ran, by index.
pub fn judge_with_runs(build: &Build, files: &Files) -> (Verdict, Map<usize, TrialRun>) {
    let preview = workspace_for(build, files).preview(&World::default_for_workspace(), SyncRequest::default());
    let problems = problems(preview.as_ref());
    if problems.iter().any(|problem| problem.is_error) {
        let goals = build.goals.iter().map(GoalResult::untried).collect();
        return (Verdict { problems, goals, needs_interpreters: false }, Map::new());
    }
    let play = |index| run_trial(build, index, files);
    let mut judge = Judge::new(&build.trials, None, &play);
    (Verdict { problems, ..judge.verdict(&build.goals) }, judge.runs)
}

struct Judge<'a> {
    trials: &'a [Trial],
    play: &'a dyn Fn(usize) -> TrialRun,
    /// By the trial's index. Each is run when a goal first asks about it.
    runs: Map<usize, TrialRun>,
    /// The indexes that a check means if it names no trial.
    usual: Vec<usize>,
}

impl<'a> Judge<'a> {
    /// `own` is the learner's run, in an incident.
    fn new(trials: &'a [Trial], own: Option<TrialRun>, play: &'a dyn Fn(usize) -> TrialRun) -> Self {
        let usual = if own.is_some() { vec![trials.len()] } else { (0..trials.len()).collect() };
        Self { trials, play, runs: own.map(|own| (trials.len(), own)).into_iter().collect(), usual }
    }

    fn verdict(&mut self, goals: &[Goal]) -> Verdict {
        let asks_jq = goals.iter().flat_map(|goal| &goal.checks).any(|check| check.condition.needs_interpreters());
        let goals =
            goals.iter().map(|goal| GoalResult { miss: self.goal(goal), ..GoalResult::untried(goal) }).collect();
        let needs_interpreters = asks_jq || self.runs.values().any(TrialRun::needs_interpreters);
        Verdict { problems: Vec::new(), goals, needs_interpreters }
    }

    fn goal(&mut self, goal: &Goal) -> Option<Miss> {
        let mut misses = goal.checks.iter().map(|check| self.check(check));
        if goal.any { misses.collect::<Option<Vec<Miss>>>()?.into_iter().next() } else { misses.find_map(|miss| miss) }
    }

    fn check(&mut self, check: &Check) -> Option<Miss> {
        let index_of = |id: &String| self.trials.iter().position(|trial| trial.id == *id).ok_or(id.clone());
        let indexes = match check.trials.iter().map(index_of).collect::<Result<Vec<_>, _>>() {
            Ok(named) if named.is_empty() => self.usual.clone(),
            Ok(named) => named,
            Err(id) => return Some(Miss { account: format!("The challenge has no trial `{id}`."), scene: None }),
        };
        indexes.into_iter().find_map(|index| {
            let trial = self.runs.get_or_insert_with(index, || (self.play)(index));
            let finding = Some(conditions::test(check, trial)).filter(|finding| !finding.holds)?;
            let advice = if finding.is_about_the_condition { &*check.advice } else { "" };
            let caveat = script_caveat(&trial.run.world().cluster).unwrap_or_default();
            let account = format!("{} {advice}", finding.account);
            Some(Miss {
                account: format!("{} {caveat}", account.trim()).trim().to_owned(),
                scene: Some((index, finding.at)),
            })
        })
    }
}
