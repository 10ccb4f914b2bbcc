//! The browser's storage. Nothing that cannot be read, or that another tab wrote, is ever overwritten without a copy.

use leptos::ev;
use leptos::prelude::*;
use web_sys::Storage;

use super::browser;
use super::classroom::Classroom;
use super::notices::Notices;
use crate::course::Stored;

const PREFIX: &str = "wavepool.";
pub const DRAFT: &str = "draft.";
pub const PRACTICE_SESSION: &str = "sitting.";
pub const BUNDLE: &str = "kit.";
pub const SHEET: &str = "sheet.";
pub const SET_ASIDE: &str = "set-aside.";

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&format!("{PREFIX}{key}")).ok().flatten()
}

/// `None` removes the value. The error says why nothing can be stored.
pub fn set(key: &str, value: Option<&str>) -> Result<(), &'static str> {
    let storage = storage().ok_or("blocked")?;
    let key = format!("{PREFIX}{key}");
    value.map_or_else(|| storage.remove_item(&key), |value| storage.set_item(&key, value)).map_err(|_| "full")
}

/// Every key and its text.
pub fn entries() -> Vec<(String, String)> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?);
    keys.filter_map(|key| key.strip_prefix(PREFIX).and_then(|key| Some((key.to_owned(), get(key)?)))).collect()
}

/// Keeps a copy of text that is about to be replaced.
pub fn set_aside(key: &str, text: &str) -> Result<(), &'static str> {
    set(&format!("{SET_ASIDE}{key}.{}", js_sys::Date::now()), Some(text))
}

/// One stored value, as this tab knows it.
#[derive(Clone, Copy)]
pub struct Slot {
    key: StoredValue<Option<String>>,
    /// The text that this tab last read or wrote. Any other is someone else's, or unreadable.
    known: StoredValue<Option<String>>,
    notices: Notices,
}

impl Slot {
    /// In a workshop the key is the workshop's own, and in a preview there is none and nothing is stored.
    pub fn new(key: String, notices: Notices) -> Self {
        let scoped =
            Classroom::with(|rules| rules.scope.as_ref().map(|scope| key.replacen('.', &format!(".{scope}"), 1)));
        Self { key: StoredValue::new(scoped.unwrap_or(Some(key))), known: StoredValue::new(None), notices }
    }

    fn text(self) -> Option<String> {
        get(self.key.read_value().as_ref()?)
    }

    /// Keeps a copy of what is stored now.
    pub fn set_aside(self) {
        if let Some((key, text)) = self.key.get_value().zip(self.text()) {
            set_aside(&key, &text).ok();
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
                self.notices.warn_with_download(message, "wavepool-unreadable.json", text);
            }
        }
        value.ok()
    }

    /// `None` removes the value.
    pub fn write<T: Stored>(self, value: Option<&T>) {
        let Some(key) = self.key.get_value() else { return };
        let text = value.map(Stored::encode);
        let foreign = get(&key)
            .filter(|stored| Some(stored) != self.known.read_value().as_ref() && Some(stored) != text.as_ref());
        let kept = foreign.map_or(Ok(()), |foreign| {
            set_aside(&key, &foreign)?;
            if T::decode(&foreign).is_ok() {
                let message = "Another tab changed this too. Its version is kept in this browser.".to_owned();
                self.notices.warn_with_download(message, "wavepool-other-tab.json", foreign);
            }
            Ok(())
        });
        match kept.and_then(|()| set(&key, text.as_deref())) {
            Ok(()) => self.known.set_value(text),
            Err(cause) => {
                let message = format!(
                    "This browser’s storage is {cause}, so your latest changes will be gone when you leave this page."
                );
                self.notices.warn_with_download(message, "wavepool-unsaved.json", text.unwrap_or_default());
            }
        }
    }

    /// Calls `adopt` when another tab has changed the value.
    pub fn follow<T: Stored>(self, adopt: impl Fn(Option<T>) + Copy + 'static) {
        let check = move || {
            let stored = self.text();
            if stored != *self.known.read_value() && stored.is_none_or(|text| T::decode(&text).is_ok()) {
                adopt(self.read());
            }
        };
        // Clearing the whole storage comes with no key, and must not clear what is on the screen too.
        browser::listen(ev::storage, move |event| {
            if event.key().is_some() {
                check();
            }
        });
    }
}
