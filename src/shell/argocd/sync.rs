//! The `argocd app` commands that start and stop a sync.

use super::read::APP_FORMAT;
use super::wait::{Goal, TIMEOUT, Waiter, resource_filters};
use super::{API_ERROR, SELECTOR, act, app, app_names, fatal, first_name, only_name, print};
use crate::argocd::{AppState, ResultCode, Retry, SyncOptions, SyncRequest, SyncStatus};
use crate::shell::Output;
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::world::{Action, Run, World};

pub(super) const SYNC: Command = Command::new(
    ("app sync", "APPNAME..."),
    "Sync an application to Git",
    &[
        TIMEOUT,
        SELECTOR,
        APP_FORMAT,
        &[
            flag("async", "Do not wait for the sync to end"),
            flag("prune", "Delete what is no longer in Git"),
            flag("dry-run", "Change nothing"),
            flag("force", "Delete and create an object whose change is refused"),
            flag("replace", "Replace objects instead of applying them"),
            flag("server-side", "Use server-side apply"),
            flag("apply-out-of-sync-only", "Apply only what differs"),
            flag("strategy=", "hook, or apply to skip the hooks"),
            flag("resource=", "Sync only GROUP:KIND:NAME, and no hooks"),
            flag("revision=", "Sync this commit"),
            flag("retry-limit=", "How often to retry"),
            flag("retry-backoff-duration=", "The base of the wait between retries"),
            flag("retry-backoff-factor=", "What the wait is multiplied by"),
            flag("retry-backoff-max-duration=", "The longest wait"),
            flag("retry-refresh", "Retry with the newest commit"),
            flag("project=", "Sync the applications of this project"),
        ],
    ],
    "assumeYes ignore-normalizer-jq-execution-timeout= info= label= local= local-repo-root= preview-changes \
        revisions= server-side-diff-concurrency= server-side-diff-max-batch-kb= source-names= source-positions=",
    sync,
);

pub(super) const ROLLBACK: Command = Command::new(
    ("app rollback", "APPNAME [ID]"),
    "Sync to an entry of the history, or to the one before the last",
    &[TIMEOUT, APP_FORMAT, &[flag("prune", "Delete what that commit did not have")]],
    "",
    roll_back,
);

pub(super) const TERMINATE: Command =
    Command::new(("app terminate-op", "APPNAME"), "End the running sync", &[], "", |call, run| {
        let name = only_name(call)?;
        app(&name, run.world())?;
        act(run, Action::Terminate { app: name.clone() })?;
        Ok(Output::printing(format!("Application '{name}' operation terminating")).into())
    });

fn sync(call: &Call, run: &mut Run) -> Outcome {
    let names = app_names(call, run.world())?;
    if names.is_empty() {
        let selector = call.value("selector").map(|selector| format!(" selector {selector}")).unwrap_or_default();
        let project = call.value("project").map(|project| format!(" projects [{project}]")).unwrap_or_default();
        return Err(fatal(1, format!("No matching apps found for filter:{selector}{project}"), run.world()));
    } else if names.len() > 1 && !call.is_on("async") {
        return Err(Output::not_simulated("waiting for several syncs in turn; add --async, or sync each by itself"));
    }
    for name in names {
        let state = app(&name, run.world())?;
        let request = request(call, state, run.world())?;
        let mut waiter = Waiter::new(
            call,
            &name,
            Goal { operation: true, resources: request.resources.clone(), ..Goal::default() },
        )?;
        // Asking for a sync clears the last operation from the Application.
        let mut cleared = state.clone();
        cleared.operation = None;
        waiter.note_changes(&cleared, run.world().now());
        act(run, Action::Sync { app: name, request })?;
        if !call.is_on("async") {
            return Ok(waiter.watch(run.world().now(), verdict));
        }
    }
    Ok(Output::default().into())
}

fn verdict(state: &AppState, world: &World) -> Output {
    let Some(operation) = state.operation.as_ref().filter(|operation| !operation.request.dry_run) else {
        return Output::default();
    };
    let skipped = operation.results.values().filter(|result| result.status == ResultCode::PruneSkipped).count();
    if operation.phase.is_failure() {
        fatal(1, format!("Operation has completed with phase: {}", operation.phase), world)
    } else if skipped > 0 && operation.request.resources.is_empty() && state.comparison.sync != SyncStatus::Synced {
        fatal(1, format!("{skipped} resources require pruning"), world)
    } else {
        Output::default()
    }
}

fn request(call: &Call, state: &AppState, world: &World) -> Result<SyncRequest, Output> {
    let resources = resource_filters(call, world)?;
    let is_picked = |key| resources.iter().any(|filter| filter.matches(key));
    if !resources.is_empty() && !state.comparison.resources.keys().any(is_picked) {
        let typed = call.values("resource").collect::<Vec<_>>().join(", ");
        return Err(fatal(1, format!("No matching app resources found for resource filter: {typed}"), world));
    }
    let by_flag = [
        ("replace", "Replace=true"),
        ("server-side", "ServerSideApply=true"),
        ("apply-out-of-sync-only", "ApplyOutOfSyncOnly=true"),
    ];
    let options: Vec<String> =
        by_flag.iter().filter(|(flag, _)| call.is_on(flag)).map(|(_, option)| (*option).to_owned()).collect();
    let usual = Retry::times(call.number("retry-limit")?.unwrap_or_default());
    let retry = Retry {
        first_wait: call.duration("retry-backoff-duration")?.unwrap_or(usual.first_wait),
        factor: call.number("retry-backoff-factor")?.map_or(usual.factor, i64::unsigned_abs),
        longest_wait: call.duration("retry-backoff-max-duration")?.unwrap_or(usual.longest_wait),
        refresh: call.is_on("retry-refresh"),
        ..usual
    };
    Ok(SyncRequest {
        prune: call.is_on("prune"),
        dry_run: call.is_on("dry-run"),
        force: call.is_on("force"),
        skips_hooks: match call.value("strategy") {
            None | Some("hook" | "") => false,
            Some("apply") => true,
            Some(other) => return Err(fatal(1, format!("Unknown sync strategy: '{other}'"), world)),
        },
        resources,
        options: (!options.is_empty()).then_some(SyncOptions(options)),
        retry: (retry.limit != 0).then_some(retry),
        revision: call.value("revision").map(str::to_owned),
    })
}

fn roll_back(call: &Call, run: &mut Run) -> Outcome {
    let name = first_name(call)?;
    let world = run.world();
    let history = &app(&name, world)?.history;
    let id = match call.arguments.get(1).map(|typed| (typed, typed.parse::<u64>())) {
        None => history
            .iter()
            .nth_back(1)
            .map(|entry| entry.id)
            .ok_or(format!("application '{name}' should have at least two successful deployments")),
        Some((typed, Err(_))) => Err(format!("strconv.Atoi: parsing \"{typed}\": invalid syntax")),
        Some((_, Ok(id))) if history.iter().any(|entry| entry.id == id) => Ok(id),
        Some((_, Ok(id))) => Err(format!("application '{name}' does not have deployment id '{id}' in history")),
    };
    let id = id.map_err(|problem| fatal(API_ERROR, problem, world))?;
    let mut waiter = Waiter::new(call, &name, Goal { operation: true, ..Goal::default() })?;
    waiter.typed_name = print::qualified(&name);
    act(run, Action::Rollback { app: name, id, prune: call.is_on("prune") })?;
    Ok(waiter.watch(run.world().now(), |_, _| Output::default()))
}
