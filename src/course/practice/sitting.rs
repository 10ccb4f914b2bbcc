//! A run of questions: a day's review, the placement test, or a mock interview.

use serde::{Deserialize, Serialize};

use super::drill::Dice;
use super::{Deck, Entry, Form, Grade, History, Item, Level, Now};

/// A longer gap between two looks at the clock means that the page was closed, or that the clock was changed.
/// A browser may wake a hidden tab only once a minute.
const LONGEST_GAP: u64 = 70_000;
const EXTRA_SECONDS: u32 = 5 * 60;
/// The lengths of a mock interview, in minutes.
pub const LENGTHS: [u32; 3] = [15, 30, 45];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Review,
    Placement,
    Interview,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sitting {
    /// It tells one sitting from another.
    pub stamp: u64,
    pub day: super::Day,
    pub level: Level,
    pub turns: Vec<Turn>,
    pub timer: Option<Timer>,
    /// Whether the learner has ended it early.
    pub is_ended: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub item: Item,
    pub reply: Option<Reply>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// Indexes: of the options that were picked, or of the points or goals that were met.
    pub picked: Vec<usize>,
    /// Whether the learner said that they did not know.
    pub passed: bool,
    /// The learner's notes on an open question, or what was lacking in an incident.
    pub notes: String,
    /// An open question has none until its points are ticked.
    pub grade: Option<Grade>,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timer {
    pub allowed: u64,
    pub used: u64,
    last_look: u64,
}

/// How many of the turns of one kind were answered right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub right: usize,
    pub partly: usize,
    pub of: usize,
}

impl Turn {
    pub fn grade(&self) -> Option<Grade> {
        self.reply.as_ref()?.grade
    }
}

impl Timer {
    #[must_use]
    pub fn at(self, now: Now) -> Self {
        let gap = now.millis.checked_sub(self.last_look).filter(|gap| *gap <= LONGEST_GAP).unwrap_or_default();
        Self { used: self.used.saturating_add(gap).min(self.allowed), last_look: now.millis, ..self }
    }

    pub fn left(self) -> u64 {
        self.allowed.saturating_sub(self.used)
    }
}

impl Sitting {
    fn of(entries: &[&Entry], level: Level, history: &History, now: Now) -> Self {
        let mut dice = Dice::new(history.stamp(now));
        let turns = entries
            .iter()
            .filter_map(|entry| Some(Turn { item: entry.item(level, &mut dice)?, reply: None }))
            .collect();
        Self { stamp: history.stamp(now), day: now.today, level, turns, timer: None, is_ended: false }
    }

    /// Today's plan or, once that is done, a few minutes more.
    pub fn review(deck: &Deck, history: &History, now: Now) -> Self {
        let plan = Some(deck.today(history, now.today)).filter(|plan| plan.seconds() > 0);
        let plan = plan.unwrap_or_else(|| deck.filled(history, now.today, EXTRA_SECONDS));
        let mut entries: Vec<&Entry> = plan.entries().collect();
        Dice::new(now.millis).shuffle(&mut entries[plan.misses.len()..]);
        Self::of(&entries, history.level(), history, now)
    }

    /// Twelve topics in about ten minutes, with every answer checked.
    pub fn placement(deck: &Deck, history: &History, now: Now) -> Self {
        let entries = draw(deck, &[(Form::Drill, 4), (Form::Choice, 8)], history.level(), now);
        Self::of(&entries, history.level(), history, now)
    }

    pub fn interview(deck: &Deck, level: Level, minutes: u32, history: &History, now: Now) -> Self {
        // The incident takes about six minutes, and an open question, a drill and a choice together four.
        let rounds = (minutes as usize).saturating_sub(6) / 4;
        let mut entries =
            draw(deck, &[(Form::Open, rounds), (Form::Drill, rounds), (Form::Choice, rounds)], level, now);
        entries.extend(draw(deck, &[(Form::Incident, 1)], level, now));
        let timer = Timer { allowed: u64::from(minutes) * 60_000, used: 0, last_look: now.millis };
        Self { timer: Some(timer), ..Self::of(&entries, level, history, now) }
    }

    /// The turn that is to be answered, unless the sitting is over.
    pub fn to_answer(&self) -> Option<usize> {
        let is_over = self.is_ended || self.timer.is_some_and(|timer| timer.left() == 0);
        self.turns.iter().position(|turn| turn.reply.is_none()).filter(|_| !is_over)
    }

    /// An open question that has been answered, and whose points have not been ticked.
    pub fn to_grade(&self) -> Option<usize> {
        self.turns.iter().position(|turn| turn.reply.is_some() && turn.grade().is_none())
    }

    pub fn is_finished(&self) -> bool {
        self.to_answer().or(self.to_grade()).is_none()
    }

    /// The clock runs only while there is something to answer.
    pub fn look_at_clock(&mut self, now: Now) {
        if self.to_answer().is_some() {
            self.timer = self.timer.map(|timer| timer.at(now));
        }
    }

    /// Of the turns that were self-graded, or of those that were checked. One that was not reached counts in `of`.
    pub fn score(&self, deck: &Deck, self_graded: bool) -> Score {
        let turns = || self.turns.iter().filter(|turn| deck.is_self_graded(&turn.item) == self_graded);
        let count = |grade| turns().filter(|turn| turn.grade() == Some(grade)).count();
        Score { right: count(Grade::Right), partly: count(Grade::Partly), of: turns().count() }
    }

    /// Of two copies of one sitting, each turn keeps the reply that has got further. Of two sittings, the later stays.
    pub(super) fn merge(&mut self, other: &Self) {
        if other.stamp > self.stamp {
            *self = other.clone();
        } else if other.stamp == self.stamp {
            let progress = |turn: &Turn| (turn.reply.is_some(), turn.grade().is_some());
            for (own, theirs) in
                self.turns.iter_mut().zip(&other.turns).filter(|(own, theirs)| progress(theirs) > progress(own))
            {
                *own = theirs.clone();
            }
            self.timer = [other.timer, self.timer].into_iter().flatten().max_by_key(|timer| timer.used);
            self.is_ended |= other.is_ended;
        }
    }
}

impl Deck {
    pub fn is_self_graded(&self, item: &Item) -> bool {
        self.entry(&item.card()).is_some_and(|entry| entry.form == Form::Open)
    }
}

/// So many of each form, mixed: from as many topics as can be, and as near to `level` as can be.
fn draw<'a>(deck: &'a Deck, wanted: &[(Form, usize)], level: Level, now: Now) -> Vec<&'a Entry> {
    let (mut dice, mut drawn) = (Dice::new(now.millis), Vec::<&Entry>::new());
    let mut pool: Vec<&Entry> = deck.entries.iter().collect();
    dice.shuffle(&mut pool);
    for form in wanted.iter().flat_map(|(form, count)| std::iter::repeat_n(*form, *count)) {
        let misfit = |entry: &&Entry| {
            let distance =
                if form == Form::Drill && entry.level <= level { 0 } else { (entry.level as u8).abs_diff(level as u8) };
            (entry.level > level, drawn.iter().filter(|other| other.topic == entry.topic).count(), distance)
        };
        let best = pool.iter().copied().filter(|entry| entry.form == form && !drawn.contains(entry)).min_by_key(misfit);
        drawn.extend(best);
    }
    dice.shuffle(&mut drawn);
    drawn
}
