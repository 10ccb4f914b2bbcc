//! An application as `argocd` prints it.

use std::collections::BTreeSet;

use crate::argocd::{AppState, NAMESPACE, Operation, SyncStatus};
use crate::cluster::{Millis, SECOND, clock};
use crate::manifest::{JsonExt, Key};
use crate::shell::table;

pub(super) fn qualified_name(state: &AppState) -> String {
    format!("{NAMESPACE}/{}", state.app.name())
}

pub(super) fn date(at: Millis) -> String {
    clock::timestamp(at).replace('T', " ").replace('Z', " +0000 UTC")
}

pub(super) fn revision(state: &AppState, id: &str) -> String {
    format!("{} ({})", state.app.target_revision(), id.get(..7).unwrap_or(id))
}

fn server(state: &AppState) -> String {
    let destination = state.app.0.at("spec.destination");
    [destination.text("server"), destination.text("name")].concat()
}

fn policy(state: &AppState, [manual, automated, pruning]: [&str; 3]) -> String {
    state.app.automation().map_or(manual, |policy| if policy.flag("prune") { pruning } else { automated }).to_owned()
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn list_row(state: &AppState) -> Vec<String> {
    let (app, conditions) = (&state.app, state.conditions().map(|(kind, _)| kind).collect::<Vec<_>>());
    vec![
        qualified_name(state),
        server(state),
        app.destination().into(),
        app.0.text("spec.project").into(),
        state.comparison.sync.to_string(),
        state.comparison.health.to_string(),
        policy(state, ["Manual", "Auto", "Auto-Prune"]),
        if conditions.is_empty() { "<none>".into() } else { conditions.join(",") },
        app.source().text("repoURL").into(),
        app.path().into(),
        app.target_revision().into(),
    ]
}

fn fields(fields: &[(&str, String)]) -> String {
    fields
        .iter()
        .map(|(name, value)| format!("{:<20}{value}", format!("{name}:")).trim_end().to_owned() + "\n")
        .collect()
}

pub(super) fn application(state: &AppState, shows_operation: bool) -> String {
    let app = &state.app;
    let sync = match (state.comparison.sync, &state.revision) {
        (SyncStatus::Synced, Some(id)) => format!("Synced to {}", revision(state, id)),
        (SyncStatus::OutOfSync, Some(id)) => format!("OutOfSync from {}", revision(state, id)),
        (status, _) => status.to_string(),
    };
    let mut sections = vec![fields(&[
        ("Name", qualified_name(state)),
        ("Project", app.0.text("spec.project").into()),
        ("Server", server(state)),
        ("Namespace", app.destination().into()),
        ("URL", format!("http://127.0.0.1:8080/applications/{}", app.name())),
        ("Source", String::new()),
        ("- Repo", app.source().text("repoURL").into()),
        ("  Target", app.target_revision().into()),
        ("  Path", app.path().into()),
        ("SyncWindow", "Sync Allowed".into()),
        ("Sync Policy", policy(state, ["Manual", "Automated", "Automated (Prune)"])),
        ("Sync Status", sync),
        ("Health Status", state.comparison.health.to_string()),
    ])];
    if state.conditions().next().is_some() {
        let rows = state.conditions().map(|(kind, message)| vec![kind.to_owned(), message.clone(), date(state.polled)]);
        sections.push(table::with_header("CONDITION,MESSAGE,LAST TRANSITION", rows, 2));
    }
    sections.extend(state.operation.as_ref().filter(|_| shows_operation).map(operation));
    if !state.comparison.resources.is_empty() {
        sections.push(table::with_header(
            "GROUP,KIND,NAMESPACE,NAME,STATUS,HEALTH,HOOK,MESSAGE",
            resource_rows(state).into_iter(),
            2,
        ));
    }
    sections.join("\n")
}

fn operation(operation: &Operation) -> String {
    let seconds = (operation.finished.unwrap_or(operation.paused_until) - operation.started) / SECOND;
    fields(&[
        ("Operation", "Sync".into()),
        ("Sync Revision", operation.revision.to_string()),
        ("Phase", operation.phase.to_string()),
        ("Start", date(operation.started)),
        ("Finished", operation.finished.map_or("<nil>".into(), date)),
        ("Duration", if seconds < 60 { format!("{seconds}s") } else { format!("{}m{}s", seconds / 60, seconds % 60) }),
        ("Message", operation.message.clone()),
    ])
}

/// The last sync's results in their order, and then the resources that it did not touch.
fn resource_rows(state: &AppState) -> Vec<Vec<String>> {
    let row = |key: &Key, rest: [String; 4]| {
        [&key.group, &key.kind, &key.namespace, &key.name].map(ToString::to_string).into_iter().chain(rest).collect()
    };
    let resources = &state.comparison.resources;
    let (mut rows, mut listed) = (Vec::new(), BTreeSet::new());
    for (task, result) in state.operation.iter().flat_map(Operation::results_in_order) {
        let resource = resources.get(&task.key).filter(|_| !result.is_hook && listed.insert(&task.key));
        let (status, health) = match resource {
            Some(resource) => (shown(resource.sync), shown(resource.health)),
            None => (shown(result.phase), result.status.to_string()),
        };
        listed.insert(&task.key);
        rows.push(row(
            &task.key,
            [status, health, shown(result.is_hook.then_some(task.phase)), result.message.clone()],
        ));
    }
    for (key, resource) in resources.iter().filter(|(key, _)| !listed.contains(key)) {
        rows.push(row(key, [shown(resource.sync), shown(resource.health), String::new(), String::new()]));
    }
    rows
}
