//! Volumes and addresses.

use serde_json::json;

use super::needs;
use crate::cluster::{Cluster, Millis, SECOND};
use crate::manifest::{JsonExt, Key, Object};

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

pub fn claim_wait(cluster: &Cluster, claim: &Object) -> ClaimWait {
    match claim.text("spec.storageClassName") {
        "on-first-use" if first_user_of_claim(cluster, claim.key()).is_none() => ClaimWait::FirstPod,
        "standard" | "on-first-use" => ClaimWait::Provisioner,
        _ => ClaimWait::Forever,
    }
}

pub(in crate::cluster) fn first_user_of_claim(cluster: &Cluster, claim: &Key) -> Option<Key> {
    let uses = |pod: &&Object| needs::claims(pod.at("spec"), pod.namespace()).iter().any(|need| need.key == *claim);
    cluster.list(("", "Pod"), Some(&claim.namespace)).find(uses).map(|pod| pod.key().clone())
}

pub(in crate::cluster) fn provision(cluster: &mut Cluster, claim: &Object) {
    let key = claim.key();
    if claim.text("status.phase") == "Bound" {
        return;
    }
    match claim_wait(cluster, claim) {
        ClaimWait::FirstPod => {
            cluster.note(key, "WaitForFirstConsumer", "waiting for first consumer to be created before binding".into());
        }
        ClaimWait::Forever => {
            let class = claim.text("spec.storageClassName");
            cluster.warn(key, "ProvisioningFailed", format!("storageclass.storage.k8s.io \"{class}\" not found"));
        }
        ClaimWait::Provisioner => {
            let asked = cluster.mark_once(key);
            if cluster.reached(key, asked + BIND_DELAY) {
                let (modes, capacity) = (claim.at("spec.accessModes"), claim.at("spec.resources.requests"));
                cluster.edit(key, |json| {
                    json.put("spec.volumeName", format!("pvc-{}", claim.uid()));
                    json.put("status", json!({"phase": "Bound", "accessModes": modes, "capacity": capacity}));
                });
            }
        }
    }
}

/// Whether a Service or Ingress will ever be given an address.
pub fn gets_address(object: &Object) -> bool {
    let is_served_balancer = object.text("spec.type") == "LoadBalancer" && !object.has("spec.loadBalancerClass");
    is_served_balancer || object.text("spec.ingressClassName") == "nginx"
}

pub(in crate::cluster) fn give_address(cluster: &mut Cluster, object: &Object) {
    let key = object.key();
    if gets_address(object) {
        let asked = cluster.mark_once(key);
        if cluster.reached(key, asked + ADDRESS_DELAY) {
            cluster.set_status(key, json!({"loadBalancer": {"ingress": [{"ip": "192.0.2.10"}]}}));
        }
    }
}
