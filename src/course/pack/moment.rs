//! Something that happens at a time, written as a phrase: `migrate-db starts`, `Deployment web is applied`.

use serde::Deserialize;

use super::Name;

const HEALTHS: [&str; 6] = ["Healthy", "Suspended", "Progressing", "Missing", "Degraded", "Unknown"];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Moment {
    pub subject: Subject,
    pub verb: Verb,
    /// As it was written.
    pub phrase: String,
}

/// With no name, an application is the usual one.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Program(String),
    Object(Name),
    App(Option<String>),
    Sync(Option<String>),
    Deletion(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Starts,
    Succeeds,
    Fails,
    Ends,
    Retries,
    /// Argo CD gets as far as handing it to Kubernetes, whatever Kubernetes says.
    Tried,
    Applied,
    Created,
    Updated,
    Deleted,
    Pruned,
    /// An operator has acted on it.
    Reconciled,
    Paused,
    Aborted,
    /// A Rollout's new revision has become the stable one.
    Promoted,
    /// A new pod of it has started.
    Runs,
    /// A health or sync status.
    Is(String),
    /// A pod of it has this in the STATUS column.
    Shows(String),
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(phrase: String) -> Result<Self, String> {
        let (subject, rest) = subject_of(&phrase.split(' ').collect::<Vec<_>>())?;
        let verb = verb_of(&subject, &rest).ok_or_else(|| {
            let endings = match subject {
                Subject::Program(_) => "starts, finishes or fails",
                Subject::Object(_) => {
                    "runs, succeeds, fails, shows STATUS, or is tried, applied, created, updated, deleted, pruned, \
                     reconciled, paused, aborted, promoted or a health"
                }
                Subject::App(_) => "is Synced, is OutOfSync, or is and a health",
                Subject::Sync(_) => "starts, succeeds, fails, ends or retries",
                Subject::Deletion(_) => "starts or ends",
            };
            format!("`{phrase}` must end in {endings}")
        })?;
        Ok(Self { subject, verb, phrase })
    }
}

fn subject_of(words: &[&str]) -> Result<(Subject, String), String> {
    let named = |name: &&str| Some((*name).to_owned());
    let (subject, rest) = match words {
        ["sync", "of", name, rest @ ..] => (Subject::Sync(named(name)), rest),
        ["sync", rest @ ..] => (Subject::Sync(None), rest),
        ["deletion", "of", name, rest @ ..] => (Subject::Deletion(named(name)), rest),
        ["deletion", rest @ ..] => (Subject::Deletion(None), rest),
        ["app", "is", ..] => (Subject::App(None), &words[1..]),
        ["app", name, rest @ ..] => (Subject::App(named(name)), rest),
        [kind, name, rest @ ..] if kind.starts_with(char::is_uppercase) => {
            (Subject::Object(format!("{kind} {name}").try_into()?), rest)
        }
        [program, rest @ ..] => (Subject::Program((*program).to_owned()), rest),
        [] => (Subject::Program(String::new()), words),
    };
    Ok((subject, rest.join(" ")))
}

fn verb_of(subject: &Subject, words: &str) -> Option<Verb> {
    use Subject::{App, Deletion, Object, Program, Sync};
    let (first, last) = words.split_once(' ').unwrap_or((words, ""));
    Some(match (subject, first, last) {
        (Program(_) | Sync(_) | Deletion(_), "starts", "") => Verb::Starts,
        (Program(_), "finishes", "") | (Sync(_) | Object(_), "succeeds", "") => Verb::Succeeds,
        (Program(_) | Sync(_) | Object(_), "fails", "") => Verb::Fails,
        (Sync(_) | Deletion(_), "ends", "") => Verb::Ends,
        (Sync(_), "retries", "") => Verb::Retries,
        (Object(_), "runs", "") => Verb::Runs,
        (Object(_), "shows", state) if !state.is_empty() => Verb::Shows(state.into()),
        (Object(_), "is", "tried") => Verb::Tried,
        (Object(_), "is", "applied") => Verb::Applied,
        (Object(_), "is", "created") => Verb::Created,
        (Object(_), "is", "updated") => Verb::Updated,
        (Object(_), "is", "deleted") => Verb::Deleted,
        (Object(_), "is", "pruned") => Verb::Pruned,
        (Object(_), "is", "reconciled") => Verb::Reconciled,
        (Object(_), "is", "paused") => Verb::Paused,
        (Object(_), "is", "aborted") => Verb::Aborted,
        (Object(_), "is", "promoted") => Verb::Promoted,
        (Object(_) | App(_), "is", status) if HEALTHS.contains(&status) => Verb::Is(status.into()),
        (App(_), "is", status @ ("Synced" | "OutOfSync")) => Verb::Is(status.into()),
        _ => return None,
    })
}

impl Moment {
    pub fn new(subject: Subject, verb: Verb) -> Self {
        Self { subject, verb, phrase: String::new() }
    }
}
