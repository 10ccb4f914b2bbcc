//! A pod's state as the API shows it.

use super::container::{Container, Role, Stage};
use super::needs::Blocker;
use super::pod::PodState;
use crate::cluster::{Cluster, SECOND, clock};
use crate::json;
use crate::manifest::views::{ContainerStatus, Pod};
use crate::manifest::{Json, Object};

pub(super) fn of_pod(pod: &PodState, cluster: &Cluster) -> Json {
    if matches!(pod.blocker(), Some(Blocker::Claim(_))) {
        return json!({"phase": "Pending", "conditions": [condition("PodScheduled", false)]});
    }
    let (mains, inits): (Vec<_>, Vec<_>) = pod.containers.iter().partition(|container| container.role == Role::Main);
    let not_started = if inits.is_empty() { "ContainerCreating" } else { "PodInitializing" };
    let statuses =
        |list: &[&Container]| list.iter().map(|one| of_container(one, not_started, cluster)).collect::<Vec<_>>();
    let mut status = json!({
        "phase": pod.phase(),
        "conditions": [
            condition("PodScheduled", true),
            condition("Initialized", !inits.iter().any(|init| init.holds_back_the_next())),
            condition("Ready", pod.ready_since.is_some()),
        ],
        "containerStatuses": statuses(&mains),
    });
    if !inits.is_empty() {
        status.put("initContainerStatuses", statuses(&inits));
    }
    status
}

fn condition(kind: &str, holds: bool) -> Json {
    json!({"type": kind, "status": if holds { "True" } else { "False" }})
}

fn of_container(container: &Container, not_started: &str, cluster: &Cluster) -> Json {
    let waiting = |reason: &str, message: String| json!({"waiting": {"reason": reason, "message": message}});
    let exit = container
        .last_exit
        .map(|code| json!({"terminated": {"exitCode": code, "reason": if code == 0 { "Completed" } else { "Error" }}}));
    let state = match &container.stage {
        Stage::Blocked(Blocker::Image { image, .. }) => {
            waiting("ImagePullBackOff", format!("Back-off pulling image \"{image}\""))
        }
        Stage::Blocked(Blocker::Environment(need)) => waiting("CreateContainerConfigError", need.complaint(cluster)),
        Stage::BackOff { length, .. } => waiting(
            "CrashLoopBackOff",
            format!("back-off {}s restarting failed container={}", length / SECOND, container.name),
        ),
        Stage::Running(running) => json!({"running": {"startedAt": clock::timestamp(running.since)}}),
        Stage::Done => exit.clone().unwrap_or_default(),
        _ => json!({"waiting": {"reason": not_started}}),
    };
    let mut status = json!({
        "name": container.name, "image": container.image, "restartCount": container.restarts, "state": state,
        "ready": container.is_ready() || (container.role == Role::Init && !container.holds_back_the_next()),
    });
    if let Some(exit) = exit.filter(|_| !matches!(container.stage, Stage::Done)) {
        status.put("lastState", exit);
    }
    status
}

/// The STATUS column of `kubectl get pods`.
pub fn pod_summary(pod: &Object) -> String {
    fn reason(status: ContainerStatus<'_>) -> Option<&str> {
        let reasons = [status.state().waiting().reason(), status.state().terminated().reason()];
        reasons.into_iter().find(|reason| !reason.is_empty() && *reason != "PodInitializing")
    }
    let pod = Pod(pod);
    let inits = pod.status().init_container_statuses();
    let unready = inits.clone().enumerate().find(|(_, init)| !init.ready() && !pod.condition_holds("Initialized"));
    if let Some((index, init)) = unready {
        return format!("Init:{}", reason(init).map_or(format!("{index}/{}", inits.len()), str::to_owned));
    }
    let phase = pod.status().phase();
    let fallback = if phase == "Pending" && !inits.is_empty() { "PodInitializing" } else { phase };
    pod.status().container_statuses().find_map(reason).unwrap_or(fallback).to_owned()
}
