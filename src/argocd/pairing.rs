//! Which live object goes with which manifest.

use std::borrow::Cow;
use std::sync::Arc;

use super::annotations::TRACKING_ID;
use super::render::Rendering;
use super::{Application, Ignored, NAMESPACE, Project, Rendered, Target, is_excluded};
use crate::cluster::Cluster;
use crate::collections::{Map, Set};
use crate::interpreters::InterpreterError;
use crate::manifest::{Json, Key, Object};

/// Pairing one object costs about as much as reading this many changes.
const CHANGES_PER_OBJECT: u64 = 8;

/// Objects as they were before writes that Argo CD's cache has not caught up with.
pub(super) type StaleObjects = Map<Key, Option<Object>>;

#[derive(Clone, Default)]
pub struct Pair {
    pub target: Option<Arc<Target>>,
    pub live: Option<Object>,
}

impl Pair {
    /// Whether the live object's tracking annotation names the object itself.
    /// It does not for a copy, nor for a hook whose name was generated, and those are never pruned.
    pub fn is_own(&self) -> bool {
        let Some(live) = self.live.as_ref().filter(|_| self.target.is_none()) else { return true };
        let Key { group, kind, namespace, name } = live.key();
        let Some((_, named)) = live.annotation(TRACKING_ID).and_then(|id| id.split_once(':')) else { return true };
        let place = named.strip_prefix(&format!("{group}/{kind}:")).and_then(|place| place.split_once('/'));
        place.is_some_and(|place| place.1 == &**name && (namespace.is_empty() || place.0 == &**namespace))
    }

    pub fn differs(&self, cluster: &Cluster) -> bool {
        match (&self.target, &self.live) {
            (Some(target), Some(live)) => cluster.predict(&target.object, live) != *live.json(),
            _ => true,
        }
    }

    /// Like `differs`, but blind to what `ignoreDifferences` names.
    pub(super) fn differs_for(&self, app: &Application, cluster: &Cluster) -> Result<bool, InterpreterError> {
        match &self.live {
            Some(live) if self.target.is_some() && !Ignored::of(live.key(), app, cluster).is_empty() => {
                Ok(self.as_compared(app, cluster)?.is_none_or(|[live, predicted]| live != predicted))
            }
            _ => Ok(self.differs(cluster)),
        }
    }

    /// The live object and what a sync would make of it, both less the ignored fields. `None` unless both exist.
    pub fn as_compared(&self, app: &Application, cluster: &Cluster) -> Result<Option<[Json; 2]>, InterpreterError> {
        let (Some(target), Some(live)) = (&self.target, &self.live) else { return Ok(None) };
        let ignored = Ignored::of(live.key(), app, cluster);
        let predicted = cluster.predict(&Object::new(ignored.strip(&target.object)?), live);
        Ok(Some([ignored.strip(live)?, ignored.strip(&predicted)?]))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.target.as_ref().map(Arc::as_ptr) == other.target.as_ref().map(Arc::as_ptr)
            && match (&self.live, &other.live) {
                (Some(one), Some(other)) => one.is_same(other),
                (one, other) => one.is_none() && other.is_none(),
            }
    }

    /// The warning, if another application tracks the live object.
    pub(super) fn sharing(&self, app: &Application) -> Option<String> {
        let live = self.live.as_ref()?;
        let other = tracking_app(live).filter(|other| *other != app.name())?;
        let Key { kind, name, .. } = live.key();
        Some(format!("{kind}/{name} is part of applications {NAMESPACE}/{} and {other}", app.name()))
    }
}

#[derive(Clone, Default)]
pub struct Pairing {
    /// A live hook is here too, with no target.
    pub pairs: Map<Key, Pair>,
    pub hooks: Vec<Arc<Target>>,
    /// Definitions that lost to a later one of the same object.
    pub overridden: Vec<Arc<Target>>,
    pub excluded: Vec<Arc<Target>>,
    named_hooks: Set<Key>,
    /// The application's project, if it forbids anything.
    project: Option<Project>,
}

impl Pairing {
    pub fn new(app: &Application, rendered: &Rendered, cluster: &Cluster) -> Self {
        let mut pairing =
            Self { project: Project::of(app, cluster).filter(Project::is_restrictive), ..Self::default() };
        let mut named: Map<Key, Arc<Target>> = Map::new();
        for target in &rendered.targets {
            if is_excluded(target.object.key()) {
                pairing.excluded.push(target.clone());
            } else if target.object.name().is_empty() && target.role.is_hook() {
                pairing.hooks.push(target.clone());
            } else {
                pairing.overridden.extend(named.insert(cluster.scoped(target.object.key()), target.clone()));
            }
        }
        for (key, target) in &named {
            if target.role.is_hook() {
                pairing.hooks.push(target.clone());
                pairing.named_hooks.insert(key.clone());
            } else {
                pairing.pairs.insert(key.clone(), Pair { target: Some(target.clone()), live: None });
            }
        }
        for key in named.keys().chain(tracked_by(app, cluster).map(Object::key)) {
            pairing.set_live(key, cluster.get(key), app, cluster);
        }
        pairing
    }

    /// The pairing as Argo CD's cache has it.
    pub(super) fn as_seen(&self, unseen: &StaleObjects, app: &Application, cluster: &Cluster) -> Cow<'_, Self> {
        let mut pairing = Cow::Borrowed(self);
        for (key, seen) in unseen {
            pairing.to_mut().set_live(key, seen.as_ref(), app, cluster);
        }
        pairing
    }

    /// The keys that the manifests name, and those of the tracked objects.
    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.pairs.keys().chain(&self.named_hooks)
    }

    fn concerns(&self, key: &Key, app: &Application, cluster: &Cluster) -> bool {
        self.pairs.get(key).is_some_and(|pair| pair.target.is_some())
            || self.named_hooks.contains(key)
            || cluster.get(key).is_some_and(|object| is_tracked_by(app, object))
    }

    /// Takes `seen` for the live object under this key.
    fn set_live(&mut self, key: &Key, seen: Option<&Object>, app: &Application, cluster: &Cluster) {
        // What the project does not permit, Argo CD does not see.
        let is_permitted = || self.project.as_ref().is_none_or(|project| project.refusal_of(key, cluster).is_none());
        let live = seen.filter(|_| self.concerns(key, app, cluster) && is_permitted()).cloned();
        match self.pairs.get_mut(key) {
            Some(pair) if live.is_some() || pair.target.is_some() => pair.live = live,
            Some(_) => {
                self.pairs.remove(key);
            }
            None => self.pairs.extend(live.map(|live| (key.clone(), Pair { target: None, live: Some(live) }))),
        }
    }
}

/// A pairing that is kept up to date from the cluster's changes, which costs far less than making it afresh.
#[derive(Clone, Default)]
pub(super) struct PairingCache {
    /// The manifests and the cluster's revision that it stands for.
    source: Option<(Rendering, u64)>,
    pairing: Arc<Pairing>,
}

impl PairingCache {
    /// As of the last call to `current`.
    pub fn last(&self) -> &Pairing {
        &self.pairing
    }

    pub fn current(&mut self, app: &Application, rendering: &Rendering, cluster: &Cluster) -> &Pairing {
        let last = self.source.replace((rendering.clone(), cluster.revision()));
        // A small application in a busy cluster is paired afresh sooner than it reads everybody's changes.
        let most_changes = CHANGES_PER_OBJECT * (1 + self.pairing.pairs.len() + self.pairing.hooks.len()) as u64;
        let changes = last
            .filter(|(known, revision)| Arc::ptr_eq(known, rendering) && cluster.revision() - revision <= most_changes)
            .and_then(|(_, revision)| cluster.changes_since(revision));
        // A CRD decides which keys have a namespace, and a project which are seen.
        let is_far_reaching = |key: &Key| key.is_crd() || &*key.kind == "AppProject";
        match changes.filter(|keys| !keys.clone().any(is_far_reaching)) {
            Some(keys) => {
                for key in keys {
                    if self.pairing.pairs.contains_key(key) || self.pairing.concerns(key, app, cluster) {
                        Arc::make_mut(&mut self.pairing).set_live(key, cluster.get(key), app, cluster);
                    }
                }
            }
            None => {
                let nothing = Rendered::default();
                self.pairing = Arc::new(Pairing::new(app, (**rendering).as_ref().unwrap_or(&nothing), cluster));
            }
        }
        &self.pairing
    }
}

fn is_tracked_by(app: &Application, object: &Object) -> bool {
    tracking_app(object) == Some(app.name()) && !object.is_owned()
}

pub(super) fn tracked_by<'c>(app: &Application, cluster: &'c Cluster) -> impl Iterator<Item = &'c Object> + use<'c> {
    cluster.indexed_under(app.name()).filter(|object| !object.is_owned())
}

pub fn tracking_app(object: &Object) -> Option<&str> {
    Some(object.annotation(TRACKING_ID)?.split_once(':')?.0)
}

/// The Applications through which one deploys itself, from its parent up and ending with itself, if it does.
pub fn containment_loop<'c>(name: &str, cluster: &'c Cluster) -> Option<Vec<&'c str>> {
    const LONGEST: usize = 20;
    let parent = |child: &str| tracking_app(cluster.get(&Application::key(child))?);
    let mut ancestors: Vec<&str> = std::iter::successors(parent(name), |child| parent(child)).take(LONGEST).collect();
    ancestors.truncate(ancestors.iter().position(|ancestor| *ancestor == name)? + 1);
    Some(ancestors)
}
