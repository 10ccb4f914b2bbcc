//! `kubectl create KIND NAME`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{DRY_RUN, attempt, error, get, namespace, unless_dry};
use crate::json;
use crate::manifest::{Json, KnownKind, Object};
use crate::shell::Output;
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::world::{Action, Run};

const FORMAT: &[Flag] = &[flag("output,o=", "yaml or json")];
const PLAIN: &[&[Flag]] = &[super::NAMESPACE, DRY_RUN, FORMAT];
const WITH_DATA: &[&[Flag]] =
    &[super::NAMESPACE, DRY_RUN, FORMAT, &[flag("from-literal=", "A key and its value, as KEY=VALUE")]];
const UNSIMULATED: &str = "append-hash field-manager= from-env-file= from-file= port= save-config type= validate";

pub(super) const NAMESPACE: Command =
    Command::new(("create namespace|ns", "NAME"), "Create a namespace", PLAIN, UNSIMULATED, |call, run| {
        create(call, run, json!({"apiVersion": "v1", "kind": "Namespace"}))
    });

pub(super) const SERVICE_ACCOUNT: Command =
    Command::new(("create serviceaccount|sa", "NAME"), "Create a ServiceAccount", PLAIN, UNSIMULATED, |call, run| {
        create(call, run, json!({"apiVersion": "v1", "kind": "ServiceAccount"}))
    });

pub(super) const CONFIG_MAP: Command =
    Command::new(("create configmap|cm", "NAME"), "Create a ConfigMap", WITH_DATA, UNSIMULATED, |call, run| {
        create(call, run, with_data(call, "ConfigMap", str::to_owned)?)
    });

pub(super) const SECRET: Command =
    Command::new(("create secret generic", "NAME"), "Create a Secret", WITH_DATA, UNSIMULATED, |call, run| {
        create(call, run, with_data(call, "Secret", |value| BASE64_STANDARD.encode(value))?)
    });

pub(super) const DEPLOYMENT: Command = Command::new(
    ("create deployment|deploy", "NAME"),
    "Create a Deployment",
    &[super::NAMESPACE, DRY_RUN, FORMAT, &[flag("image=", "The image"), flag("replicas,r=", "How many pods")]],
    UNSIMULATED,
    |call, run| {
        let image = call.value("image").ok_or_else(|| error("required flag(s) \"image\" not set"))?;
        let container = image.rsplit('/').next().and_then(|name| name.split([':', '@']).next());
        let labels = json!({"app": call.arguments.first()});
        let template =
            json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": container, "image": image}]}});
        let spec = json!({"replicas": call.number("replicas")?.unwrap_or(1), "selector": {"matchLabels": labels}, "template": template});
        create(
            call,
            run,
            json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"labels": labels}, "spec": spec}),
        )
    },
);

const SUBJECTS: &[Flag] = &[
    flag("clusterrole=", "The ClusterRole to bind"),
    flag("serviceaccount=", "An account, as NAMESPACE:NAME"),
    flag("group=", "A group"),
    flag("user=", "A user"),
];

pub(super) const ROLE_BINDING: Command = Command::new(
    ("create rolebinding", "NAME"),
    "Bind a role in one namespace",
    &[super::NAMESPACE, DRY_RUN, FORMAT, SUBJECTS, &[flag("role=", "The Role to bind")]],
    UNSIMULATED,
    |call, run| create(call, run, binding(call, KnownKind::RoleBinding)?),
);

pub(super) const CLUSTER_ROLE_BINDING: Command = Command::new(
    ("create clusterrolebinding", "NAME"),
    "Bind a role in every namespace",
    &[super::NAMESPACE, DRY_RUN, FORMAT, SUBJECTS],
    UNSIMULATED,
    |call, run| create(call, run, binding(call, KnownKind::ClusterRoleBinding)?),
);

fn binding(call: &Call, kind: KnownKind) -> Result<Json, Output> {
    let group = kind.group();
    let role = match (call.value("role"), call.value("clusterrole")) {
        (Some(name), None) => json!({"apiGroup": group, "kind": "Role", "name": name}),
        (None, Some(name)) => json!({"apiGroup": group, "kind": "ClusterRole", "name": name}),
        _ if kind == KnownKind::RoleBinding => {
            return Err(error("exactly one of clusterrole or role must be specified"));
        }
        _ => return Err(error("required flag(s) \"clusterrole\" not set")),
    };
    let users = call.values("user").map(|name| json!({"apiGroup": group, "kind": "User", "name": name}));
    let groups = call.values("group").map(|name| json!({"apiGroup": group, "kind": "Group", "name": name}));
    let mut subjects: Vec<Json> = users.chain(groups).collect();
    for account in call.values("serviceaccount") {
        let (namespace, name) =
            account.split_once(':').ok_or_else(|| error("serviceaccount must be <namespace>:<name>"))?;
        subjects.push(json!({"kind": "ServiceAccount", "name": name, "namespace": namespace}));
    }
    Ok(json!({"apiVersion": format!("{group}/v1"), "kind": kind.name(), "roleRef": role, "subjects": subjects}))
}

fn with_data(call: &Call, kind: &str, encode: fn(&str) -> String) -> Result<Json, Output> {
    let mut object = json!({"apiVersion": "v1", "kind": kind});
    for literal in call.values("from-literal") {
        let invalid = || error(format!("invalid literal source {literal}, expected key=value"));
        let (key, value) = literal.split_once('=').ok_or_else(invalid)?;
        object.map_mut("data")[key] = encode(value).into();
    }
    Ok(object)
}

fn create(call: &Call, run: &mut Run, mut json: Json) -> Outcome {
    let [name] = &call.arguments[..] else {
        return Err(error(format!("exactly one NAME is required, got {}", call.arguments.len())));
    };
    json.put("metadata.name", name.as_str());
    let placed = Object::new(json.clone()).edited(|json| json.put("metadata.namespace", namespace(call)));
    let unsent = if call.value("namespace").is_some() && json.text("kind") != KnownKind::Namespace.name() {
        placed.json()
    } else {
        &json
    };
    if let Some(format) = call.value("output").filter(|_| matches!(call.value("dry-run"), Some("client" | "true"))) {
        return Ok(Output::printing(get::as_data(format, unsent)?).into());
    }
    let output = unless_dry(call, run, |run| attempt(run, Action::Create(placed.clone()), "", |line| line));
    Ok(match (call.value("output"), output.stderr.split_once("): ")) {
        (_, Some((_, problem))) if !placed.key().is_namespace() => {
            let noun = if json.text("kind") == KnownKind::Secret.name() {
                "secret".into()
            } else {
                json.text("kind").to_lowercase() + ":"
            };
            error(format!("failed to create {noun} {problem}"))
        }
        (Some(format), _) if output.exit == 0 => {
            let cluster = &run.world().cluster;
            Output::printing(get::as_data(format, cluster.get(&cluster.scoped(placed.key())).unwrap_or(&placed))?)
        }
        _ => output,
    }
    .into())
}
