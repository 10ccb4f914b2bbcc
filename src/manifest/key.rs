use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::KnownKind;

/// What identifies an object in a cluster. The namespace is empty for cluster-scoped kinds.
#[derive(Clone, Debug, Eq)]
pub struct Key {
    pub group: Arc<str>,
    pub kind: Arc<str>,
    pub namespace: Arc<str>,
    pub name: Arc<str>,
}

impl Key {
    pub fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self { group: shared(group), kind: shared(kind), namespace: shared(namespace), name: name.into() }
    }

    /// A key in the core API group.
    pub fn core(kind: &str, namespace: &str, name: &str) -> Self {
        Self::new("", kind, namespace, name)
    }

    pub fn of_namespace(name: &str) -> Self {
        KnownKind::Namespace.key("", name)
    }

    pub fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }

    pub fn known_kind(&self) -> Option<KnownKind> {
        KnownKind::of(self.group_kind())
    }

    pub fn is(&self, kind: KnownKind) -> bool {
        self.group_kind() == kind.group_kind()
    }

    /// Like [`Self::is`], in any group.
    pub fn has_kind_name_of(&self, kind: KnownKind) -> bool {
        &*self.kind == kind.name()
    }

    pub fn is_namespace(&self) -> bool {
        self.is(KnownKind::Namespace)
    }

    pub fn is_pod(&self) -> bool {
        self.is(KnownKind::Pod)
    }

    pub fn is_application(&self) -> bool {
        self.group_kind() == ("argoproj.io", "Application")
    }

    pub fn is_rollout(&self) -> bool {
        self.is(KnownKind::Rollout)
    }

    /// Whether its kind is one that Argo Rollouts brings.
    pub fn is_of_rollouts(&self) -> bool {
        self.known_kind().is_some_and(KnownKind::is_of_rollouts)
    }

    pub fn is_crd(&self) -> bool {
        self.is(KnownKind::CustomResourceDefinition)
    }

    /// `Job migrate`: how a sentence names the object.
    pub fn title(&self) -> String {
        format!("{} {}", self.kind, self.name)
    }

    /// `job.batch/migrate`: how kubectl names the object.
    pub fn kubectl_name(&self) -> String {
        format!("{}/{}", self.in_group(&self.kind.to_ascii_lowercase()), self.name)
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

/// Comparing keys is the engine's commonest operation. Most of their strings are shared, and compare by address.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(&self.group, &other.group)
            .then_with(|| compare(&self.kind, &other.kind))
            .then_with(|| compare(&self.namespace, &other.namespace))
            .then_with(|| compare(&self.name, &other.name))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.name.len() == other.name.len() && self.cmp(other).is_eq()
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

/// Names are short, so a call to `memcmp` would cost more than this loop.
fn compare(own: &Arc<str>, other: &Arc<str>) -> Ordering {
    if Arc::ptr_eq(own, other) {
        return Ordering::Equal;
    }
    let own = own.as_bytes();
    let other = other.as_bytes();
    let mut at = 0;
    while at < own.len() && at < other.len() {
        if own[at] != other[at] {
            return own[at].cmp(&other[at]);
        }
        at += 1;
    }
    own.len().cmp(&other.len())
}

/// Interns a string in a small cache, so that equal strings usually share one allocation.
fn shared(word: &str) -> Arc<str> {
    const SLOTS: usize = 509;
    thread_local! {
        static WORDS: RefCell<[Option<Arc<str>>; SLOTS]> = const { RefCell::new([const { None }; SLOTS]) };
    }
    let slot = word.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) as usize % SLOTS;
    WORDS.with_borrow_mut(|words| match &words[slot] {
        Some(known) if **known == *word => known.clone(),
        _ => words[slot].insert(word.into()).clone(),
    })
}
