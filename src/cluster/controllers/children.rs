//! What every workload controller does with the objects it owns.

use crate::cluster::api::{ApiError, Propagation};
use crate::cluster::{Cluster, clock};
use crate::json;
use crate::manifest::views::{Pod, Workload};
use crate::manifest::{Json, Key, KnownKind, Object};

pub(super) const REVISION_LABEL: &str = "controller-revision-hash";
const MAX_PODS_PER_WORKLOAD: u64 = 500;

impl Cluster {
    /// Creates `child` under `owner`, or adopts one of that name that has no owner.
    pub(super) fn create_child(&mut self, owner: &Object, mut child: Json) -> Result<Key, ApiError> {
        let owners = json!([{
            "apiVersion": owner.api_version(), "kind": owner.key().kind, "name": owner.name(), "uid": owner.uid(),
            "controller": true, "blockOwnerDeletion": true,
        }]);
        child.put("metadata.namespace", owner.namespace());
        child.put("metadata.ownerReferences", owners.clone());
        let outcome = self.create(&Object::new(child));
        self.refusals.remove(owner.key());
        match &outcome {
            Ok(key) if key.is(KnownKind::ReplicaSet) || owner.key().is_of_rollouts() => {}
            Ok(key) => self.emit_normal(
                owner.key(),
                "SuccessfulCreate",
                format!("Created {}: {}", key.kind.to_ascii_lowercase(), key.name),
            ),
            Err(ApiError::AlreadyExists { key, .. }) if self.get(key).is_some_and(|found| !found.is_owned()) => {
                self.edit(key, |json| json.put("metadata.ownerReferences", owners));
                return Ok(key.clone());
            }
            Err(ApiError::AlreadyExists { key, .. }) => self.watch(owner.key(), key),
            Err(error) => {
                if let ApiError::NoServiceAccount { account, .. } = error {
                    self.watch(owner.key(), account);
                }
                for policy in
                    [KnownKind::ResourceQuota, KnownKind::LimitRange, KnownKind::PriorityClass, KnownKind::Namespace]
                {
                    self.watch_kind(owner.key(), policy);
                }
                self.refusals.insert(owner.key().clone(), error.clone().into());
                self.emit_warning(owner.key(), "FailedCreate", format!("Error creating: {error}"));
            }
        }
        outcome
    }

    pub(super) fn delete_child(&mut self, owner: &Object, child: &Object) {
        if !child.is_terminating() && self.delete(child.key(), Propagation::Background).is_ok() {
            let message = format!("Deleted {}: {}", child.key().kind.to_ascii_lowercase(), child.name());
            self.emit_normal(owner.key(), "SuccessfulDelete", message);
        }
    }

    /// The pods of `owner` that have not ended and are not being deleted.
    pub(super) fn active_pods(&self, owner: &Object) -> Vec<Object> {
        let mut pods = self.children_of(owner);
        pods.retain(|pod| pod.key().is_pod() && !pod.is_terminating() && !Pod(pod).has_ended());
        pods
    }

    /// How many of `pods` have been ready for the owner's `minReadySeconds`.
    pub(super) fn count_available(&mut self, owner: &Object, pods: &[Object]) -> usize {
        let delay = clock::seconds(Workload(owner).min_ready_seconds().unwrap_or_default());
        let ready_since: Vec<_> = pods.iter().filter_map(|pod| self.pod(pod.key())?.ready_since).collect();
        ready_since.into_iter().filter(|since| self.reached(owner.key(), since + delay)).count()
    }

    /// Whether so many pods are simulated. If not, the run stops.
    pub(super) fn allows_pods(&mut self, owner: &Object, count: u64) -> bool {
        if count > MAX_PODS_PER_WORKLOAD {
            let workload = self.root_of(owner.key()).title();
            self.overrun = Some(format!(
                "{workload} asks for {count} pods. Wavepool simulates up to {MAX_PODS_PER_WORKLOAD} for one workload."
            ));
        }
        self.overrun.is_none()
    }
}

/// A pod from the owner's template, with a generated name.
pub(super) fn pod_from_template(owner: &Object) -> Json {
    let template = Workload(owner).template();
    let mut pod =
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": template.metadata().0, "spec": template.spec().0});
    pod.remove_at("metadata.name");
    pod.put("metadata.generateName", format!("{}-", owner.name()));
    pod
}

pub(super) fn count_ready(pods: &[Object]) -> usize {
    pods.iter().filter(|pod| Pod(pod).is_ready()).count()
}

pub(super) fn revision_of(pod: &Object) -> &str {
    pod.metadata().labels().text(REVISION_LABEL)
}
