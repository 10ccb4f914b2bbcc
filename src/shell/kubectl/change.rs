//! The `kubectl` commands that change some fields of an object.

use super::select::objects;
use super::{NAMESPACE, SELECTOR, WRITE_FLAGS, attempt, error, joined};
use crate::cluster::api::{PatchKind, built_in_pod_spec_path};
use crate::json;
use crate::manifest::{Json, KnownKind, Object, read_documents};
use crate::shell::Output;
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::world::{Action, Run};

const ALL: &[Flag] = &[flag("all", "Every object of the kind")];
const METADATA: &[&[Flag]] = &[NAMESPACE, SELECTOR, ALL, &[flag("overwrite", "Change a value that is already set")]];

pub(super) const PATCH: Command = Command::new(
    ("patch", "KIND NAME"),
    "Change some fields of an object",
    &[
        NAMESPACE,
        &[flag("patch,p=", "The patch"), flag("type=", "strategic, merge or json"), flag("subresource=", "status")],
    ],
    "dry-run field-manager= filename,f= kustomize,k= local output,o= patch-file= recursive,R",
    patch,
);

pub(super) const SCALE: Command = Command::new(
    ("scale", "KIND NAME"),
    "Set a workload's replicas",
    &[NAMESPACE, SELECTOR, ALL, &[flag("replicas=", "How many")]],
    "current-replicas= dry-run filename,f= kustomize,k= output,o= recursive,R resource-version= timeout=",
    scale,
);

pub(super) const LABEL: Command = Command::new(
    ("label", "KIND NAME KEY=VALUE..."),
    "Set labels; KEY- removes one",
    METADATA,
    WRITE_FLAGS,
    set_metadata,
);

pub(super) const ANNOTATE: Command =
    Command { path: "annotate", summary: "Set annotations; KEY- removes one", ..LABEL };

pub(super) const SET_IMAGE: Command = Command::new(
    ("set image", "KIND/NAME CONTAINER=IMAGE..."),
    "Change a workload's images",
    &[NAMESPACE, SELECTOR, ALL],
    WRITE_FLAGS,
    set_image,
);

/// Patches an object, and reports it with `verb`.
pub(super) fn merge(run: &mut Run, object: &Object, patch: Json, verb: &str) -> Output {
    let action = Action::Patch { key: object.key().clone(), patch, kind: PatchKind::Merge };
    attempt(run, action, "", |_| format!("{} {verb}", object.key().kubectl_name()))
}

fn patch(call: &Call, run: &mut Run) -> Outcome {
    let missing = || error("must specify --patch or --patch-file containing the contents of the patch");
    let text = call.value("patch").ok_or_else(missing)?;
    // As a field's value, since a document must be a map and a JSON patch is a list.
    let wrapped = format!("patch:\n {}", text.replace('\n', "\n "));
    let documents = read_documents("patch", &wrapped)
        .map_err(|problem| error(format!("unable to parse {text:?}: {}", problem.problem)))?;
    let patch = documents.first().map(|document| document.object.at("patch").clone()).unwrap_or_default();
    let kind = match call.value("type").unwrap_or("strategic") {
        "strategic" => Some(PatchKind::Strategic),
        "merge" => Some(PatchKind::Merge),
        "json" => None,
        other => return Err(error(format!("--type must be one of [json merge strategic], not \"{other}\""))),
    };
    let kind = match (call.value("subresource"), kind) {
        (None, kind) => kind,
        (Some("status"), Some(_)) => Some(PatchKind::Status),
        _ => return Err(Output::not_simulated("any subresource but a merge patch of the status")),
    };
    if kind.is_some() && !patch.is_object() {
        return Err(Output::failing(
            1,
            "Error from server (BadRequest): error decoding patch: the patch is not an object",
        ));
    }
    let mut output = Output::default();
    for object in objects(call, &call.arguments, &run.world().cluster)? {
        let key = object.key().clone();
        let is_custom = &*key.group == "argoproj.io"
            || run.world().cluster.kinds().serving(&object).is_some_and(|kind| kind.custom);
        output.append(match kind {
            Some(PatchKind::Strategic) if is_custom => error(format!(
                "application/strategic-merge-patch+json is not supported by {}, Kind={}: the body of the request was in an \
                 unknown format - accepted media types include: application/json-patch+json, \
                 application/merge-patch+json, application/apply-patch+yaml",
                object.api_version(),
                key.kind
            ))
            .noting("A custom resource takes `--type merge` or `--type json`."),
            Some(kind) => attempt(run, Action::Patch { key, patch: patch.clone(), kind }, "", |line| line),
            None => {
                let steps: json_patch::Patch = serde_json::to_value(&patch).and_then(serde_json::from_value).map_err(error)?;
                let mut json = serde_json::to_value(object.json()).map_err(error)?;
                let rejected = "The request is invalid: the server rejected our request due to an error in our request";
                json_patch::patch(&mut json, &steps).map_err(|why| Output::failing(1, rejected).noting(&format!("The {why}.")))?;
                let json: Json = serde_json::from_value(json).map_err(error)?;
                let remark = if json == *object.json() { " (no change)" } else { "" };
                attempt(run, Action::Replace(Object::new(json)), "", |_| format!("{} patched{remark}", key.kubectl_name()))
            }
        });
    }
    Ok(output.into())
}

fn scale(call: &Call, run: &mut Run) -> Outcome {
    let replicas = call.number("replicas")?.ok_or_else(|| error("required flag(s) \"replicas\" not set"))?;
    if replicas < 0 {
        return Err(error("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0"));
    }
    let objects = objects(call, &call.arguments, &run.world().cluster)?;
    let scale_one = |object: &Object| match object.key().known_kind() {
        Some(KnownKind::Deployment | KnownKind::ReplicaSet | KnownKind::StatefulSet | KnownKind::Rollout) => {
            merge(run, object, json!({"spec": {"replicas": replicas}}), "scaled")
        }
        _ => Output::failing(1, "Error from server (NotFound): the server could not find the requested resource"),
    };
    Ok(joined(objects.iter().map(scale_one)).into())
}

/// The arguments that name objects, and the `KEY=VALUE` and `KEY-` ones.
fn split_arguments(call: &Call) -> (Vec<String>, Vec<String>) {
    call.arguments.iter().cloned().partition(|word| !word.contains('=') && !word.ends_with('-'))
}

fn set_metadata(call: &Call, run: &mut Run) -> Outcome {
    let is_label = call.command.path == "label";
    let (words, changes) = split_arguments(call);
    let noun = if is_label { "label" } else { "annotation" };
    if changes.is_empty() {
        return Err(error(format!("at least one {noun} update is required")));
    }
    let field = format!("{noun}s");
    let mut values = json!({});
    for change in &changes {
        let (name, value) =
            change.split_once('=').map_or((change.trim_end_matches('-'), None), |(name, value)| (name, Some(value)));
        values[name] = value.into();
    }
    let objects = objects(call, &words, &run.world().cluster)?;
    let change_one = |object: &Object| {
        let old = &object.at("metadata")[&field];
        let changed = || values.entries("").filter(|(name, new)| old[name] != **new);
        let clash = changed().filter(|(_, new)| !new.is_null()).find_map(|(name, _)| Some((name, old[name].as_str()?)));
        let clash = clash.filter(|_| !call.is_on("overwrite"));
        let verb = match (clash, is_label) {
            (Some((name, old)), true) => {
                return error(format!("'{name}' already has a value ({old}), and --overwrite is false"));
            }
            (Some((name, old)), false) => {
                return error(format!(
                    "--overwrite is false but found the following declared annotation(s): '{name}' already has a value ({old})"
                ));
            }
            (None, false) => "annotated",
            (None, true) => {
                changed().next().map_or("not labeled", |(_, new)| if new.is_null() { "unlabeled" } else { "labeled" })
            }
        };
        merge(run, object, json!({"metadata": {&field: values}}), verb)
    };
    Ok(joined(objects.iter().map(change_one)).into())
}

fn set_image(call: &Call, run: &mut Run) -> Outcome {
    let (words, changes) = split_arguments(call);
    if changes.is_empty() {
        return Err(error("at least one image update is required"));
    }
    let mut output = Output::default();
    for object in objects(call, &words, &run.world().cluster)? {
        let no_template =
            || error(format!("the object is not a pod or does not have a pod template: {}", object.key().kind));
        let path = built_in_pod_spec_path(object.key()).ok_or_else(no_template)?;
        let mut json = object.json().clone();
        for (name, image) in changes.iter().filter_map(|change| change.split_once('=')) {
            let lists = json.entries_mut(path).filter(|(list, _)| list.ends_with("ontainers"));
            let containers = lists.filter_map(|(_, list)| list.as_array_mut()).flatten();
            let named = containers.filter(|container| name == "*" || container.text("name") == name);
            if named.map(|container| container.put("image", image)).count() == 0 {
                return Err(error(format!("unable to find container named \"{name}\"")));
            }
        }
        if json != *object.json() {
            output.append(attempt(run, Action::Replace(Object::new(json)), "", |_| {
                format!("{} image updated", object.key().kubectl_name())
            }));
        }
    }
    Ok(output.into())
}
