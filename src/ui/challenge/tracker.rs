//! Progress in one challenge. Each change is merged into what is stored, so that two tabs add up.

use leptos::prelude::*;

use super::Position;
use crate::course::{PartProgress, Progress};
use crate::ui::notices::Notices;
use crate::ui::storage::Slot;

pub const PROGRESS: &str = "progress.";

#[derive(Clone, Copy)]
pub struct Tracker {
    pub progress: RwSignal<Progress>,
    slot: Slot,
}

/// A visit to one part.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub position: StoredValue<Position>,
    pub tracker: Tracker,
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

    pub(super) fn attempt(self, position: Position) -> Attempt {
        self.change(|progress| progress.visited = js_sys::Date::now() as u64);
        Attempt { position: StoredValue::new(position), tracker: self }
    }
}

impl Attempt {
    pub fn done(self) -> PartProgress {
        self.position.with_value(|position| self.tracker.progress.read().part(&position.parts[position.index].id))
    }

    pub fn record(self, more: PartProgress) {
        let position = self.position.read_value();
        self.tracker.change(|progress| {
            progress.record(&position.parts[position.index].id, more);
            progress.is_complete |= progress.first_unsolved(&position.parts).is_none();
        });
    }
}
