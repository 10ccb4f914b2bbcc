//! The order of a sync: phase, wave, kind, name, and the exceptions to it.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::annotations::{self, DeletePolicy, HOOK_FINALIZER, Phase, Role, SYNC_OPTIONS};
use super::{Application, Operation, Pair, Pairing, Target};
use crate::cluster::{Cluster, clock};
use crate::collections::{Map, Set};
use crate::json;
use crate::manifest::{Json, Key, Object};

const KIND_ORDER: &str = "Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget \
    ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim \
    CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList \
    RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment \
    HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService";

/// A kind's position within a wave. Kinds that are not listed share the last one.
pub fn kind_rank(kind: &str) -> Option<usize> {
    static KINDS: LazyLock<Vec<&str>> = LazyLock::new(|| KIND_ORDER.split(' ').collect());
    KINDS.iter().position(|listed| *listed == kind)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub phase: Phase,
    pub wave: i64,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} wave {}", self.phase, self.wave)
    }
}

/// A hook in several phases is one task in each. Even a cluster-scoped object has a namespace here, as in Argo CD.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId {
    pub key: Key,
    pub phase: Phase,
}

/// Why a task is not where its annotations put it.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// A Namespace or CRD goes ahead of the first object that needs it.
    AheadOf(Key),
    /// Pruning goes from the highest wave down.
    PruneReversed,
    PruneLast,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub slot: Slot,
    /// What is applied or, for a prune, the live object.
    pub object: Object,
    /// `None` for a prune, and for the namespace that `CreateNamespace` adds.
    pub target: Option<Arc<Target>>,
    pub live: Option<Object>,
    pub is_prune: bool,
    pub is_hook: bool,
    pub moved: Option<Move>,
    pub position: usize,
}

impl Task {
    fn new(phase: Phase, object: Object, target: Option<Arc<Target>>, live: Option<Object>) -> Self {
        let slot = Slot { phase, wave: annotations::wave_of(&object).0 };
        let is_hook = target.as_ref().is_some_and(|target| target.role.is_hook());
        Self {
            slot,
            is_prune: target.is_none() && live.is_some(),
            object,
            target,
            live,
            is_hook,
            moved: None,
            position: 0,
        }
    }

    pub fn key(&self) -> &Key {
        self.object.key()
    }

    pub fn id(&self) -> TaskId {
        TaskId { key: self.key().clone(), phase: self.slot.phase }
    }

    pub fn has_policy(&self, policy: DeletePolicy) -> bool {
        self.is_hook && annotations::delete_policies(&self.object).contains(&policy)
    }

    /// Whether this creates the application's own namespace, which is done before anything else.
    pub fn creates_destination(&self, app: &Application) -> bool {
        self.live.is_none() && self.key().is_namespace() && self.object.name() == app.destination()
    }

    /// What other objects need of this one: a namespace, or a kind.
    fn provides(&self) -> Option<Provision<'_>> {
        match self.key() {
            _ if self.is_prune => None,
            key if key.is_namespace() => Some(Provision::Namespace(&key.name)),
            key if key.is_crd() => {
                Some(Provision::Kind(self.object.text("spec.group"), self.object.text("spec.names.kind")))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Provision<'a> {
    Namespace(&'a str),
    Kind(&'a str, &'a str),
}

#[derive(Clone, Default)]
pub struct Plan {
    /// In the order in which they run.
    pub tasks: Vec<Task>,
    /// Tasks of a kind that the cluster does not serve, and that nothing excuses. One fails the sync at its start.
    pub unknown_kinds: Vec<Task>,
    /// Each task's id and position, sorted by id.
    pub(super) ids: Vec<(TaskId, usize)>,
}

impl Plan {
    pub fn new(app: &Application, pairing: &Pairing, cluster: &Cluster, operation: &Operation) -> Self {
        let mut tasks = resource_tasks(pairing, operation);
        if operation.request.runs_hooks() {
            tasks.extend(pairing.hooks.iter().flat_map(|hook| hook_tasks(hook, pairing, cluster, operation)));
        }
        tasks.extend(namespace_task(app, pairing, cluster, operation));
        reverse_prunes(&mut tasks);
        prune_last(&mut tasks, operation);
        tasks.sort_by_cached_key(|task| {
            (task.slot, kind_rank(&task.key().kind).unwrap_or(usize::MAX), task.key().name.clone())
        });
        move_ahead(&mut tasks, |key| Provision::Namespace(&key.namespace));
        move_ahead(&mut tasks, |key| Provision::Kind(&key.group, &key.kind));
        for (position, task) in tasks.iter_mut().enumerate() {
            task.position = position;
        }
        let mut ids: Vec<_> = tasks.iter().map(|task| (task.id(), task.position)).collect();
        ids.sort();

        let targets = pairing.pairs.values().filter_map(|pair| pair.target.as_ref()).chain(&pairing.hooks);
        let crds = targets.map(|target| &target.object).filter(|object| object.key().is_crd());
        let defined: Set<_> = crds.map(|crd| (crd.text("spec.group"), crd.text("spec.names.kind"))).collect();
        let is_unknown = |task: &&Task| {
            let is_assumed = || {
                cluster.may_assume_kind(&task.object) && cluster.definition_of(&cluster.scoped(task.key())).is_none()
            };
            cluster.kinds().serving(&task.object).is_none()
                && !defined.contains(&task.key().group_kind())
                && !is_assumed()
                && !operation.options.applies_to(&task.object, "SkipDryRunOnMissingResource=true")
        };
        let unknown_kinds = tasks.iter().filter(is_unknown).cloned().collect();
        Self { tasks, unknown_kinds, ids }
    }

    /// A resource that becomes a hook has two positions, as a prune and as the hook.
    pub(super) fn positions_of(&self, id: &TaskId) -> impl Iterator<Item = usize> {
        let first = self.ids.partition_point(|(other, _)| other < id);
        self.ids[first..].iter().take_while(move |(other, _)| other == id).map(|(_, position)| *position)
    }
}

fn resource_tasks(pairing: &Pairing, operation: &Operation) -> Vec<Task> {
    let chosen = pairing.pairs.iter().filter(|(key, _)| operation.request.includes(key));
    let tasks = chosen.filter_map(|(_, pair)| {
        Some(Task::new(Phase::Sync, resource_of(pair)?.clone(), pair.target.clone(), pair.live.clone()))
    });
    tasks.collect()
}

/// What a sync applies or prunes for this pair. `None` for a hook, and for what is skipped.
pub(super) fn resource_of(pair: &Pair) -> Option<&Object> {
    match &pair.target {
        Some(target) => (target.role == Role::Resource).then_some(&target.object),
        None => pair.live.as_ref().filter(|live| Role::of(live) == Role::Resource && pair.is_own()),
    }
}

fn hook_tasks(hook: &Arc<Target>, pairing: &Pairing, cluster: &Cluster, operation: &Operation) -> Vec<Task> {
    let Role::Hook { phases, .. } = &hook.role else { return Vec::new() };
    let task = |phase: &Phase| {
        let object = hook.object.edited(|json| {
            if hook.object.name().is_empty() {
                let commit = operation.revision.get(..7).unwrap_or_default();
                let start = clock::unix_seconds(operation.started);
                let suffix = format!("{commit}-{phase}-{start}").to_ascii_lowercase();
                json.put("metadata.name", format!("{}{suffix}", json.text("metadata.generateName")));
            }
            if !hook.object.has_finalizer(HOOK_FINALIZER) {
                let finalizers = json.texts("metadata.finalizers").chain([HOOK_FINALIZER]);
                json.put("metadata.finalizers", finalizers.map(Json::from).collect::<Vec<_>>());
            }
        });
        let live = pairing.pairs.get(&cluster.scoped(object.key())).and_then(|pair| pair.live.clone());
        Task::new(*phase, object, Some(hook.clone()), live)
    };
    phases.iter().map(task).collect()
}

fn namespace_task(app: &Application, pairing: &Pairing, cluster: &Cluster, operation: &Operation) -> Option<Task> {
    let key = Key::of_namespace(app.destination());
    let live = cluster.get(&key).cloned();
    let managed = app.namespace_metadata();
    let is_needed =
        !key.name.is_empty() && (live.is_none() || managed.is_object()) && !pairing.pairs.contains_key(&key);
    (is_needed && operation.options.has("CreateNamespace=true")).then(|| {
        let mut namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": app.destination()}});
        if managed.is_object() {
            for field in ["labels", "annotations"].into_iter().filter(|field| managed.has(field)) {
                namespace["metadata"][field] = managed[field].clone();
            }
            namespace.map_mut("metadata.annotations")[SYNC_OPTIONS] = "ServerSideApply=true".into();
        }
        Task { live, ..Task::new(Phase::PreSync, Object::new(namespace), None, None) }
    })
}

/// The waves that hold prunes trade places, first with last.
fn reverse_prunes(tasks: &mut [Task]) {
    let waves: Set<i64> = tasks.iter().filter(|task| task.is_prune).map(|task| task.slot.wave).collect();
    let mirrored: Map<i64, i64> = waves.iter().copied().zip(waves.iter().rev().copied()).collect();
    for task in tasks.iter_mut().filter(|task| task.is_prune) {
        if let Some(wave) = mirrored.get(&task.slot.wave).filter(|wave| **wave != task.slot.wave) {
            task.slot.wave = *wave;
            task.moved = Some(Move::PruneReversed);
        }
    }
}

fn prune_last(tasks: &mut [Task], operation: &Operation) {
    let sync_waves = tasks.iter().filter(|task| task.slot.phase == Phase::Sync).map(|task| task.slot.wave);
    let after_all = sync_waves.fold(0, i64::max).saturating_add(1);
    for task in
        tasks.iter_mut().filter(|task| task.is_prune && operation.options.applies_to(&task.object, "PruneLast=true"))
    {
        task.slot.wave = after_all;
        task.moved = Some(Move::PruneLast);
    }
}

/// Moves each provider to just before the first earlier task that needs it, into that task's phase and wave.
fn move_ahead(tasks: &mut Vec<Task>, need_of: fn(&Key) -> Provision<'_>) {
    let mut first_users: Map<Provision, usize> = Map::new();
    let mut moves: Map<usize, usize> = Map::new();
    for (index, task) in tasks.iter().enumerate().filter(|(_, task)| !task.is_prune) {
        let need = need_of(task.key());
        match task.provides().filter(|provision| std::mem::discriminant(provision) == std::mem::discriminant(&need)) {
            Some(provision) => moves.extend(first_users.get(&provision).map(|user| (index, *user))),
            None => {
                first_users.get_or_insert_with(need, || index);
            }
        }
    }
    for (&provider, &user) in &moves {
        let slot = tasks[user].slot;
        let key = tasks[user].key().clone();
        tasks[provider].slot = slot;
        tasks[provider].moved = Some(Move::AheadOf(key));
    }
    let mut numbered: Vec<_> = std::mem::take(tasks).into_iter().enumerate().collect();
    numbered.sort_by_cached_key(|(index, _)| moves.get(index).map_or((*index, 1), |user| (*user, 0)));
    tasks.extend(numbered.into_iter().map(|(_, task)| task));
}
