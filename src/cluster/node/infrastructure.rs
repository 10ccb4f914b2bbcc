//! Volumes and addresses.

use super::needs;
use crate::cluster::{Assumption, Cluster, Millis, SECOND};
use crate::json;
use crate::manifest::views::{Ingress, PersistentVolumeClaim, Pod, Service, StorageClass};
use crate::manifest::{Key, KnownKind, Object};

const BIND_DELAY: Millis = SECOND;
const ADDRESS_DELAY: Millis = 2 * SECOND;

/// What an unbound claim is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClaimWait {
    Provisioner,
    FirstPod,
    /// No provisioner serves its class.
    Forever,
}

pub fn claim_wait(cluster: &Cluster, claim: PersistentVolumeClaim) -> ClaimWait {
    let class = class_of(claim);
    let is_served = is_built_in(&class) || cluster.may_assume(Assumption::Infrastructure, &provisioner_of(&class));
    let awaits_pod = |class: &Object| {
        StorageClass(class).waits_for_first_consumer()
            && (is_built_in(class.key()) || claim.spec().volume_name().is_none())
            && first_user_of_claim(cluster, claim.key()).is_none()
    };
    match cluster.get(&class) {
        _ if !is_served => ClaimWait::Forever,
        Some(class) if awaits_pod(class) => ClaimWait::FirstPod,
        None if cluster.definition_of(&class).is_some() && claim.spec().volume_name().is_none() => ClaimWait::Forever,
        _ => ClaimWait::Provisioner,
    }
}

pub fn class_of(claim: PersistentVolumeClaim) -> Key {
    KnownKind::StorageClass.key("", claim.class_name())
}

fn is_built_in(class: &Key) -> bool {
    matches!(&*class.name, "standard" | "on-first-use")
}

fn provisioner_of(class: &Key) -> String {
    if class.name.is_empty() { "Volumes with no class".into() } else { format!("Volumes of the class {}", class.name) }
}

pub(in crate::cluster) fn first_user_of_claim(cluster: &Cluster, claim: &Key) -> Option<Key> {
    let uses = |pod: &&Object| needs::claims(Pod(pod).spec(), pod.namespace()).iter().any(|need| need.key == *claim);
    cluster.list_of(KnownKind::Pod, Some(&claim.namespace)).find(uses).map(|pod| pod.key().clone())
}

pub(in crate::cluster) fn provision(cluster: &mut Cluster, claim: PersistentVolumeClaim) {
    let key = claim.key();
    if claim.is_bound() {
        return;
    }
    let class = class_of(claim);
    if !is_built_in(&class) && cluster.assume(Assumption::Infrastructure, provisioner_of(&class), key) {
        cluster.watch(key, &class);
    }
    match claim_wait(cluster, claim) {
        ClaimWait::FirstPod => {
            cluster.emit_normal(
                key,
                "WaitForFirstConsumer",
                "waiting for first consumer to be created before binding".into(),
            );
        }
        ClaimWait::Forever => {
            let class = claim.class_name();
            cluster.emit_warning(
                key,
                "ProvisioningFailed",
                format!("storageclass.storage.k8s.io \"{class}\" not found"),
            );
        }
        ClaimWait::Provisioner => {
            let asked = cluster.mark_once(key);
            if cluster.reached(key, asked + BIND_DELAY) {
                let modes = claim.spec().access_modes();
                let capacity = claim.spec().requests();
                cluster.edit(key, |json| {
                    json.put("spec.volumeName", format!("pvc-{}", claim.uid()));
                    json.put("status", json!({"phase": "Bound", "accessModes": modes, "capacity": capacity}));
                });
            }
        }
    }
}

/// Whether a Service or Ingress will ever be given an address.
pub fn gets_address(cluster: &Cluster, object: &Object) -> bool {
    is_served(object)
        || foreign_balancer(object).is_some_and(|what| cluster.may_assume(Assumption::Infrastructure, &what))
}

fn is_served(object: &Object) -> bool {
    match object.key().known_kind() {
        Some(KnownKind::Ingress) => Ingress(object).class_name() == "nginx",
        _ => Service(object).kind() == "LoadBalancer" && Service(object).load_balancer_class().is_none(),
    }
}

/// What would have to give the object its address, if this cluster does not.
fn foreign_balancer(object: &Object) -> Option<String> {
    if object.key().is(KnownKind::Ingress) {
        return match Ingress(object).class_name() {
            "nginx" => None,
            "" => Some("A default ingress controller".into()),
            class => Some(format!("An ingress controller of the class {class}")),
        };
    }
    let class = Service(object).load_balancer_class().filter(|class| !class.is_empty())?;
    Some(format!("A load balancer of the class {class}"))
}

pub(in crate::cluster) fn give_address(cluster: &mut Cluster, object: &Object) {
    let key = object.key();
    if is_served(object)
        || foreign_balancer(object).is_some_and(|what| cluster.assume(Assumption::Infrastructure, what, key))
    {
        let asked = cluster.mark_once(key);
        if cluster.reached(key, asked + ADDRESS_DELAY) {
            cluster.set_status(key, json!({"loadBalancer": {"ingress": [{"ip": "192.0.2.10"}]}}));
        }
    }
}
