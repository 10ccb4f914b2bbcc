//! Services.

use super::field::Field;
use super::{formats, metadata};
use crate::collections::Set;

pub fn service(spec: Field) {
    let kind = spec.at("type").text();
    let is_headless = spec.at("clusterIP").text() == "None";
    let has_node_ports = matches!(kind, "NodePort" | "LoadBalancer");
    let ports = spec.at("ports");
    // Node ports are given out before anything is validated.
    for port in ports.items().filter(|_| has_node_ports) {
        let node_port = port.at("nodePort");
        if node_port.int() != 0 && !(30000..=32767).contains(&node_port.int()) {
            return node_port
                .invalid("provided port is not in the valid range. The range of valid ports is 30000-32767");
        }
    }
    if kind != "ExternalName" && !is_headless {
        ports.required();
    }
    let address = spec.at("clusterIP").reported_as("clusterIPs[0]");
    if is_headless && has_node_ports {
        address.invalid(&format!("may not be set to 'None' for {kind} services"));
    } else if kind == "ExternalName" {
        address.reported_as("clusterIPs").forbidden_if_set("may not be set for ExternalName services");
        let name = spec.at("externalName");
        name.holding(&name.text().trim_end_matches('.').into()).is_required(formats::subdomain);
    } else if !is_headless {
        address.is_if_set(formats::ip);
    }
    let mut names = Set::new();
    for port in ports.items() {
        if let Some(name) = port.optional("name") {
            name.is(formats::label);
            name.unique(&mut names);
        } else if ports.len() > 1 {
            port.at("name").required();
        }
        port.at("port").port();
        port.at("protocol").one_of_if_set(&["SCTP", "TCP", "UDP"]);
        port.at("targetPort").port_or_name();
        port.at("appProtocol").is_if_given(formats::qualified_name);
    }
    metadata::labels(spec.at("selector"));
    spec.at("sessionAffinity").one_of_if_set(&["ClientIP", "None"]);
    let timeout = spec.at("sessionAffinityConfig.clientIP.timeoutSeconds");
    if spec.at("sessionAffinity").text() == "ClientIP" && timeout.is_set() && !(1..=86400).contains(&timeout.int()) {
        timeout.invalid("must be greater than 0 and less than 86400");
    }
    for address in spec.at("externalIPs").items() {
        address.is(formats::ip);
    }
    spec.at("type").one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    distinct_ports(ports, kind);
    traffic(spec, kind);
}

fn distinct_ports(ports: Field, kind: &str) {
    let mut taken = Set::new();
    for port in ports.items() {
        let protocol = port.at("protocol").text();
        let node_port = port.at("nodePort");
        if node_port.int() != 0 && kind == "ClusterIP" {
            node_port.forbidden("may not be used when `type` is 'ClusterIP'");
        }
        if node_port.int() != 0 && !taken.insert((true, protocol.to_owned(), node_port.int())) {
            node_port.fail(&format!("Duplicate value: {}", node_port.int()), "");
        }
        let number = port.at("port").int();
        if !taken.insert((false, protocol.to_owned(), number)) {
            let shown = format!(
                r#"{{"Name":"","Protocol":"{protocol}","AppProtocol":null,"Port":{number},"TargetPort":0,"NodePort":0}}"#
            );
            port.fail(&format!("Duplicate value: {shown}"), "");
        }
    }
}

fn traffic(spec: Field, kind: &str) {
    let ranges = spec.at("loadBalancerSourceRanges").reported_as("LoadBalancerSourceRanges");
    if kind != "LoadBalancer" && ranges.len() > 0 {
        ranges.forbidden("may only be used when `type` is 'LoadBalancer'");
    }
    for range in ranges.items() {
        range.holding(&range.text().trim().into()).is(formats::cidr);
    }
    if kind != "LoadBalancer" {
        for (_, field) in spec.among(&["allocateLoadBalancerNodePorts", "loadBalancerClass"]) {
            field.forbidden("may only be used when `type` is 'LoadBalancer'");
        }
    }
    spec.at("loadBalancerClass").is_if_given(formats::qualified_name);
    if let Some(policy) = spec.optional("externalTrafficPolicy") {
        match matches!(kind, "NodePort" | "LoadBalancer") || spec.at("externalIPs").len() > 0 {
            true => policy.one_of(&["Cluster", "Local"]),
            false => policy.invalid("may only be set for externally-accessible services"),
        }
    }
    spec.at("internalTrafficPolicy").one_of_if_given(&["Cluster", "Local"]);
    spec.at("ipFamilyPolicy").one_of_if_given(&["PreferDualStack", "RequireDualStack", "SingleStack"]);
    let mut families = Set::new();
    for family in spec.at("ipFamilies").items() {
        family.unique(&mut families);
        family.one_of(&["IPv4", "IPv6"]);
    }
}
