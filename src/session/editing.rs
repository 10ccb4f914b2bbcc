//! Changes to the files.

use super::{Intent, Session, SessionEvent};
use crate::argocd::Files;
use crate::course::{Draft, check_file_name};
use crate::explain::{self, Change};
use crate::manifest::Key;
use crate::world::{APPLICATION_FILE, Workspace};

impl Session {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What is synced.
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn is_edited(&self) -> bool {
        self.draft != self.config.original
    }

    /// The name of the file in the editor.
    pub fn open_file(&self) -> &str {
        match self.draft.files.contains_key(&self.chosen_file) {
            true => &self.chosen_file,
            false => self.draft.names().next().map_or("", String::as_str),
        }
    }

    pub fn choose_file(&mut self, name: &str) {
        name.clone_into(&mut self.chosen_file);
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.clone();
        change(&mut draft);
        self.set_draft(draft);
        self.events.push(SessionEvent::FilesChanged);
    }

    /// A change that was not typed, and so comes with a way back.
    pub fn edit_with_undo(&mut self, description: String, change: impl FnOnce(&mut Draft)) {
        let undo = Intent::RestoreFiles { draft: self.draft.clone(), open: self.open_file().to_owned() };
        self.edit(change);
        self.events.push(SessionEvent::Notice { text: description, undo: Some(undo) });
    }

    /// Takes over what another tab has saved.
    pub fn adopt(&mut self, saved: Option<Draft>) {
        self.set_draft(self.config.draft_or_original(saved));
    }

    pub fn restore_original(&mut self) {
        let original = self.config.original.clone();
        self.edit_with_undo("The files are back as they were at the start.".into(), |draft| *draft = original);
    }

    /// Renames the file `old`, or with no such file adds an empty one.
    pub fn name_file(&mut self, old: &str, typed: &str) -> Result<(), String> {
        let name = check_file_name(typed)?;
        if name != old && self.draft.files.contains_key(&name) {
            return Err(format!("There is already a file called {name}."));
        }
        self.choose_file(&name);
        self.edit(|draft| {
            let text = draft.files.remove(old).unwrap_or_default();
            draft.files.insert(name, text);
        });
        Ok(())
    }

    pub fn delete_open_file(&mut self) {
        let name = self.open_file().to_owned();
        let mut tree = self.working_tree();
        tree.remove(&name);
        self.edit_with_undo(format!("{name} is deleted."), |draft| replace_working_tree(draft, tree));
    }

    /// The files in the editor that belong in Git.
    pub fn working_tree(&self) -> Files {
        Workspace { files: self.draft.files.clone() }.tracked_files()
    }

    /// Rewrites the annotations of a card's manifest.
    pub(super) fn rewrite(&mut self, subject: &Key, change: &Change) {
        if self.is_refused_by_an_error() {
            return;
        }
        let Some(target) = self.target_of(subject) else {
            return self.say(format!("{} is not in this Application’s files, so edit it by hand.", subject.title()));
        };
        let file = target.origin.file().to_string();
        let before = self.draft.files.get(&file).cloned().unwrap_or_default();
        match explain::rewrite(&before, &target, change) {
            Ok(after) if *after == *before => {}
            Ok(after) => {
                self.choose_file(&file);
                self.edit_with_undo(change.describe(subject), |draft| draft.write(file, after));
                self.events.push(SessionEvent::Reveal { place: target.origin.field("metadata"), takes_focus: false });
            }
            Err(error) => self.say(error.to_string()),
        }
    }

    fn set_draft(&mut self, draft: Draft) {
        self.workspace = self.config.workspace_of(&draft.files);
        self.draft = draft;
        self.planner.invalidate();
        self.events.push(SessionEvent::DismissNotice);
    }
}

/// Leaves the Application as it is. The editor always has a manifest to show, if only an empty one.
pub(super) fn replace_working_tree(draft: &mut Draft, tree: Files) {
    draft.files.retain(|name, _| name == APPLICATION_FILE);
    if tree.is_empty() {
        draft.write("app.yaml", "");
    }
    draft.files.extend(tree);
}
