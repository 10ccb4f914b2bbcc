//! Turns a draft into options and a key, or turns it down as ambiguous or too plain.

use super::facts::Facts;
use super::themes::{Change, Draft};
use super::{Choice, Dice, DrillObject, Key, Kind, Myth, Outcome};
use crate::argocd::Cause;

/// How many a question with one right option has.
pub(super) const OPTIONS: usize = 4;

pub(super) struct Posed {
    pub context: Vec<DrillObject>,
    pub options: Vec<Choice>,
    pub key: Key,
    pub account: String,
}

/// `length_rank` is how many options are to be shorter than the right one, if just one is right.
pub(super) fn pose(kind: Kind, mut draft: Draft, length_rank: usize, dice: &mut Dice) -> Option<Posed> {
    dice.shuffle(&mut draft.pieces);
    match kind {
        Kind::Order => order(&draft),
        Kind::Left => left(&draft),
        Kind::Hooks => hooks(&draft),
        Kind::Outcome => outcome(draft, length_rank, dice),
        Kind::Fix => fix(draft, length_rank, dice),
    }
}

fn choice_of(piece: &DrillObject, fact: String) -> Choice {
    Choice { text: piece.title(), piece: Some(piece.clone()), fact, myth: piece.myth, ..Choice::default() }
}

fn order(draft: &Draft) -> Option<Posed> {
    let facts = Facts::of(&draft.story)?;
    let pieces = &draft.pieces;
    let created = pieces.iter().map(|piece| facts.creation(piece)).collect::<Option<Vec<_>>>()?;
    let mut indexes: Vec<usize> = (0..pieces.len()).collect();
    indexes.sort_by_key(|index| created[*index].0);
    let batch = |index: &usize| (created[*index].1, pieces[*index].kind);
    let key = Key::Order(indexes.chunk_by(|one, other| batch(one) == batch(other)).map(<[_]>::to_vec).collect());
    let option = |(piece, &(_, slot))| Choice { slot: Some(slot), ..choice_of(piece, format!("{slot}.")) };
    let account = "The order is phase, then wave, then kind. Objects of one kind in one wave go together.".into();
    let is_given_away = key.accepts(&(0..pieces.len()).collect::<Vec<_>>());
    (!is_given_away).then(|| Posed {
        context: Vec::new(),
        options: pieces.iter().zip(&created).map(option).collect(),
        key,
        account,
    })
}

fn left(draft: &Draft) -> Option<Posed> {
    let facts = Facts::of(&draft.story)?;
    let fate = |piece: &DrillObject| match (facts.exists(piece), facts.deletion(piece)) {
        (true, _) => "It is there.".to_owned(),
        (false, Some(Cause::Policy(policy))) => format!("`{}` deleted it.", policy.name()),
        (false, Some(Cause::Prune)) => "It was pruned.".into(),
        (false, Some(_)) => "It was deleted with the app.".into(),
        (false, None) => "It was never applied.".into(),
    };
    let options = draft.pieces.iter().map(|piece| choice_of(piece, fate(piece))).collect();
    let key = Key::Some((0..draft.pieces.len()).filter(|index| facts.exists(&draft.pieces[*index])).collect());
    Some(Posed { context: Vec::new(), options, key, account: draft.account(&facts) })
}

fn hooks(draft: &Draft) -> Option<Posed> {
    let facts = Facts::of(&draft.story)?;
    let (jobs, context): (Vec<DrillObject>, Vec<DrillObject>) =
        draft.pieces.iter().cloned().partition(|piece| piece.kind == "Job");
    let fate = |job: &DrillObject| {
        facts.creation(job).map_or("It does not run.".into(), |(_, slot)| format!("It runs in {}.", slot.phase))
    };
    let options = jobs.iter().map(|job| choice_of(job, fate(job))).collect();
    let key = Key::Some((0..jobs.len()).filter(|index| facts.creation(&jobs[*index]).is_some()).collect());
    Some(Posed { context, options, key, account: draft.account(&facts) })
}

/// The right option with three wrong ones, of which `length_rank` are shorter and the rest longer. They are shuffled.
fn line_up<T>(right: T, wrong: Vec<T>, length: fn(&T) -> usize, length_rank: usize, dice: &mut Dice) -> Option<Vec<T>> {
    let unequal = wrong.into_iter().filter(|other| length(other) != length(&right));
    let (shorter, longer): (Vec<T>, Vec<T>) = unequal.partition(|other| length(other) < length(&right));
    let mut options = dice.some(shorter, length_rank);
    options.extend(dice.some(longer, OPTIONS - 1 - length_rank));
    options.push(right);
    dice.shuffle(&mut options);
    (options.len() == OPTIONS).then_some(options)
}

/// The wrong outcomes that a misconception predicts.
fn lures(pieces: &[DrillObject], truth: &Outcome) -> Vec<(Outcome, Myth)> {
    let tempting: Vec<(&DrillObject, Myth)> = pieces.iter().filter_map(|piece| Some((piece, piece.myth?))).collect();
    let is_culprit =
        |piece: &DrillObject| matches!(truth, Outcome::Fails(name) | Outcome::Hangs(name) if *name == piece.title());
    let mut lures = Vec::new();
    for &(piece, myth) in &tempting {
        let is_gated = is_culprit(piece) && piece.kind != "Widget";
        lures.push((Outcome::Fails(piece.title()), if is_gated { Myth::DeadlineLimitsAnyWait } else { myth }));
        lures.push((Outcome::Hangs(piece.title()), if is_gated { Myth::UnhealthyHoldsForEver } else { myth }));
    }
    let chief = tempting.iter().find(|(piece, _)| is_culprit(piece) || piece.is_broken).or(tempting.first());
    if let Some(&(_, myth)) = chief {
        lures.push((Outcome::Healthy, if *truth == Outcome::Unhealthy { Myth::SuccessMeansItWorks } else { myth }));
        lures.push((Outcome::Unhealthy, myth));
    }
    lures.retain(|(outcome, _)| outcome != truth);
    lures
}

fn outcome(draft: Draft, length_rank: usize, dice: &mut Dice) -> Option<Posed> {
    let facts = Facts::of(&draft.story)?;
    let truth = facts.outcome()?;
    let option =
        |outcome: Outcome, myth| Choice { text: outcome.text(), outcome: Some(outcome), myth, ..Choice::default() };
    let wrong = lures(&draft.pieces, &truth).into_iter().map(|(outcome, myth)| option(outcome, Some(myth))).collect();
    let options = line_up(option(truth, None), wrong, |option| option.text.len(), length_rank, dice)?;
    let key = Key::One(options.iter().position(|option| option.myth.is_none())?);
    Some(Posed { context: draft.pieces, options, key, account: facts.account() })
}

fn fix(draft: Draft, length_rank: usize, dice: &mut Dice) -> Option<Posed> {
    let (meant, wrong): (Vec<Change>, Vec<Change>) =
        draft.changes.into_iter().partition(|change| change.myth.is_none());
    let changes = line_up(dice.pick(&meant), wrong, |change| change.text.len(), length_rank, dice)?;
    let broken = Facts::of(&draft.story).filter(|facts| facts.outcome() != Some(Outcome::Healthy))?;
    let mut options = Vec::new();
    for Change { text, piece, myth } in changes {
        let others = draft.pieces.iter().filter(|other| other.title() != piece.title()).cloned();
        let story = draft.story.amended(others.chain([piece.clone()]).collect());
        let outcome = Facts::of(&story)?.outcome()?;
        // The theme only proposes. A change that the engine judges otherwise spoils the draft.
        if (outcome == Outcome::Healthy) != myth.is_none() {
            return None;
        }
        options.push(Choice { text, fact: outcome.text() + ".", myth, story: Some(story), ..Choice::default() });
    }
    let key = Key::One(options.iter().position(|option| option.myth.is_none())?);
    Some(Posed { context: draft.pieces, options, key, account: format!("With no change: {}", broken.account()) })
}
