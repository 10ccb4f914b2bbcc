//! The instructor's own pack. It is stored as a draft, and so is exported, and safe with two tabs.

use leptos::prelude::*;

use crate::course::workshop::{PLAN_FILE, Plan, WorkshopBundle};

use crate::ui::storage::DRAFT;
use crate::ui::workbench::Files;

#[derive(Clone, Copy)]
pub struct Studio {
    files: Files,
    pub kit: Memo<WorkshopBundle>,
}

/// Random, so that two instructors' work is not taken for the same.
pub fn fresh_id(prefix: &str) -> String {
    format!("{prefix}-{:06x}", (js_sys::Math::random() * f64::from(1 << 24)) as u32)
}

impl Studio {
    pub fn open() -> Self {
        let files = Files::saved_as(format!("{DRAFT}teach/pack"), WorkshopBundle::default().pack);
        Self { files, kit: Memo::new(move |_| WorkshopBundle { pack: files.draft().get().files }) }
    }

    pub fn save(self, kit: WorkshopBundle) {
        self.files.change(|draft| draft.files = kit.pack);
    }

    /// For a change that drops something. What it replaces is also kept in storage, as the page may be left at once.
    pub fn replace(self, description: &str, kit: WorkshopBundle) {
        self.files.set_aside();
        self.save_with_undo(description, kit);
    }

    pub fn save_with_undo(self, description: &str, kit: WorkshopBundle) {
        self.files.change_with_undo(description.into(), |draft| draft.files = kit.pack);
    }

    pub fn ensure_plan(self) {
        if !self.kit.read_untracked().pack.contains_key(PLAN_FILE) {
            self.save(self.with(&Plan::new(fresh_id("workshop"), "My workshop")));
        }
    }

    fn with(self, plan: &Plan) -> WorkshopBundle {
        let mut kit = self.kit.get_untracked();
        kit.pack.extend(WorkshopBundle::of(plan).pack);
        kit
    }

    pub fn change_plan(self, change: impl FnOnce(&mut Plan)) {
        if let Ok(mut plan) = self.kit.get_untracked().plan() {
            change(&mut plan);
            self.save(self.with(&plan));
        }
    }

    pub fn remove_step(self, index: usize) {
        let Some(mut plan) = self.kit.get_untracked().plan().ok().filter(|plan| index < plan.steps.len()) else {
            return;
        };
        plan.steps.remove(index);
        self.save_with_undo("The step is removed.", self.with(&plan));
    }

    pub fn start_from(self, mut plan: Plan) {
        let has_steps = self.kit.read_untracked().plan().is_ok_and(|old| !old.steps.is_empty());
        if has_steps
            && window().confirm_with_message("Replace the plan of your own workshop? Your challenges stay.") != Ok(true)
        {
            return;
        }
        plan.id = fresh_id("workshop");
        self.replace("Your workshop is now a copy of this one.", self.with(&plan));
    }
}
