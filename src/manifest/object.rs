use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use super::views::{AnyObject, Condition, ObjectMeta};
use super::{Json, Key};

/// An immutable Kubernetes object. Clones share their data.
#[derive(Clone, Debug)]
pub struct Object(Arc<(Key, Json, Remembered)>);

type Remembered = Mutex<Option<Box<dyn Any + Send>>>;

impl Object {
    pub fn new(json: Json) -> Self {
        let group = json.text(AnyObject::PATH.api_version).rsplit_once('/').map_or("", |(group, _)| group);
        let metadata = ObjectMeta(json.at(AnyObject::PATH.metadata));
        let key = Key::new(group, json.text(AnyObject::PATH.kind), metadata.namespace(), metadata.name());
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

    pub fn metadata(&self) -> ObjectMeta<'_> {
        AnyObject(self).metadata()
    }

    pub fn api_version(&self) -> &str {
        AnyObject(self).api_version()
    }

    pub fn version(&self) -> &str {
        self.api_version().rsplit('/').next().unwrap_or_default()
    }

    pub fn uid(&self) -> &str {
        self.metadata().uid()
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.metadata().annotations()[name].as_str()
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.metadata().finalizers().any(|finalizer| finalizer == name)
    }

    pub fn is_terminating(&self) -> bool {
        self.metadata().deletion_timestamp().is_some()
    }

    pub fn is_owned(&self) -> bool {
        !self.metadata().owner_references().is_empty()
    }

    pub fn condition(&self, kind: &str) -> Option<&Json> {
        AnyObject(self).conditions().find(|condition| condition.kind() == kind).map(|condition| condition.0)
    }

    pub fn condition_holds(&self, kind: &str) -> bool {
        AnyObject(self).condition(kind).is_some_and(Condition::holds)
    }

    /// A changed copy.
    #[must_use]
    pub fn edited(&self, edit: impl FnOnce(&mut Json)) -> Self {
        let mut json = self.json().clone();
        edit(&mut json);
        Self::new(json)
    }

    /// Caches the last result of `work_out`, keyed by `given`. An edit to one document then leaves the results for the
    /// other objects in place.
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
