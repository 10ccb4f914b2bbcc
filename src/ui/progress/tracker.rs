//! Progress in one challenge. Each change is merged into what is stored, so that two tabs add up.

use leptos::prelude::*;

use crate::course::Progress;
use crate::course::keys::PROGRESS;
use crate::ui::notices::Notices;
use crate::ui::storage::Slot;

#[derive(Clone, Copy)]
pub struct Tracker {
    pub progress: RwSignal<Progress>,
    slot: Slot,
}

impl Tracker {
    /// One that does not follow other tabs.
    pub fn detached(id: &str, notices: Notices) -> Self {
        let slot = Slot::new(format!("{PROGRESS}{id}"), notices);
        Self { progress: RwSignal::new(slot.read::<Progress>().unwrap_or_default()), slot }
    }

    pub fn open(id: &str) -> Self {
        let Self { progress, slot } = Self::detached(id, Notices::get());
        slot.follow(move |stored: Option<Progress>| {
            progress.update(|progress| progress.merge(&stored.unwrap_or_default()))
        });
        Self { progress, slot }
    }

    pub fn change(self, change: impl FnOnce(&mut Progress)) {
        self.progress.update(|progress| {
            progress.merge(&self.slot.read().unwrap_or_default());
            change(progress);
            self.slot.write(Some(progress));
        });
    }
}
