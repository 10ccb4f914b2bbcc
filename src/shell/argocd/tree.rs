//! An application's resources, each above what it owns.

use super::print::{self, identity, shown};
use crate::argocd::{AppState, health};
use crate::cluster::Cluster;
use crate::collections::Map;
use crate::manifest::{Key, Object};
use crate::shell::table;

/// Owner references may form a cycle.
const MAX_DEPTH: usize = 6;
const MAX_NODES: usize = 20_000;

struct Node {
    branch: String,
    key: Key,
    age: String,
    health: String,
    reason: String,
}

fn nodes(state: &AppState, cluster: &Cluster) -> Vec<Node> {
    let mut all = Vec::new();
    for (key, resource) in &state.comparison.resources {
        grow(&mut all, key, resource.pair.live.as_ref(), String::new(), cluster);
    }
    all
}

fn grow(all: &mut Vec<Node>, key: &Key, live: Option<&Object>, branch: String, cluster: &Cluster) {
    let health = live.and_then(|live| health::in_cluster(live, cluster));
    let trunk = branch.replace("├─", "│ ").replace("└─", "  ");
    all.push(Node {
        branch,
        key: key.clone(),
        age: live.map_or("<unknown>".into(), |_| table::age(cluster.now() - cluster.created_at(key))),
        health: shown(health.as_ref().map(|health| health.status)),
        reason: shown(health.map(|health| health.message)),
    });
    let has_room = trunk.chars().count() < 2 * MAX_DEPTH && all.len() < MAX_NODES;
    let children = live.filter(|_| has_room).map(|live| cluster.children_of(live)).unwrap_or_default();
    for (index, child) in children.iter().enumerate() {
        let twig = if index + 1 == children.len() { "└─" } else { "├─" };
        grow(all, child.key(), Some(child), format!("{trunk}{twig}"), cluster);
    }
}

/// For `app get`.
pub(super) fn with_statuses(state: &AppState, cluster: &Cluster, is_detailed: bool) -> String {
    let known: Map<_, _> = print::resource_rows(state).into_iter().map(|(key, row)| (key.title(), row)).collect();
    let rows = nodes(state, cluster).into_iter().map(|Node { branch, key, age, health, reason }| {
        let own = || [String::new(), health, String::new(), String::new()];
        let [status, health, _, message] = known.get(&key.title()).cloned().unwrap_or_else(own);
        let rest = if is_detailed { vec![age, message, reason] } else { vec![message] };
        [vec![format!("{branch}{}/{}", key.kind, key.name), status, health], rest].concat()
    });
    let header =
        if is_detailed { "KIND/NAME,STATUS,HEALTH,AGE,MESSAGE,REASON" } else { "KIND/NAME,STATUS,HEALTH,MESSAGE" };
    table::with_header(header, rows, 2)
}

/// For `app resources`.
pub(super) fn with_groups(state: &AppState, cluster: &Cluster, format: &str) -> String {
    let is_detailed = format == "tree=detailed";
    let is_shown = |node: &Node| is_detailed || format == "tree" || node.branch.is_empty();
    let rows = nodes(state, cluster).into_iter().filter(is_shown).map(|Node { branch, key, age, health, reason }| {
        let mut row = identity(&key).to_vec();
        row[0].insert_str(0, &branch);
        row.extend(["No".into(), age, health, reason].into_iter().take(if is_detailed { 4 } else { 1 }));
        row
    });
    let details = if is_detailed { ",AGE,HEALTH,REASON" } else { "" };
    table::with_header(&format!("GROUP,KIND,NAMESPACE,NAME,ORPHANED{details}"), rows, 2)
}
