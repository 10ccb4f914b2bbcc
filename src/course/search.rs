//! Finds words in a pack. Nothing that gives a challenge away is searched.

use super::pack::{Block, Challenge, Lesson, LessonListing, Listing, Reference, ReferenceKind, ReferenceListing};

const EXCERPT_BEFORE: usize = 8;
const EXCERPT_WORDS: usize = 30;
const FILLERS: &[&str] = &["a", "an", "the", "is", "are", "do", "does", "i", "my", "how", "what", "why", "to", "of"];

/// By id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Entry { page: String, entry: String },
    Lesson { lesson: String, anchor: Option<String> },
    Challenge(String),
}

/// A part of a pack that a search can lead to.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub target: Target,
    pub title: String,
    /// Where it stands, such as `Glossary`.
    pub source: String,
    text: String,
    /// The title and the text, as they are searched.
    folded: (String, String),
}

/// Without Markdown's marks.
fn plain(markdown: &str) -> String {
    let unlinked = markdown.split("](").enumerate().map(|(index, part)| match part.split_once(')') {
        Some((_, rest)) if index > 0 => rest,
        _ => part,
    });
    let text = unlinked.collect::<String>().replace(['*', '`', '[', '|'], "");
    let words = text.split_whitespace().filter(|word| !word.chars().all(|c| "#->".contains(c)));
    words.collect::<Vec<_>>().join(" ")
}

/// So that `self heal`, `self-heal` and `selfHeal` are alike.
fn folded(text: &str) -> String {
    text.to_lowercase().replace(['-', '`', '"', '\'', '’', '“', '”', '?', ','], "")
}

impl Passage {
    fn new(target: Target, title: &str, source: &str, text: &str, keywords: &str) -> Self {
        let text = plain(text);
        let folded = (folded(&format!("{title} {keywords}")), folded(&text));
        Self { target, title: title.to_owned(), source: source.to_owned(), text, folded }
    }

    pub fn of_reference(listing: &ReferenceListing, page: &Reference) -> Vec<Self> {
        let passages = page.entries().map(|entry| {
            let target = Target::Entry { page: listing.id.clone(), entry: entry.id.clone() };
            // Out of its page, a myth would read as advice.
            let title = if listing.kind == ReferenceKind::Myths {
                format!("Myth: {}", entry.title)
            } else {
                entry.title.clone()
            };
            Self::new(target, &title, &listing.title, &format!("{} {}", entry.text, entry.fix), &entry.keywords)
        });
        passages.collect()
    }

    /// One for each section.
    pub fn of_lesson(listing: &LessonListing, lesson: &Lesson) -> Vec<Self> {
        let mut sections =
            vec![(None, listing.title.clone(), format!("{} {}", listing.summary, lesson.recap.join(" ")))];
        for (index, block) in lesson.blocks.iter().enumerate() {
            let text = match block {
                Block::Text(text) => text.clone(),
                Block::Figure(figure) => figure.after.clone(),
                Block::Commands(commands) => {
                    commands.iter().map(|command| format!("{} {}\n", command.run, command.say)).collect()
                }
                Block::Lab(lab) => {
                    lab.steps.iter().map(|step| format!("{} {} {}\n", step.say, step.run, step.after)).collect()
                }
            };
            for line in text.lines() {
                match (line.strip_prefix("## ").filter(|_| matches!(block, Block::Text(_))), sections.last_mut()) {
                    (None, Some((.., text))) => text.extend([" ", line]),
                    (heading, _) => {
                        sections.push((Some(block.anchor(index)), heading.unwrap_or_default().into(), String::new()))
                    }
                }
            }
        }
        let passages = sections.into_iter().map(|(anchor, title, text)| {
            let source = if anchor.is_some() { format!("Lesson: {}", listing.title) } else { "Lesson".into() };
            Self::new(Target::Lesson { lesson: listing.id.clone(), anchor }, &title, &source, &text, "")
        });
        passages.collect()
    }

    pub fn of_challenge(listing: &Listing, challenge: &Challenge) -> Vec<Self> {
        let situation = challenge.parts.first().map_or("", |part| &part.situation);
        let text = format!("{} {situation}", listing.summary);
        vec![Self::new(Target::Challenge(listing.id.clone()), &listing.title, "Challenge", &text, "")]
    }

    /// `None` if it lacks more than `spare` of the words.
    fn score(&self, words: &[&str], spare: usize) -> Option<usize> {
        let (title, text) = &self.folded;
        let of_word = |word: &&str| {
            Some(10 * usize::from(title.contains(word)) + text.matches(word).count().min(3)).filter(|score| *score > 0)
        };
        let scores: Vec<usize> = words.iter().filter_map(of_word).collect();
        if scores.len() + spare < words.len() {
            return None;
        }
        let phrase = [words.join(" "), words.concat()];
        let has_phrase = |text: &str| usize::from(phrase.iter().any(|phrase| text.contains(phrase)));
        let is_the_title = usize::from(phrase.contains(&folded(&self.title)));
        Some(scores.iter().sum::<usize>() + 40 * is_the_title + 12 * has_phrase(title) + 6 * has_phrase(text))
    }

    /// Words around the first that matches, each with whether it does.
    pub fn excerpt(&self, query: &str) -> Vec<(String, bool)> {
        let query = folded(query);
        let is_match =
            |word: &str| query.split_whitespace().any(|wanted| wanted.len() > 2 && folded(word).contains(wanted));
        let words: Vec<&str> = self.text.split(' ').collect();
        let first =
            words.iter().position(|word| is_match(word)).filter(|first| *first >= EXCERPT_WORDS - EXCERPT_BEFORE);
        let from = first.map_or(0, |first| first - EXCERPT_BEFORE);
        let gap = |is_cut: bool| is_cut.then(|| ("…".to_owned(), false));
        let shown = words.iter().skip(from).take(EXCERPT_WORDS).map(|word| ((*word).to_owned(), is_match(word)));
        gap(from > 0).into_iter().chain(shown).chain(gap(from + EXCERPT_WORDS < words.len())).collect()
    }
}

/// The best first. If nothing has every word of a long query, one may be missing, such as a name in a pasted error.
pub fn search<'a>(passages: &'a [Passage], query: &str) -> Vec<&'a Passage> {
    let query = folded(query);
    let mut words: Vec<&str> = query.split_whitespace().collect();
    if words.iter().any(|word| !FILLERS.contains(word)) {
        words.retain(|word| !FILLERS.contains(word));
    }
    let ranked = |spare: usize| {
        let scored = passages.iter().filter_map(|passage| Some((passage.score(&words, spare)?, passage)));
        let mut scored: Vec<_> = scored.filter(|_| !words.is_empty()).collect();
        scored.sort_by_key(|(score, passage)| (std::cmp::Reverse(*score), &passage.target));
        scored.into_iter().map(|(_, passage)| passage).collect::<Vec<_>>()
    };
    let found = ranked(0);
    if found.is_empty() && words.len() > 2 { ranked(1) } else { found }
}
