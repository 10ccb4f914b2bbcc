//! The `argocd` command.

mod print;
mod read;
mod settings;
mod sync;

use super::Output;
use super::command::{Call, Tool};
use crate::argocd::{AppState, NAMESPACE, Refusal};
use crate::cluster::clock;
use crate::manifest::Json;
use crate::world::{Action, Run, World};

pub(super) const TOOL: Tool = Tool {
    name: "argocd",
    commands: &[
        settings::CREATE,
        settings::SET,
        read::LIST,
        read::GET,
        read::DIFF,
        read::HISTORY,
        sync::SYNC,
        sync::WAIT,
        sync::TERMINATE,
        sync::CONFIRM,
    ],
    unsimulated: "account, admin, app actions, app add-source, app delete, app delete-resource, app edit, \
        app get-resource, app logs, app manifests, app patch, app patch-resource, app remove-source, app resources, \
        app rollback, app unset, appset, cert, cluster, completion, configure, context, gpg, login, logout, proj, \
        relogin, repo, repocreds, version",
    unsimulated_flags: "argocd-context= auth-token= client-crt= client-crt-key= config= controller-name= core \
        grpc-web grpc-web-root-path= header,H= http-retry-max= insecure kube-context= logformat= \
        loglevel= plaintext port-forward port-forward-namespace= prompts-enabled redis-compress= \
        redis-haproxy-name= redis-name= repo-server-name= server= server-crt= server-name=",
};

/// The exit code for an error from Argo CD's API.
const API_ERROR: i32 = 20;

fn fatal(exit: i32, message: impl ToString, world: &World) -> Output {
    let (message, time) = (Json::from(message.to_string()), clock::timestamp(world.now()));
    Output::failing(exit, format!("{{\"level\":\"fatal\",\"msg\":{message},\"time\":\"{time}\"}}"))
}

fn app_name(call: &Call) -> Result<String, Output> {
    match &call.arguments[..] {
        [name] => Ok(name.strip_prefix(&format!("{NAMESPACE}/")).unwrap_or(name).to_owned()),
        [] => Err(Output { exit: 1, ..Output::printing(call.command.help(&TOOL)) }),
        _ => Err(Output::not_simulated("naming several applications in one command")),
    }
}

fn app<'w>(name: &str, world: &'w World) -> Result<&'w AppState, Output> {
    world.argocd.app(name).ok_or_else(|| fatal(API_ERROR, Refusal::NoSuchApp, world))
}

fn act(run: &mut Run, action: Action) -> Result<String, Output> {
    run.act(action).map_err(|error| fatal(API_ERROR, error, run.world()))
}
