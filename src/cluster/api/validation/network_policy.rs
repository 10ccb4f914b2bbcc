//! Network policies.

use super::field::Field;
use super::{formats, metadata};

pub fn network_policy(spec: Field) {
    metadata::selector(spec.at("podSelector"));
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.at(direction).items() {
            rule.at("ports").items().for_each(port);
            rule.at(peers).items().for_each(peer);
        }
    }
    let kinds = spec.at("policyTypes");
    if kinds.len() > 2 {
        return kinds.invalid("may not specify more than two policyTypes");
    }
    for kind in kinds.items() {
        kind.one_of(&["Ingress", "Egress"]);
    }
}

fn port(port: Field) {
    port.at("protocol").one_of_if_given(&["TCP", "UDP", "SCTP"]);
    let first = port.at("port");
    if !first.value.is_null() {
        first.port_or_name();
    }
    match port.optional("endPort") {
        Some(last) if !first.is_set() => last.invalid("may not be specified when `port` is not specified"),
        Some(last) if first.value.is_string() => last.invalid("may not be specified when `port` is non-numeric"),
        Some(last) => {
            if last.int() < first.int() {
                last.invalid_as(first.int(), "must be greater than or equal to `port`");
            }
            last.port();
        }
        None => {}
    }
}

fn peer(peer: Field) {
    let selectors: Vec<_> = peer.among(&["podSelector", "namespaceSelector"]).collect();
    for (_, selector) in &selectors {
        metadata::selector(*selector);
    }
    match peer.optional("ipBlock") {
        None if selectors.is_empty() => peer.missing("must specify a peer"),
        None => {}
        Some(block) => {
            ip_block(block);
            if !selectors.is_empty() {
                peer.forbidden("may not specify both ipBlock and another peer");
            }
        }
    }
}

fn ip_block(block: Field) {
    block.at("cidr").is_required(formats::cidr);
    let Some((whole, length)) = formats::network(block.at("cidr").text()) else { return };
    for exception in block.at("except").items() {
        exception.is(formats::cidr);
        let is_outside = |(part, longer): (u128, u32)| longer <= length || (part ^ whole).leading_zeros() < length;
        if formats::network(exception.text()).is_some_and(is_outside) {
            exception.invalid("must be a strict subset of `cidr`");
        }
    }
}
