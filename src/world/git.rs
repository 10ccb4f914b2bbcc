//! One branch of commits.

use std::sync::Arc;

use sha1_smol::Sha1;

use crate::argocd::{Files, REPOSITORY_URL, Repository, Revision};
use crate::cluster::Millis;
use crate::collections::Map;

/// Each file's new text, or `None` to remove it.
pub type Changes = Map<String, Option<Arc<str>>>;

pub fn changes_between(old: &Files, new: &Files) -> Changes {
    let changed = old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path));
    changed.map(|path| (path.clone(), new.get(path).cloned())).collect()
}

pub struct Commit {
    pub id: Revision,
    pub message: String,
    pub at: Millis,
    pub files: Files,
}

#[derive(Clone, Default)]
pub struct Git {
    /// Oldest first.
    commits: Arc<Vec<Arc<Commit>>>,
    /// Imported files may be from any branch or tag.
    pub(super) accepts_any_branch: bool,
}

impl Git {
    pub const URL: &str = REPOSITORY_URL;
    pub const BRANCH: &str = "main";

    /// Oldest first.
    pub fn commits(&self) -> &[Arc<Commit>] {
        &self.commits
    }

    pub fn head(&self) -> Option<&Commit> {
        self.commits.last().map(|commit| &**commit)
    }

    /// Empty before the first commit.
    pub fn head_files(&self) -> Files {
        self.head().map(|head| head.files.clone()).unwrap_or_default()
    }

    pub(crate) fn commit(&mut self, changes: &Changes, message: &str, at: Millis) -> Revision {
        let mut files = self.head_files();
        // The id depends on the history alone, so that names made from it hold still while files are edited.
        let id: Revision =
            Sha1::from(format!("{}{message}", self.head().map_or("", |head| &head.id))).digest().to_string().into();
        for (path, text) in changes {
            match text {
                Some(text) => files.insert(path.clone(), text.clone()),
                None => files.remove(path),
            };
        }
        Arc::make_mut(&mut self.commits).push(Arc::new(Commit {
            id: id.clone(),
            message: message.to_owned(),
            at,
            files,
        }));
        id
    }

    fn find(&self, id: &str) -> Option<&Commit> {
        self.commits.iter().rfind(|commit| id.len() >= 7 && commit.id.starts_with(id)).map(|commit| &**commit)
    }
}

impl Repository for Git {
    fn resolve(&self, reference: &str) -> Option<Revision> {
        let commit = if matches!(reference, "" | "HEAD" | Self::BRANCH) { self.head() } else { self.find(reference) };
        commit.or(self.head().filter(|_| self.accepts_any_branch)).map(|commit| commit.id.clone())
    }

    fn files(&self, revision: &str) -> Option<&Files> {
        self.find(revision).map(|commit| &commit.files)
    }
}
