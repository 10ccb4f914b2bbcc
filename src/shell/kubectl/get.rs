//! `kubectl get`.

use super::columns::{self, Columns};
use super::select::{Selection, nothing_found, select};
use super::{EVERYWHERE, NAMESPACE, SELECTOR, error, json_path};
use crate::cluster::Cluster;
use crate::collections::Map;
use crate::json;
use crate::manifest::views::Pod;
use crate::manifest::{Json, Key, KnownKind, Object, to_yaml};
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, Poll, Progress, Watch, json, table};
use crate::world::{Run, World};

pub(super) const GET: Command = Command::new(
    ("get", "KIND [NAME...]"),
    "Show objects",
    &[
        NAMESPACE,
        SELECTOR,
        EVERYWHERE,
        &[
            flag("output,o=", "wide, name, yaml, json, jsonpath=TEMPLATE or custom-columns=TITLE:PATH"),
            flag("watch,w", "Go on to show changes, until Ctrl-C"),
            flag("field-selector=", "Only objects with these fields, such as type=Warning"),
            flag("sort-by=", "Sort by a field, such as .lastTimestamp"),
            flag("show-labels", "Add a column of labels"),
            flag("no-headers", "Leave out the titles"),
            flag("ignore-not-found", "Say nothing of an object that is absent"),
        ],
    ],
    "allow-missing-template-keys chunk-size= filename,f= kustomize,k= label-columns,L= output-watch-events raw= \
        recursive,R server-print show-kind show-managed-fields subresource= template= watch-only",
    get,
);

fn get(call: &Call, run: &mut Run) -> Outcome {
    let cluster = &run.world().cluster;
    let mut selection = select(call, &call.arguments, cluster)?;
    if let Some(path) = call.value("sort-by") {
        selection.objects.sort_by_cached_key(|object| {
            let value = json_path::find(path, object).and_then(|found| found.first().copied()).unwrap_or(&Json::Null);
            (object.key().kind.clone(), value.as_i64(), value.text("").to_owned())
        });
    }
    let mut output = Output { stdout: formatted(call, &selection, cluster)?, ..Output::default() };
    if call.is_on("watch") && selection.absent.exit == 0 {
        return watch(call, &selection, cluster);
    }
    if selection.kinds.iter().any(|kind| kind.known_kind() == Some(KnownKind::Endpoints)) {
        output.stderr += "Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice\n";
    }
    let is_quiet = selection.is_by_name || call.is_on("ignore-not-found") || !is_table(call);
    output.append(if selection.objects.is_empty() && !is_quiet {
        nothing_found(call, &selection.kinds)
    } else {
        selection.absent
    });
    Ok(output.into())
}

fn is_table(call: &Call) -> bool {
    matches!(call.value("output"), None | Some("wide"))
}

pub(super) fn as_data(format: &str, value: &Json) -> Result<String, Output> {
    match format.split_once('=').unwrap_or((format, "")) {
        ("yaml", _) => Ok(to_yaml(value)),
        ("json", _) => Ok(json::as_kubectl(value) + "\n"),
        ("jsonpath", "") => Err(error("template format specified but no template given")),
        ("jsonpath", template) => json_path::fill(template, value),
        (name, _)
            if name.contains("template") || name.ends_with("-file") || matches!(name, "jsonpath-as-json" | "kyaml") =>
        {
            Err(Output::not_simulated(&format!("`--output {name}`")))
        }
        _ => Err(error(format!(
            "unable to match a printer suitable for the output format \"{format}\", allowed formats are: custom-columns,\
             custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,kyaml,name,\
             template,templatefile,wide,yaml"
        ))),
    }
}

fn formatted(call: &Call, selection: &Selection, cluster: &Cluster) -> Result<String, Output> {
    let objects = &selection.objects[..];
    match (call.value("output").unwrap_or("wide"), objects) {
        (format, _) if format == "wide" || format.starts_with("custom-columns=") => {
            let table = |objects: &[Object]| {
                let rows = objects.iter().map(|object| row(call, object, selection.kinds.len() > 1, cluster));
                table::align(lines(rows.collect(), !call.is_on("no-headers")), 3)
            };
            Ok(objects
                .chunk_by(|one, other| one.key().kind == other.key().kind)
                .map(table)
                .collect::<Vec<_>>()
                .join("\n"))
        }
        ("name", _) => Ok(objects.iter().map(|object| object.key().kubectl_name() + "\n").collect()),
        (_, []) if selection.is_by_name => Ok(String::new()),
        (format, [only]) if selection.is_by_name => as_data(format, only),
        (format, _) => {
            let items: Vec<_> = objects.iter().map(Object::json).collect();
            as_data(
                format,
                &json!({"apiVersion": "v1", "kind": "List", "items": items, "metadata": {"resourceVersion": ""}}),
            )
        }
    }
}

fn row(call: &Call, object: &Object, shows_kind: bool, cluster: &Cluster) -> Columns {
    if let Some(custom) = call.value("output").and_then(|format| format.strip_prefix("custom-columns=")) {
        let cell = |(title, path): (&str, &str)| {
            (
                title.to_owned(),
                table::or_none(json_path::shown(&json_path::find(path, object).unwrap_or_default(), ",")),
            )
        };
        return custom.split(',').map(|column| cell(column.split_once(':').unwrap_or((column, "none")))).collect();
    }
    let mut row = Columns::new();
    if call.is_on("all-namespaces") && !object.namespace().is_empty() {
        row.push(("NAMESPACE".into(), object.namespace().into()));
    }
    if !object.key().is(KnownKind::Event) {
        row.push(("NAME".into(), if shows_kind { object.key().kubectl_name() } else { object.name().into() }));
    }
    row.extend(columns::of(object, cluster, call.value("output") == Some("wide")));
    row.extend(call.is_on("show-labels").then(|| ("LABELS".into(), columns::pairs(object.metadata().labels(), ","))));
    row
}

fn lines(rows: Vec<Columns>, has_header: bool) -> Vec<Vec<String>> {
    let header = rows.first().filter(|_| has_header).map(|row| row.iter().map(|(title, _)| title.clone()).collect());
    header.into_iter().chain(rows.into_iter().map(|row| row.into_iter().map(|(_, value)| value).collect())).collect()
}

/// The kubelet reports a pod with no probe as running and ready in one write.
fn is_about_to_be_ready(pod: Pod) -> bool {
    pod.status().phase() == "Running"
        && !pod.is_ready()
        && pod.status().container_statuses().all(|status| status.state().running().is_some())
        && !pod.spec().containers().any(|container| container.readiness_probe().is_some())
}

/// Prints a row for each object that appears, changes or goes.
fn watch(call: &Call, selection: &Selection, cluster: &Cluster) -> Result<Progress, Output> {
    if selection.kinds.len() > 1 {
        return Err(error("you may only specify a single resource type"));
    }
    let call = call.clone();
    let mut widths = Vec::new();
    let mut seen: Map<Key, Object> = Map::new();
    let mut revision = cluster.revision().checked_sub(1);
    let mut has_header = !call.is_on("no-headers");
    let mut is_first = true;
    let is_of_events = selection.kinds.iter().any(|kind| kind.name == KnownKind::Event.name());
    let check = move |world: &World, _| {
        let cluster = &world.cluster;
        if revision.replace(cluster.revision()) == Some(cluster.revision()) && !is_of_events {
            return Poll::default();
        }
        let Ok(Selection { objects, kinds, absent, .. }) = select(&call, &call.arguments, cluster) else {
            return Poll::done(Output::default());
        };
        let mut old =
            std::mem::replace(&mut seen, objects.iter().map(|one| (one.key().clone(), one.clone())).collect());
        let mut changed: Vec<Object> =
            objects.into_iter().filter(|new| old.remove(new.key()).is_none_or(|old| old != *new)).collect();
        if !std::mem::take(&mut is_first) {
            changed.retain(|object| !is_about_to_be_ready(Pod(object)));
            changed.sort_by_cached_key(|object| object.metadata().resource_version().parse::<u64>().ok());
        }
        let gone = old.into_values().map(|object| object.edited(|json| json.put("metadata.deletionTimestamp", "now")));
        let objects: Vec<Object> = gone.filter(|_| !is_of_events).chain(changed).collect();
        if !is_table(&call) {
            let one = |object| Selection {
                objects: vec![object],
                is_by_name: true,
                kinds: kinds.clone(),
                absent: absent.clone(),
            };
            let texts: Result<String, Output> =
                objects.into_iter().map(|object| formatted(&call, &one(object), cluster)).collect();
            return texts.map_or_else(Poll::done, Poll::streaming);
        }
        let rows = lines(objects.iter().map(|object| row(&call, object, false, cluster)).collect(), has_header);
        has_header &= rows.is_empty();
        Poll::streaming(table::align_growing(rows, &mut widths, 3))
    };
    Ok(Watch::until(None, Box::new(check)))
}
