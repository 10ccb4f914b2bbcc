//! The index and the commits that are not pushed yet.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::argocd::Files;
use crate::cluster::Millis;
use crate::collections::Map;
use crate::world::{Action, ActionError, Commit, Git, Run};

/// A file's text, or `None` where there is no file.
pub(super) type Version = Option<Arc<str>>;
/// By path: before and after.
pub(super) type Changes = Map<String, (Version, Version)>;

pub(super) fn changes(old: &Files, new: &Files) -> Changes {
    let both =
        old.keys().chain(new.keys()).map(|path| (path.clone(), (old.get(path).cloned(), new.get(path).cloned())));
    both.filter(|(_, (before, after))| before != after).collect()
}

pub(super) fn set(files: &mut Files, path: &str, version: &Version) {
    match version {
        Some(text) => files.insert(path.to_owned(), text.clone()),
        None => files.remove(path),
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LocalCommit {
    pub message: String,
    pub at: Millis,
    pub changes: Changes,
}

impl LocalCommit {
    fn versions(&self) -> Map<String, Version> {
        self.changes.iter().map(|(path, (_, after))| (path.clone(), after.clone())).collect()
    }

    pub fn action(&self) -> Action {
        Action::Commit { changes: self.versions(), message: self.message.clone() }
    }
}

/// It is saved with a run, so its fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unpushed {
    pub(super) commits: Vec<LocalCommit>,
    pub(super) staged: Changes,
}

/// The local branch and index at this moment.
pub(super) struct Checkout {
    pub git: Git,
    pub head: Files,
    pub index: Files,
}

impl Unpushed {
    pub fn is_empty(&self) -> bool {
        self.commits.is_empty() && self.staged.is_empty()
    }

    /// Each text that it holds, with its path.
    pub fn versions(&self) -> impl Iterator<Item = (String, Arc<str>)> {
        let changes = self.commits.iter().flat_map(|commit| &commit.changes).chain(&self.staged);
        changes.flat_map(|(path, (before, after))| before.iter().chain(after).map(|text| (path.clone(), text.clone())))
    }

    pub fn push(&mut self, run: &mut Run) -> Result<(), ActionError> {
        self.on_top_of(&run.world().git);
        for commit in std::mem::take(&mut self.commits) {
            run.act(commit.action())?;
        }
        Ok(())
    }

    /// What is left of it on top of `origin`.
    #[must_use]
    pub fn fitted_to(&self, origin: &Git) -> Self {
        let mut fitted = self.clone();
        fitted.on_top_of(origin);
        fitted
    }

    /// Puts the local work on top of `origin`, whose head a button or a rewind may have moved. A change to a file that
    /// has changed there too is dropped, which loses nothing: it is still in the working tree.
    pub(super) fn on_top_of(&mut self, origin: &Git) -> Checkout {
        let mut git = origin.clone();
        let keep_fitting = |changes: &mut Changes, files: &Files| {
            changes.retain(|path, (before, _)| files.get(path) == before.as_ref())
        };
        self.commits.retain_mut(|commit| {
            let was_empty = commit.changes.is_empty();
            keep_fitting(&mut commit.changes, &git.head_files());
            let is_kept = was_empty || !commit.changes.is_empty();
            if is_kept {
                git.commit(&commit.versions(), &commit.message, commit.at);
            }
            is_kept
        });
        let head = git.head_files();
        let mut index = git.head_files();
        keep_fitting(&mut self.staged, &head);
        self.staged.iter().for_each(|(path, (_, after))| set(&mut index, path, after));
        Checkout { git, head, index }
    }
}

impl Checkout {
    /// Oldest first.
    pub fn commits(&self) -> &[Arc<Commit>] {
        self.git.commits()
    }

    /// What the commit at `position` changed.
    pub fn changes_of(&self, position: usize) -> Changes {
        let commits = self.commits();
        changes(
            position.checked_sub(1).map_or(&Files::new(), |parent| &commits[parent].files),
            &commits[position].files,
        )
    }

    /// The position of `HEAD~2`, `origin/main`, `abc1234^` and the like.
    pub fn find(&self, reference: &str, origin: &Git) -> Option<usize> {
        let (name, steps) = reference.split_at(reference.find(['~', '^']).unwrap_or(reference.len()));
        let start = match name {
            "HEAD" | "@" | Git::BRANCH => self.git.commits().len().checked_sub(1),
            "origin/main" | "origin" => origin.commits().len().checked_sub(1),
            _ => self.git.commits().iter().position(|commit| name.len() >= 4 && commit.id.starts_with(name)),
        };
        let mut counts =
            steps.split(['~', '^']).skip(1).map(|count| if count.is_empty() { Some(1) } else { count.parse().ok() });
        counts.try_fold(start?, |position, count| position.checked_sub(count?))
    }
}
