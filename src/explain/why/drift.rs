//! Why a resource is OutOfSync, down to the fields that differ.

use super::{Answer, Link};
use crate::argocd::{AppState, ResultCode, SyncStatus};
use crate::cluster::Cluster;
use crate::cluster::api::LAST_APPLIED;
use crate::manifest::views::Job;
use crate::manifest::{Json, Key, KnownKind};

const MAX_FIELDS: usize = 4;
const LONGEST_VALUE: usize = 60;

pub(in crate::explain) fn why_out_of_sync(key: &Key, state: &AppState, cluster: &Cluster) -> Option<Answer> {
    let pair = &state.comparison.resources.get(key).filter(|one| one.sync == Some(SyncStatus::OutOfSync))?.pair;
    let results = state.operation.iter().flat_map(|operation| &operation.results);
    let outcome = results.filter(|(id, _)| cluster.scoped(&id.key) == *key).map(|(_, result)| result.status).next();
    let chain = match (&pair.target, &pair.live) {
        (None, _) => {
            let cause = match (outcome, &state.operation) {
                (Some(ResultCode::PruneSkipped), Some(last)) if last.request.prune => " `Prune=false` keeps it.",
                (Some(ResultCode::PruneSkipped), _) => " The last sync was not asked to prune.",
                _ => "",
            };
            vec![Link::new(format!("It is in the cluster, and no longer in Git.{cause}"), None)]
        }
        (Some(target), None) => {
            let is_dry = state.operation.as_ref().is_some_and(|last| last.request.dry_run);
            let (text, field) = match outcome {
                Some(ResultCode::Synced) if !is_dry => (
                    "It is in Git, and has been deleted from the cluster since the sync.",
                    "spec.ttlSecondsAfterFinished",
                ),
                _ => ("It is in Git, and not in the cluster.", ""),
            };
            let has_field = target.object.has(Job::PATH.ttl_seconds_after_finished);
            vec![Link::new(text, Some(target.origin.field(if has_field { field } else { "" })))]
        }
        (Some(target), Some(_)) => {
            let [live, wanted] = pair.as_compared(&state.app, cluster).ok()??;
            let mut fields = Vec::new();
            let unknown = cluster.unknown_fields(&target.object);
            compare(&live, &wanted, "", &mut fields);
            let link = |(path, live, wanted): &(String, &Json, &Json)| {
                let text = if unknown.contains(path) {
                    format!("Kubernetes knows no field `{path}` and drops it, so the two can never match.")
                } else if key.has_kind_name_of(KnownKind::Secret) && !path.starts_with("metadata") {
                    format!("`{path}` differs between Git and the cluster.")
                } else {
                    format!("`{path}` is {} in Git, and {} in the cluster.", shown(wanted), shown(live))
                };
                let annotation = path.strip_prefix("metadata.annotations.");
                Link::new(
                    text,
                    Some(annotation.map_or_else(|| target.origin.field(path), |name| target.origin.annotation(name))),
                )
            };
            let more =
                fields.len().checked_sub(MAX_FIELDS + 1).map(|_| Link::new("The Diff panel shows the rest.", None));
            fields.iter().take(MAX_FIELDS).map(link).chain(more).collect()
        }
    };
    (!chain.is_empty()).then_some(Answer { question: "Why it is OutOfSync", chain, cycle: Vec::new() })
}

fn compare<'a>(live: &'a Json, wanted: &'a Json, path: &str, found: &mut Vec<(String, &'a Json, &'a Json)>) {
    match (live, wanted) {
        _ if live == wanted || path == "status" || path.ends_with(LAST_APPLIED) => {}
        (Json::Object(one), Json::Object(other)) => {
            for name in one.keys().chain(other.keys().filter(|name| !one.contains_key(*name))) {
                compare(&live[name], &wanted[name], format!("{path}.{name}").trim_start_matches('.'), found);
            }
        }
        (Json::Array(one), Json::Array(other)) => {
            (0..one.len().max(other.len()))
                .for_each(|at| compare(&live[at], &wanted[at], &format!("{path}[{at}]"), found));
        }
        _ => found.push((path.to_owned(), live, wanted)),
    }
}

fn shown(value: &Json) -> String {
    match value.to_string().replace('`', "'") {
        _ if value.is_null() => "absent".into(),
        text if text.chars().count() > LONGEST_VALUE => {
            format!("`{}…`", text.chars().take(LONGEST_VALUE).collect::<String>())
        }
        text => format!("`{text}`"),
    }
}
