//! The admission plugins that a stock API server runs, in its order.

mod limit_ranges;
mod pod_security;
mod quotas;

pub(in crate::cluster) use quotas::usage as quota_usage;

use super::{ApiError, Kind, Quantity};
use crate::cluster::Cluster;
use crate::manifest::views::{Container, PersistentVolumeClaim, Pod, StorageClass};
use crate::manifest::{Json, Key, KnownKind, Object};

const DEFAULT_CLASS: &str = "storageclass.kubernetes.io/is-default-class";
const SYSTEM_PRIORITIES: [&str; 2] = ["system-cluster-critical", "system-node-critical"];

/// The object whose rule is broken, and the server's words.
type Objection = (Key, String);

fn forbidden(kind: &Kind, key: &Key) -> impl FnOnce(Objection) -> ApiError {
    move |(policy, why)| ApiError::Forbidden {
        key: key.clone(),
        plural: kind.plural.clone(),
        why,
        policy: Box::new(policy),
    }
}

impl Cluster {
    /// Before validation, when a generated name is still only its start. It may add to the object.
    pub(super) fn admit_new(
        &mut self,
        kind: &Kind,
        key: &Key,
        object: &Object,
        json: &mut Json,
    ) -> Result<(), ApiError> {
        if !kind.namespaced {
            return Ok(());
        }
        self.assume_namespace_of(key);
        let namespace = self.get(&Key::of_namespace(&key.namespace));
        if namespace.ok_or_else(|| ApiError::NoNamespace(key.namespace.to_string()))?.is_terminating() {
            return Err(ApiError::NamespaceTerminating { key: key.clone(), plural: kind.plural.clone() });
        }
        if key.is(KnownKind::PersistentVolumeClaim) {
            json.put_default("spec.storageClassName", self.default_storage_class());
        }
        if !key.is_pod() {
            return Ok(());
        }
        limit_ranges::fill_defaults(self, key, json);
        let user = self.owners_of(object).next().map_or_else(|| key.clone(), |(owner, _)| owner);
        let account =
            Pod(object).spec().named_account().map(|(name, _)| KnownKind::ServiceAccount.key(&key.namespace, name));
        if let Some(account) = account.filter(|account| !self.has_or_assumes(account, &user)) {
            return Err(ApiError::NoServiceAccount { pod: key.name.to_string(), account });
        }
        let name = Pod(object).spec().priority_class_name();
        let class = KnownKind::PriorityClass.key("", name);
        if !name.is_empty() && !SYSTEM_PRIORITIES.contains(&name) && !self.has_or_assumes(&class, &user) {
            return Err(forbidden(kind, key)((class, format!("no PriorityClass with name {name} was found"))));
        }
        Ok(())
    }

    /// After validation. `old` is there for an update.
    pub(super) fn admit_valid(
        &mut self,
        kind: &Kind,
        key: &Key,
        json: &Json,
        old: Option<&Object>,
    ) -> Result<(), ApiError> {
        if !kind.namespaced {
            return Ok(());
        }
        let object = Object::new(json.clone());
        let verdict = match old {
            // A pod's resources cannot change.
            Some(_) if key.is_pod() => Ok(()),
            Some(old) => self.check_resize(old, &object).and_then(|()| limit_ranges::check(self, &object)),
            None => limit_ranges::check(self, &object).and_then(|()| pod_security::check(self, &object)),
        };
        verdict.and_then(|()| quotas::check(self, kind, &object, old)).map_err(forbidden(kind, key))
    }

    fn check_resize(&self, old: &Object, new: &Object) -> Result<(), Objection> {
        let size = |claim| Quantity::of(PersistentVolumeClaim(claim).spec().size());
        if !new.key().is(KnownKind::PersistentVolumeClaim) || size(new) <= size(old) {
            return Ok(());
        }
        let class = KnownKind::StorageClass.key("", PersistentVolumeClaim(old).class_name());
        let can_grow = match self.get(&class) {
            Some(class) => StorageClass(class).allow_volume_expansion(),
            // The claim is bound, so its class is assumed.
            None => {
                self.assumptions().is_some()
                    && PersistentVolumeClaim(old).spec().volume_name().is_some_and(|name| name.starts_with("pvc-"))
            }
        };
        let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize";
        if can_grow { Ok(()) } else { Err((class, why.into())) }
    }

    /// The newest that is marked as the default.
    fn default_storage_class(&self) -> &str {
        let marked =
            self.list_of(KnownKind::StorageClass, None).filter(|class| class.annotation(DEFAULT_CLASS) == Some("true"));
        marked.max_by_key(|class| self.created_at(class.key())).map_or("standard", Object::name)
    }
}

/// What a pod needs of one resource: its containers together, or its hungriest init container. `side` is `requests` or `limits`.
fn pod_total(pod: Pod, side: &str, resource: &str) -> Quantity {
    let amount = |container: Container| Quantity::of(&container.0["resources"][side][resource]).unwrap_or_default();
    let (sidecars, inits): (Vec<_>, Vec<_>) =
        pod.spec().init_containers().partition(|init| init.restart_policy() == "Always");
    let together = pod.spec().containers().chain(sidecars).map(amount).sum();
    inits.into_iter().map(amount).fold(together, |most, next| if next > most { next } else { most })
}
