//! Proves that a pack's challenges can be solved, and cannot be cheated in the ways that their author thought of.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::check::{Verdict, judge, judge_question};
use super::pack::{self, Build, Challenge, Edit, Listing, Pack, Part, Question, Task, edited};

const WRONG_ANSWERS_NEEDED: usize = 3;

/// The test answers of one part, in `answers/ID.yaml`. Learners never load them.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Answers {
    right: Vec<Answer>,
    wrong: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Answer {
    about: String,
    /// Whether the edits are made to the solution instead of the starter.
    #[serde(default)]
    on_solution: bool,
    edits: Vec<Edit>,
    /// The goal that a wrong answer must miss.
    fails: Option<String>,
    /// Words that the account of that miss must hold.
    #[serde(default)]
    says: String,
}

/// `read` gives a file of the pack by its path. Returns what is wrong, a line each.
pub fn validate(read: &dyn Fn(&str) -> Option<String>) -> Vec<String> {
    let text_of = |path: &str| read(path).ok_or("the file is missing".to_owned());
    let pack = match text_of(pack::INDEX).and_then(|text| Pack::read(&text)) {
        Ok(pack) => pack,
        Err(problem) => return vec![format!("{}: {problem}", pack::INDEX)],
    };
    let mut faults = bad_ids("challenge", pack.challenges.iter().map(|listing| &listing.id));
    for listing in &pack.challenges {
        faults.extend(challenge_faults(listing, &text_of).unwrap_or_else(|fault| vec![fault]));
    }
    faults
}

fn challenge_faults(
    listing: &Listing,
    text_of: &dyn Fn(&str) -> Result<String, String>,
) -> Result<Vec<String>, String> {
    let (path, answers_path) = (listing.path(), format!("answers/{}.yaml", listing.id));
    let challenge =
        text_of(&path).and_then(|text| Challenge::read(&text)).map_err(|problem| format!("{path}: {problem}"))?;
    let answers =
        text_of(&answers_path).map_or(Ok(BTreeMap::new()), |text| pack::read::<BTreeMap<String, Answers>>(&text));
    let answers = answers.map_err(|problem| format!("{answers_path}: {problem}"))?;
    let mut faults = bad_ids("part", challenge.parts.iter().map(|part| &part.id));
    faults.extend(challenge.parts.is_empty().then(|| "it has no parts".to_owned()));
    for part in &challenge.parts {
        let found = match &part.task {
            Task::Build(build) => build_faults(part, build, answers.get(&part.id).unwrap_or(&Answers::default()))
                .unwrap_or_else(|fault| vec![fault]),
            Task::Question(question) => question_fault(part, question).into_iter().collect(),
        };
        faults.extend(found.into_iter().map(|fault| format!("part {}: {fault}", part.id)));
    }
    Ok(faults.into_iter().map(|fault| format!("{path}: {fault}")).collect())
}

fn bad_ids<'a>(what: &str, ids: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let is_plain =
        |id: &str| !id.is_empty() && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    let bad = ids.filter(|id| !is_plain(id) || !seen.insert(*id));
    bad.map(|id| format!("the {what} id `{id}` is repeated, or is not made of small letters, digits and dashes"))
        .collect()
}

fn question_fault(part: &Part, question: &Question) -> Option<String> {
    let count = question.options().len();
    let is_right = |answer: &[usize]| judge_question(question, &part.files, answer).is_right;
    match question {
        _ if count <= WRONG_ANSWERS_NEEDED => {
            Some(format!("a question needs at least {} options", WRONG_ANSWERS_NEEDED + 1))
        }
        Question::Choose(_) => ((0..count).filter(|index| is_right(&[*index])).count() != 1)
            .then(|| "exactly one option must be right".into()),
        Question::Order(_) if is_right(&(0..count).collect::<Vec<_>>()) => {
            Some("the options are already in the right order".into())
        }
        Question::Order(names) => {
            let manifests = crate::explain::manifests_in(&part.files);
            let absent = names.iter().find(|name| !manifests.iter().any(|manifest| name.is(manifest.object.key())));
            absent.map(|name| format!("no file defines {name}"))
        }
    }
}

fn misses(verdict: &Verdict) -> String {
    let missed = verdict.goals.iter().filter_map(|goal| Some(format!("{}: {}", goal.id, goal.miss.as_ref()?.account)));
    verdict.problems.iter().map(ToString::to_string).chain(missed).collect::<Vec<_>>().join(" / ")
}

fn build_faults(part: &Part, build: &Build, answers: &Answers) -> Result<Vec<String>, String> {
    let mut faults = [
        bad_ids("goal", build.goals.iter().map(|goal| &goal.id)),
        bad_ids("trial", build.trials.iter().map(|trial| &trial.id)),
    ]
    .concat();
    let mut require = |holds: bool, fault: String| faults.extend((!holds).then_some(fault));
    let solution = edited(&part.files, &build.solution.edits).map_err(|problem| format!("the solution: {problem}"))?;
    let (starter, solved) = (judge(build, &part.files), judge(build, &solution));
    require(starter.problems.is_empty(), format!("the starter cannot be read: {}", misses(&starter)));
    require(!starter.has_passed(), "the starter passes".into());
    require(solved.goals.iter().all(|goal| goal.miss.is_none()), format!("the solution fails: {}", misses(&solved)));
    require(build.hints.len() >= 2, "it needs at least two hints".into());
    require(build.open.as_ref().is_none_or(|file| part.files.contains_key(file)), "`open` names no file".into());
    require(!answers.right.is_empty(), "it needs a right answer besides the solution".into());
    require(
        answers.wrong.len() >= WRONG_ANSWERS_NEEDED,
        format!("it needs at least {WRONG_ANSWERS_NEEDED} wrong answers"),
    );

    let files_of = |answer: &Answer| {
        edited(if answer.on_solution { &solution } else { &part.files }, &answer.edits)
            .map_err(|problem| format!("`{}`: {problem}", answer.about))
    };
    for answer in &answers.right {
        let files = files_of(answer)?;
        let verdict = judge(build, &files);
        require(files != solution, format!("`{}` is the solution itself", answer.about));
        require(verdict.has_passed(), format!("`{}` should pass: {}", answer.about, misses(&verdict)));
    }
    for answer in &answers.wrong {
        let verdict = judge(build, &files_of(answer)?);
        let goal = verdict.goals.iter().find(|goal| Some(&goal.id) == answer.fails.as_ref());
        let is_caught = goal
            .and_then(|goal| goal.miss.as_ref())
            .is_some_and(|miss| miss.scene.is_some() && miss.account.contains(&answer.says));
        require(
            is_caught,
            format!(
                "`{}` should miss its goal, saying `{}`. It missed: {}",
                answer.about,
                answer.says,
                misses(&verdict)
            ),
        );
    }
    Ok(faults)
}
