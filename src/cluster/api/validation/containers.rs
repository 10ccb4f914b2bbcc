//! A container: its ports, variables, mounts, probes and rights.

use super::field::Field;
use super::{formats, resources};
use crate::collections::Set;
use crate::manifest::Json;

const VARIABLE_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];

pub fn container(container: Field, volumes: &Set<String>, is_init: bool) {
    container.at("name").is_required(formats::label);
    container.at("image").required();
    container.at("terminationMessagePolicy").one_of_if_set(&["File", "FallbackToLogsOnError"]);
    ports(container.at("ports"));
    for variable in container.at("env").items() {
        variable.at("name").is_required(formats::variable_name);
        if let Some(source) = variable.optional("valueFrom") {
            value_from(source, variable.at("value").is_set());
        }
    }
    env_from(container.at("envFrom"));
    mounts(container.at("volumeMounts"), volumes);
    container.at("imagePullPolicy").one_of_if_set(&["Always", "IfNotPresent", "Never"]);
    resources::requirements(container.at("resources"));
    security_context(container.at("securityContext"));
    if is_init && container.at("restartPolicy").text() != "Always" {
        for (_, field) in container.among(&["lifecycle"]).chain(container.among(&PROBES)) {
            field.forbidden("may not be set for init containers without restartPolicy=Always");
        }
        return;
    }
    for (_, hook) in container.among(&["lifecycle.postStart", "lifecycle.preStop"]) {
        handler(hook, &["exec", "httpGet", "tcpSocket", "sleep"]);
    }
    for (name, field) in container.among(&PROBES) {
        probe(field, name == "readinessProbe");
    }
}

fn ports(ports: Field) {
    let mut names = Set::new();
    for port in ports.items() {
        if let Some(name) = port.optional("name") {
            name.is(formats::port_name);
            name.unique(&mut names);
        }
        match port.at("containerPort") {
            number if number.int() == 0 => number.missing(""),
            number => number.port(),
        }
        if port.at("hostPort").int() != 0 {
            port.at("hostPort").port();
        }
        port.at("protocol").one_of_if_set(&["SCTP", "TCP", "UDP"]);
    }
}

fn value_from(source: Field, has_value: bool) {
    if let Some(reference) = source.optional("fieldRef") {
        field_reference(reference, &VARIABLE_FIELDS);
    }
    if let Some(reference) = source.optional("resourceFieldRef") {
        resources::reference(reference);
    }
    for (_, reference) in source.among(&["configMapKeyRef", "secretKeyRef"]) {
        reference.at("name").is(formats::subdomain);
        reference.at("key").is_required(formats::config_key);
    }
    let why = match source.among(&["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"]).count() {
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if has_value => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    source.invalid_text(why);
}

pub fn field_reference(reference: Field, supported: &[&str]) {
    let path = reference.at("fieldPath");
    let is_subscript =
        |map: &str| path.text().strip_prefix(map).is_some_and(|key| key.starts_with("['") && key.ends_with("']"));
    if !path.required() || is_subscript("metadata.labels") || is_subscript("metadata.annotations") {
        return;
    }
    let others =
        ["metadata.labels", "metadata.annotations", "spec.restartPolicy", "spec.schedulerName", "status.phase"];
    if VARIABLE_FIELDS.contains(&path.text()) || others.contains(&path.text()) {
        path.one_of(supported);
    } else {
        path.invalid(&format!("error converting fieldPath: field label not supported: {}", path.text()));
    }
}

fn env_from(sources: Field) {
    for source in sources.items() {
        source.at("prefix").is_if_set(formats::variable_name);
        let references: Vec<_> = source.among(&["configMapRef", "secretRef"]).collect();
        for (_, reference) in &references {
            reference.at("name").is_required(formats::subdomain);
        }
        match references.len() {
            0 => sources.invalid_text("must specify one of: `configMapRef` or `secretRef`"),
            1 => {}
            _ => sources.invalid_text("may not have more than one field specified at a time"),
        }
    }
}

fn mounts(mounts: Field, volumes: &Set<String>) {
    let mut paths = Set::new();
    for mount in mounts.items() {
        let name = mount.at("name");
        name.required();
        if !volumes.contains(name.text()) {
            name.fail(&format!("Not found: {}", Json::from(name.text())), "");
        }
        let path = mount.at("mountPath");
        path.required();
        if !paths.insert(path.text().to_owned()) {
            path.invalid_text("must be unique");
        }
        mounts.at("subPath").holding(mount.value.at("subPath")).is(formats::relative_path);
        if mount.at("subPath").is_set() && mount.at("subPathExpr").is_set() {
            mount.at("subPathExpr").invalid("subPathExpr and subPath are mutually exclusive");
        }
        let propagation = mount.value.at("mountPropagation");
        mounts.at("mountPropagation").holding(propagation).one_of_if_given(&[
            "Bidirectional",
            "HostToContainer",
            "None",
        ]);
    }
}

fn probe(probe: Field, is_readiness: bool) {
    handler(probe, &["exec", "httpGet", "tcpSocket", "grpc"]);
    for name in ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"] {
        probe.at(name).not_negative();
    }
    if is_readiness {
        if let Some(grace) = probe.optional("terminationGracePeriodSeconds") {
            grace.invalid("must not be set for readinessProbes");
        }
    } else if !matches!(probe.at("successThreshold").int(), 0 | 1) {
        probe.at("successThreshold").invalid("must be 1");
    }
    if let Some(grace) = probe.optional("terminationGracePeriodSeconds").filter(|grace| grace.int() <= 0) {
        grace.invalid("must be greater than 0");
    }
}

fn handler(handler: Field, kinds: &[&str]) {
    let mut actions = handler.among(kinds);
    match actions.next() {
        None => handler.missing("must specify a handler type"),
        Some(("exec", action)) => _ = action.at("command").required(),
        Some(("grpc", action)) => action.at("port").port(),
        Some(("sleep", _)) => {}
        Some((_, action)) => {
            action.at("port").port_or_name();
            action.at("scheme").one_of_if_set(&["HTTP", "HTTPS"]);
            let headers = action.at("httpHeaders");
            for header in headers.items() {
                headers.holding(header.value.at("name")).is(formats::header_name);
            }
        }
    }
    for (_, extra) in actions {
        extra.forbidden("may not specify more than 1 handler type");
    }
}

fn security_context(context: Field) {
    for name in ["runAsUser", "runAsGroup"] {
        context.at(name).between(0, i32::MAX.into());
    }
    seccomp(context.at("seccompProfile"));
    app_armor(context.at("appArmorProfile"));
    if *context.at("allowPrivilegeEscalation").value != false {
        return;
    }
    if context.value.flag("privileged") {
        context.invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
    }
    if context.value.texts("capabilities.add").any(|capability| capability == "CAP_SYS_ADMIN") {
        context.invalid("cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
    }
}

pub fn app_armor(profile: Field) {
    let kind = profile.at("type");
    if profile.is_set() && kind.required_because("type is required when appArmorProfile is set") {
        kind.one_of(&["Localhost", "RuntimeDefault", "Unconfined"]);
    }
}

/// A hook may not sleep past the pod's grace period.
pub fn lifecycle_sleeps(container: Field, grace: i64) {
    for (_, hook) in container.at("lifecycle").among(&["postStart", "preStop"]) {
        let sleep = hook.at("sleep");
        let seconds = sleep.at("seconds").int();
        if sleep.is_set() && !(0..=grace).contains(&seconds) {
            sleep.invalid_as(
                seconds,
                &format!("must be non-negative and less than terminationGracePeriodSeconds ({grace})"),
            );
        }
    }
}

pub fn seccomp(profile: Field) {
    let kind = profile.at("type");
    if profile.is_set() && kind.required_because("type is required when seccompProfile is set") {
        kind.one_of(&["Localhost", "RuntimeDefault", "Unconfined"]);
    }
    if kind.text() == "Localhost" {
        profile.at("localhostProfile").required_because("must be set when seccomp type is Localhost");
    } else if profile.at("localhostProfile").is_set() {
        profile.at("localhostProfile").invalid("can only be set when seccomp type is Localhost");
    }
}
