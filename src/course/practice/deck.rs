//! Every card that there is to learn, and how a learner stands in each topic.

use super::bank::{Bank, Topic};
use super::drill::{Dice, THEMES, Theme};
use super::{Card, Day, Grade, History, Item, Level};
use crate::course::pack::{self, ChallengeKind, Pack};

#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    pub bank: Bank,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub card: Card,
    pub form: Form,
    /// Empty for a challenge of no lesson.
    pub topic: String,
    pub level: Level,
    pub is_essential: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Open,
    Choice,
    Drill,
    Incident,
    OtherChallenge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Weak,
    Untried,
    Learning,
    Strong,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mastery {
    pub topic: String,
    pub title: String,
    pub standing: Standing,
    /// From 0 to 1: the share of the topic's cards that the learner would get right today.
    pub share: f64,
}

impl Entry {
    /// About how long it takes. A challenge is done on its own page, outside the day's minutes.
    pub fn seconds(&self) -> u32 {
        match self.form {
            Form::Open => 90,
            Form::Choice => 45,
            Form::Drill => 60,
            Form::Incident | Form::OtherChallenge => 0,
        }
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self.card, Card::Challenge(_))
    }

    pub(super) fn item(&self, level: Level, dice: &mut Dice) -> Option<Item> {
        Some(match &self.card {
            Card::Question(id) => Item::Question(id.clone()),
            Card::Theme(id) => Item::drill(Theme::find(id)?, dice.below(1_000_000) as u32, level),
            Card::Challenge(id) => Item::Challenge(id.clone()),
        })
    }
}

impl Deck {
    pub fn new(bank: Bank, pack: &Pack) -> Self {
        let entry =
            |card, form, topic: &str, level| Entry { card, form, topic: topic.to_owned(), level, is_essential: false };
        let questions = bank.questions().map(|(topic, listing)| {
            let form = if listing.choice { Form::Choice } else { Form::Open };
            Entry {
                is_essential: listing.essential,
                ..entry(Card::Question(listing.id.clone()), form, &topic.id, listing.level)
            }
        });
        let themes =
            THEMES.iter().map(|theme| entry(Card::Theme(theme.id.into()), Form::Drill, theme.topic, theme.from));
        let challenges = pack.challenges.iter().map(|listing: &pack::Listing| {
            let form = if listing.kind == ChallengeKind::Incident { Form::Incident } else { Form::OtherChallenge };
            let topic = listing.lesson.as_deref().unwrap_or_default();
            entry(Card::Challenge(listing.id.clone()), form, topic, Level::ALL[listing.level as usize])
        });
        Self { entries: questions.chain(themes).chain(challenges).collect(), bank }
    }

    pub fn entry(&self, card: &Card) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.card == *card)
    }

    pub fn topic_of(&self, card: &Card) -> Option<&Topic> {
        self.bank.topic(&self.entry(card)?.topic)
    }

    /// A topic's cards are its questions and drills up to the learner's level, and whatever else of it they have tried.
    pub fn mastery(&self, history: &History, today: Day) -> Vec<Mastery> {
        let memories = history.memories();
        let of_topic = |topic: &Topic| {
            let own = || self.entries.iter().filter(|entry| entry.topic == topic.id);
            let tried: Vec<_> = own().filter_map(|entry| memories.get(&entry.card)).collect();
            let untried = own().filter(|entry| {
                !entry.is_challenge() && entry.level <= history.level() && !memories.contains_key(&entry.card)
            });
            let credit = |grade: Grade| f64::from(grade as u8) / 2.0;
            let known: f64 = tried.iter().map(|memory| credit(memory.last_grade) * memory.recall(today)).sum();
            let share = known.max(0.0) / (tried.len() + untried.count()).max(1) as f64;
            let standing = match tried.len() {
                0 => Standing::Untried,
                count if known < 0.6 * count as f64 => Standing::Weak,
                _ if share >= 0.75 => Standing::Strong,
                _ => Standing::Learning,
            };
            Mastery { topic: topic.id.clone(), title: topic.title.clone(), standing, share }
        };
        self.bank.topics.iter().map(of_topic).collect()
    }
}
