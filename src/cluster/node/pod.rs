//! A pod's life, from scheduling to its last container's exit.

use std::sync::Arc;

use super::container::{Container, KILLED, Role, Stage};
use super::needs::{self, Blocker};
use super::status;
use crate::cluster::{Cluster, ClusterEvent, Millis, clock};
use crate::json;
use crate::manifest::KnownKind;
use crate::manifest::views::{PersistentVolumeClaim, Pod};

#[derive(Clone)]
pub struct PodState {
    /// Init containers first.
    pub containers: Vec<Container>,
    pub ready_since: Option<Millis>,
    pub ended_at: Option<Millis>,
    /// What keeps the pod as a whole from starting.
    held_by: Option<Blocker>,
    admitted: bool,
    scheduled_at: Option<Millis>,
}

impl PodState {
    fn new(pod: Pod) -> Self {
        let spec = pod.spec();
        let inits = spec.init_containers().enumerate().map(|(index, one)| Container::new(one, true, index));
        let mains = spec.containers().enumerate().map(|(index, one)| Container::new(one, false, index));
        let containers = inits.chain(mains).collect();
        Self { containers, ready_since: None, ended_at: None, held_by: None, admitted: false, scheduled_at: None }
    }

    pub fn blocker(&self) -> Option<&Blocker> {
        self.held_by.as_ref().or_else(|| {
            self.containers.iter().find_map(|container| match &container.stage {
                Stage::Blocked(blocker) => Some(blocker),
                _ => None,
            })
        })
    }

    pub fn restarts(&self) -> u64 {
        self.containers.iter().map(|container| u64::from(container.restarts)).sum()
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Container> {
        self.containers.iter().filter(move |container| container.role == role)
    }

    pub(super) fn phase(&self) -> &'static str {
        let has_failed =
            |container: &Container| matches!(container.stage, Stage::Done) && container.last_exit != Some(0);
        if self.with_role(Role::Init).any(has_failed) {
            "Failed"
        } else if self.with_role(Role::Main).all(|container| matches!(container.stage, Stage::Done)) {
            if self.with_role(Role::Main).any(has_failed) { "Failed" } else { "Succeeded" }
        } else if self.with_role(Role::Main).any(Container::has_run) {
            "Running"
        } else {
            "Pending"
        }
    }
}

/// Says whether the pod has just been reported ready.
pub(in crate::cluster) fn run_pod(cluster: &mut Cluster, pod: Pod) -> bool {
    let key = pod.key();
    let mut state = cluster.pods.remove(key).map_or_else(|| PodState::new(pod), Arc::unwrap_or_clone);
    if !state.admitted {
        state.held_by = pod_blocker(cluster, pod);
        state.admitted = state.held_by.is_none();
    }
    if state.ended_at.is_none() && !matches!(state.held_by, Some(Blocker::Claim(_))) {
        enforce_deadline(cluster, pod, &mut state);
    }
    if state.admitted && state.ended_at.is_none() {
        for container in &mut state.containers {
            container.advance(cluster, pod);
            if container.holds_back_the_next() {
                break;
            }
        }
        let is_ready = state.containers.iter().all(|container| container.role == Role::Init || container.is_ready());
        state.ready_since = is_ready.then(|| state.ready_since.unwrap_or(cluster.now));
        if matches!(state.phase(), "Succeeded" | "Failed") {
            state.ended_at = Some(cluster.now);
            cluster.timers.cancel(key);
        }
    }
    // A script may have deleted its own pod.
    if cluster.get(key).is_none() {
        return false;
    }
    let status = status::of_pod(&state, cluster);
    cluster.pods.insert(key.clone(), Arc::new(state));
    if status == *pod.status().0 {
        return false;
    }
    cluster.set_status(key, status);
    announce(cluster, pod)
}

/// A pod's own `activeDeadlineSeconds` kills its containers, whatever they are doing.
fn enforce_deadline(cluster: &mut Cluster, pod: Pod, state: &mut PodState) {
    let since = *state.scheduled_at.get_or_insert(cluster.now);
    let limit = pod.spec().active_deadline_seconds().filter(|_| pod.spec().restart_policy() != "Always");
    if limit.is_some_and(|limit| cluster.reached(pod.key(), since.saturating_add(clock::seconds(limit)))) {
        let message = "Pod was active on the node longer than the specified deadline";
        cluster.emit_normal(pod.key(), "DeadlineExceeded", message.into());
        for container in state.containers.iter_mut().filter(|container| !matches!(container.stage, Stage::Done)) {
            container.stage = Stage::Done;
            container.last_exit = Some(KILLED);
            container.exited_at = Some(cluster.now);
        }
        state.held_by = None;
        state.admitted = true;
    }
}

/// Reports a change in the pod's summary or readiness. Says whether it reported a ready pod.
fn announce(cluster: &mut Cluster, before: Pod) -> bool {
    let key = before.key();
    let root = cluster.root_of(before.key());
    let Some(pod) = cluster.get(key).map(Pod) else { return false };
    let state = status::pod_summary(&pod);
    let ready = pod.is_ready();
    if state == status::pod_summary(&before) && ready == before.is_ready() {
        return false;
    }
    cluster.outbox.push(ClusterEvent::PodChanged { pod: key.clone(), root, state, ready });
    let budgets = cluster.list_of(KnownKind::PodDisruptionBudget, Some(&key.namespace));
    let concerned = budgets.chain(cluster.list_of(KnownKind::APIService, None));
    for key in concerned.map(|object| object.key().clone()).collect::<Vec<_>>() {
        cluster.enqueue(&key);
    }
    ready
}

fn pod_blocker(cluster: &mut Cluster, pod: Pod) -> Option<Blocker> {
    let key = pod.key();
    let spec = pod.spec();
    let mut unbound = needs::claims(spec, pod.namespace());
    unbound.retain(|need| match cluster.get(&need.key) {
        Some(claim) => !PersistentVolumeClaim(claim).is_bound(),
        None => !cluster.has_or_assumes(&need.key, key),
    });
    for need in &unbound {
        cluster.watch(key, &need.key);
        // A claim that binds on first use has been waiting for this pod.
        cluster.enqueue(&need.key);
    }
    if let Some(need) = unbound.into_iter().next() {
        let why = match cluster.get(&need.key) {
            Some(_) => "pod has unbound immediate PersistentVolumeClaims".to_owned(),
            None => format!("persistentvolumeclaim \"{}\" not found", need.key.name),
        };
        cluster.emit_warning(key, "FailedScheduling", format!("0/1 nodes are available: {why}."));
        return Some(Blocker::Claim(need));
    }
    let need = needs::volume_sources(spec, pod.namespace()).into_iter().find(|need| !need.is_met(cluster, key))?;
    cluster.emit_warning(key, "FailedMount", format!("MountVolume.SetUp failed: {}", need.complaint(cluster)));
    Some(Blocker::Volume(need))
}

/// Stops a pod that a finalizer keeps from going.
pub(in crate::cluster) fn kill_pod(cluster: &mut Cluster, pod: Pod) {
    if let Some(state) = cluster.pods.get_mut(pod.key()).filter(|state| state.ended_at.is_none()) {
        let state = Arc::make_mut(state);
        state.ready_since = None;
        state.ended_at = Some(cluster.now);
        cluster.edit(pod.key(), |json| {
            json.put("status.phase", "Failed");
            json.put("status.conditions", json!([{"type": "Ready", "status": "False"}]));
        });
    }
}
