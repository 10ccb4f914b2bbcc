use crate::argocd::{Files, SyncRequest};
use crate::course::pack::{Choice, Name, Question};
use crate::explain::Board;
use crate::world::{Workspace, World};

#[derive(Clone, Debug, PartialEq)]
pub struct QuestionResult {
    pub is_right: bool,
    pub account: String,
}

/// `answer` holds indexes of the question's options: one for a choice, all for an order.
pub fn judge_question(question: &Question, files: &Files, answer: &[usize]) -> QuestionResult {
    let wrong = |account: String| QuestionResult { is_right: false, account };
    match (question, answer) {
        (Question::Choose(choices), _) => judge_choice(choices, answer),
        (Question::Order(names), _)
            if answer.len() == names.len() && (0..names.len()).all(|index| answer.contains(&index)) =>
        {
            match first_mistake(&answer.iter().map(|index| &names[*index]).collect::<Vec<_>>(), files) {
                Some(account) => wrong(account),
                None => {
                    QuestionResult { is_right: true, account: "That is the order in which they are applied.".into() }
                }
            }
        }
        (Question::Order(_), _) => wrong("Put every option in the order, once each.".into()),
    }
}

pub(super) fn judge_choice(choices: &[Choice], answer: &[usize]) -> QuestionResult {
    match answer.first().and_then(|index| choices.get(*index)).filter(|_| answer.len() == 1) {
        Some(choice) => QuestionResult { is_right: choice.right, account: choice.because.clone() },
        None => QuestionResult { is_right: false, account: "Choose one of the options.".into() },
    }
}

fn plan_of(files: &Files) -> Board {
    let world = World::default();
    let preview = Workspace { files: files.clone() }.preview(&world, SyncRequest::default());
    preview.map(|preview| Board::of_plan(&preview, &world.cluster)).unwrap_or_default()
}

pub fn right_order(names: &[Name], files: &Files) -> Vec<Name> {
    let board = plan_of(files);
    let mut names = names.to_vec();
    names.sort_by_cached_key(|name| board.in_order().position(|card| name.is(&card.id.subject)));
    names
}

/// Objects of one kind in one wave are applied together, so either may come first.
fn first_mistake(names: &[&Name], files: &Files) -> Option<String> {
    let board = plan_of(files);
    let find =
        |name: &Name| board.in_order().enumerate().find(|(_, card)| card.slot.is_some() && name.is(&card.id.subject));
    names.windows(2).find_map(|pair| {
        let Some(((one, first), (other, second))) = find(pair[0]).zip(find(pair[1])) else {
            return Some(format!("The files do not apply both {} and {}.", pair[0], pair[1]));
        };
        let why = match (first.slot?, second.slot?) {
            (early, late) if one < other || (early == late && first.key.kind == second.key.kind) => return None,
            (early, late) if early.phase != late.phase => {
                format!("The {} phase comes before {}.", late.phase, early.phase)
            }
            (early, late) if early.wave != late.wave => format!("Wave {} comes before wave {}.", late.wave, early.wave),
            _ => "They share a wave, and there the kind decides.".into(),
        };
        Some(format!("{} is applied before {}. {why}", pair[1], pair[0]))
    })
}
