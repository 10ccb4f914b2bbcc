//! The `argocd app` commands that start, await and stop a sync.

use super::{API_ERROR, act, app, app_name, fatal, print};
use crate::argocd::health::HealthStatus;
use crate::argocd::{
    AppState, OperationPhase, ResourceFilter, ResultCode, Retry, SyncOptions, SyncRequest, SyncStatus,
};
use crate::cluster::{Millis, SECOND};
use crate::manifest::Key;
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, Progress, Watch};
use crate::world::{Action, Run, World};

const TIMEOUT: &[Flag] = &[flag("timeout=", "Stop waiting after this many seconds; the sync goes on")];

pub(super) const SYNC: Command = Command {
    path: "app sync",
    usage: "APPNAME",
    summary: "Sync an application to Git",
    flags: &[
        TIMEOUT,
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
        ],
    ],
    unsimulated_flags: "app-namespace,N= assumeYes ignore-normalizer-jq-execution-timeout= info= label= local= \
        local-repo-root= output,o= preview-changes project= retry-refresh revisions= selector,l= \
        server-side-diff-concurrency= server-side-diff-max-batch-kb= source-names= \
        source-positions=",
    run: sync,
};

pub(super) const WAIT: Command = Command {
    path: "app wait",
    usage: "APPNAME",
    summary: "Wait until an application is synced and healthy",
    flags: &[
        TIMEOUT,
        &[
            flag("sync", "Wait for Synced"),
            flag("health", "Wait for Healthy"),
            flag("operation", "Wait for the operation to end"),
        ],
    ],
    unsimulated_flags: "app-namespace,N= degraded delete hydrated output,o= resource= selector,l= suspended",
    run: wait,
};

pub(super) const TERMINATE: Command = Command {
    path: "app terminate-op",
    usage: "APPNAME",
    summary: "End the running sync",
    flags: &[],
    unsimulated_flags: "app-namespace,N=",
    run: |call, run| {
        let app = app_name(call)?;
        act(run, Action::Terminate { app: app.clone() })?;
        Ok(Output::printing(format!("Application '{app}' operation terminating")).into())
    },
};

pub(super) const CONFIRM: Command = Command {
    path: "app confirm-deletion",
    usage: "APPNAME",
    summary: "Allow the pruning of objects marked Prune=confirm",
    flags: &[],
    unsimulated_flags: "app-namespace,N=",
    run: |call, run| {
        let app = app_name(call)?;
        act(run, Action::ConfirmPruning { app: app.clone() })?;
        Ok(Output::printing(format!("Application '{app}' updated successfully")).into())
    },
};

fn sync(call: &Call, run: &mut Run) -> Outcome {
    let name = app_name(call)?;
    let request = request(call, app(&name, run.world())?, run.world())?;
    let expects_synced = !request.dry_run && request.resources.is_empty();
    act(run, Action::Sync { app: name.clone(), request })?;
    if call.is_on("async") {
        return Ok(Output::default().into());
    }
    watch(call, name, run.world(), true, move |state, world| {
        let operation = state.operation.as_ref().filter(|operation| operation.phase.is_over())?;
        let skipped = operation.results.values().filter(|result| result.status == ResultCode::PruneSkipped).count();
        Some(match operation.phase {
            OperationPhase::Succeeded
                if expects_synced && skipped > 0 && state.comparison.sync != SyncStatus::Synced =>
            {
                fatal(1, format!("{skipped} resources require pruning"), world)
            }
            phase if phase.is_failure() && !operation.request.dry_run => {
                fatal(1, format!("Operation has completed with phase: {phase}"), world)
            }
            _ => Output::default(),
        })
    })
}

fn request(call: &Call, state: &AppState, world: &World) -> Result<SyncRequest, Output> {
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
        resources: resource_filters(call, state, world)?,
        options: (!options.is_empty()).then_some(SyncOptions(options)),
        retry: (retry.limit != 0).then_some(retry),
        revision: call.value("revision").map(str::to_owned),
    })
}

fn resource_filters(call: &Call, state: &AppState, world: &World) -> Result<Vec<ResourceFilter>, Output> {
    let parse = |text: &str| match text.split(':').collect::<Vec<_>>()[..] {
        _ if text.starts_with('!') => Err(Output::not_simulated("excluding a resource with `!`")),
        [group, kind, place] => {
            let (namespace, name) = place.split_once('/').unwrap_or(("", place));
            Ok(ResourceFilter(Key::new(group, kind, namespace, name)))
        }
        _ => Err(fatal(API_ERROR, format!("resource should have GROUP:KIND:NAME, but instead got: {text}"), world)),
    };
    let filters = call.values("resource").map(parse).collect::<Result<Vec<_>, _>>()?;
    if !filters.is_empty()
        && !state.comparison.resources.keys().any(|key| filters.iter().any(|filter| filter.matches(key)))
    {
        let typed = call.values("resource").collect::<Vec<_>>().join(", ");
        return Err(fatal(1, format!("No matching app resources found for resource filter: {typed}"), world));
    }
    Ok(filters)
}

fn wait(call: &Call, run: &mut Run) -> Outcome {
    let name = app_name(call)?;
    app(&name, run.world())?;
    let asked = ["sync", "health", "operation"].map(|flag| call.is_on(flag));
    let [for_sync, for_health, for_operation] = if asked.contains(&true) { asked } else { [true; 3] };
    watch(call, name, run.world(), for_operation, move |state, _| {
        let is_ready = (!for_sync || state.comparison.sync == SyncStatus::Synced)
            && (!for_health || state.comparison.health == HealthStatus::Healthy)
            && !(for_operation && state.is_syncing());
        is_ready.then(Output::default)
    })
}

/// Blocks until `verdict` gives one, and then prints the application.
fn watch(
    call: &Call,
    name: String,
    world: &World,
    shows_operation: bool,
    verdict: impl Fn(&AppState, &World) -> Option<Output> + 'static,
) -> Outcome {
    let timeout: Option<Millis> = call.duration("timeout")?.filter(|timeout| *timeout > 0);
    let check = move |world: &World, is_late: bool| {
        let Some(state) = world.argocd.app(&name) else { return app(&name, world).err() };
        let seconds = timeout.unwrap_or_default() / SECOND;
        let timed_out = || {
            Output {
            stdout: "\nThis is the state of the app after wait timed out:\n\nThe command timed out waiting for the conditions to be met.\n".into(),
            ..fatal(API_ERROR, format!("timed out ({seconds}s) waiting for app \"{name}\" match desired state"), world)
        }
        };
        let output = verdict(state, world).or_else(|| is_late.then(timed_out))?;
        Some(Output { stdout: format!("{}\n{}", output.stdout, print::application(state, shows_operation)), ..output })
    };
    Ok(Progress::Waiting(Watch { deadline: timeout.map(|timeout| world.now() + timeout), check: Box::new(check) }))
}
