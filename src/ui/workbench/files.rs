//! The files being edited. Every change is saved before anything reads it.

use leptos::prelude::*;

use crate::argocd;
use crate::course::{Draft, check_file_name};
use crate::ui::notices::Notices;
use crate::ui::storage::Slot;
use crate::world::APPLICATION_FILE;

#[derive(Clone, Copy)]
pub struct Files {
    draft: RwSignal<Draft>,
    original: StoredValue<Draft>,
    chosen: RwSignal<String>,
    /// `None` for files that cannot be edited.
    slot: Option<Slot>,
    notices: Notices,
}

impl Files {
    pub fn fixed(draft: Draft) -> Self {
        let original = StoredValue::new(draft.clone());
        let chosen = RwSignal::default();
        Self { draft: RwSignal::new(draft), original, chosen, slot: None, notices: Notices::get() }
    }

    /// The draft stored under `key`, or else the original files.
    pub fn saved_as(key: String, original: argocd::Files) -> Self {
        Self::saved_from(key, Draft::of(original))
    }

    pub fn saved_from(key: String, original: Draft) -> Self {
        let slot = Slot::new(key, Notices::get());
        let files = Self { slot: Some(slot), ..Self::fixed(original) };
        let adopt = move |stored: Option<Draft>| {
            files.notices.dismiss_passing();
            files
                .draft
                .set(stored.filter(|draft| !draft.files.is_empty()).unwrap_or_else(|| files.original.get_value()));
        };
        adopt(slot.read());
        slot.follow(adopt);
        files
    }

    pub fn draft(self) -> ReadSignal<Draft> {
        self.draft.read_only()
    }

    pub fn original(self) -> argocd::Files {
        self.original.read_value().files.clone()
    }

    pub fn is_edited(self) -> bool {
        *self.draft.read() != *self.original.read_value()
    }

    /// The name of the file in the editor.
    pub fn open(self) -> String {
        let draft = self.draft.read();
        let chosen = self.chosen.get();
        if draft.files.contains_key(&chosen) { chosen } else { draft.names().next().cloned().unwrap_or_default() }
    }

    pub fn choose(self, name: &str) {
        self.chosen.set(name.to_owned());
    }

    pub fn change(self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft);
        if let Some(slot) = self.slot {
            slot.write(Some(&draft).filter(|draft| **draft != *self.original.read_value()));
        }
        self.notices.dismiss_passing();
        self.draft.set(draft);
    }

    /// A change that was not typed, and so comes with a way back.
    pub fn change_with_undo(self, description: String, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.get_untracked();
        let open = untrack(|| self.open());
        self.change(change);
        self.notices.offer_undo(description, move || {
            self.change(|draft| draft.clone_from(&before));
            self.choose(&open);
        });
    }

    pub fn set_aside(self) {
        self.slot.into_iter().for_each(Slot::set_aside);
    }

    pub fn restore(self) {
        self.change_with_undo("The files are back as they were at the start.".into(), |draft| {
            *draft = self.original.get_value()
        });
    }

    /// Renames the file `old`, or with no such file adds an empty one.
    pub fn name(self, old: &str, typed: &str) -> Result<(), String> {
        let name = check_file_name(typed)?;
        if name != old && self.draft.read_untracked().files.contains_key(&name) {
            return Err(format!("There is already a file called {name}."));
        }
        self.change(|draft| {
            let text = draft.files.remove(old).unwrap_or_default();
            draft.files.insert(name.clone(), text);
        });
        self.choose(&name);
        Ok(())
    }

    /// The last file leaves an empty one behind.
    pub fn delete(self, name: &str) {
        self.change_with_undo(format!("{name} is deleted."), |draft| {
            draft.files.remove(name);
            if draft.files.keys().all(|name| name == APPLICATION_FILE) {
                draft.files.insert("app.yaml".into(), "".into());
            }
        });
    }
}
