//! The `argocd app` commands that show an application.

use super::{LIST_FORMAT, SELECTOR, act, app, as_data, filtered, first_name, format, only_name, print, served, tree};
use crate::argocd::AppState;
use crate::manifest::{Json, JsonExt};
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::{Action, Run, World};

pub(super) const REFRESH: &[Flag] =
    &[flag("refresh", "Look at Git again first"), flag("hard-refresh", "Render the manifests again first")];
pub(super) const APP_FORMAT: &[Flag] = &[flag("output,o=", "wide, json, yaml, tree or tree=detailed")];

pub(super) const LIST: Command = Command::new(
    ("app list", ""),
    "List applications",
    &[LIST_FORMAT, SELECTOR, &[flag("project,p=", "Those of this project")]],
    "cluster,c= path,P= repo,r=",
    list,
);

pub(super) const GET: Command = Command::new(
    ("app get", "APPNAME"),
    "Show an application's status and resources",
    &[REFRESH, APP_FORMAT, &[flag("show-operation", "Show the last operation too")]],
    "show-params source-name= source-position= timeout=",
    get,
);

pub(super) const HISTORY: Command = Command::new(
    ("app history", "APPNAME"),
    "List the syncs that succeeded",
    &[&[flag("output,o=", "wide or id")]],
    "",
    history,
);

pub(super) const RESOURCES: Command = Command::new(
    ("app resources", "APPNAME"),
    "List an application's resources",
    &[&[flag("output=", "tree or tree=detailed")]],
    "orphaned project=",
    |call, run| {
        let state = app(&only_name(call)?, run.world())?;
        Ok(Output::printing(tree::with_groups(state, &run.world().cluster, format(call))).into())
    },
);

pub(super) fn refresh_if_asked(call: &Call, name: &str, run: &mut Run) -> Result<(), Output> {
    app(name, run.world())?;
    if call.is_on("refresh") || call.is_on("hard-refresh") {
        act(run, Action::Refresh { app: name.into() })?;
    }
    Ok(())
}

fn as_json(state: &AppState, world: &World) -> Json {
    let mut json = served(world.cluster.get(state.app.0.key()).unwrap_or(&state.app.0));
    json.put("status", state.status(&world.cluster));
    json
}

/// What follows the summary, or stands in its place.
pub(super) fn body(state: &AppState, format: &str, world: &World) -> Result<String, Output> {
    Ok(match format {
        "wide" | "tree" | "tree=detailed" if state.comparison.resources.is_empty() => String::new(),
        "wide" => format!("\n{}", print::resource_table(state)),
        "tree" | "tree=detailed" => format!("\n{}", tree::with_statuses(state, &world.cluster, format != "tree")),
        _ => as_data(format, &as_json(state, world), world)?,
    })
}

pub(super) fn has_summary(format: &str) -> bool {
    !matches!(format, "json" | "yaml")
}

fn list(call: &Call, run: &mut Run) -> Outcome {
    let (world, apps) = (run.world(), filtered(call, run.world()).into_iter());
    let header = "NAME,CLUSTER,NAMESPACE,PROJECT,STATUS,HEALTH,SYNCPOLICY,CONDITIONS,REPO,PATH,TARGET";
    let text = match format(call) {
        "wide" => table::with_header(header, apps.map(print::list_row), 2),
        "name" => apps.map(|state| print::qualified(state.app.name()) + "\n").collect(),
        other => as_data(other, &apps.map(|state| as_json(state, world)).collect(), world)?,
    };
    Ok(Output::printing(text).into())
}

fn get(call: &Call, run: &mut Run) -> Outcome {
    let name = first_name(call)?;
    refresh_if_asked(call, &name, run)?;
    let (world, state) = (run.world(), app(&name, run.world())?);
    let mut text = String::new();
    if has_summary(format(call)) {
        text = print::summary(state, &name, Some(world));
        text.extend(print::conditions(state).map(|table| format!("\n{table}\n")));
        let operation = state.operation.as_ref().filter(|_| call.is_on("show-operation"));
        text.extend(operation.map(|operation| format!("\n{}", print::operation(operation, world.now()))));
    }
    Ok(Output::printing(text + &body(state, format(call), world)?).into())
}

fn history(call: &Call, run: &mut Run) -> Outcome {
    let history = &app(&only_name(call)?, run.world())?.history;
    if format(call) == "id" {
        return Ok(Output::printing(history.iter().map(|entry| format!("{}\n", entry.id)).collect::<String>()).into());
    }
    let mut sources: Vec<(&str, String)> = Vec::new();
    for entry in history {
        let (url, target) = (entry.source.text("repoURL"), entry.source.text("targetRevision"));
        let row = format!("{}\t{}\t{target} ({})\n", entry.id, print::date(entry.at), &entry.revision[..7]);
        match sources.iter_mut().find(|(known, _)| *known == url) {
            Some((_, rows)) => *rows += &row,
            None => sources.push((url, row)),
        }
    }
    let tables: Vec<_> =
        sources.iter().map(|(url, rows)| format!("SOURCE\t{url}\nID\tDATE\tREVISION\n{rows}")).collect();
    Ok(Output::printing(table::align_tabs(&tables.join("\n"))).into())
}
