use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::{Json, JsonExt};

/// What identifies an object in a cluster. The namespace is empty for cluster-scoped kinds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub group: Arc<str>,
    pub kind: Arc<str>,
    pub namespace: Arc<str>,
    pub name: Arc<str>,
}

impl Key {
    pub fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() }
    }

    /// A key in the core API group.
    pub fn core(kind: &str, namespace: &str, name: &str) -> Self {
        Self::new("", kind, namespace, name)
    }

    pub fn of_namespace(name: &str) -> Self {
        Self::core("Namespace", "", name)
    }

    pub fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }

    pub fn is_namespace(&self) -> bool {
        self.group_kind() == ("", "Namespace")
    }

    pub fn is_pod(&self) -> bool {
        self.group_kind() == ("", "Pod")
    }

    pub fn is_rollout(&self) -> bool {
        self.group_kind() == ("argoproj.io", "Rollout")
    }

    /// Whether its kind is one that Argo Rollouts brings.
    pub fn is_of_rollouts(&self) -> bool {
        let kinds = ["Rollout", "AnalysisTemplate", "ClusterAnalysisTemplate", "AnalysisRun", "Experiment"];
        &*self.group == "argoproj.io" && kinds.contains(&&*self.kind)
    }

    pub fn is_crd(&self) -> bool {
        self.group_kind() == ("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    /// `Job migrate`: how a sentence names the object.
    pub fn title(&self) -> String {
        format!("{} {}", self.kind, self.name)
    }

    /// `job.batch/migrate`: how kubectl names the object.
    pub fn kubectl_name(&self) -> String {
        format!("{}/{}", self.in_group(&self.kind.to_lowercase()), self.name)
    }

    /// Qualifies a kind or plural with the group, as in `deployments.apps`.
    pub fn in_group(&self, word: &str) -> String {
        if self.group.is_empty() { word.to_owned() } else { format!("{word}.{}", self.group) }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{slash}{}", self.kind, self.namespace, self.name)
    }
}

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
