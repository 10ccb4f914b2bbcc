//! The `argocd app` commands that only look.

use similar::{DiffTag, TextDiff};

use super::{API_ERROR, act, app, app_name, fatal, print};
use crate::argocd::{AppState, SyncStatus};
use crate::manifest::{Json, JsonExt, Key, to_yaml};
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::{Action, Run};

const REFRESH: &[Flag] =
    &[flag("refresh", "Look at Git again first"), flag("hard-refresh", "Render the manifests again first")];

pub(super) const LIST: Command = Command {
    path: "app list",
    usage: "",
    summary: "List applications",
    flags: &[&[flag("output,o=", "wide or name")]],
    unsimulated_flags: "app-namespace,N= cluster,c= path,P= project,p= repo,r= selector,l=",
    run: list,
};

pub(super) const GET: Command = Command {
    path: "app get",
    usage: "APPNAME",
    summary: "Show an application's status and resources",
    flags: &[REFRESH, &[flag("show-operation", "Show the last operation too"), flag("output,o=", "wide")]],
    unsimulated_flags: "app-namespace,N= show-params source-name= source-position= timeout=",
    run: get,
};

pub(super) const DIFF: Command = Command {
    path: "app diff",
    usage: "APPNAME",
    summary: "Show how the cluster differs from Git",
    flags: &[REFRESH],
    unsimulated_flags: "app-namespace,N= diff-exit-code= exit-code ignore-normalizer-jq-execution-timeout= \
        local= local-include= local-repo-root= revision= revisions= server-side-diff \
        server-side-diff-concurrency= server-side-diff-max-batch-kb= server-side-generate \
        source-names= source-positions=",
    run: diff,
};

pub(super) const HISTORY: Command = Command {
    path: "app history",
    usage: "APPNAME",
    summary: "List the syncs that succeeded",
    flags: &[&[flag("output,o=", "wide or id")]],
    unsimulated_flags: "app-namespace,N=",
    run: history,
};

fn refreshed<'r>(call: &Call, run: &'r mut Run) -> Result<&'r AppState, Output> {
    let name = app_name(call)?;
    if call.is_on("refresh") || call.is_on("hard-refresh") {
        act(run, Action::Refresh { app: name.clone() })?;
    }
    app(&name, run.world())
}

fn unknown_format(format: &str, run: &Run) -> Output {
    match format {
        "json" | "yaml" | "tree" | "tree=detailed" => {
            Output::not_simulated(&format!("`--output {format}` of this command"))
        }
        _ => fatal(API_ERROR, format!("unknown output format: {format}"), run.world()),
    }
}

fn list(call: &Call, run: &mut Run) -> Outcome {
    let apps = run.world().argocd.apps();
    let header = "NAME,CLUSTER,NAMESPACE,PROJECT,STATUS,HEALTH,SYNCPOLICY,CONDITIONS,REPO,PATH,TARGET";
    let text = match call.value("output").unwrap_or("wide") {
        "wide" => table::with_header(header, apps.map(print::list_row), 2),
        "name" => apps.map(|state| print::qualified_name(state) + "\n").collect(),
        other => return Err(unknown_format(other, run)),
    };
    Ok(Output::printing(text).into())
}

fn get(call: &Call, run: &mut Run) -> Outcome {
    let text = print::application(refreshed(call, run)?, call.is_on("show-operation"));
    match call.value("output").unwrap_or("wide") {
        "wide" => Ok(Output::printing(text).into()),
        other => Err(unknown_format(other, run)),
    }
}

fn history(call: &Call, run: &mut Run) -> Outcome {
    let state = app(&app_name(call)?, run.world())?;
    let entries = state.history.iter();
    let text = if call.value("output") == Some("id") {
        entries.map(|entry| format!("{}\n", entry.id)).collect()
    } else {
        let rows = entries
            .map(|entry| vec![entry.id.to_string(), print::date(entry.at), print::revision(state, &entry.revision)]);
        format!("SOURCE  {}\n{}", state.app.source().text("repoURL"), table::with_header("ID,DATE,REVISION", rows, 2))
    };
    Ok(Output::printing(text).into())
}

fn diff(call: &Call, run: &mut Run) -> Outcome {
    let comparison = refreshed(call, run)?.comparison.clone();
    let mut text = String::new();
    for (key, resource) in
        comparison.resources.iter().filter(|(_, resource)| resource.sync == Some(SyncStatus::OutOfSync))
    {
        let (target, live) = (resource.pair.target.as_ref().map(|target| &target.object), resource.pair.live.as_ref());
        let wanted = target
            .map(|target| live.map_or_else(|| target.json().clone(), |live| run.world().cluster.predict(target, live)));
        let yaml = |json: Option<&Json>| json.map(to_yaml).unwrap_or_default();
        let Key { group, kind, namespace, name } = key;
        let lines = plain_diff(&yaml(live.map(|live| live.json())), &yaml(wanted.as_ref()));
        text += &format!("\n===== {group}/{kind} {namespace}/{name} ======\n{lines}");
    }
    Ok(Output { exit: i32::from(!text.is_empty()), ..Output::printing(text) }.into())
}

/// The format of `diff` with no options.
fn plain_diff(old: &str, new: &str) -> String {
    let (old_lines, new_lines): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let span = |range: &std::ops::Range<usize>| {
        if range.len() > 1 { format!("{},{}", range.start + 1, range.end) } else { range.end.to_string() }
    };
    let marked = |lines: &[&str], mark: char| lines.iter().map(|line| format!("{mark} {line}\n")).collect::<String>();
    let diff = TextDiff::from_lines(old, new);
    let hunks = diff.ops().iter().map(|change| change.as_tag_tuple()).filter_map(|(tag, from, to)| {
        let (letter, rule) = match tag {
            DiffTag::Equal => return None,
            DiffTag::Delete => ('d', ""),
            DiffTag::Insert => ('a', ""),
            DiffTag::Replace => ('c', "---\n"),
        };
        Some(format!(
            "{}{letter}{}\n{}{rule}{}",
            span(&from),
            span(&to),
            marked(&old_lines[from.clone()], '<'),
            marked(&new_lines[to.clone()], '>')
        ))
    });
    hunks.collect()
}
