//! A Rollout's revisions, Services and analyses as they stand, for whatever shows them.

use crate::cluster::{Cluster, Millis, clock};
use crate::manifest::views::{BlueGreenStrategy, CanaryStrategy, Container, ReplicaSet, Rollout, Service};
use crate::manifest::{Key, KnownKind, Object};

pub(super) const HASH: &str = "rollouts-pod-template-hash";
pub(super) const REVISION: &str = "rollout.argoproj.io/revision";
pub(super) const SCALE_DOWN_DEADLINE: &str = "scale-down-deadline";

/// One pod template that the Rollout has had.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    pub number: u64,
    pub set: Object,
    pub is_stable: bool,
    /// Whether it is what the spec asks for now.
    pub is_current: bool,
    /// When its pods go, if they are only being kept for a while.
    pub kept_until: Option<Millis>,
}

impl Revision {
    pub fn hash(&self) -> &str {
        hash_of(&self.set)
    }

    pub fn images(&self) -> impl Iterator<Item = &str> {
        ReplicaSet(&self.set).template().spec().containers().map(Container::image)
    }
}

/// Of a Rollout, a ReplicaSet or an AnalysisRun.
pub fn revision_of(object: &Object) -> u64 {
    object.annotation(REVISION).and_then(|text| text.parse::<u32>().ok()).unwrap_or_default().into()
}

pub(super) fn hash_of(object: &Object) -> &str {
    object.metadata().labels().text(HASH)
}

pub(super) fn size(set: &Object) -> u64 {
    ReplicaSet(set).replicas()
}

pub(super) fn available(set: &Object) -> u64 {
    ReplicaSet(set).status().available_replicas()
}

pub(super) fn scale_down_deadline(set: &Object) -> Option<Millis> {
    clock::parse_timestamp(set.annotation(SCALE_DOWN_DEADLINE)?)
}

/// Oldest first.
pub(super) fn owned(cluster: &Cluster, owner: &Object, kind: KnownKind) -> Vec<Object> {
    let mut children = cluster.children_of(owner);
    children.retain(|child| child.key().is(kind));
    children
}

/// Newest first.
pub fn revisions(cluster: &Cluster, rollout: &Object) -> Vec<Revision> {
    let status = Rollout(rollout).status();
    let revision = |set: Object| Revision {
        number: revision_of(&set),
        is_stable: hash_of(&set) == status.stable_rs(),
        is_current: hash_of(&set) == status.current_pod_hash(),
        kept_until: scale_down_deadline(&set).filter(|_| size(&set) > 0),
        set,
    };
    let mut all: Vec<Revision> = owned(cluster, rollout, KnownKind::ReplicaSet).into_iter().map(revision).collect();
    all.sort_by_key(|revision| std::cmp::Reverse(revision.number));
    all
}

/// Oldest first.
pub fn analysis_runs(cluster: &Cluster, rollout: &Object) -> Vec<Object> {
    owned(cluster, rollout, KnownKind::AnalysisRun)
}

/// The Services that it steers: the path of the field that names each, and its key.
pub fn services_of(rollout: Rollout) -> Vec<(String, Key)> {
    let blue_green = rollout.blue_green();
    let canary = rollout.canary();
    let fields = [
        (Rollout::PATH.blue_green, BlueGreenStrategy::PATH.active_service, blue_green.active_service()),
        (Rollout::PATH.blue_green, BlueGreenStrategy::PATH.preview_service, blue_green.preview_service()),
        (Rollout::PATH.canary, CanaryStrategy::PATH.stable_service, canary.stable_service()),
        (Rollout::PATH.canary, CanaryStrategy::PATH.canary_service, canary.canary_service()),
    ];
    let named = fields.into_iter().filter(|(_, _, name)| !name.is_empty());
    named
        .map(|(strategy, field, name)| {
            (format!("{strategy}.{field}"), KnownKind::Service.key(rollout.namespace(), name))
        })
        .collect()
}

/// Empty if it selects no one revision.
pub(super) fn selected_hash<'a>(cluster: &'a Cluster, service: &Key) -> &'a str {
    cluster.get(service).map_or("", |service| Service(service).selector().text(HASH))
}

pub fn selected_revision<'a>(cluster: &Cluster, service: &Key, revisions: &'a [Revision]) -> Option<&'a Revision> {
    revisions.iter().find(|revision| hash_of(&revision.set) == selected_hash(cluster, service))
}
