//! The history in this browser. Each change is merged into what is stored, so that two tabs add up.

use leptos::prelude::*;

use crate::course::keys::PRACTICE;
use crate::course::practice::{History, Now};
use crate::ui::notices::Notices;
use crate::ui::storage::Slot;

#[derive(Clone, Copy)]
pub struct HistoryStore {
    pub history: RwSignal<History>,
    slot: Slot,
}

pub fn now() -> Now {
    let date = js_sys::Date::new_0();
    Now::new(date.get_time() as u64, -date.get_timezone_offset() as i64)
}

impl HistoryStore {
    /// The page's own, or else one that does not follow other tabs.
    pub fn get() -> Self {
        use_context().unwrap_or_else(|| {
            let slot = Slot::new(PRACTICE.into(), Notices::get());
            Self { history: RwSignal::new(slot.read::<History>().unwrap_or_default()), slot }
        })
    }

    pub fn provide() -> Self {
        let Self { history, slot } = Self::get();
        slot.follow(move |stored: Option<History>| {
            history.update(|history| history.merge(&stored.unwrap_or_default()))
        });
        provide_context(Self { history, slot });
        Self { history, slot }
    }

    pub fn change(self, change: impl FnOnce(&mut History, Now)) {
        self.history.update(|history| {
            history.merge(&self.slot.read().unwrap_or_default());
            change(history, now());
            self.slot.write(Some(history));
        });
    }
}
