//! `kubectl argo rollouts`, the plugin of Argo Rollouts.

mod tree;

use super::{NAMESPACE, namespace};
use crate::cluster::rollouts::RolloutCommand;
use crate::manifest::views::Rollout;
use crate::manifest::{Key, KnownKind, Object};
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, Poll, Watch};
use crate::world::{Action, ActionError, Run, World};

pub(super) const GET: Command = Command::new(
    ("argo rollouts get rollout|rollouts|ro", "ROLLOUT"),
    "Show a Rollout with its revisions, pods and analyses",
    &[NAMESPACE, &[flag("watch,w", "Print it again at each change"), flag("no-color", "Changes nothing here")]],
    "timeout-seconds=",
    get,
);

pub(super) const STATUS: Command = Command::new(
    ("argo rollouts status", "ROLLOUT"),
    "Wait until a Rollout is Healthy or Degraded",
    &[NAMESPACE, &[flag("watch,w", "--watch=false does not wait"), flag("timeout,t=", "Stop waiting after this long")]],
    "",
    status,
);

pub(super) const PROMOTE: Command = Command::new(
    ("argo rollouts promote", "ROLLOUT"),
    "End a Rollout's pause, or skip its current step",
    &[NAMESPACE, &[flag("full", "Skip every step, pause and analysis that is left")]],
    "skip-all-steps,a skip-current-step,c",
    send_command,
);

pub(super) const ABORT: Command = Command::new(
    ("argo rollouts abort", "ROLLOUT"),
    "Go back to a Rollout's stable pods",
    &[NAMESPACE],
    "",
    send_command,
);
pub(super) const RETRY: Command =
    Command { path: "argo rollouts retry rollout|rollouts|ro", summary: "Start an aborted update again", ..ABORT };
pub(super) const PAUSE: Command =
    Command { path: "argo rollouts pause", summary: "Hold a Rollout where it is", ..ABORT };
pub(super) const RESTART: Command =
    Command { path: "argo rollouts restart", summary: "Replace a Rollout's pods", unsimulated_flags: "in,i=", ..ABORT };

fn failure(problem: impl std::fmt::Display) -> Output {
    Output::failing(1, format!("Error: {problem}"))
}

fn keys(call: &Call, takes_several: bool) -> Result<Vec<Key>, Output> {
    if call.arguments.is_empty() || (call.arguments.len() > 1 && !takes_several) {
        return Err(Output::failing(1, call.command.help(&super::TOOL)));
    }
    Ok(call.arguments.iter().map(|name| KnownKind::Rollout.key(namespace(call), name)).collect())
}

fn find<'w>(key: &Key, world: &'w World) -> Result<&'w Object, Output> {
    world.cluster.get(key).ok_or_else(|| failure(format!("rollout.argoproj.io \"{}\" not found", key.name)))
}

fn send_command(call: &Call, run: &mut Run) -> Outcome {
    let (command, done) = match call.command.path.split(' ').nth(2) {
        Some("promote") if call.is_on("full") => (RolloutCommand::PromoteFull, "fully promoted"),
        Some("promote") => (RolloutCommand::Promote, "promoted"),
        Some("abort") => (RolloutCommand::Abort, "aborted"),
        Some("retry") => (RolloutCommand::Retry, "retried"),
        Some("pause") => (RolloutCommand::Pause, "paused"),
        _ => (RolloutCommand::Restart, "restarts in 0s"),
    };
    let mut output = Output::default();
    for key in keys(call, matches!(command, RolloutCommand::Abort | RolloutCommand::Retry | RolloutCommand::Pause))? {
        let is_held = run.world().cluster.get(&key).is_some_and(|rollout| Rollout(rollout).paused());
        let mut outcome = run.act(Action::RolloutCommand { rollout: key.clone(), command });
        // Unlike Argo CD's action of that name, the plugin ends a manual pause too.
        if command == RolloutCommand::PromoteFull && is_held {
            outcome = run.act(Action::RolloutCommand { rollout: key.clone(), command: RolloutCommand::Resume });
        }
        match outcome {
            Ok(_) => output.append(Output::printing(format!("rollout '{}' {done}", key.name))),
            Err(refusal) => {
                let is_absent =
                    matches!(refusal, ActionError::Kubernetes(_)) && run.world().cluster.get(&key).is_none();
                let hint =
                    if is_absent && call.value("namespace").is_none() { "Name its namespace with `-n`." } else { "" };
                output.append(failure(refusal).noting(hint));
                break;
            }
        }
    }
    Ok(output.into())
}

fn get(call: &Call, run: &mut Run) -> Outcome {
    let key = keys(call, false)?.remove(0);
    let is_watching = call.is_on("watch");
    let first = Output::printing(tree::describe(find(&key, run.world())?, &run.world().cluster));
    if !is_watching {
        return Ok(first.into());
    }
    let mut last = find(&key, run.world())?.clone();
    let check = move |world: &World, _| match find(&key, world) {
        Ok(rollout) if rollout.is_same(&last) => Poll::default(),
        Ok(rollout) => {
            last = rollout.clone();
            Poll::streaming(format!("\n{}", tree::describe(rollout, &world.cluster)))
        }
        Err(gone) => Poll::done(gone),
    };
    Ok(Watch::after(first, None, Box::new(check)))
}

fn status(call: &Call, run: &mut Run) -> Outcome {
    let key = keys(call, false)?.remove(0);
    let is_watching = call.switch("watch") != Some(false);
    let mut last = String::new();
    let check = move |world: &World, is_late: bool| {
        let rollout = match find(&key, world) {
            Ok(rollout) => rollout,
            Err(absent) => return Poll::done(absent),
        };
        let phase = Rollout(rollout).status().phase();
        let message = Rollout(rollout).status().message().unwrap_or_default();
        let is_bare = message.is_empty() || (phase == "Degraded" && !is_watching);
        let line = if is_bare { phase.to_owned() } else { format!("{phase} - {message}") };
        let news = Output::printing(if std::mem::replace(&mut last, line) == last { "" } else { &last });
        match phase {
            "Degraded" => {
                Poll::done(failure(format!("The rollout is in a degraded state with message: {message}"))).after(news)
            }
            _ if phase == "Healthy" || !is_watching => Poll::done(news),
            _ if is_late => Poll::done(failure("Rollout status watch exceeded timeout")).after(news),
            _ => Poll { output: news, is_done: false },
        }
    };
    Ok(Watch::until(call.deadline(run.world().now())?, Box::new(check)))
}
