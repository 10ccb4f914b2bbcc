//! Injected faults, which no manifest causes. `docs/pods.md` states what each fault does.

use super::api::ApiError;
use super::node::ExternalState;
use super::{Cluster, Millis};
use crate::manifest::{Key, KnownKind, Object};

/// For a hook with `generateName`, the name of `workload` is that prefix. An outcome of `None` lifts the fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Script { workload: Key, outcome: Option<ScriptFault> },
    Probe { workload: Key, outcome: Option<ProbeFault> },
    RejectWrites { length: Millis },
    Load { workload: Key, replicas: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptFault {
    Fail,
    Hang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeFault {
    /// Passes this long after the container starts.
    Slow(Millis),
    Never,
}

impl Fault {
    fn workload(&self) -> Option<&Key> {
        match self {
            Self::Script { workload, .. } | Self::Probe { workload, .. } | Self::Load { workload, .. } => {
                Some(workload)
            }
            Self::RejectWrites { .. } => None,
        }
    }

    fn replaces(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.workload() == other.workload()
    }

    fn only_lifts(&self) -> bool {
        matches!(
            self,
            Self::Script { outcome: None, .. } | Self::Probe { outcome: None, .. } | Self::RejectWrites { length: 0 }
        )
    }
}

impl ExternalState {
    /// The faults in force, oldest first.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter()
    }

    pub(super) fn expire_faults(&mut self, now: Millis) {
        let has_expired = now >= self.writes_rejected_until;
        self.faults.retain(|fault| !(has_expired && matches!(fault, Fault::RejectWrites { .. })));
    }

    pub(super) fn has_metrics_server(&self) -> bool {
        self.faults().any(|fault| matches!(fault, Fault::Load { .. }))
    }

    /// How many replicas the workload's load calls for.
    pub(super) fn load_on(&self, target: &Object) -> Option<u64> {
        self.faults().find_map(|fault| match fault {
            Fault::Load { workload, replicas } if names(workload, target) => Some(*replicas),
            _ => None,
        })
    }
}

/// A key with no namespace names the workload in any.
fn names(workload: &Key, object: &Object) -> bool {
    workload.group_kind() == object.key().group_kind()
        && (workload.namespace.is_empty() || &*workload.namespace == object.namespace())
        && [object.name(), object.metadata().generate_name()].contains(&&*workload.name)
}

impl Cluster {
    pub fn inject(&mut self, fault: &Fault) {
        self.conditions.faults.retain(|old| !fault.replaces(old));
        if !fault.only_lifts() {
            self.conditions.faults.push(fault.clone());
        }
        if let Fault::RejectWrites { length } = fault {
            self.conditions.writes_rejected_until = self.now.saturating_add(*length);
        }
        let autoscalers = self.list_of(KnownKind::HorizontalPodAutoscaler, None).map(Object::key);
        for key in self.pods.keys().chain(autoscalers).cloned().collect::<Vec<_>>() {
            self.enqueue(&key);
        }
    }

    pub(super) fn script_fault(&self, pod: &Object) -> Option<ScriptFault> {
        self.conditions.faults().find_map(|fault| match fault {
            Fault::Script { workload, outcome } if self.is_under(pod, workload) => *outcome,
            _ => None,
        })
    }

    pub(super) fn probe_fault(&self, pod: &Object) -> Option<ProbeFault> {
        self.conditions.faults().find_map(|fault| match fault {
            Fault::Probe { workload, outcome } if self.is_under(pod, workload) => *outcome,
            _ => None,
        })
    }

    fn is_under<'a>(&'a self, pod: &'a Object, workload: &Key) -> bool {
        let owner = |object: &&'a Object| self.get(&self.owners_of(object).next()?.0);
        // A Deployment or CronJob is two owners above its pods.
        std::iter::successors(Some(pod), owner).take(3).any(|object| names(workload, object))
    }

    /// Controllers inside the cluster are exempt from the webhook, so only kubectl's verbs ask.
    pub(super) fn ask_webhook(&self, key: &Key) -> Result<(), ApiError> {
        let is_rejecting = self.now < self.conditions.writes_rejected_until;
        if is_rejecting && !matches!(&*self.scoped(key).namespace, "" | "argocd") {
            Err(ApiError::DeniedByWebhook)
        } else {
            Ok(())
        }
    }
}
