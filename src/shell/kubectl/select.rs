//! Which objects a command line names: `pods`, `job a b`, `job/a`, `deploy,svc` or `all`.

use super::{error, kube_events, namespace, server_error};
use crate::cluster::Cluster;
use crate::cluster::api::{Kind, labels};
use crate::manifest::{KnownKind, Object};
use crate::shell::Output;
use crate::shell::command::Call;

const ALL: &str = "pods,services,daemonsets,deployments,replicasets,statefulsets,hpa,cronjobs,jobs";

pub(super) struct Selection {
    pub objects: Vec<Object>,
    pub is_by_name: bool,
    pub kinds: Vec<Kind>,
    /// The complaints about names that are not there.
    pub absent: Output,
}

/// The objects, if every one that is named is there.
pub(super) fn objects(call: &Call, words: &[String], cluster: &Cluster) -> Result<Vec<Object>, Output> {
    let selection = select(call, words, cluster)?;
    if !selection.is_by_name && !call.is_on("all") && call.value("selector").is_none() {
        return Err(unnamed());
    }
    if selection.absent.exit == 0 { Ok(selection.objects) } else { Err(selection.absent) }
}

pub(super) fn unnamed() -> Output {
    error("resource(s) were provided, but no name was specified")
}

/// Each kind's word, and the name that goes with it.
pub(super) fn wanted(words: &[String]) -> Result<Vec<(&str, Option<&str>)>, Output> {
    let (first, names) = words.split_first().ok_or_else(|| error("Required resource not specified."))?;
    let kinds = || if first == "all" { ALL } else { first }.split(',');
    if first.contains('/') {
        let mixed = || {
            error(
                "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form",
            )
        };
        return words
            .iter()
            .map(|word| word.split_once('/').map(|(kind, name)| (kind, Some(name))).ok_or_else(mixed))
            .collect();
    }
    Ok(match names {
        [] => kinds().map(|kind| (kind, None)).collect(),
        _ => kinds().flat_map(|kind| names.iter().map(move |name| (kind, Some(name.as_str())))).collect(),
    })
}

pub(super) fn kind_named<'c>(word: &str, cluster: &'c Cluster) -> Result<&'c Kind, Output> {
    cluster.kinds().named(word).ok_or_else(|| {
        let known = cluster.kinds().all().map(|kind| kind.plural.as_str()).collect();
        error(format!("the server doesn't have a resource type \"{word}\"")).suggesting(word, known, "")
    })
}

pub(super) fn select(call: &Call, words: &[String], cluster: &Cluster) -> Result<Selection, Output> {
    let wanted = wanted(words)?;
    let is_by_name = wanted.iter().all(|(_, name)| name.is_some());
    let mut selection = Selection { objects: Vec::new(), is_by_name, kinds: Vec::new(), absent: Output::default() };
    for (word, name) in wanted {
        let kind = kind_named(word, cluster)?;
        if selection.kinds.iter().all(|known| known.group_kind() != kind.group_kind()) {
            selection.kinds.push(kind.clone());
        }
        match name.map(|name| cluster.find(&kind.key(namespace(call), name))) {
            None => selection.objects.extend(listed(call, kind, cluster)),
            Some(_) if call.is_on("all-namespaces") && kind.namespaced => {
                return Err(error("a resource cannot be retrieved by name across all namespaces"));
            }
            Some(Ok(object)) => selection.objects.push(object.clone()),
            Some(Err(_)) if call.is_on("ignore-not-found") => {}
            Some(Err(refusal)) => selection.absent.append(server_error(&refusal, "")),
        }
    }
    Ok(selection)
}

pub(super) fn listed(call: &Call, kind: &Kind, cluster: &Cluster) -> Vec<Object> {
    let namespace = (kind.namespaced && !call.is_on("all-namespaces")).then(|| namespace(call));
    let mut all: Vec<Object> = match kind.known_kind() {
        Some(KnownKind::Event) => kube_events::as_objects(cluster, namespace),
        _ => cluster.list(kind.group_kind(), namespace).cloned().collect(),
    };
    let by_label = call.value("selector").unwrap_or_default();
    let by_field = call.value("field-selector").unwrap_or_default();
    all.retain(|object| labels::selects(by_label, object) && by_field.split(',').all(|rule| obeys(object, rule)));
    all
}

fn obeys(object: &Object, rule: &str) -> bool {
    rule.split_once('=').is_none_or(|(path, value)| {
        (object.text(path.trim_end_matches('!')) == value.trim_start_matches('=')) != path.ends_with('!')
    })
}

/// What kubectl says of an empty list, and why it may be emptier than a real one.
pub(super) fn nothing_found(call: &Call, kinds: &[Kind]) -> Output {
    let is_local = kinds.iter().any(|kind| kind.namespaced) && !call.is_on("all-namespaces");
    let place = if is_local { format!(" in {} namespace.", namespace(call)) } else { String::new() };
    let output = Output::failing(0, format!("No resources found{place}"));
    match (kinds.first().and_then(Kind::known_kind), namespace(call)) {
        (
            Some(
                kind @ (KnownKind::Node
                | KnownKind::Endpoints
                | KnownKind::EndpointSlice
                | KnownKind::PersistentVolume
                | KnownKind::ControllerRevision),
            ),
            _,
        ) => {
            let kind = kind.name();
            output.noting(&format!("Wavepool does not simulate the {kind} objects that Kubernetes makes."))
        }
        (Some(KnownKind::Pod | KnownKind::Deployment | KnownKind::Event), "argocd" | "kube-system") => {
            output.noting("Wavepool does not simulate the pods and events of Argo CD or Kubernetes themselves.")
        }
        _ => output,
    }
}
