//! One stored value. Nothing that cannot be read, or that another tab wrote, is ever overwritten without a copy.

use std::sync::Arc;

use leptos::prelude::*;

use super::store;
use crate::course::Stored;
use crate::ui::classroom::Classroom;
use crate::ui::notices::Notices;

#[derive(Clone, Copy)]
pub struct Slot {
    key: StoredValue<Option<String>>,
    /// The text that this slot last read or wrote. Any other is someone else's, or unreadable.
    known: StoredValue<Option<Arc<str>>>,
    notices: Notices,
}

impl Slot {
    /// In a workshop the key is the workshop's own, and in a preview there is none and nothing is stored.
    pub fn new(key: String, notices: Notices) -> Self {
        let scoped =
            Classroom::with(|rules| rules.scope.as_ref().map(|scope| key.replacen('.', &format!(".{scope}"), 1)));
        Self { key: StoredValue::new(scoped.unwrap_or(Some(key))), known: StoredValue::new(None), notices }
    }

    fn text(self) -> Option<Arc<str>> {
        store::get(self.key.read_value().as_ref()?)
    }

    /// Keeps a copy of what is stored now.
    pub fn set_aside(self) {
        if let Some((key, text)) = self.key.get_value().zip(self.text()) {
            store::set_aside(&key, text);
        }
    }

    pub fn read<T: Stored>(self) -> Option<T> {
        let Some(text) = self.text() else {
            self.known.set_value(None);
            return None;
        };
        let value = T::decode(&text);
        match &value {
            Ok(_) => self.known.set_value(Some(text)),
            Err(error) => {
                let message = format!("Some saved work {error}, so it is not shown. It is kept in this browser.");
                self.notices.warn_with_download(message, "wavepool-unreadable.json", move || text.to_string());
            }
        }
        value.ok()
    }

    /// `None` removes the value.
    pub fn write<T: Stored>(self, value: Option<&T>) {
        let Some(key) = self.key.get_value() else { return };
        let text: Option<Arc<str>> = value.map(|value| value.encode().into());
        let stored = self.text();
        if let Some(foreign) = stored.clone().filter(|_| stored != *self.known.read_value() && stored != text) {
            if T::decode(&foreign).is_ok() {
                store::report_conflict(self.notices, &key, &foreign);
            }
            store::set_aside(&key, foreign);
        }
        store::set(&key, text.clone());
        self.known.set_value(text);
    }

    /// Calls `adopt` when another tab has changed the value.
    pub fn follow<T: Stored>(self, adopt: impl Fn(Option<T>) + 'static) {
        let check = move |(): &(), _: Option<&()>, _| {
            let stored = self.text();
            if stored != *self.known.read_value() && stored.is_none_or(|text| T::decode(&text).is_ok()) {
                adopt(self.read());
            }
        };
        Effect::watch(store::track, check, false);
    }
}
