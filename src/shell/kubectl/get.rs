//! `kubectl get`.

use serde_json::json;

use super::select::{Selection, select};
use super::{NAMESPACE, SELECTOR, columns, namespace};
use crate::manifest::{Json, Object, to_yaml};
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::{Run, World};

pub(super) const GET: Command = Command {
    path: "get",
    usage: "KIND [NAME...]",
    summary: "Show objects",
    flags: &[
        NAMESPACE,
        SELECTOR,
        &[
            flag("all-namespaces,A", "Look in every namespace"),
            flag("output,o=", "name, yaml, json or jsonpath=TEMPLATE"),
            flag("ignore-not-found", "Say nothing of an object that is absent"),
        ],
    ],
    unsimulated_flags: "field-selector= filename,f= label-columns,L= no-headers show-kind show-labels sort-by= watch,w watch-only",
    run: get,
};

fn get(call: &Call, run: &mut Run) -> Outcome {
    if matches!(call.arguments.first().map(String::as_str), Some("events" | "event" | "ev")) {
        return Err(Output::not_simulated("`kubectl get events`"));
    }
    let selection = select(call, &call.arguments, &run.world().cluster)?;
    let whole = || match &selection.objects[..] {
        [only] if selection.is_by_name => only.json().clone(),
        all => json!({"apiVersion": "v1", "kind": "List", "items": all.iter().map(Object::json).collect::<Vec<_>>()}),
    };
    let output = match call.value("output") {
        None if selection.objects.is_empty() => {
            Output::failing(0, format!("No resources found in {} namespace.", namespace(call)))
        }
        None => Output::printing(tables(call, &selection, run.world())),
        Some("name") => Output::printing(
            selection.objects.iter().map(|object| object.key().kubectl_name() + "\n").collect::<String>(),
        ),
        Some("yaml") => Output::printing(to_yaml(&whole())),
        Some("json") => Output::printing(format!("{:#}", whole())),
        Some(format) => {
            let stdout = format.strip_prefix("jsonpath=").and_then(|template| json_path(template, &whole()));
            Output {
                stdout: stdout.ok_or_else(|| Output::not_simulated(&format!("`--output {format}`")))?,
                ..Output::default()
            }
        }
    };
    Ok(output.into())
}

fn tables(call: &Call, selection: &Selection, world: &World) -> String {
    let table = |objects: &[Object]| {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for object in objects {
            let name = if selection.has_several_kinds { object.key().kubectl_name() } else { object.name().to_owned() };
            let namespace = call.is_on("all-namespaces").then(|| ("NAMESPACE", object.namespace().to_owned()));
            let (header, row): (Vec<_>, Vec<_>) =
                namespace.into_iter().chain([("NAME", name)]).chain(columns::of(object, world)).unzip();
            rows.extend(rows.is_empty().then(|| header.into_iter().map(str::to_owned).collect()));
            rows.push(row);
        }
        table::align(rows, 3)
    };
    selection
        .objects
        .chunk_by(|one, other| one.key().kind == other.key().kind)
        .map(table)
        .collect::<Vec<_>>()
        .join("\n")
}

/// One path of fields, indexes and `[*]`. `None` for anything more.
fn json_path(template: &str, root: &Json) -> Option<String> {
    let path = template
        .strip_prefix('{')?
        .strip_suffix('}')
        .filter(|path| !path.contains(['{', '?', ' ']))?
        .replace("\\.", "\0");
    let found = path.split(['.', '[', ']']).filter(|step| !step.is_empty()).fold(vec![root], |values, step| {
        let inner = values.into_iter().flat_map(|value| match (value, step.parse::<usize>()) {
            (Json::Array(items), _) if step == "*" => items.iter().collect(),
            (Json::Array(items), Ok(index)) => Vec::from_iter(items.get(index)),
            _ => Vec::from_iter(value.get(step.replace('\0', "."))),
        });
        inner.collect()
    });
    Some(
        found
            .iter()
            .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            .collect::<Vec<_>>()
            .join(" "),
    )
}
