//! The `kubectl` command.

mod change;
mod columns;
mod get;
mod select;

use super::Output;
use super::command::{Call, Flag, Tool, flag};
use crate::cluster::api::ApiError;
use crate::world::{Action, ActionError, Run};

pub(super) const TOOL: Tool = Tool {
    name: "kubectl",
    commands: &[
        get::GET,
        change::APPLY,
        change::CREATE_NAMESPACE,
        change::CREATE_CONFIG_MAP,
        change::CREATE_SECRET,
        change::DELETE,
        change::PATCH,
        change::SCALE,
        change::LABEL,
        change::ANNOTATE,
    ],
    unsimulated: "api-resources, api-versions, argo, attach, auth, autoscale, certificate, cluster-info, completion, \
        config, cordon, cp, create, debug, describe, diff, drain, edit, events, exec, explain, expose, kustomize, logs, \
        plugin, port-forward, proxy, replace, rollout, run, set, taint, top, uncordon, version, wait",
    unsimulated_flags: "as= as-group= cluster= context= kubeconfig= request-timeout= server,s= token= user= v,v=",
};

const NAMESPACE: &[Flag] = &[flag("namespace,n=", "The namespace, if not default")];
const SELECTOR: &[Flag] = &[flag("selector,l=", "Only objects with these labels, such as app=web")];

fn namespace(call: &Call) -> &str {
    call.value("namespace").unwrap_or("default")
}

fn error(problem: impl std::fmt::Display) -> Output {
    Output::failing(1, format!("error: {problem}"))
}

fn server_error(refusal: &ApiError) -> Output {
    Output::failing(1, format!("Error from server ({}): {refusal}", refusal.reason()))
}

/// Carries on past a refusal, as kubectl does, and fails if there was one.
fn act_on_each(run: &mut Run, actions: impl IntoIterator<Item = Action>) -> Output {
    actions.into_iter().fold(Output::default(), |so_far, action| {
        let next = match run.act(action) {
            Ok(line) => Output::printing(line),
            Err(ActionError::Kubernetes(refusal)) => server_error(&refusal),
            Err(other) => error(other),
        };
        Output {
            exit: so_far.exit.max(next.exit),
            stdout: so_far.stdout + &next.stdout,
            stderr: so_far.stderr + &next.stderr,
            ..so_far
        }
    })
}
