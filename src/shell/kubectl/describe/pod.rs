//! A pod, and a workload's template for one.

use super::writer::{Writer, date};
use crate::cluster::node::PodState;
use crate::cluster::{Cluster, names};
use crate::json;
use crate::manifest::Json;
use crate::manifest::views::{
    AnyObject, Container, ContainerPort, ContainerStatus, EnvFromSource, EnvVar, KeySelector, Pod, PodSpec, PodStatus,
    PodTemplateSpec, Probe, Toleration, Volume, VolumeMount,
};
use crate::shell::kubectl::columns::{NODE, each, pairs, plain};
use crate::shell::table::or_none;

/// The API server gives these to every pod.
const TOLERATIONS: [&str; 2] = [
    "node.kubernetes.io/not-ready:NoExecute op=Exists for 300s",
    "node.kubernetes.io/unreachable:NoExecute op=Exists for 300s",
];

struct Live<'a> {
    status: PodStatus<'a>,
    state: Option<&'a PodState>,
    /// The volume with the ServiceAccount's token.
    token: Option<String>,
}

pub(super) fn describe(writer: &mut Writer, pod: Pod, cluster: &Cluster) {
    let spec = pod.spec();
    writer.field("Priority", 0);
    writer.field("Service Account", spec.service_account_name().unwrap_or("default"));
    writer.field("Node", if pod.condition_holds("PodScheduled") { format!("{NODE}/") } else { "<none>".into() });
    writer.labels_and_annotations(&pod);
    writer.field("Status", if pod.is_terminating() { "Terminating" } else { pod.status().phase() });
    writer.field("IP", "");
    writer.field("IPs", "<none>");
    writer.owner(&pod);
    let has_token = spec.automount_service_account_token() != Some(false);
    let token = has_token.then(|| format!("kube-api-access-{}", names::letters(pod.uid(), 5)));
    let live = Live { status: pod.status(), state: cluster.pod(pod.key()), token };
    containers(writer, spec, Some(&live));
    let conditions = AnyObject(&pod).conditions().map(|one| format!("{} \t{} ", one.kind(), one.status()));
    writer.list("Conditions", &["Type\tStatus".to_owned()].into_iter().chain(conditions).collect::<Vec<_>>());
    volumes(writer, spec, live.token.as_deref(), 2);
    writer.field("QoS Class", quality_of_service(spec));
    placement(writer, spec, &TOLERATIONS);
}

pub(super) fn template(writer: &mut Writer, template: PodTemplateSpec) {
    writer.line("Pod Template:");
    writer.nested(2, |writer| {
        writer.labels(template.metadata());
        if !template.metadata().annotations().is_null() {
            writer.annotations(template.metadata());
        }
        if let Some(account) = template.spec().service_account_name() {
            writer.field("Service Account", account);
        }
        containers(writer, template.spec(), None);
        volumes(writer, template.spec(), None, 1);
        placement(writer, template.spec(), &[]);
    });
}

fn placement(writer: &mut Writer, spec: PodSpec, given: &[&str]) {
    writer.field("Node-Selectors", pairs(spec.node_selector(), "\n"));
    let toleration = |one: Toleration| {
        let value = one.value().map(|value| format!("={value}")).unwrap_or_default();
        let effect = one.effect().map(|effect| format!(":{effect}")).unwrap_or_default();
        let operator = if one.operator() == "Exists" { " op=Exists" } else { "" };
        format!("{}{value}{effect}{operator}", one.key())
    };
    let all = spec.tolerations().map(toleration).chain(given.iter().map(ToString::to_string));
    writer.field("Tolerations", or_none(all.collect::<Vec<_>>().join("\n")));
}

fn quality_of_service(spec: PodSpec) -> &'static str {
    let is_fixed = |one: Container, name: &str| {
        one.limits().has(name) && (!one.requests().has(name) || one.requests()[name] == one.limits()[name])
    };
    if spec.containers().all(|one| one.limits().is_null() && one.requests().is_null()) {
        "BestEffort"
    } else if spec.containers().all(|one| is_fixed(one, "cpu") && is_fixed(one, "memory")) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

fn containers(writer: &mut Writer, spec: PodSpec, live: Option<&Live>) {
    let lists = [
        ("Init Containers:", spec.init_containers(), live.map(|live| live.status.init_container_statuses())),
        ("Containers:", spec.containers(), live.map(|live| live.status.container_statuses())),
    ];
    for (title, list, statuses) in lists.into_iter().filter(|(_, list, _)| list.exists()) {
        writer.line(title);
        let step = if live.is_some() { 2 } else { 1 };
        for one in list {
            let status = statuses.clone().into_iter().flatten().find(|status| status.name() == one.name());
            writer.nested(step, |writer| writer.line(&format!("{}:", one.name())));
            writer.nested(2 * step, |writer| container(writer, one, status, live));
        }
    }
}

fn container(writer: &mut Writer, spec: Container, status: Option<ContainerStatus>, live: Option<&Live>) {
    writer.copy(spec.0, if status.is_some() { "Container ID=id, Image=image, Image ID=id" } else { "Image=image" });
    let plural = if spec.ports().len() > 1 { "s" } else { "" };
    let ports = |number: fn(ContainerPort) -> u64| {
        let port = |port: ContainerPort| {
            let name = port.name().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", number(port), port.protocol())
        };
        or_none(each(spec.ports(), port).replace(',', ", "))
    };
    writer.field(&format!("Port{plural}"), ports(|port| port.container_port()));
    writer.field(&format!("Host Port{plural}"), ports(|port| port.host_port()));
    for (title, words) in [("Command", spec.command()), ("Args", spec.args())] {
        let lines: Vec<String> = words.flat_map(|word| word.split('\n')).map(str::to_owned).collect();
        if !lines.is_empty() {
            writer.list(title, &lines);
        }
    }
    if let Some(status) = status {
        let found = live.and_then(|live| live.state?.containers.iter().find(|one| one.name == spec.name()));
        let ended = found.and_then(|container| container.exited_at).map(date);
        state(writer, "State", status.state().0, &ended);
        state(writer, "Last State", status.last_state().0, &ended);
        writer.field("Ready", if status.ready() { "True" } else { "False" });
        writer.field("Restart Count", status.restart_count());
    }
    for (title, amounts) in [("Limits", spec.limits()), ("Requests", spec.requests())] {
        if !amounts.is_null() {
            let lines: Vec<String> =
                amounts.entries("").map(|(name, amount)| format!("{name}:\t{}", plain(amount))).collect();
            writer.list(title, &lines);
        }
    }
    let probes =
        [("Liveness", spec.liveness_probe()), ("Readiness", spec.readiness_probe()), ("Startup", spec.startup_probe())];
    for (title, found) in probes {
        if let Some(found) = found {
            writer.field(title, probe(found));
        }
    }
    environment(writer, spec);
    let mount = |mount: VolumeMount| {
        format!("{} from {} ({})", mount.mount_path(), mount.name(), if mount.read_only() { "ro" } else { "rw" })
    };
    let token = live.and_then(|live| live.token.as_ref());
    let token = token.map(|name| format!("/var/run/secrets/kubernetes.io/serviceaccount from {name} (ro)"));
    let mut mounts: Vec<String> = spec.volume_mounts().map(mount).chain(token).collect();
    mounts.sort();
    writer.list("Mounts", &mounts);
}

fn state(writer: &mut Writer, title: &str, state: &Json, ended: &Option<String>) {
    let Some((name, details)) = state.entries("").next() else { return };
    writer.field(title, super::others::label(name));
    writer.nested(2, |writer| {
        writer.copy(details, "?Reason=reason, ?Exit Code=exitCode");
        writer.time("Started", details.text("startedAt"));
        if let Some(date) = ended.as_ref().filter(|_| name == "terminated") {
            writer.field("Finished", date);
        }
    });
}

fn probe(probe: Probe) -> String {
    let get = probe.http_get();
    let action = if get.exists() {
        format!("http-get http://:{}{}", plain(get.port()), get.path())
    } else if probe.exec().exists() {
        format!("exec [{}]", probe.exec().command().collect::<Vec<_>>().join(" "))
    } else if probe.grpc().is_some() {
        format!("grpc <pod>:{} ", probe.grpc_port())
    } else {
        format!("tcp-socket :{}", plain(probe.tcp_port()))
    };
    let delay = probe.initial_delay_seconds().unwrap_or(0);
    let timeout = probe.timeout_seconds().unwrap_or(1);
    let period = probe.period_seconds().unwrap_or(10);
    let success = probe.success_threshold().unwrap_or(1);
    let failure = probe.failure_threshold().unwrap_or(3);
    format!("{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}")
}

fn environment(writer: &mut Writer, spec: Container) {
    let source = |one: EnvFromSource| {
        let (kind, reference) =
            if one.secret_ref().exists() { ("Secret", one.secret_ref()) } else { ("ConfigMap", one.config_map_ref()) };
        format!("{}\t{kind}\tOptional: {}", reference.name(), reference.optional())
    };
    if spec.env_from().exists() {
        writer.list("Environment Variables from", &spec.env_from().map(source).collect::<Vec<_>>());
    }
    let variable = |one: EnvVar| {
        let keyed = |place: &str, from: KeySelector| {
            format!("<set to the key '{}' {place} '{}'>\tOptional: {}", from.key(), from.name(), from.optional())
        };
        let from = one.value_from();
        let value = if from.config_map_key_ref().exists() {
            keyed("of config map", from.config_map_key_ref())
        } else if from.secret_key_ref().exists() {
            keyed("in secret", from.secret_key_ref())
        } else if from.0.entries("").next().is_some() {
            format!(" (v1:{})", from.field_path())
        } else {
            one.value().unwrap_or_default().to_owned()
        };
        format!("{}:\t{value}", one.name())
    };
    writer.list("Environment", &spec.env().map(variable).collect::<Vec<_>>());
}

fn volumes(writer: &mut Writer, spec: PodSpec, token: Option<&str>, step: usize) {
    let token =
        token.map(|name| json!({"name": name, "token": {"life": 3607, "map": "kube-root-ca.crt", "api": true}}));
    let all: Vec<&Json> = spec.volumes().map(|volume| volume.0).chain(&token).collect();
    writer.line(if all.is_empty() { "Volumes:\t<none>" } else { "Volumes:" });
    for volume in all {
        let Some((kind, source)) = volume.entries("").find(|(field, _)| *field != "name") else { continue };
        let (description, fields) = match kind.as_str() {
            "configMap" => ("ConfigMap (a volume populated by a ConfigMap)", "Name=name, Optional=optional"),
            "secret" => ("Secret (a volume populated by a Secret)", "SecretName=secretName, Optional=optional"),
            "emptyDir" => {
                ("EmptyDir (a temporary directory that shares a pod's lifetime)", "Medium=medium, SizeLimit=sizeLimit")
            }
            "persistentVolumeClaim" => (
                "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
                "ClaimName=claimName, ReadOnly=readOnly",
            ),
            "token" => (
                "Projected (a volume that contains injected data from multiple sources)",
                "TokenExpirationSeconds=life, ConfigMapName=map, Optional=optional, DownwardAPI=api",
            ),
            other => (other, ""),
        };
        let mut source = source.clone();
        source.put_default("optional", false);
        source.put_default("readOnly", false);
        source.put_default("sizeLimit", "<unset>");
        writer.nested(step, |writer| writer.line(&format!("{}:", Volume(volume).name())));
        writer.nested(2 * step, |writer| {
            writer.field("Type", description);
            writer.copy(&source, fields);
        });
    }
}
