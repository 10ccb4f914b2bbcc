//! Git against the cluster: what is paired with what, and whether they agree.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::annotations::{self, COMPARE_OPTIONS, IGNORE_HEALTH, Role, TRACKING_ID};
use super::health::{self, HealthStatus};
use super::{Application, NAMESPACE, Project, RenderError, Rendered, Target};
use crate::cluster::Cluster;
use crate::manifest::{Key, Object};

const INVALID_SPEC: &str = "InvalidSpecError";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SyncStatus {
    Synced,
    OutOfSync,
    Unknown,
}

impl fmt::Display for SyncStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["Synced", "OutOfSync", "Unknown"][*self as usize])
    }
}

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

    fn is_same(&self, other: &Self) -> bool {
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

pub(super) fn tracking_app(object: &Object) -> Option<&str> {
    Some(object.annotation(TRACKING_ID)?.split_once(':')?.0)
}

#[derive(Clone)]
pub struct ResourceStatus {
    pub pair: Pair,
    /// `None` for hooks and for what is skipped.
    pub sync: Option<SyncStatus>,
    pub health: Option<HealthStatus>,
    pub requires_pruning: bool,
    pub is_hook: bool,
}

#[derive(Clone)]
pub struct Comparison {
    pub sync: SyncStatus,
    pub health: HealthStatus,
    pub resources: BTreeMap<Key, ResourceStatus>,
    /// Type and message.
    pub conditions: Vec<(&'static str, String)>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            sync: SyncStatus::Unknown,
            health: HealthStatus::Unknown,
            resources: BTreeMap::new(),
            conditions: Vec::new(),
        }
    }
}

pub(super) fn comparison_error(error: &RenderError) -> String {
    format!("Failed to load target state: failed to generate manifest for source 1 of 1: {error}")
}

impl Comparison {
    /// `previous` saves diffing what has not changed.
    pub fn new(
        app: &Application,
        rendered: Result<&Rendered, &RenderError>,
        cluster: &Cluster,
        previous: &Self,
    ) -> Self {
        let pairing = Pairing::new(app, rendered.unwrap_or(&Rendered::default()), cluster);
        let mut conditions = warnings(app, &pairing, cluster);
        conditions.extend(rendered.err().map(|error| ("ComparisonError", comparison_error(error))));
        let project = Project::of(app, cluster).filter(Project::is_restrictive);
        let status_of = |(key, pair): (Key, Pair)| {
            let is_permitted = project.as_ref().is_none_or(|project| project.permits_kind(&key, cluster));
            let is_current = |old: &&ResourceStatus| old.pair.is_same(&pair) && old.sync != Some(SyncStatus::Unknown);
            let known = previous.resources.get(&key).filter(is_current).cloned();
            let mut status = known.unwrap_or_else(|| ResourceStatus::new(pair, cluster));
            status.sync = if rendered.is_ok() && is_permitted { status.sync } else { Some(SyncStatus::Unknown) };
            (key, status)
        };
        let resources: BTreeMap<Key, ResourceStatus> = pairing.pairs.into_iter().map(status_of).collect();
        let sync = match rendered {
            Err(_) => SyncStatus::Unknown,
            Ok(_) if resources.values().any(ResourceStatus::puts_app_out_of_sync) => SyncStatus::OutOfSync,
            Ok(_) => SyncStatus::Synced,
        };
        Self { sync, health: overall_health(&resources), resources, conditions }
    }

    /// An Application with an invalid spec is not compared, and keeps its last list of resources.
    pub(super) fn invalid(mut errors: Vec<String>, previous: &Self) -> Self {
        errors.sort();
        let conditions = errors.into_iter().map(|message| (INVALID_SPEC, message)).collect();
        Self { resources: previous.resources.clone(), conditions, ..Self::default() }
    }

    /// The conditions that end any sync at once, as its message.
    pub(super) fn obstacle(&self) -> Option<String> {
        let errors = self.conditions.iter().filter(|(kind, _)| *kind == INVALID_SPEC);
        let errors: Vec<String> = errors.map(|(kind, message)| format!("{kind}: {message}")).collect();
        (!errors.is_empty()).then(|| errors.join(";"))
    }

    /// Whether live objects have changed since `old`, and other applications track all of those.
    pub(super) fn differs_only_in_others(&self, old: &Self, app: &str) -> bool {
        let is_others = |live: &Object| tracking_app(live).is_some_and(|tracker| tracker != app);
        let lives =
            self.resources.values().zip(old.resources.values()).map(|(new, old)| [&new.pair.live, &old.pair.live]);
        let mut changed = lives.filter(|[new, old]| new != old).peekable();
        self.resources.keys().eq(old.resources.keys())
            && changed.peek().is_some()
            && changed.flatten().flatten().all(is_others)
    }
}

impl ResourceStatus {
    fn new(pair: Pair, cluster: &Cluster) -> Self {
        let is_hook = pair.live.as_ref().is_some_and(|live| Role::of(live).is_hook());
        let is_skipped = pair.target.as_ref().is_some_and(|target| target.role == Role::Skip);
        let is_compared = !is_hook && !is_skipped && pair.is_own();
        Self {
            sync: is_compared.then(|| if pair.differs(cluster) { SyncStatus::OutOfSync } else { SyncStatus::Synced }),
            health: pair.live.as_ref().map_or(Some(HealthStatus::Missing), |live| Some(health::of(live)?.status)),
            requires_pruning: pair.target.is_none() && pair.is_own(),
            is_hook,
            pair,
        }
    }

    fn puts_app_out_of_sync(&self) -> bool {
        let is_ignored = |live: &Object| annotations::has_value(live, COMPARE_OPTIONS, "IgnoreExtraneous");
        self.sync == Some(SyncStatus::OutOfSync)
            && !(self.requires_pruning && self.pair.live.as_ref().is_some_and(is_ignored))
    }

    /// Whether its health counts toward the application's.
    pub fn affects_health(&self) -> bool {
        self.is_part_of_app()
            && self.pair.live.as_ref().is_some_and(|live| live.annotation(IGNORE_HEALTH) != Some("true"))
    }

    fn is_part_of_app(&self) -> bool {
        !self.is_hook && self.pair.target.as_ref().is_none_or(|target| target.role != Role::Skip)
    }
}

/// The worst health of what exists. The application is Missing only when nothing does.
fn overall_health(resources: &BTreeMap<Key, ResourceStatus>) -> HealthStatus {
    let parts = || resources.values().filter(|resource| resource.is_part_of_app());
    if parts().next().is_some() && parts().all(|resource| resource.pair.live.is_none()) {
        return HealthStatus::Missing;
    }
    parts().filter(|part| part.affects_health()).filter_map(|part| part.health).max().unwrap_or(HealthStatus::Healthy)
}

fn warnings(app: &Application, pairing: &Pairing, cluster: &Cluster) -> Vec<(&'static str, String)> {
    let mut repeats: BTreeMap<Key, usize> = BTreeMap::new();
    for target in &pairing.overridden {
        *repeats.entry(cluster.scoped(target.object.key())).or_insert(1) += 1;
    }
    let repeated = repeats.into_iter().map(|(Key { group, kind, namespace, name }, count)| {
        let message =
            format!("Resource {group}/{kind}/{namespace}/{name} appeared {count} times among application resources.");
        ("RepeatedResourceWarning", message)
    });
    repeated.chain(pairing.shared_resources(app).map(|message| ("SharedResourceWarning", message))).collect()
}
