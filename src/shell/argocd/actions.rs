//! `argocd app actions`, for the actions that Argo CD ships for Argo Rollouts.

use super::{API_ERROR, act, app, fatal, first_name, only_name, rpc_error, usage};
use crate::cluster::api::PatchKind;
use crate::cluster::rollouts::{self, RolloutCommand};
use crate::json;
use crate::manifest::views::{AnalysisRun, Rollout};
use crate::manifest::{KnownKind, Object};
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::{Action, Run, World};

const FILTERS: &[Flag] = &[
    flag("kind=", "The kind of the resource, such as Rollout"),
    flag("resource-name=", "Its name"),
    flag("namespace=", "Its namespace"),
    flag("group=", "Its API group"),
];

pub(super) const LIST: Command =
    Command::new(("app actions list", "APPNAME"), "List what can be done to a resource", &[FILTERS], "out,o=", list);

pub(super) const RUN: Command = Command::new(
    ("app actions run", "APPNAME ACTION"),
    "Resume, promote, abort or retry a Rollout",
    &[FILTERS, &[flag("all", "Every resource that matches")]],
    "",
    run,
);

const COMMANDS: [(&str, RolloutCommand); 7] = [
    ("abort", RolloutCommand::Abort),
    ("pause", RolloutCommand::Pause),
    ("promote-full", RolloutCommand::PromoteFull),
    ("restart", RolloutCommand::Restart),
    ("resume", RolloutCommand::Resume),
    ("retry", RolloutCommand::Retry),
    ("skip-current-step", RolloutCommand::SkipStep),
];

fn is_analysis(object: &Object) -> bool {
    object.key().is(KnownKind::AnalysisRun)
}

fn matching(call: &Call, name: &str, world: &World) -> Result<Vec<Object>, Output> {
    let state = app(name, world)?;
    let fits = |object: &&Object| {
        let key = object.key();
        let given = [("kind", &key.kind), ("resource-name", &key.name), ("namespace", &key.namespace)];
        given.iter().all(|(flag, own)| call.value(flag).is_none_or(|wanted| wanted.is_empty() || wanted == &***own))
            && call.value("group").is_none_or(|group| group == &*key.group)
    };
    let live = state.comparison.resources.keys().filter_map(|key| world.cluster.get(key)).chain([&state.app.0]);
    let found: Vec<Object> = live.filter(fits).cloned().collect();
    if found.is_empty() { Err(fatal(API_ERROR, "no matching resource found", world)) } else { Ok(found) }
}

/// Argo CD greys these out in its menu, but runs them if it is asked to.
fn is_disabled(command: RolloutCommand, rollout: Rollout) -> bool {
    let is_promoted = rollout.status().is_fully_promoted();
    let is_aborted = rollout.status().abort();
    let is_held = rollout.paused();
    match command {
        RolloutCommand::Abort => is_promoted || is_aborted,
        RolloutCommand::Pause => is_promoted || is_aborted || is_held,
        RolloutCommand::Retry => is_promoted || !is_aborted,
        RolloutCommand::Promote | RolloutCommand::PromoteFull => is_promoted,
        RolloutCommand::Resume => !is_held && !rollout.status().pause_conditions().exists(),
        RolloutCommand::SkipStep => rollouts::current_step(rollout).is_none(),
        RolloutCommand::Restart => false,
    }
}

fn list(call: &Call, run: &mut Run) -> Outcome {
    let objects = matching(call, &only_name(call)?, run.world())?;
    let rows = objects.iter().flat_map(|object| {
        let key = object.key();
        let actions = match object {
            _ if key.is_rollout() => {
                COMMANDS.map(|(name, command)| (name, is_disabled(command, Rollout(object)))).into()
            }
            _ if is_analysis(object) => vec![("terminate", AnalysisRun(object).status().completed_at().is_some())],
            _ => Vec::new(),
        };
        actions.into_iter().map(|(name, is_disabled)| {
            [&*key.group, &key.kind, &key.name, name, &is_disabled.to_string()].map(str::to_owned).into()
        })
    });
    let output = Output::printing(table::with_header("GROUP,KIND,NAME,ACTION,DISABLED", rows, 2));
    let has_others = objects.iter().any(|object| matches!(&*object.key().group, "apps" | "batch"));
    Ok(output.noting(if has_others { "Wavepool lists only the actions of Argo Rollouts' kinds." } else { "" }).into())
}

fn run(call: &Call, run: &mut Run) -> Outcome {
    if call.value("kind").is_none() {
        return Err(Output { exit: 1, ..Output::printing("Error: required flag(s) \"kind\" not set") });
    }
    let [_, name] = &call.arguments[..] else { return Err(usage(call)) };
    let objects = matching(call, &first_name(call)?, run.world())?;
    if objects.len() > 1 && !call.is_on("all") {
        let problem = "multiple resources match inputs, use the --all flag to patch multiple resources";
        return Err(fatal(API_ERROR, problem, run.world()));
    }
    for object in objects {
        let key = object.key().clone();
        let action = match COMMANDS.iter().find(|(known, _)| known == name) {
            Some((_, command)) if key.is_rollout() => Action::RolloutCommand { rollout: key, command: *command },
            _ if is_analysis(&object) && name == "terminate" => {
                Action::Patch { key, patch: json!({"spec": {"terminate": true}}), kind: PatchKind::Merge }
            }
            _ if key.is_rollout() || is_analysis(&object) => {
                let problem = "error getting Lua resource action: built-in script does not exist";
                let advice = "`argocd app actions list` shows the names. What promotes a paused Rollout is `resume`.";
                return Err(rpc_error("Unknown", problem, run.world()).noting(advice));
            }
            _ => return Err(Output::not_simulated(&format!("the actions of a {}", key.kind))),
        };
        act(run, action)?;
    }
    Ok(Output::default().into())
}
