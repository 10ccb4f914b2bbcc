//! What keeps files from being read, in plain words.

use super::pasted::{Damage, damage_in};
use crate::argocd::notifications::{self, Flaw};
use crate::argocd::{Files, RenderError, Target};
use crate::manifest::Place;
use crate::world::{APPLICATION_FILE, Preview};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub place: Option<Place>,
    pub message: String,
    /// Whether it stops the whole application from being read.
    pub is_error: bool,
}

pub fn problems(files: &Files, preview: Result<&Preview, &RenderError>) -> Vec<Problem> {
    let targets = preview.iter().flat_map(|preview| &preview.rendered.targets);
    let repeats = targets.clone().flat_map(|target| target.origin.repeated_keys());
    let repeats = repeats.map(|(key, place)| Problem { place: Some(place), message: of_repeat(key), is_error: false });
    let (damage, unread) = damage_and_unread(files, preview);
    let mut found: Vec<Problem> =
        damage.into_iter().map(|damage| damage.problem).chain(unread).chain(repeats).collect();
    for target in targets.clone().filter(|one| notifications::is_configuration(one.object.key())) {
        found.extend(notifications::flaws(&target.object).into_iter().map(|flaw| of_flaw(flaw, target)));
    }
    for target in targets.filter(|one| one.object.key().is_of_rollouts()) {
        found.extend(super::rollout::condition_problems(target));
    }
    found
}

pub(super) fn of_repeat(key: &str) -> String {
    format!("`{key}` is written twice, and this one erases all that the first held. Merge the two.")
}

/// Damage from copying takes the place of the error that it causes, as that would not name it.
pub(super) fn damage_and_unread(files: &Files, preview: Result<&Preview, &RenderError>) -> (Vec<Damage>, Vec<Problem>) {
    let mut unread = unread(preview);
    let mut damage: Vec<Damage> = damage_in(files).collect();
    let file_of = |problem: &Problem| problem.place.as_ref().map(|place| place.file.clone());
    for Damage { problem, .. } in &mut damage {
        if let Some(index) = unread.iter().position(|other| file_of(other) == file_of(problem)) {
            problem.is_error = unread.remove(index).is_error;
        }
    }
    (damage, unread)
}

/// The files that Argo CD refuses or skips.
fn unread(preview: Result<&Preview, &RenderError>) -> Vec<Problem> {
    let passed_over = |error: &RenderError| Problem {
        place: error.place(),
        message: format!(
            "{} Argo CD skips this file without a word, as it does not look like a manifest.",
            plainly(error)
        ),
        is_error: false,
    };
    match preview {
        Ok(preview) => preview.rendered.passed_over.iter().map(passed_over).collect(),
        Err(error) => vec![Problem { place: error.place(), message: plainly(error), is_error: true }],
    }
}

fn of_flaw(Flaw { key, line, message, is_fatal }: Flaw, target: &Target) -> Problem {
    let mut place = target.origin.data_key(&key);
    // A value of several lines starts under its key.
    if target.object.at("data")[&key].text("").contains('\n') {
        place.line = (place.line + line).min(target.origin.lines().1);
    }
    let effect = if is_fatal { " Until this is mended, no application gets any notification." } else { "" };
    Problem { place: Some(place), message: format!("`{key}`: {message}.{effect}"), is_error: false }
}

fn plainly(error: &RenderError) -> String {
    match error {
        RenderError::Unreadable(error) => error.cause(),
        RenderError::NoKind { place, .. } if &*place.file == APPLICATION_FILE => {
            "This must be one object of the kind `Application`, with a name.".into()
        }
        RenderError::NoKind { found, .. } if !found.has("apiVersion") => {
            "This document has no `kind`. If it is a piece of a manifest, merge it into that one.".into()
        }
        RenderError::NoKind { .. } => "This document has no `kind`.".into(),
        RenderError::NotAnObject { found, .. } if found.text("").contains(":\u{a0}") => {
            "A colon is followed by a non-breaking space, so this is read as plain text. Retype the space.".into()
        }
        RenderError::NotAnObject { found, .. } if found.text("").starts_with("//") => {
            "Neither JSON nor YAML has `//` comments. Remove this one.".into()
        }
        RenderError::NotAnObject { .. } => {
            "This is not a Kubernetes object: it needs `apiVersion`, `kind` and `metadata`.".into()
        }
        RenderError::SeveralInJson(_) => "A JSON file can hold only one object. Put them in a `List`.".into(),
        RenderError::AnnotationNotText { name, .. } if name.is_empty() => {
            "`annotations` must hold `name: value` pairs.".into()
        }
        RenderError::AnnotationNotText { object, name, .. } => {
            let value = &object.metadata().annotations()[name];
            let fix = if value.is_number() || value.is_boolean() {
                format!(" Write `\"{value}\"`, with the quotes.")
            } else {
                String::new()
            };
            format!("An annotation's value must be text, or Argo CD reads none of the application.{fix}")
        }
        RenderError::NeedsTool { tool, command, .. } => {
            format!("Wavepool reads plain manifests and does not run {tool}. Use the output of `{command}` instead.")
        }
        RenderError::NoRevision(_) | RenderError::NoPath(_) | RenderError::TooMany => format!("{error}."),
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
