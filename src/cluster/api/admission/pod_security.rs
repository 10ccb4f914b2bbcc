//! The Pod Security Standards, at the level that a namespace's label enforces.

use super::Objection;
use crate::cluster::Cluster;
use crate::collections::Set;
use crate::manifest::views::{Container, Pod};
use crate::manifest::{Json, Key, Object};

const ENFORCE: &str = "pod-security.kubernetes.io/enforce";
const VERSION: &str = "pod-security.kubernetes.io/enforce-version";
const BASELINE_CAPABILITIES: &str =
    "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";
const RESTRICTED_VOLUMES: &str =
    "name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";

pub(super) fn check(cluster: &Cluster, object: &Object) -> Result<(), Objection> {
    let Some(namespace) = cluster.get(&Key::of_namespace(object.namespace())).filter(|_| object.key().is_pod()) else {
        return Ok(());
    };
    let labels = namespace.metadata().labels();
    let level = labels[ENFORCE].text("");
    let pod = Pod(object);
    let breaches = match level {
        "baseline" => vec![
            added_capabilities(pod),
            host_namespaces(pod),
            host_paths(pod),
            host_ports(pod),
            privileged(pod),
            unconfined(pod),
        ],
        "restricted" => vec![
            host_namespaces(pod),
            host_ports(pod),
            privileged(pod),
            escalation(pod),
            capabilities(pod),
            volume_types(pod),
            non_root(pod),
            root_user(pod),
            seccomp(pod),
        ],
        _ => return Ok(()),
    };
    let breaches: Vec<String> = breaches.into_iter().flatten().collect();
    if breaches.is_empty() {
        return Ok(());
    }
    let version = labels[VERSION].as_str().unwrap_or("latest");
    Err((namespace.key().clone(), format!("violates PodSecurity \"{level}:{version}\": {}", breaches.join(", "))))
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

/// `container "a"` or `containers "a", "b"`. `None` if there are none.
fn listed(noun: &str, names: Vec<&str>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{noun}{} {}", if names.len() > 1 { "s" } else { "" }, quoted(names)))
}

fn all(pod: Pod<'_>) -> impl Iterator<Item = Container<'_>> {
    pod.spec().init_containers().chain(pod.spec().containers())
}

/// Those whose `securityContext` is at fault.
fn containers(pod: Pod, is_at_fault: impl Fn(&Json) -> bool) -> Option<String> {
    listed("container", all(pod).filter(|one| is_at_fault(one.security_context())).map(Container::name).collect())
}

/// The same, with the pod's own `securityContext`.
fn setters(pod: Pod, is_at_fault: impl Fn(&Json) -> bool) -> Option<String> {
    let own = is_at_fault(pod.spec().security_context()).then(|| "pod".to_owned());
    own.into_iter().chain(containers(pod, is_at_fault)).reduce(|own, others| format!("{own} and {others}"))
}

fn host_namespaces(pod: Pod) -> Option<String> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|name| pod.spec().0.flag(name));
    let shared: Vec<String> = shared.map(|name| format!("{name}=true")).collect();
    (!shared.is_empty()).then(|| format!("host namespaces ({})", shared.join(", ")))
}

fn host_paths(pod: Pod) -> Option<String> {
    let volumes = pod.spec().volumes().filter(|volume| volume.0.has("hostPath")).map(|volume| volume.name());
    listed("volume", volumes.collect()).map(|volumes| format!("hostPath volumes ({volumes})"))
}

fn host_ports(pod: Pod) -> Option<String> {
    let ports_of =
        |one: Container| -> Vec<u64> { one.ports().map(|port| port.host_port()).filter(|port| *port != 0).collect() };
    let users: Vec<&str> = all(pod).filter(|one| !ports_of(*one).is_empty()).map(Container::name).collect();
    let ports: Vec<String> = all(pod).flat_map(ports_of).map(|port| port.to_string()).collect();
    let verb = if users.len() > 1 { "use" } else { "uses" };
    let noun = if ports.len() > 1 { "hostPorts" } else { "hostPort" };
    listed("container", users).map(|users| format!("hostPort ({users} {verb} {noun} {})", ports.join(", ")))
}

fn privileged(pod: Pod) -> Option<String> {
    containers(pod, |context| context.flag("privileged"))
        .map(|who| format!("privileged ({who} must not set securityContext.privileged=true)"))
}

fn extra_capabilities(pod: Pod, allowed: &str) -> Option<String> {
    let is_extra = |name: &&str| allowed.split(' ').all(|other| other != *name);
    let extra: Set<&str> =
        all(pod).flat_map(|one| one.security_context().texts("capabilities.add")).filter(is_extra).collect();
    let who = containers(pod, |context| context.texts("capabilities.add").any(|name| is_extra(&name)))?;
    Some(format!("{who} must not include {} in securityContext.capabilities.add", quoted(extra)))
}

fn added_capabilities(pod: Pod) -> Option<String> {
    extra_capabilities(pod, BASELINE_CAPABILITIES).map(|detail| format!("non-default capabilities ({detail})"))
}

fn capabilities(pod: Pod) -> Option<String> {
    let keepers = containers(pod, |context| context.texts("capabilities.drop").all(|name| name != "ALL"));
    let kept = keepers.map(|who| format!("{who} must set securityContext.capabilities.drop=[\"ALL\"]"));
    let details = kept
        .into_iter()
        .chain(extra_capabilities(pod, "NET_BIND_SERVICE"))
        .reduce(|one, other| format!("{one}; {other}"));
    details.map(|details| format!("unrestricted capabilities ({details})"))
}

fn escalation(pod: Pod) -> Option<String> {
    let who = containers(pod, |context| context["allowPrivilegeEscalation"] != false)?;
    Some(format!("allowPrivilegeEscalation != false ({who} must set securityContext.allowPrivilegeEscalation=false)"))
}

fn volume_types(pod: Pod) -> Option<String> {
    let is_restricted = |kind: &&String| RESTRICTED_VOLUMES.split(' ').all(|allowed| allowed != *kind);
    let found = pod
        .spec()
        .volumes()
        .filter_map(|volume| Some((volume.name(), &**volume.0.as_object()?.keys().find(is_restricted)?)));
    let (volumes, kinds): (Vec<&str>, Set<&str>) = found.unzip();
    let verb = if volumes.len() > 1 { "use" } else { "uses" };
    let noun = if kinds.len() > 1 { "types" } else { "type" };
    listed("volume", volumes)
        .map(|who| format!("restricted volume types ({who} {verb} restricted volume {noun} {})", quoted(kinds)))
}

fn non_root(pod: Pod) -> Option<String> {
    let is_set_for_all = pod.spec().security_context().flag("runAsNonRoot");
    let detail = setters(pod, |context| context["runAsNonRoot"] == false)
        .map(|who| format!("{who} must not set securityContext.runAsNonRoot=false"))
        .or_else(|| {
            let who = containers(pod, |context| !is_set_for_all && !context.flag("runAsNonRoot"))?;
            Some(format!("pod or {who} must set securityContext.runAsNonRoot=true"))
        });
    detail.map(|detail| format!("runAsNonRoot != true ({detail})"))
}

fn root_user(pod: Pod) -> Option<String> {
    setters(pod, |context| context["runAsUser"] == 0).map(|who| format!("runAsUser=0 ({who} must not set runAsUser=0)"))
}

fn unconfined(pod: Pod) -> Option<String> {
    let who = setters(pod, |context| context.text("seccompProfile.type") == "Unconfined")?;
    Some(format!("seccompProfile ({who} must not set securityContext.seccompProfile.type to \"Unconfined\")"))
}

fn seccomp(pod: Pod) -> Option<String> {
    let is_set_for_all = pod.spec().security_context().has("seccompProfile");
    unconfined(pod).or_else(|| {
        let who = containers(pod, |context| !is_set_for_all && !context.has("seccompProfile"))?;
        Some(format!("seccompProfile (pod or {who} must set securityContext.seccompProfile.type to \"RuntimeDefault\" or \"Localhost\")"))
    })
}
