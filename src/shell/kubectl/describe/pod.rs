//! A pod, and a workload's template for one.

use super::sheet::{Sheet, date};
use crate::cluster::node::PodState;
use crate::cluster::{Cluster, names};
use crate::json;
use crate::manifest::{Json, Object};
use crate::shell::kubectl::columns::{NODE, each, pairs, plain};
use crate::shell::table::or_none;

/// The API server gives these to every pod.
const TOLERATIONS: [&str; 2] = [
    "node.kubernetes.io/not-ready:NoExecute op=Exists for 300s",
    "node.kubernetes.io/unreachable:NoExecute op=Exists for 300s",
];

struct Live<'a> {
    status: &'a Json,
    state: Option<&'a PodState>,
    /// The volume with the ServiceAccount's token.
    token: Option<String>,
}

pub(super) fn describe(sheet: &mut Sheet, pod: &Object, cluster: &Cluster) {
    let spec = pod.at("spec");
    sheet.field("Priority", 0);
    sheet.field("Service Account", spec.at("serviceAccountName").as_str().unwrap_or("default"));
    sheet.field("Node", if pod.condition_holds("PodScheduled") { format!("{NODE}/") } else { "<none>".into() });
    sheet.marks(pod);
    sheet.field("Status", if pod.is_terminating() { "Terminating" } else { pod.text("status.phase") });
    sheet.field("IP", "");
    sheet.field("IPs", "<none>");
    sheet.owner(pod);
    let has_token = *spec.at("automountServiceAccountToken") != false;
    let token = has_token.then(|| format!("kube-api-access-{}", names::letters(pod.uid(), 5)));
    let live = Live { status: pod.at("status"), state: cluster.pod(pod.key()), token };
    containers(sheet, spec, Some(&live));
    let conditions =
        pod.list("status.conditions").iter().map(|one| format!("{} \t{} ", one.text("type"), one.text("status")));
    sheet.list("Conditions", &["Type\tStatus".to_owned()].into_iter().chain(conditions).collect::<Vec<_>>());
    volumes(sheet, spec, live.token.as_deref(), 2);
    sheet.field("QoS Class", quality_of_service(spec));
    placement(sheet, spec, &TOLERATIONS);
}

pub(super) fn template(sheet: &mut Sheet, template: &Json) {
    sheet.line("Pod Template:");
    sheet.nested(2, |sheet| {
        sheet.labels(template.at("metadata"));
        if template.has("metadata.annotations") {
            sheet.annotations(template.at("metadata"));
        }
        sheet.copy(template, "?Service Account=spec.serviceAccountName");
        containers(sheet, template.at("spec"), None);
        volumes(sheet, template.at("spec"), None, 1);
        placement(sheet, template.at("spec"), &[]);
    });
}

fn placement(sheet: &mut Sheet, spec: &Json, given: &[&str]) {
    sheet.field("Node-Selectors", pairs(spec.at("nodeSelector"), "\n"));
    let toleration = |one: &Json| {
        let part =
            |sign: &str, field| if one.has(field) { format!("{sign}{}", one.text(field)) } else { String::new() };
        let operator = if one.text("operator") == "Exists" { " op=Exists" } else { "" };
        format!("{}{}{}{operator}", one.text("key"), part("=", "value"), part(":", "effect"))
    };
    let all = spec.list("tolerations").iter().map(toleration).chain(given.iter().map(ToString::to_string));
    sheet.field("Tolerations", or_none(all.collect::<Vec<_>>().join("\n")));
}

fn quality_of_service(spec: &Json) -> &'static str {
    let resources = || spec.list("containers").iter().map(|container| container.at("resources"));
    let is_fixed = |set: &Json, name: &str| {
        set["limits"].has(name) && (!set["requests"].has(name) || set["requests"][name] == set["limits"][name])
    };
    match resources().any(|set| set.has("limits") || set.has("requests")) {
        false => "BestEffort",
        true if resources().all(|set| is_fixed(set, "cpu") && is_fixed(set, "memory")) => "Guaranteed",
        true => "Burstable",
    }
}

fn containers(sheet: &mut Sheet, spec: &Json, live: Option<&Live>) {
    let lists = [
        ("Init Containers:", "initContainers", "initContainerStatuses"),
        ("Containers:", "containers", "containerStatuses"),
    ];
    for (title, list, statuses) in lists.into_iter().filter(|(_, list, _)| spec.has(list)) {
        sheet.line(title);
        let step = if live.is_some() { 2 } else { 1 };
        for one in spec.list(list) {
            let status =
                live.and_then(|live| live.status.list(statuses).iter().find(|status| status["name"] == one["name"]));
            sheet.nested(step, |sheet| sheet.line(&format!("{}:", one.text("name"))));
            sheet.nested(2 * step, |sheet| container(sheet, one, status, live));
        }
    }
}

fn container(sheet: &mut Sheet, spec: &Json, status: Option<&Json>, live: Option<&Live>) {
    sheet.copy(spec, if status.is_some() { "Container ID=id, Image=image, Image ID=id" } else { "Image=image" });
    let plural = if spec.list("ports").len() > 1 { "s" } else { "" };
    for (title, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let port = |port: &Json| {
            let name = port.at("name").as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", port.count(field), port.text("protocol"))
        };
        sheet.field(&format!("{title}{plural}"), or_none(each(spec.list("ports"), port).replace(',', ", ")));
    }
    for (title, field) in
        [("Command", "command"), ("Args", "args")].into_iter().filter(|(_, field)| !spec.list(field).is_empty())
    {
        sheet.list(title, &spec.texts(field).flat_map(|word| word.split('\n')).map(str::to_owned).collect::<Vec<_>>());
    }
    if let Some(status) = status {
        let found = live.and_then(|live| live.state?.containers.iter().find(|one| one.name == spec.text("name")));
        let ended = found.and_then(|container| container.exited_at).map(date);
        state(sheet, "State", status.at("state"), &ended);
        state(sheet, "Last State", status.at("lastState"), &ended);
        sheet.field("Ready", if status.flag("ready") { "True" } else { "False" });
        sheet.field("Restart Count", status.count("restartCount"));
    }
    for (title, path) in [("Limits", "resources.limits"), ("Requests", "resources.requests")]
        .into_iter()
        .filter(|(_, path)| spec.has(path))
    {
        sheet.list(
            title,
            &spec.entries(path).map(|(name, amount)| format!("{name}:\t{}", plain(amount))).collect::<Vec<_>>(),
        );
    }
    for (title, field) in [("Liveness", "livenessProbe"), ("Readiness", "readinessProbe"), ("Startup", "startupProbe")]
    {
        spec.get(field).into_iter().for_each(|found| sheet.field(title, probe(found)));
    }
    environment(sheet, spec);
    let mount = |mount: &Json| {
        format!(
            "{} from {} ({})",
            mount.text("mountPath"),
            mount.text("name"),
            if mount.flag("readOnly") { "ro" } else { "rw" }
        )
    };
    let token = live.and_then(|live| live.token.as_ref());
    let token = token.map(|name| format!("/var/run/secrets/kubernetes.io/serviceaccount from {name} (ro)"));
    let mut mounts: Vec<String> = spec.list("volumeMounts").iter().map(mount).chain(token).collect();
    mounts.sort();
    sheet.list("Mounts", &mounts);
}

fn state(sheet: &mut Sheet, title: &str, state: &Json, ended: &Option<String>) {
    let Some((name, details)) = state.entries("").next() else { return };
    sheet.field(title, super::others::label(name));
    sheet.nested(2, |sheet| {
        sheet.copy(details, "?Reason=reason, ?Exit Code=exitCode");
        sheet.time("Started", details.text("startedAt"));
        ended.iter().filter(|_| name == "terminated").for_each(|date| sheet.field("Finished", date));
    });
}

fn probe(probe: &Json) -> String {
    let action = match probe.at("httpGet") {
        Json::Null if probe.has("exec") => {
            format!("exec [{}]", probe.texts("exec.command").collect::<Vec<_>>().join(" "))
        }
        Json::Null if probe.has("grpc") => format!("grpc <pod>:{} ", probe.count("grpc.port")),
        Json::Null => format!("tcp-socket :{}", plain(probe.at("tcpSocket.port"))),
        get => format!("http-get http://:{}{}", plain(get.at("port")), get.text("path")),
    };
    let settings = [
        ("initialDelaySeconds", 0),
        ("timeoutSeconds", 1),
        ("periodSeconds", 10),
        ("successThreshold", 1),
        ("failureThreshold", 3),
    ];
    let [delay, timeout, period, success, failure] = settings.map(|(field, usual)| probe.int(field).unwrap_or(usual));
    format!("{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}")
}

fn environment(sheet: &mut Sheet, spec: &Json) {
    let source = |one: &Json| {
        let (kind, reference) =
            if one.has("secretRef") { ("Secret", one.at("secretRef")) } else { ("ConfigMap", one.at("configMapRef")) };
        format!("{}\t{kind}\tOptional: {}", reference.text("name"), reference.flag("optional"))
    };
    if spec.has("envFrom") {
        sheet.list("Environment Variables from", &spec.list("envFrom").iter().map(source).collect::<Vec<_>>());
    }
    let variable = |one: &Json| {
        let keyed = |place: &str, from: &Json| {
            format!(
                "<set to the key '{}' {place} '{}'>\tOptional: {}",
                from.text("key"),
                from.text("name"),
                from.flag("optional")
            )
        };
        let value = match one.entries("valueFrom").next() {
            Some((kind, from)) if kind == "secretKeyRef" => keyed("in secret", from),
            Some((kind, from)) if kind == "configMapKeyRef" => keyed("of config map", from),
            Some((_, from)) => format!(" (v1:{})", from.text("fieldPath")),
            None => one.text("value").to_owned(),
        };
        format!("{}:\t{value}", one.text("name"))
    };
    sheet.list("Environment", &spec.list("env").iter().map(variable).collect::<Vec<_>>());
}

fn volumes(sheet: &mut Sheet, spec: &Json, token: Option<&str>, step: usize) {
    let token =
        token.map(|name| json!({"name": name, "token": {"life": 3607, "map": "kube-root-ca.crt", "api": true}}));
    let all: Vec<&Json> = spec.list("volumes").iter().chain(&token).collect();
    sheet.line(if all.is_empty() { "Volumes:\t<none>" } else { "Volumes:" });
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
        ["optional", "readOnly"].into_iter().for_each(|switch| source.put_default(switch, false));
        source.put_default("sizeLimit", "<unset>");
        sheet.nested(step, |sheet| sheet.line(&format!("{}:", volume.text("name"))));
        sheet.nested(2 * step, |sheet| {
            sheet.field("Type", description);
            sheet.copy(&source, fields);
        });
    }
}
