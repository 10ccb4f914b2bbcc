//! Which objects a command line names: `pods`, `job a b`, `job/a`, `deploy,svc` or `all`.

use super::{error, namespace, server_error};
use crate::cluster::Cluster;
use crate::cluster::api::Kind;
use crate::manifest::{JsonExt, Object};
use crate::shell::Output;
use crate::shell::command::Call;

const ALL: &str = "pods,services,daemonsets,deployments,replicasets,statefulsets,hpa,cronjobs,jobs";

pub(super) struct Selection {
    pub objects: Vec<Object>,
    pub is_by_name: bool,
    pub has_several_kinds: bool,
}

pub(super) fn select(call: &Call, words: &[String], cluster: &Cluster) -> Result<Selection, Output> {
    let first = words.first().ok_or_else(|| error("Required resource not specified."))?;
    let kinds = || if first == "all" { ALL } else { first }.split(',');
    let wanted: Vec<(&str, Option<&str>)> = match &words[1..] {
        _ if first.contains('/') => words
            .iter()
            .map(|word| word.split_once('/').unwrap_or((word, "")))
            .map(|(kind, name)| (kind, Some(name)))
            .collect(),
        [] => kinds().map(|kind| (kind, None)).collect(),
        names => kinds().flat_map(|kind| names.iter().map(move |name| (kind, Some(name.as_str())))).collect(),
    };
    let mut objects = Vec::new();
    for (word, name) in &wanted {
        let kind = cluster.kinds().named(word);
        let kind = kind.ok_or_else(|| error(format!("the server doesn't have a resource type \"{word}\"")))?;
        match name.map(|name| cluster.find(&kind.key(namespace(call), name))) {
            None => objects.extend(listed(call, kind, cluster)),
            Some(Ok(object)) => objects.push(object.clone()),
            Some(Err(_)) if call.is_on("ignore-not-found") => {}
            Some(Err(refusal)) => return Err(server_error(&refusal)),
        }
    }
    Ok(Selection {
        objects,
        is_by_name: wanted.iter().all(|(_, name)| name.is_some()),
        has_several_kinds: wanted.iter().any(|(kind, _)| Some(kind) != wanted.first().map(|(kind, _)| kind)),
    })
}

fn listed(call: &Call, kind: &Kind, cluster: &Cluster) -> Vec<Object> {
    let namespace = (kind.namespaced && !call.is_on("all-namespaces")).then(|| namespace(call));
    let rules = || call.value("selector").into_iter().flat_map(|selector| selector.split(','));
    let all = cluster.list(kind.group_kind(), namespace);
    all.filter(|object| rules().all(|rule| obeys(object, rule))).cloned().collect()
}

fn obeys(object: &Object, rule: &str) -> bool {
    let labels = object.at("metadata.labels");
    match (rule.split_once("!="), rule.split_once('=')) {
        (Some((name, value)), _) => labels[name] != value,
        (_, Some((name, value))) => labels[name] == value.trim_start_matches('='),
        _ => rule.strip_prefix('!').map_or(!labels[rule].is_null(), |name| labels[name].is_null()),
    }
}
