//! The `kubectl` commands that write.

use serde_json::json;

use super::select::select;
use super::{NAMESPACE, SELECTOR, act_on_each, error, namespace};
use crate::cluster::api::{PatchKind, Propagation};
use crate::manifest::{Json, JsonExt, Object, read_documents};
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, Progress, Watch};
use crate::world::{Action, Run, World};

const WRITE_FLAGS: &str =
    "all dry-run field-manager= filename,f= force kustomize,k= output,o= recursive,R server-side validate=";
const LITERAL: &[Flag] = &[flag("from-literal=", "A key and its value, as KEY=VALUE")];
const OVERWRITE: &[Flag] = &[flag("overwrite", "Change a value that is already set")];

const fn command(
    path: &'static str,
    usage: &'static str,
    summary: &'static str,
    flags: &'static [&'static [Flag]],
    run: fn(&Call, &mut Run) -> Outcome,
) -> Command {
    Command { path, usage, summary, flags, unsimulated_flags: WRITE_FLAGS, run }
}

pub(super) const APPLY: Command =
    command("apply", "-f -", "Apply manifests", &[NAMESPACE, &[flag("filename,f=", "- for standard input")]], apply);
pub(super) const CREATE_NAMESPACE: Command =
    command("create namespace", "NAME", "Create a namespace", &[NAMESPACE], |call, run| {
        create(call, run, "Namespace", "data")
    });
pub(super) const CREATE_CONFIG_MAP: Command =
    command("create configmap", "NAME", "Create a ConfigMap", &[NAMESPACE, LITERAL], |call, run| {
        create(call, run, "ConfigMap", "data")
    });
pub(super) const CREATE_SECRET: Command =
    command("create secret generic", "NAME", "Create a Secret", &[NAMESPACE, LITERAL], |call, run| {
        create(call, run, "Secret", "stringData")
    });
pub(super) const DELETE: Command = command(
    "delete",
    "KIND NAME...",
    "Delete objects",
    &[
        NAMESPACE,
        SELECTOR,
        &[
            flag("all", "Every object of the kind"),
            flag("cascade=", "background, foreground or orphan"),
            flag("ignore-not-found", "Say nothing of an object that is absent"),
            flag("wait", "Wait until the objects are gone (on by default)"),
        ],
    ],
    delete,
);
pub(super) const PATCH: Command = command(
    "patch",
    "KIND NAME",
    "Change some fields of an object",
    &[NAMESPACE, &[flag("patch,p=", "The patch"), flag("type=", "strategic, merge or json")]],
    patch,
);
pub(super) const SCALE: Command =
    command("scale", "KIND NAME", "Set a workload's replicas", &[NAMESPACE, &[flag("replicas=", "How many")]], scale);
pub(super) const LABEL: Command =
    command("label", "KIND NAME KEY=VALUE...", "Set labels; KEY- removes one", &[NAMESPACE, OVERWRITE], |call, run| {
        set_metadata(call, run, "labels", "labeled")
    });
pub(super) const ANNOTATE: Command = command(
    "annotate",
    "KIND NAME KEY=VALUE...",
    "Set annotations; KEY- removes one",
    &[NAMESPACE, OVERWRITE],
    |call, run| set_metadata(call, run, "annotations", "annotated"),
);

fn apply(call: &Call, run: &mut Run) -> Outcome {
    match call.value("filename") {
        Some("-") => {}
        Some(_) => return Err(Output::not_simulated("applying a file by its name")),
        None => return Err(error("must specify one of -f and -k")),
    }
    let documents =
        read_documents("STDIN", &call.stdin).map_err(|problem| error(format!("error parsing {problem}")))?;
    if documents.is_empty() {
        return Err(error("no objects passed to apply"));
    }
    let objects = documents.into_iter().flat_map(|document| match document.object.get("items") {
        Some(Json::Array(items)) => items.iter().cloned().map(Object::new).collect(),
        _ => vec![document.object],
    });
    let placed = objects.map(|object| object.edited(|json| json.put_default("metadata.namespace", namespace(call))));
    Ok(act_on_each(run, placed.map(Action::Apply)).into())
}

fn create(call: &Call, run: &mut Run, kind: &str, data_field: &str) -> Outcome {
    let [name] = &call.arguments[..] else {
        return Err(error(format!("exactly one NAME is required, got {}", call.arguments.len())));
    };
    let mut object =
        json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": namespace(call)}});
    for literal in call.values("from-literal") {
        let (key, value) = literal
            .split_once('=')
            .ok_or_else(|| error(format!("invalid literal source {literal}, expected key=value")))?;
        object.map_mut(data_field)[key] = value.into();
    }
    Ok(act_on_each(run, [Action::Create(Object::new(object))]).into())
}

fn delete(call: &Call, run: &mut Run) -> Outcome {
    let selection = select(call, &call.arguments, &run.world().cluster)?;
    if !selection.is_by_name && !call.is_on("all") && call.value("selector").is_none() {
        return Err(error("resource(s) were provided, but no name was specified"));
    }
    let propagation = match call.value("cascade") {
        Some("foreground") => Propagation::Foreground,
        Some("orphan" | "false") => Propagation::Orphan,
        _ => Propagation::Background,
    };
    let objects = selection.objects;
    let output =
        act_on_each(run, objects.iter().map(|object| Action::Delete { key: object.key().clone(), propagation }));
    if call.switch("wait") == Some(false) {
        return Ok(output.into());
    }
    let check = move |world: &World, _| {
        let is_gone = |old: &Object| world.cluster.get(old.key()).is_none_or(|found| found.uid() != old.uid());
        objects.iter().all(is_gone).then(|| output.clone())
    };
    Ok(Progress::Waiting(Watch { deadline: None, check: Box::new(check) }))
}

fn patch(call: &Call, run: &mut Run) -> Outcome {
    let text = call
        .value("patch")
        .ok_or_else(|| error("must specify --patch or --patch-file containing the contents of the patch"))?;
    let documents = read_documents("patch", text)
        .map_err(|problem| error(format!("unable to parse {text:?}: {}", problem.problem)))?;
    let patch = documents.first().map(|document| document.object.json().clone()).unwrap_or_default();
    let kind = match call.value("type").unwrap_or("strategic") {
        "strategic" => PatchKind::Strategic,
        "merge" => PatchKind::Merge,
        "json" => return json_patch(call, run, patch),
        other => return Err(error(format!("--type must be one of [json merge strategic], not \"{other}\""))),
    };
    Ok(patch_each(call, &call.arguments, run, &patch, kind)?.into())
}

fn json_patch(call: &Call, run: &mut Run, steps: Json) -> Outcome {
    let steps: json_patch::Patch = serde_json::from_value(steps).map_err(error)?;
    let mut actions = Vec::new();
    for object in select(call, &call.arguments, &run.world().cluster)?.objects {
        let mut json = object.json().clone();
        json_patch::patch(&mut json, &steps).map_err(error)?;
        actions.push(Action::Replace(Object::new(json)));
    }
    Ok(reworded(act_on_each(run, actions), "patched").into())
}

fn patch_each(call: &Call, words: &[String], run: &mut Run, patch: &Json, kind: PatchKind) -> Result<Output, Output> {
    let objects = select(call, words, &run.world().cluster)?.objects;
    Ok(act_on_each(
        run,
        objects.iter().map(|object| Action::Patch { key: object.key().clone(), patch: patch.clone(), kind }),
    ))
}

/// The same report with another verb after each object's name.
fn reworded(output: Output, verb: &str) -> Output {
    let names = output.stdout.lines().filter_map(|line| line.split(' ').next());
    Output { stdout: names.map(|name| format!("{name} {verb}\n")).collect(), ..output }
}

fn scale(call: &Call, run: &mut Run) -> Outcome {
    let replicas = call.number("replicas")?.ok_or_else(|| error("required flag(s) \"replicas\" not set"))?;
    let output = patch_each(call, &call.arguments, run, &json!({"spec": {"replicas": replicas}}), PatchKind::Merge)?;
    Ok(reworded(output, "scaled").into())
}

fn set_metadata(call: &Call, run: &mut Run, field: &str, verb: &str) -> Outcome {
    let (changes, words): (Vec<String>, Vec<String>) =
        call.arguments.iter().cloned().partition(|word| word.contains('=') || word.ends_with('-'));
    let mut values = json!({});
    for change in &changes {
        let (name, value) = change
            .split_once('=')
            .map_or((change.trim_end_matches('-'), Json::Null), |(name, value)| (name, value.into()));
        values[name] = value;
    }
    for object in select(call, &words, &run.world().cluster)?.objects.iter().filter(|_| !call.is_on("overwrite")) {
        let clashes =
            |(name, old): &(&String, &Json)| values.get(name).is_some_and(|new| !new.is_null() && new != *old);
        if let Some((name, old)) = object.at("metadata").entries(field).find(clashes) {
            return Err(error(format!("'{name}' already has a value ({}), and --overwrite is false", old.text(""))));
        }
    }
    Ok(reworded(patch_each(call, &words, run, &json!({"metadata": {field: values}}), PatchKind::Merge)?, verb).into())
}
