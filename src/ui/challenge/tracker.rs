//! Progress in one challenge. Each change is merged into what is stored, so that two tabs add up.

use leptos::prelude::*;

use super::Position;
use crate::course::workshop::Answer;
use crate::course::{PartProgress, Progress};
use crate::ui::classroom::{Checked, Classroom};
use crate::ui::notices::Notices;
use crate::ui::practice::Logbook;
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
    on_check: Option<Callback<Checked>>,
    logbook: Logbook,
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
        Attempt {
            position: StoredValue::new(position),
            tracker: self,
            on_check: Classroom::with(|rules| rules.on_check),
            logbook: Logbook::get(),
        }
    }
}

impl Attempt {
    pub fn done(self) -> PartProgress {
        self.position.with_value(|position| self.tracker.progress.read().part(&position.parts[position.index].id))
    }

    /// Tells the spaced review, and the workshop if there is one, of an answer that has been checked.
    pub fn report(self, answer: impl FnOnce() -> Answer, failing_goal: Option<String>) {
        let id = self.position.read_value().listing.id.clone();
        self.logbook.change(|history, now| history.record_check(&id, failing_goal.is_none(), now));
        let Some(on_check) = self.on_check else { return };
        let key = self
            .position
            .with_value(|position| format!("{}/{}", position.listing.id, position.parts[position.index].id));
        let is_worth_keeping = failing_goal.is_none() || !untrack(|| self.done()).is_solved;
        on_check.run(Checked { key, answer: is_worth_keeping.then(answer), failing_goal });
    }

    pub fn record(self, more: PartProgress) {
        let position = self.position.read_value();
        self.tracker.change(|progress| {
            progress.record(&position.parts[position.index].id, more);
            progress.is_complete |= progress.first_unsolved(&position.parts).is_none();
        });
    }
}
