use std::ops::Deref;
use std::sync::Arc;

use super::{Json, Key};

/// An immutable Kubernetes object. Clones share their data.
#[derive(Clone, Debug)]
pub struct Object(Arc<(Key, Json)>);

impl Object {
    pub fn new(json: Json) -> Self {
        let group = json.text("apiVersion").rsplit_once('/').map_or("", |(group, _)| group);
        let key = Key::new(group, json.text("kind"), json.text("metadata.namespace"), json.text("metadata.name"));
        Self(Arc::new((key, json)))
    }

    pub fn key(&self) -> &Key {
        &self.0.0
    }

    pub fn json(&self) -> &Json {
        &self.0.1
    }

    pub fn name(&self) -> &str {
        &self.key().name
    }

    pub fn namespace(&self) -> &str {
        &self.key().namespace
    }

    pub fn version(&self) -> &str {
        self.text("apiVersion").rsplit('/').next().unwrap_or_default()
    }

    pub fn uid(&self) -> &str {
        self.text("metadata.uid")
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.at("metadata.annotations")[name].as_str()
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.texts("metadata.finalizers").any(|finalizer| finalizer == name)
    }

    pub fn is_terminating(&self) -> bool {
        self.has("metadata.deletionTimestamp")
    }

    pub fn is_owned(&self) -> bool {
        !self.list("metadata.ownerReferences").is_empty()
    }

    pub fn condition(&self, kind: &str) -> Option<&Json> {
        self.list("status.conditions").iter().find(|condition| condition.text("type") == kind)
    }

    pub fn condition_holds(&self, kind: &str) -> bool {
        self.condition(kind).is_some_and(|condition| condition.text("status") == "True")
    }

    /// A changed copy.
    #[must_use]
    pub fn edited(&self, edit: impl FnOnce(&mut Json)) -> Self {
        let mut json = self.json().clone();
        edit(&mut json);
        Self::new(json)
    }

    /// Whether both are the very same revision, without comparing their contents.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.json() == other.json()
    }
}

impl Deref for Object {
    type Target = Json;

    fn deref(&self) -> &Json {
        self.json()
    }
}
