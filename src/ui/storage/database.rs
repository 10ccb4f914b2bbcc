//! IndexedDB. Each key has a text, and a stamp that changes with every write.

use std::sync::Arc;

use idb::builder::ObjectStoreBuilder;
use idb::{Error, TransactionMode};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::collections::Map;
use crate::course::keys::SET_ASIDE;

const TEXTS: &str = "texts";
/// They are apart, so that looking for changes does not read megabytes of text.
const STAMPS: &str = "stamps";

/// Empty for a key that does not exist.
pub type Stamp = String;

/// One write.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    /// The stamp of the value that it means to replace.
    pub base: Stamp,
    pub stamp: Stamp,
    /// `None` removes the key.
    pub text: Option<Arc<str>>,
}

impl Change {
    pub fn new(base: Stamp, text: Option<Arc<str>>) -> Self {
        let stamp = if text.is_some() { js_sys::Math::random().to_string() } else { Stamp::new() };
        Self { base, stamp, text }
    }
}

/// It holds the site's folder, so that two copies on one origin keep separate work.
pub fn name() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("wavepool:{}", path.trim_end_matches(|letter| letter != '/'))
}

pub fn set_aside_key(key: &str) -> String {
    format!("{SET_ASIDE}{key}.{}", js_sys::Date::now())
}

pub struct Database(idb::Database);

impl Database {
    pub async fn open() -> Result<Self, Error> {
        let builder = idb::Database::builder(&name())
            .version(1)
            .add_object_store(ObjectStoreBuilder::new(TEXTS))
            .add_object_store(ObjectStoreBuilder::new(STAMPS));
        Ok(Self(builder.build().await?))
    }

    /// Every key with its stamp, and with its text if `wants_text` says so.
    pub async fn read(
        &self,
        wants_text: impl Fn(&str, &Stamp) -> bool,
    ) -> Result<Map<String, (Stamp, Option<Arc<str>>)>, Error> {
        let transaction = self.0.transaction(&[TEXTS, STAMPS], TransactionMode::ReadOnly)?;
        let texts = transaction.object_store(TEXTS)?;
        let stamps = transaction.object_store(STAMPS)?;
        let all_keys = stamps.get_all_keys(None, None)?.await?;
        let all_stamps = stamps.get_all(None, None)?.await?;
        let mut found = Map::new();
        for (key, stamp) in all_keys.into_iter().zip(all_stamps) {
            let name = key.as_string().unwrap_or_default();
            let stamp = stamp.as_string().unwrap_or_default();
            let text = if wants_text(&name, &stamp) { texts.get(key)?.await? } else { None };
            found.insert(name, (stamp, text.and_then(|text| text.as_string()).map(Arc::from)));
        }
        Ok(found)
    }

    /// If another tab has written since `change.base`, its text is set aside, and returned.
    pub async fn write(&self, key: &str, change: &Change) -> Result<Option<String>, Error> {
        let transaction = self.0.transaction(&[TEXTS, STAMPS], TransactionMode::ReadWrite)?;
        let texts = transaction.object_store(TEXTS)?;
        let stamps = transaction.object_store(STAMPS)?;
        let put = |key: &str, stamp: &str, text: &str| {
            texts.put(&text.into(), Some(&key.into()))?;
            stamps.put(&stamp.into(), Some(&key.into())).map(drop)
        };
        let stamp = stamps.get(JsValue::from(key))?.await?.and_then(|stamp| stamp.as_string()).unwrap_or_default();
        let mut displaced = None;
        if stamp != change.base && stamp != change.stamp {
            let text = texts.get(JsValue::from(key))?.await?.and_then(|text| text.as_string());
            displaced = text.filter(|text| Some(&**text) != change.text.as_deref());
        }
        if let Some(text) = &displaced {
            put(&set_aside_key(key), &stamp, text)?;
        }
        match &change.text {
            Some(text) => put(key, &change.stamp, text)?,
            None => {
                texts.delete(JsValue::from(key))?;
                stamps.delete(JsValue::from(key))?;
            }
        }
        match transaction.await?.is_committed() {
            true => Ok(displaced),
            false => Err(Error::TransactionAbortError(JsValue::NULL)),
        }
    }
}
