//! The kinds that make pods.

use super::pod;
use super::sheet::Sheet;
use crate::cluster::Cluster;
use crate::manifest::{Json, Object};
use crate::shell::kubectl::columns::{job_duration, pairs, plain};
use crate::shell::table::or_none;

fn selector(sheet: &mut Sheet, object: &Object) {
    sheet.field("Selector", pairs(object.at("spec.selector.matchLabels"), ","));
}

fn conditions(sheet: &mut Sheet, object: &Object) {
    let row = |one: &Json| ["type", "status", "reason"].map(|field| one.text(field)).join(" \t");
    let rows = object.list("status.conditions").iter().map(row);
    let lines: Vec<String> =
        ["Type\tStatus\tReason".into(), "----\t------\t------".into()].into_iter().chain(rows).collect();
    if lines.len() > 2 {
        sheet.list("Conditions", &lines);
    }
}

pub(super) fn job(sheet: &mut Sheet, job: &Object, cluster: &Cluster) {
    selector(sheet, job);
    sheet.marks(job);
    sheet.owner(job);
    sheet.copy(
        job.at("spec"),
        "Parallelism=parallelism, ?Completions=completions, Completion Mode=completionMode, Suspend=suspend, \
         Backoff Limit=backoffLimit, ?TTL Seconds After Finished=ttlSecondsAfterFinished",
    );
    sheet.time("Start Time", job.text("status.startTime"));
    if job.has("status.completionTime") {
        sheet.time("Completed At", job.text("status.completionTime"));
        sheet.field("Duration", job_duration(job, cluster));
    }
    if let Some(seconds) = job.int("spec.activeDeadlineSeconds") {
        sheet.field("Active Deadline Seconds", format!("{seconds}s"));
    }
    let [active, ready, succeeded, failed] =
        ["active", "ready", "succeeded", "failed"].map(|field| job.at("status").count(field));
    sheet.field("Pods Statuses", format!("{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"));
    pod::template(sheet, job.at("spec.template"));
}

pub(super) fn deployment(sheet: &mut Sheet, deployment: &Object, cluster: &Cluster) {
    sheet.time("CreationTimestamp", deployment.text("metadata.creationTimestamp"));
    sheet.marks(deployment);
    selector(sheet, deployment);
    let fields = ["updatedReplicas", "replicas", "availableReplicas", "unavailableReplicas"];
    let [updated, total, available, unavailable] = fields.map(|field| deployment.at("status").count(field));
    let wanted = deployment.count("spec.replicas");
    sheet.field(
        "Replicas",
        format!(
            "{wanted} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable"
        ),
    );
    sheet.field("StrategyType", deployment.text("spec.strategy.type"));
    sheet.field("MinReadySeconds", deployment.count("spec.minReadySeconds"));
    if let Some(rolling) = deployment.at("spec.strategy").get("rollingUpdate") {
        let [unavailable, surge] = ["maxUnavailable", "maxSurge"].map(|field| plain(rolling.at(field)));
        sheet.field("RollingUpdateStrategy", format!("{unavailable} max unavailable, {surge} max surge"));
    }
    pod::template(sheet, deployment.at("spec.template"));
    conditions(sheet, deployment);
    let revision = |object: &Object| object.annotation("deployment.kubernetes.io/revision").map(str::to_owned);
    let (new, old) = cluster.children_of(deployment).into_iter().partition(|set| revision(set) == revision(deployment));
    for (title, sets) in [("OldReplicaSets", old), ("NewReplicaSet", new)] {
        let brief = |set: Object| {
            format!("{} ({}/{} replicas created)", set.name(), set.count("status.replicas"), set.count("spec.replicas"))
        };
        sheet.field(title, or_none(Vec::into_iter(sets).map(brief).collect::<Vec<_>>().join(", ")));
    }
}

/// A ReplicaSet, StatefulSet or DaemonSet.
pub(super) fn set(sheet: &mut Sheet, set: &Object, cluster: &Cluster) {
    let kind = &*set.key().kind;
    let wanted = set.count("spec.replicas");
    let total = set.count("status.replicas");
    if kind == "StatefulSet" {
        sheet.time("CreationTimestamp", set.text("metadata.creationTimestamp"));
    }
    selector(sheet, set);
    sheet.marks(set);
    sheet.owner(set);
    match kind {
        "ReplicaSet" => sheet.field("Replicas", format!("{total} current / {wanted} desired")),
        "StatefulSet" => {
            sheet.field("Replicas", format!("{wanted} desired | {total} total"));
            sheet.copy(set.at("spec.updateStrategy"), "Update Strategy=type, ?  Partition=rollingUpdate.partition");
        }
        _ => sheet.copy(
            set.at("status"),
            "Desired Number of Nodes Scheduled=desiredNumberScheduled, \
             Current Number of Nodes Scheduled=currentNumberScheduled, \
             Number of Nodes Scheduled with Up-to-date Pods=updatedNumberScheduled, \
             Number of Nodes Scheduled with Available Pods=numberAvailable",
        ),
    }
    let pods = cluster.pods_under(set);
    let count = |phase| pods.iter().filter(|pod| pod.text("status.phase") == phase).count();
    let [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"].map(count);
    sheet.field(
        "Pods Status",
        format!("{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"),
    );
    pod::template(sheet, set.at("spec.template"));
    conditions(sheet, set);
    if kind == "StatefulSet" {
        let claim = |claim: &Json| {
            let name = claim.text("metadata.name");
            let class = claim.text("spec.storageClassName");
            let size = plain(claim.at("spec.resources.requests.storage"));
            [format!("Name:\t{name}"), format!("StorageClass:\t{class}"), format!("Capacity:\t{size}")]
        };
        sheet.list("Volume Claims", &set.list("spec.volumeClaimTemplates").iter().flat_map(claim).collect::<Vec<_>>());
    }
}
