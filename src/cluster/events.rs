//! What the cluster reports: to the simulation's own log, and as Kubernetes Events.

use std::sync::Arc;

use super::rollouts::RolloutEvent;
use super::{Cluster, Millis};
use crate::manifest::Key;

const MAX_EVENTS_PER_OBJECT: usize = 40;
const MAX_DEPARTED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum ClusterEvent {
    /// `state` is the STATUS column of `kubectl get pods`. `root` is the workload at the top of its owners.
    PodChanged {
        pod: Key,
        root: Key,
        state: String,
        ready: bool,
    },
    ProgramStarted {
        program: String,
        root: Key,
    },
    ProgramEnded {
        program: String,
        root: Key,
        exit: i32,
    },
    /// An operator has made a custom resource ready. `root` is the operator's workload.
    Reconciled {
        object: Key,
        root: Key,
    },
    /// `root` is a Rollout, or an AnalysisRun that none owns.
    Rollout {
        root: Key,
        what: RolloutEvent,
    },
}

/// A Kubernetes Event.
#[derive(Clone, Debug, PartialEq)]
pub struct KubeEvent {
    pub first_at: Millis,
    pub at: Millis,
    pub warning: bool,
    pub reason: &'static str,
    pub message: String,
    pub count: u32,
}

impl Cluster {
    pub fn kube_events(&self, key: &Key) -> &[KubeEvent] {
        self.kube_events.get(key).map_or(&[], |kube_events| kube_events)
    }

    /// Each object's Events, and then those that have outlived their object.
    pub fn all_kube_events(&self) -> impl Iterator<Item = (&Key, &[KubeEvent])> {
        let departed = self.departed.iter().map(|(key, kube_events)| (key, kube_events));
        self.kube_events.iter().chain(departed).map(|(key, kube_events)| (key, kube_events.as_slice()))
    }

    pub(super) fn retire_kube_events(&mut self, key: &Key) {
        let Some(kube_events) = self.kube_events.remove(key) else { return };
        let departed = Arc::make_mut(&mut self.departed);
        departed.push_back((key.clone(), kube_events));
        departed.drain(..departed.len().saturating_sub(MAX_DEPARTED));
    }

    pub(super) fn emit_normal(&mut self, key: &Key, reason: &'static str, message: String) {
        self.record(key, KubeEvent { first_at: self.now, at: self.now, warning: false, reason, message, count: 1 });
    }

    pub(super) fn emit_warning(&mut self, key: &Key, reason: &'static str, message: String) {
        self.record(key, KubeEvent { first_at: self.now, at: self.now, warning: true, reason, message, count: 1 });
    }

    fn record(&mut self, key: &Key, event: KubeEvent) {
        if self.has_stand_in_node && key.is_pod() {
            return;
        }
        let kube_events = Arc::make_mut(self.kube_events.get_or_default(key.clone()));
        if let Some(repeated) =
            kube_events.iter_mut().find(|old| old.reason == event.reason && old.message == event.message)
        {
            repeated.count += u32::from(repeated.at != event.at);
            repeated.at = event.at;
            return;
        }
        if kube_events.len() == MAX_EVENTS_PER_OBJECT {
            kube_events.remove(0);
        }
        kube_events.push(event);
    }
}
