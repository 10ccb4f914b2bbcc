//! A Rollout's revisions, Services and analyses as they stand, for whatever shows them.

use super::spec::{BLUE_GREEN, CANARY};
use crate::cluster::{Cluster, Millis, clock};
use crate::manifest::{Key, Object};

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
    pub fn images(&self) -> impl Iterator<Item = &str> {
        self.set.list("spec.template.spec.containers").iter().map(|container| container.text("image"))
    }
}

/// Of a Rollout, a ReplicaSet or an AnalysisRun.
pub fn revision_of(object: &Object) -> u64 {
    object.annotation(REVISION).and_then(|text| text.parse::<u32>().ok()).unwrap_or_default().into()
}

pub(super) fn hash_of(object: &Object) -> &str {
    object.at("metadata.labels").text(HASH)
}

pub(super) fn size(set: &Object) -> u64 {
    set.count("spec.replicas")
}

pub(super) fn available(set: &Object) -> u64 {
    set.count("status.availableReplicas")
}

pub(super) fn scale_down_deadline(set: &Object) -> Option<Millis> {
    clock::parse_timestamp(set.annotation(SCALE_DOWN_DEADLINE)?)
}

/// Oldest first.
pub(super) fn owned(cluster: &Cluster, rollout: &Object, kind: &str) -> Vec<Object> {
    let mut children = cluster.children_of(rollout);
    children.retain(|child| &*child.key().kind == kind);
    children
}

/// Newest first.
pub fn revisions(cluster: &Cluster, rollout: &Object) -> Vec<Revision> {
    let revision = |set: Object| Revision {
        number: revision_of(&set),
        is_stable: hash_of(&set) == rollout.text("status.stableRS"),
        is_current: hash_of(&set) == rollout.text("status.currentPodHash"),
        kept_until: scale_down_deadline(&set).filter(|_| set.count("spec.replicas") > 0),
        set,
    };
    let mut all: Vec<Revision> = owned(cluster, rollout, "ReplicaSet").into_iter().map(revision).collect();
    all.sort_by_key(|revision| std::cmp::Reverse(revision.number));
    all
}

/// Oldest first.
pub fn analysis_runs(cluster: &Cluster, rollout: &Object) -> Vec<Object> {
    owned(cluster, rollout, "AnalysisRun")
}

/// The Services that it steers: the path of the field that names each, and its key.
pub fn services_of(rollout: &Object) -> Vec<(String, Key)> {
    let fields = [
        (BLUE_GREEN, "activeService"),
        (BLUE_GREEN, "previewService"),
        (CANARY, "stableService"),
        (CANARY, "canaryService"),
    ];
    let named = fields.into_iter().map(|(strategy, field)| format!("{strategy}.{field}")).filter_map(|path| {
        let key = Key::core("Service", rollout.namespace(), rollout.text(&path));
        (!key.name.is_empty()).then_some((path, key))
    });
    named.collect()
}

/// Empty if it selects no one revision.
pub(super) fn selected_hash<'a>(cluster: &'a Cluster, service: &Key) -> &'a str {
    cluster.get(service).map_or("", |service| service.at("spec.selector").text(HASH))
}

pub fn selected_revision<'a>(cluster: &Cluster, service: &Key, revisions: &'a [Revision]) -> Option<&'a Revision> {
    revisions.iter().find(|revision| hash_of(&revision.set) == selected_hash(cluster, service))
}
