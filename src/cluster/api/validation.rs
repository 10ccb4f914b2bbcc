//! The checks that people most often trip over. The real API server has many more.

use super::{FieldError, built_in_pod_spec_path, rollouts_schema, selects};
use crate::cluster::Schedule;
use crate::manifest::{Json, Key, KnownKind};

const SUBDOMAIN_RULE: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' \
    or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const LABEL_RULE: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and \
    must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const SERVICE_RULE: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const LABEL_VALUE_RULE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' \
    or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
pub const MAX_ANNOTATION_BYTES: usize = 262_144;

pub(super) fn validate(key: &Key, json: &Json) -> Vec<FieldError> {
    let mut check = Check { json, errors: Vec::new() };
    check.metadata(key);
    match key.known_kind() {
        Some(KnownKind::Deployment | KnownKind::ReplicaSet | KnownKind::StatefulSet | KnownKind::DaemonSet) => {
            check.not_negative(&["spec.replicas", "spec.minReadySeconds"]);
            check.selector();
        }
        Some(KnownKind::Job) => {
            check.not_negative(&["spec.parallelism", "spec.completions", "spec.activeDeadlineSeconds"]);
            check.not_negative(&["spec.backoffLimit", "spec.ttlSecondsAfterFinished"]);
            check.selector();
        }
        Some(KnownKind::CronJob) => check.schedule(),
        Some(KnownKind::Service) => check.service(),
        Some(KnownKind::PersistentVolumeClaim) => check.claim(),
        Some(KnownKind::Ingress) => check.ingress(),
        Some(KnownKind::CustomResourceDefinition) => check.definition(),
        _ if key.is_of_rollouts() => check.errors.extend(rollouts_schema::errors(key, json)),
        _ => {}
    }
    if let Some(path) = built_in_pod_spec_path(key) {
        check.pod_spec(path);
        check.restart_policy(key, &format!("{path}.restartPolicy"));
    }
    if json.int("spec.progressDeadlineSeconds").is_some_and(|deadline| {
        &*key.group == "apps" && deadline <= json.int("spec.minReadySeconds").unwrap_or_default()
    }) {
        check.invalid("spec.progressDeadlineSeconds", "must be greater than minReadySeconds");
    }
    check.errors
}

fn is_word(text: &str, inner: &str, is_letter: fn(&char) -> bool) -> bool {
    let is_edge = |c: char| is_letter(&c) || c.is_ascii_digit();
    text.starts_with(is_edge) && text.ends_with(is_edge) && text.chars().all(|c| is_edge(c) || inner.contains(c))
}

fn is_label(text: &str) -> bool {
    is_word(text, "-", char::is_ascii_lowercase)
}

struct Check<'a> {
    json: &'a Json,
    errors: Vec<FieldError>,
}

impl Check<'_> {
    fn fail(&mut self, path: impl Into<String>, detail: &str) {
        self.errors.push(FieldError::new(path, detail));
    }

    fn invalid(&mut self, path: &str, why: &str) {
        self.errors.push(FieldError::invalid(path, self.json.at(path), why));
    }

    fn not_negative(&mut self, paths: &[&str]) {
        for path in paths.iter().filter(|path| self.json.int(path).is_some_and(|number| number < 0)) {
            self.invalid(path, "must be greater than or equal to 0");
        }
    }

    fn metadata(&mut self, key: &Key) {
        let name = &*key.name;
        let (longest, is_valid, rule) = match key.known_kind() {
            _ if name.is_empty() => {
                return self.fail("metadata.name", "Required value: name or generateName is required");
            }
            Some(KnownKind::Role | KnownKind::RoleBinding | KnownKind::ClusterRole | KnownKind::ClusterRoleBinding) => {
                (usize::MAX, true, "")
            }
            Some(KnownKind::Service) => (63, is_label(name) && name.starts_with(char::is_alphabetic), SERVICE_RULE),
            Some(KnownKind::Namespace | KnownKind::StatefulSet) => (63, is_label(name), LABEL_RULE),
            Some(KnownKind::CronJob) => (52, name.split('.').all(is_label), SUBDOMAIN_RULE),
            _ => (253, name.split('.').all(is_label), SUBDOMAIN_RULE),
        };
        if name.len() > longest {
            self.invalid("metadata.name", &format!("must be no more than {longest} characters"));
        }
        if !is_valid {
            self.invalid("metadata.name", rule);
        }
        self.labels("metadata.labels", "metadata.labels");
        if matches!(&*key.group, "apps" | "batch") {
            self.labels("spec.template.metadata.labels", "spec.template.labels");
        }
        let annotations = self.json.entries("metadata.annotations");
        if annotations.map(|(name, value)| name.len() + value.text("").len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
            self.fail("metadata.annotations", "Too long: may not be more than 262144 bytes");
        }
    }

    fn labels(&mut self, path: &str, reported: &str) {
        for (_, value) in self.json.entries(path) {
            let text = value.text("");
            let why = match text.len() {
                64.. => "must be no more than 63 bytes",
                1.. if !is_word(text, "-_.", char::is_ascii_alphabetic) => LABEL_VALUE_RULE,
                _ => continue,
            };
            if !self.errors.contains(&FieldError::invalid(reported, value, why)) {
                self.errors.push(FieldError::invalid(reported, value, why));
            }
        }
    }

    fn selector(&mut self) {
        let selector = self.json.at("spec.selector");
        if selector.is_null() {
            self.fail("spec.selector", "Required value");
        }
        if selector.is_null() || !selects(selector, self.json.at("spec.template.metadata.labels")) {
            self.invalid("spec.template.metadata.labels", "`selector` does not match template `labels`");
        }
    }

    fn pod_spec(&mut self, path: &str) {
        let spec = self.json.at(path);
        if spec.list("containers").is_empty() {
            self.fail(format!("{path}.containers"), "Required value");
        }
        let mut volumes: Vec<&str> = spec.list("volumes").iter().map(|volume| volume.text("name")).collect();
        volumes.extend(self.json.list("spec.volumeClaimTemplates").iter().map(|claim| claim.text("metadata.name")));
        let mut names = Vec::new();
        for list in ["containers", "initContainers"] {
            for (index, container) in spec.list(list).iter().enumerate() {
                let path = format!("{path}.{list}[{index}]");
                let name = container.at("name");
                if names.contains(&name) {
                    self.fail(format!("{path}.name"), &format!("Duplicate value: {name}"));
                }
                names.push(name);
                self.container(&path, container, &volumes);
            }
        }
    }

    fn container(&mut self, path: &str, container: &Json, volumes: &[&str]) {
        if container.text("name").is_empty() {
            self.fail(format!("{path}.name"), "Required value");
        } else if !is_label(container.text("name")) {
            self.errors.push(FieldError::invalid(format!("{path}.name"), container.at("name"), LABEL_RULE));
        }
        if container.text("image").is_empty() {
            self.fail(format!("{path}.image"), "Required value");
        }
        for (index, port) in container.list("ports").iter().enumerate() {
            self.port(format!("{path}.ports[{index}].containerPort"), port.at("containerPort"));
        }
        for (index, mount) in container.list("volumeMounts").iter().enumerate() {
            if !volumes.contains(&mount.text("name")) {
                self.fail(format!("{path}.volumeMounts[{index}].name"), &format!("Not found: {}", mount.at("name")));
            }
        }
    }

    fn restart_policy(&mut self, key: &Key, path: &str) {
        let supported = match (&*key.group, self.json.text(path)) {
            ("apps" | "", "Always") | ("batch" | "", "OnFailure" | "Never") => return,
            ("batch", "Always") => return self.fail(path, r#"Required value: valid values: "OnFailure", "Never""#),
            ("batch", _) => r#""OnFailure", "Never""#,
            ("apps", _) => r#""Always""#,
            _ => r#""Always", "OnFailure", "Never""#,
        };
        self.fail(path, &format!("Unsupported value: {}: supported values: {supported}", self.json.at(path)));
    }

    fn port(&mut self, path: String, port: &Json) {
        let number = port.as_i64().unwrap_or_default();
        if !port.is_string() && !(1..=65535).contains(&number) {
            self.errors.push(FieldError::invalid(path, &number.into(), "must be between 1 and 65535, inclusive"));
        }
    }

    fn service(&mut self) {
        let ports = self.json.list("spec.ports");
        let kind = self.json.text("spec.type");
        if ports.is_empty() && kind != "ExternalName" && self.json.text("spec.clusterIP") != "None" {
            self.fail("spec.ports", "Required value");
        }
        for (index, port) in ports.iter().enumerate() {
            if ports.len() > 1 && port.text("name").is_empty() {
                self.fail(format!("spec.ports[{index}].name"), "Required value");
            }
            self.port(format!("spec.ports[{index}].port"), port.at("port"));
            self.port(format!("spec.ports[{index}].targetPort"), port.at("targetPort"));
        }
        if !matches!(kind, "ClusterIP" | "ExternalName" | "LoadBalancer" | "NodePort") {
            let supported = r#""ClusterIP", "ExternalName", "LoadBalancer", "NodePort""#;
            self.fail("spec.type", &format!("Unsupported value: \"{kind}\": supported values: {supported}"));
        }
    }

    fn claim(&mut self) {
        if self.json.list("spec.accessModes").is_empty() {
            self.fail("spec.accessModes", "Required value: at least 1 access mode is required");
        }
        if !self.json.has("spec.resources.requests.storage") {
            self.fail("spec.resources[storage]", "Required value");
        }
    }

    fn ingress(&mut self) {
        for (rule_index, rule) in self.json.list("spec.rules").iter().enumerate() {
            for (index, _) in rule.list("http.paths").iter().enumerate().filter(|(_, path)| !path.has("pathType")) {
                let path = format!("spec.rules[{rule_index}].http.paths[{index}].pathType");
                self.fail(path, "Required value: pathType must be specified");
            }
        }
    }

    fn schedule(&mut self) {
        match self.json.text("spec.schedule") {
            "" => self.fail("spec.schedule", "Required value"),
            text => Schedule::parse(text).map_or_else(|why| self.invalid("spec.schedule", &why), drop),
        }
    }

    fn definition(&mut self) {
        let json = self.json;
        if json.text("metadata.name") != format!("{}.{}", json.text("spec.names.plural"), json.text("spec.group")) {
            self.invalid("metadata.name", r#"must be spec.names.plural+"."+spec.group"#);
        }
        for path in ["spec.group", "spec.scope", "spec.names.kind"].into_iter().filter(|path| !json.has(path)) {
            self.fail(path, "Required value");
        }
        if !json.text("spec.group").contains('.') {
            self.invalid("spec.group", "should be a domain with at least one dot");
        }
        let versions = json.list("spec.versions");
        for (index, _) in versions.iter().enumerate().filter(|(_, version)| !version.has("schema.openAPIV3Schema")) {
            self.fail(format!("spec.versions[{index}].schema.openAPIV3Schema"), "Required value");
        }
        if versions.iter().filter(|version| version.flag("storage")).count() != 1 {
            self.invalid("spec.versions", "must have exactly one version marked as storage version");
        }
    }
}
