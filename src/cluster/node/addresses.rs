//! Load balancers and ingress controllers.

use crate::cluster::{Assumption, Cluster, Millis, SECOND};
use crate::json;
use crate::manifest::views::{Ingress, Service};
use crate::manifest::{KnownKind, Object};

const ADDRESS_DELAY: Millis = 2 * SECOND;
pub const DEFAULT_INGRESS_CLASS: &str = "ingressclass.kubernetes.io/is-default-class";
const OLD_CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

/// Whether a Service or Ingress will be given an address, as things stand.
pub fn gets_address(cluster: &Cluster, object: &Object) -> bool {
    is_served(cluster, object)
        || foreign_balancer(object).is_some_and(|what| cluster.may_assume(Assumption::Infrastructure, &what))
}

/// Empty for the default class.
pub fn ingress_class(ingress: Ingress<'_>) -> &str {
    Some(ingress.class_name())
        .filter(|name| !name.is_empty())
        .or(ingress.0.annotation(OLD_CLASS_ANNOTATION))
        .unwrap_or_default()
}

/// An IngressClass in the cluster is taken to have its controller.
fn is_served(cluster: &Cluster, object: &Object) -> bool {
    if !object.key().is(KnownKind::Ingress) {
        return Service(object).kind() == "LoadBalancer" && Service(object).load_balancer_class().is_none();
    }
    let mut classes = cluster.list_of(KnownKind::IngressClass, None);
    match ingress_class(Ingress(object)) {
        _ if cluster.has_stand_in_node => Ingress(object).class_name() == "nginx",
        "" => classes.any(|class| class.annotation(DEFAULT_INGRESS_CLASS) == Some("true")),
        name => name == "nginx" || classes.any(|class| class.name() == name),
    }
}

/// What would have to give the object its address, if this cluster does not.
fn foreign_balancer(object: &Object) -> Option<String> {
    if object.key().is(KnownKind::Ingress) {
        return Some(match ingress_class(Ingress(object)) {
            "" => "A default ingress controller".into(),
            class => format!("An ingress controller of the class {class}"),
        });
    }
    let class = Service(object).load_balancer_class().filter(|class| !class.is_empty())?;
    Some(format!("A load balancer of the class {class}"))
}

pub(in crate::cluster) fn give_address(cluster: &mut Cluster, object: &Object) {
    let key = object.key();
    if is_served(cluster, object)
        || foreign_balancer(object).is_some_and(|what| cluster.assume(Assumption::Infrastructure, what, key))
    {
        let asked = cluster.mark_once(key);
        if cluster.reached(key, asked + ADDRESS_DELAY) {
            cluster.set_status(key, json!({"loadBalancer": {"ingress": [{"ip": "192.0.2.10"}]}}));
        }
    } else if key.is(KnownKind::Ingress) {
        cluster.watch_kind(key, KnownKind::IngressClass);
    }
}
