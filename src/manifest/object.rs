use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use super::{Json, Key};

/// An immutable Kubernetes object. Clones share their data.
#[derive(Clone, Debug)]
pub struct Object(Arc<(Key, Json, Remembered)>);

type Remembered = Mutex<Option<Box<dyn Any + Send>>>;

impl Object {
    pub fn new(json: Json) -> Self {
        let group = json.text("apiVersion").rsplit_once('/').map_or("", |(group, _)| group);
        let key = Key::new(group, json.text("kind"), json.text("metadata.namespace"), json.text("metadata.name"));
        Self(Arc::new((key, json, Mutex::default())))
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

    /// What `work_out` makes of this object and `given`. The last answer is kept, so a key pressed in one document
    /// costs the others nothing.
    pub fn remembering<G: PartialEq + Send + 'static, T: Clone + Send + 'static>(
        &self,
        given: G,
        work_out: impl FnOnce() -> T,
    ) -> T {
        let last = || self.0.2.lock().ok();
        let recall =
            |last: &dyn Any| last.downcast_ref::<(G, T)>().filter(|last| last.0 == given).map(|last| last.1.clone());
        if let Some(answer) = last().and_then(|last| recall(last.as_deref()?)) {
            return answer;
        }
        let answer = work_out();
        if let Some(mut last) = last() {
            *last = Some(Box::new((given, answer.clone())));
        }
        answer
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
