//! Which live object goes with which manifest.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::annotations::TRACKING_ID;
use super::{Application, Ignored, NAMESPACE, Project, Rendered, Target};
use crate::cluster::Cluster;
use crate::interpreters::InterpreterError;
use crate::manifest::{Json, Key, Object};

/// Objects as they were before writes that Argo CD's cache has not caught up with.
pub(super) type Unseen = BTreeMap<Key, Option<Object>>;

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
    pub fn differs_for(&self, app: &Application, cluster: &Cluster) -> Result<bool, InterpreterError> {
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
        self.target.as_ref().zip(other.target.as_ref()).is_some_and(|(one, other)| Arc::ptr_eq(one, other))
            && self.live.as_ref().zip(other.live.as_ref()).is_some_and(|(one, other)| one.is_same(other))
    }
}

#[derive(Default)]
pub struct Pairing {
    /// A live hook is here too, with no target.
    pub pairs: BTreeMap<Key, Pair>,
    pub hooks: Vec<Arc<Target>>,
    /// Definitions that lost to a later one of the same object.
    pub overridden: Vec<Arc<Target>>,
}

impl Pairing {
    pub fn new(app: &Application, rendered: &Rendered, cluster: &Cluster) -> Self {
        Self::as_seen(app, rendered, cluster, &Unseen::new())
    }

    pub(super) fn as_seen(app: &Application, rendered: &Rendered, cluster: &Cluster, unseen: &Unseen) -> Self {
        let seen = |key: &Key| unseen.get(key).cloned().unwrap_or_else(|| cluster.get(key).cloned());
        let mut pairing = Self::default();
        let mut named: BTreeMap<Key, Arc<Target>> = BTreeMap::new();
        for target in &rendered.targets {
            if target.object.name().is_empty() && target.role.is_hook() {
                pairing.hooks.push(target.clone());
            } else {
                pairing.overridden.extend(named.insert(cluster.scoped(target.object.key()), target.clone()));
            }
        }
        for (key, target) in named {
            let live = seen(&key);
            if target.role.is_hook() {
                pairing.hooks.push(target);
                pairing.pairs.extend(live.map(|live| (key, Pair { target: None, live: Some(live) })));
            } else {
                pairing.pairs.insert(key, Pair { target: Some(target), live });
            }
        }
        for object in tracked_by(app, cluster) {
            if let Some(live) = seen(object.key()) {
                pairing.pairs.entry(object.key().clone()).or_default().live = Some(live);
            }
        }
        // What the project does not permit, Argo CD does not see.
        if let Some(project) = Project::of(app, cluster).filter(Project::is_restrictive) {
            pairing.pairs.retain(|key, pair| {
                pair.live = pair.live.take().filter(|_| project.refusal_of(key, cluster).is_none());
                pair.live.is_some() || pair.target.is_some()
            });
        }
        pairing
    }

    /// A warning for each live object that another application tracks.
    pub(super) fn shared_resources(&self, app: &Application) -> impl Iterator<Item = String> {
        self.pairs.iter().filter_map(|(key, pair)| {
            let other = tracking_app(pair.live.as_ref()?).filter(|other| *other != app.name())?;
            Some(format!("{}/{} is part of applications {NAMESPACE}/{} and {other}", key.kind, key.name, app.name()))
        })
    }
}

pub(super) fn tracked_by<'c>(app: &Application, cluster: &'c Cluster) -> impl Iterator<Item = &'c Object> {
    cluster.objects().filter(|object| tracking_app(object) == Some(app.name()) && !object.is_owned())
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
