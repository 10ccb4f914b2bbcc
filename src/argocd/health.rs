//! Argo CD's built-in health checks, and those in `argocd-cm`.

use std::fmt;

use super::annotations::HOOK_FINALIZER;
use super::{scripted, settings};
use crate::cluster::Cluster;
use crate::interpreters::InterpreterError;
use crate::manifest::views::{
    AnalysisRun, AnyObject, Condition, ContainerStateWaiting, ContainerStatus, CronJob, DaemonSet, Deployment, Ingress,
    Job, PersistentVolumeClaim, Pod, PodDisruptionBudget, ReplicaSet, Rollout, Service, StatefulSet,
};
use crate::manifest::{KnownKind, Object};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HealthStatus {
    Healthy,
    Suspended,
    Progressing,
    Missing,
    Degraded,
    Unknown,
}

use HealthStatus::{Degraded, Healthy, Missing, Progressing, Suspended, Unknown};

/// The message of a script that gives no status. A wave waits for its object, and the application's health leaves it out.
pub(super) const NO_STATUS: &str = "The Lua health check returns no status";

pub const WORKFLOW: (&str, &str) = ("argoproj.io", "Workflow");

impl fmt::Display for HealthStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["Healthy", "Suspended", "Progressing", "Missing", "Degraded", "Unknown"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Health {
    pub status: HealthStatus,
    pub message: String,
}

impl HealthStatus {
    /// Whether a wave goes on waiting for a hook, or for a resource, in this state.
    pub fn holds_up(self, is_hook: bool) -> bool {
        matches!(self, Progressing | Suspended) || (!is_hook && matches!(self, Missing | Unknown))
    }

    fn saying(self, message: impl Into<String>) -> Health {
        Health { status: self, message: message.into() }
    }
}

fn check_for(object: &Object) -> Option<fn(&Object) -> Health> {
    match object.key().group_kind() {
        ("argoproj.io", "ApplicationSet") => return Some(application_set),
        WORKFLOW => return Some(workflow),
        _ => {}
    }
    Some(match object.key().known_kind()? {
        KnownKind::Deployment => |object| deployment(Deployment(object)),
        KnownKind::ReplicaSet => |object| replica_set(ReplicaSet(object)),
        KnownKind::StatefulSet => |object| stateful_set(StatefulSet(object)),
        KnownKind::DaemonSet => |object| daemon_set(DaemonSet(object)),
        KnownKind::Job => |object| job(Job(object)),
        KnownKind::CronJob => |object| cron_job(CronJob(object)),
        KnownKind::Pod => |object| pod(Pod(object)),
        KnownKind::PersistentVolumeClaim => |object| healthy_if(PersistentVolumeClaim(object).is_bound()),
        KnownKind::Service => |object| service(Service(object)),
        KnownKind::Ingress => |object| healthy_if(!Ingress(object).addresses().is_empty()),
        KnownKind::HorizontalPodAutoscaler => |object| autoscaler(AnyObject(object)),
        KnownKind::PodDisruptionBudget => |object| disruption_budget(PodDisruptionBudget(object)),
        KnownKind::APIService => |object| api_service(AnyObject(object)),
        KnownKind::CustomResourceDefinition => definition,
        KnownKind::Rollout => |object| rollout(Rollout(object)),
        KnownKind::AnalysisRun => |object| analysis_run(AnalysisRun(object)),
        _ => return None,
    })
}

/// Whether the kind has a health check at all. A wave does not wait for one that has none.
pub fn is_checked(object: &Object) -> bool {
    check_for(object).is_some()
}

pub fn of(object: &Object) -> Option<Health> {
    if is_going(object) {
        return Some(Progressing.saying("Pending deletion"));
    }
    check_for(object).map(|check| check(object))
}

fn is_going(object: &Object) -> bool {
    object.is_terminating() && !object.has_finalizer(HOOK_FINALIZER)
}

/// Like [`is_checked`], but a check in `argocd-cm` counts too.
pub fn is_checked_in(object: &Object, cluster: &Cluster) -> bool {
    is_checked(object) || is_scripted(object, cluster)
}

/// Whether `argocd-cm` has a check for the object's kind.
pub fn is_scripted(object: &Object, cluster: &Cluster) -> bool {
    settings::health_script(object.key(), cluster).is_some()
}

/// Like [`of`], but a check in `argocd-cm` comes first. One that fails gives Unknown, with the error.
pub fn in_cluster(object: &Object, cluster: &Cluster) -> Option<Health> {
    assess(object, cluster).unwrap_or_else(|error| Some(Unknown.saying(error.to_string())))
}

/// Like [`in_cluster`], for views of many objects. It stays quick if their check never ends.
pub fn to_show(object: &Object, cluster: &Cluster) -> Option<Health> {
    assess_by(object, cluster, |script| scripted::verdict_to_show(script, object, cluster))
        .unwrap_or_else(|error| Some(Unknown.saying(error.to_string())))
}

pub(super) fn assess(object: &Object, cluster: &Cluster) -> Result<Option<Health>, InterpreterError> {
    assess_by(object, cluster, |script| scripted::verdict(script, object, cluster.now()))
}

fn assess_by(
    object: &Object,
    cluster: &Cluster,
    run: impl FnOnce(settings::HealthScript) -> scripted::Verdict,
) -> Result<Option<Health>, InterpreterError> {
    let script = settings::health_script(object.key(), cluster).filter(|_| !is_going(object));
    let needs_operator = script.is_some() || (object.key().group_kind() == WORKFLOW && !is_going(object));
    if needs_operator && cluster.assumes_operator(object) {
        return Ok(Some(Healthy.saying("Its operator is assumed to work")));
    }
    let Some(script) = script else { return Ok(of(object)) };
    let verdict = run(script)?;
    let mut statuses = [Healthy, Suspended, Progressing, Missing, Degraded, Unknown].into_iter();
    Ok(Some(match statuses.find(|status| status.to_string() == verdict.text("status")) {
        Some(status) => status.saying(verdict.text("message")),
        None if verdict.is_null() => Unknown.saying(NO_STATUS),
        None => Unknown.saying("Lua returned an invalid health status"),
    }))
}

fn healthy_if(is_ready: bool) -> Health {
    if is_ready { Healthy } else { Progressing }.saying("")
}

fn service(service: Service) -> Health {
    healthy_if(service.kind() != "LoadBalancer" || !service.addresses().is_empty())
}

fn rolling_out(detail: String) -> Health {
    Progressing.saying(format!("Waiting for rollout to finish: {detail}"))
}

fn deployment(object: Deployment) -> Health {
    let wanted = object.replicas();
    let all = object.status().replicas();
    let updated = object.status().updated_replicas();
    let available = object.status().available_replicas();
    if object.paused() {
        Suspended.saying("Deployment is paused")
    } else if !AnyObject(object.0).is_observed() {
        rolling_out("observed deployment generation less than desired generation".into())
    } else if object.has_exceeded_deadline() {
        Degraded.saying(format!("Deployment \"{}\" exceeded its progress deadline", object.name()))
    } else if updated < wanted {
        rolling_out(format!("{updated} out of {wanted} new replicas have been updated..."))
    } else if all > updated {
        rolling_out(format!("{} old replicas are pending termination...", all - updated))
    } else if available < updated {
        rolling_out(format!("{available} of {updated} updated replicas are available..."))
    } else {
        Healthy.saying("")
    }
}

fn replica_set(object: ReplicaSet) -> Health {
    let wanted = object.replicas();
    let available = object.status().available_replicas();
    match object.condition("ReplicaFailure") {
        _ if !AnyObject(object.0).is_observed() => {
            rolling_out("observed replica set generation less than desired generation".into())
        }
        Some(failure) => Degraded.saying(failure.message()),
        None if available < wanted => rolling_out(format!("{available} out of {wanted} new replicas are available...")),
        None => Healthy.saying(""),
    }
}

fn stateful_set(object: StatefulSet) -> Health {
    let wanted = object.replicas();
    let status = object.status();
    let ready = status.ready_replicas();
    let updated = status.updated_replicas();
    let current = status.current_replicas();
    let to_update = wanted.saturating_sub(object.rolling_update().partition());
    let revision = status.update_revision();
    if !AnyObject(object.0).is_observed() {
        Progressing.saying("Waiting for statefulset spec update to be observed...")
    } else if ready < wanted {
        Progressing.saying(format!("Waiting for {} pods to be ready...", wanted - ready))
    } else if object.strategy_type() == "OnDelete" {
        Healthy.saying(format!("statefulset has {ready} ready pods"))
    } else if object.rolling_update().exists() && updated < to_update {
        Progressing.saying(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {to_update} new pods have been updated..."
        ))
    } else if object.rolling_update().exists() {
        Healthy.saying(format!("partitioned roll out complete: {updated} new pods have been updated..."))
    } else if revision != status.current_revision() {
        Progressing.saying(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."
        ))
    } else {
        Healthy.saying(format!("statefulset rolling update complete {current} pods at revision {revision}..."))
    }
}

fn daemon_set(object: DaemonSet) -> Health {
    let wanted = object.status().desired_number_scheduled();
    let updated = object.status().updated_number_scheduled();
    let available = object.status().number_available();
    let waiting = |detail: String| {
        Progressing.saying(format!("Waiting for daemon set \"{}\" rollout to finish: {detail}", object.name()))
    };
    if !AnyObject(object.0).is_observed() {
        rolling_out("observed daemon set generation less than desired generation".into())
    } else if object.strategy_type() == "OnDelete" {
        Healthy.saying(format!("daemon set {updated} out of {wanted} new pods have been updated"))
    } else if updated < wanted {
        waiting(format!("{updated} out of {wanted} new pods have been updated..."))
    } else if available < wanted {
        waiting(format!("{available} of {wanted} updated pods are available..."))
    } else {
        Healthy.saying("")
    }
}

fn job(object: Job) -> Health {
    match (object.condition("Failed"), object.condition("Complete")) {
        (Some(failed), _) => Degraded.saying(failed.message()),
        (_, Some(complete)) => Healthy.saying(complete.message()),
        _ if object.condition_holds("Suspended") => Suspended.saying(""),
        // Any `Suspended` condition counts as an end, so a Job that has been resumed is Healthy while it runs.
        _ => object.condition("Suspended").map_or(Progressing.saying(""), |resumed| Healthy.saying(resumed.message())),
    }
}

fn cron_job(object: CronJob) -> Health {
    let status = object.status();
    match (status.last_schedule_time(), status.last_successful_time()) {
        _ if object.suspend() => Healthy.saying("CronJob is Suspended"),
        ("", _) => Healthy.saying("CronJob has not been scheduled yet"),
        (_, "") => Healthy.saying("The CronJob never completed successfully. It may not be healthy"),
        _ if status.active().exists() => {
            Healthy.saying("The job is running. Its last execution may not have been successful")
        }
        (scheduled, succeeded) if succeeded < scheduled => {
            Degraded.saying("CronJob has not completed its last execution successfully")
        }
        _ => Healthy.saying("CronJob has completed its last execution successfully"),
    }
}

fn pod(object: Pod) -> Health {
    let status = object.status();
    let restarts_always = object.spec().restart_policy() == "Always";
    let is_broken =
        |waiting: &ContainerStateWaiting| ["Error", "BackOff"].iter().any(|end| waiting.reason().ends_with(end));
    let waits = status.container_statuses().map(|container| container.state().waiting());
    let broken: Vec<&str> = waits.filter(is_broken).map(ContainerStateWaiting::message).collect();
    match status.phase() {
        _ if restarts_always && !broken.is_empty() => Degraded.saying(broken.join(", ")),
        "Succeeded" => Healthy.saying(""),
        "Failed" => {
            let exit = |container: ContainerStatus| container.state().terminated().exit_code();
            let failed =
                status.init_container_statuses().chain(status.container_statuses()).find(|one| exit(*one) != 0);
            let message = failed.map(|one| format!("container \"{}\" failed with exit code {}", one.name(), exit(one)));
            Degraded.saying(message.unwrap_or_default())
        }
        "Running" if restarts_always && object.is_ready() => Healthy.saying(""),
        "Running"
            if restarts_always && status.container_statuses().any(|one| one.last_state().terminated().exists()) =>
        {
            Degraded.saying("")
        }
        _ => Progressing.saying(""),
    }
}

fn autoscaler(object: AnyObject) -> Health {
    let failure = object.conditions().find(|condition| condition.reason().starts_with("Failed"));
    match (failure, object.condition("AbleToScale")) {
        (Some(failure), _) => Degraded.saying(failure.message()),
        (_, Some(able)) => Healthy.saying(able.message()),
        _ => Progressing.saying("Waiting to Autoscale"),
    }
}

fn disruption_budget(object: PodDisruptionBudget) -> Health {
    match object.condition("DisruptionAllowed") {
        Some(allowed) => {
            let is_broken = allowed.status() == "False" && allowed.reason() != "InsufficientPods";
            if is_broken { Degraded } else { Healthy }.saying(format!("PodDisruptionBudget has {}", allowed.reason()))
        }
        None => Progressing.saying("Waiting for status"),
    }
}

fn api_service(object: AnyObject) -> Health {
    let Some(available) = object.condition("Available") else { return Progressing.saying("Waiting to be processed") };
    let status = if available.status() == "True" { Healthy } else { Progressing };
    status.saying(format!("{}: {}", available.reason(), available.message()))
}

fn workflow(object: &Object) -> Health {
    let status = match object.text("status.phase") {
        "" | "Pending" | "Running" => Progressing,
        "Succeeded" => Healthy,
        "Failed" | "Error" => Degraded,
        _ => Unknown,
    };
    status.saying(object.text("status.message"))
}

fn definition(object: &Object) -> Health {
    if object.condition_holds("Established") {
        Healthy.saying("CRD is healthy")
    } else {
        Progressing.saying("Status conditions not found")
    }
}

/// The Rollouts controller sums itself up in a phase, and Argo CD takes its word.
fn rollout(object: Rollout) -> Health {
    if object.status().observed_generation() != object.metadata().generation().to_string() {
        return Progressing.saying("Waiting for rollout spec update to be observed");
    }
    let status = match object.status().phase() {
        "Healthy" => Healthy,
        "Paused" => Suspended,
        "Degraded" => Degraded,
        _ => Progressing,
    };
    status.saying(object.status().message().unwrap_or_default())
}

fn analysis_run(object: AnalysisRun) -> Health {
    let (status, usual) = match object.status().phase() {
        "Successful" => (Healthy, "Analysis run completed successfully"),
        "Failed" => (Degraded, "Analysis run failed"),
        "Error" => (Degraded, "Analysis run had an error"),
        "Inconclusive" => (Unknown, "Analysis run was inconclusive"),
        _ => (Progressing, "Analysis run is running"),
    };
    status.saying(object.status().message().unwrap_or(usual))
}

fn application_set(object: &Object) -> Health {
    let verdicts = [("ErrorOccurred", Degraded), ("RolloutProgressing", Progressing), ("ResourcesUpToDate", Healthy)];
    let (kind, status) =
        verdicts.into_iter().find(|(kind, _)| object.condition_holds(kind)).unwrap_or(("", Progressing));
    status.saying(AnyObject(object).condition(kind).map_or("", Condition::message))
}
