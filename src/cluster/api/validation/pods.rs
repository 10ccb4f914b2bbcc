//! Pods, and the templates that workloads make them from.

use super::field::Field;
use super::{containers, formats, metadata, scheduling, volumes};
use crate::collections::Set;
use crate::manifest::Json;

const MAX_ID: i64 = i32::MAX as i64;

pub fn pod(spec: Field) {
    pod_spec(spec, &[]);
    // A template gets away with this, and its pods are then refused.
    for list in ["containers", "initContainers"] {
        for container in spec.at(list).items() {
            let image = container.at("image");
            if image.text().trim() != image.text() {
                image.invalid("must not have leading or trailing whitespace");
            }
        }
    }
}

/// `claims` are a StatefulSet's, which containers mount like volumes.
pub fn template(template: Field, claims: &[Json]) {
    metadata::labels(template.at("metadata.labels").reported_as("labels"));
    metadata::annotations(template.at("metadata.annotations").reported_as("annotations"));
    pod_spec(template.at("spec"), claims);
    if template.at("spec.ephemeralContainers").len() > 0 {
        template.at("spec.ephemeralContainers").forbidden("ephemeral containers not allowed in pod template");
    }
}

fn pod_spec(spec: Field, claims: &[Json]) {
    let mut volumes = volumes::volumes(spec.at("volumes"));
    // The server makes a volume of each claim, and puts those first.
    for (index, claim) in claims.iter().enumerate() {
        spec.at("volumes").index(index).at("name").holding(claim.at("metadata.name")).is_required(formats::label);
    }
    volumes.extend(claims.iter().map(|claim| claim.text("metadata.name").to_owned()));
    let mut names = Set::new();
    spec.at("containers").required();
    for (list, is_init) in [("containers", false), ("initContainers", true)] {
        for container in spec.at(list).items() {
            containers::container(container, &volumes, is_init);
            containers::lifecycle_sleeps(
                container,
                spec.optional("terminationGracePeriodSeconds").map_or(30, |grace| grace.int()),
            );
            if container.at("name").is_set() {
                container.at("name").unique(&mut names);
            }
        }
    }
    host_ports(spec);
    spec.at("restartPolicy").one_of_if_set(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy").one_of_if_set(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::labels(spec.at("nodeSelector"));
    security_context(spec.at("securityContext"));
    scheduling::affinity(spec.at("affinity"));
    dns(spec);
    for gate in spec.at("readinessGates").items() {
        gate.at("conditionType").is(formats::qualified_name);
    }
    scheduling::topology_spread(spec.at("topologySpreadConstraints"));
    spec.at("serviceAccountName").is_if_set(formats::subdomain);
    spec.at("nodeName").is_if_set(formats::subdomain);
    spec.at("activeDeadlineSeconds").between_if_set(1, MAX_ID);
    spec.at("hostname").is_if_set(formats::label);
    spec.at("subdomain").is_if_set(formats::label);
    for toleration in spec.at("tolerations").items() {
        scheduling::toleration(toleration);
    }
    for alias in spec.at("hostAliases").items() {
        alias.at("ip").is(formats::ip);
        for name in alias.at("hostnames").items() {
            name.is(formats::subdomain);
        }
    }
    spec.at("priorityClassName").is_if_set(formats::subdomain);
    spec.at("runtimeClassName").is_if_given(formats::subdomain);
    spec.at("preemptionPolicy").one_of_if_given(&["PreemptLowerPriority", "Never"]);
}

fn host_ports(spec: Field) {
    let mut taken = Set::new();
    for container in spec.at("containers").items() {
        for port in container.at("ports").items() {
            let host_port = port.at("hostPort");
            if host_port.int() == 0 {
                continue;
            }
            let address = format!("{}/{}/{}", port.at("protocol").text(), port.at("hostIP").text(), host_port.int());
            host_port.holding(&address.into()).unique(&mut taken);
            if spec.value.flag("hostNetwork") && host_port.int() != port.at("containerPort").int() {
                host_port.invalid("must match `containerPort` when `hostNetwork` is true");
            }
        }
    }
}

fn security_context(context: Field) {
    for name in ["fsGroup", "runAsUser", "runAsGroup"] {
        context.at(name).between(0, MAX_ID);
    }
    for group in context.at("supplementalGroups").items() {
        group.between(0, MAX_ID);
    }
    let mut names = Set::new();
    for sysctl in context.at("sysctls").items() {
        if sysctl.at("name").required() {
            sysctl.at("name").is(formats::sysctl);
            sysctl.at("name").unique(&mut names);
        }
    }
    context.at("fsGroupChangePolicy").one_of_if_given(&["Always", "OnRootMismatch"]);
    containers::seccomp(context.at("seccompProfile"));
    containers::app_armor(context.at("appArmorProfile"));
}

fn dns(spec: Field) {
    let config = spec.at("dnsConfig");
    let servers = config.at("nameservers");
    if spec.at("dnsPolicy").text() == "None"
        && config.required_because("must provide `dnsConfig` when `dnsPolicy` is None")
    {
        servers.required_because("must provide at least one DNS nameserver when `dnsPolicy` is None");
    }
    if servers.len() > 3 {
        servers.invalid("must not have more than 3 nameservers");
    }
    for server in servers.items() {
        server.is(formats::ip);
    }
    for domain in config.at("searches").items() {
        domain.is(formats::search_domain);
    }
    for option in config.at("options").items() {
        option.holding(option.value.at("name")).required_because("must not be empty");
    }
}
