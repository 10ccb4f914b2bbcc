//! Starts a Job at each scheduled minute. The mark is the last of those.

use super::job::is_finished;
use super::{Schedule, without_zeros};
use crate::cluster::{Cluster, Millis, clock};
use crate::json;
use crate::manifest::{Key, Object};

/// What a pod must mention to change anything outside itself.
const EFFECTS: [&str; 6] = ["persistentVolumeClaim", "kubectl", "psql", "mysql", "sqlite3", "--manages"];

/// Of the CronJobs whose pods could end somebody's wait, the one whose next run comes last, and when.
/// The time is `Millis::MAX` if that is days away.
pub fn last_telling_run(cluster: &Cluster) -> Option<(Millis, &Key)> {
    let has_effects = |cron_job: &&Object| {
        let template = cron_job.at("spec.jobTemplate").to_string();
        !cron_job.flag("spec.suspend") && EFFECTS.iter().any(|word| template.contains(word))
    };
    let runs = cluster.list(("batch", "CronJob"), None).filter(has_effects).filter_map(|cron_job| {
        let schedule = Schedule::parse(cron_job.text("spec.schedule")).ok()?;
        Some((schedule.next_after(cluster.now).unwrap_or(Millis::MAX), cron_job.key()))
    });
    runs.max()
}

pub(super) fn reconcile(cluster: &mut Cluster, cron_job: &Object) {
    let key = cron_job.key();
    let mut status = cron_job.at("status").clone();
    let (finished, active): (Vec<_>, Vec<_>) = cluster.children_of(cron_job).into_iter().partition(is_finished);
    for (outcome, limit) in [("Complete", "spec.successfulJobsHistoryLimit"), ("Failed", "spec.failedJobsHistoryLimit")]
    {
        let newest_first = finished.iter().rev().filter(|job| job.condition_holds(outcome));
        newest_first.skip(cron_job.count(limit) as usize).for_each(|job| cluster.delete_child(cron_job, job));
    }
    if let Some(success) = finished.iter().rfind(|job| job.condition_holds("Complete")) {
        status.put("lastSuccessfulTime", success.at("status.completionTime").clone());
    }
    status.put("active", active.iter().map(|job| json!({"kind": "Job", "name": job.name()})).collect::<Vec<_>>());

    let policy = cron_job.text("spec.concurrencyPolicy");
    let may_start = !cron_job.flag("spec.suspend") && (policy != "Forbid" || active.is_empty());
    let schedule = Schedule::parse(cron_job.text("spec.schedule")).ok().filter(|_| may_start);
    let last = cluster.mark_once(key);
    if let Some(due) = schedule.and_then(|schedule| schedule.next_after(last))
        && cluster.reached(key, due)
    {
        active.iter().filter(|_| policy == "Replace").for_each(|job| cluster.delete_child(cron_job, job));
        let mut job = cron_job.at("spec.jobTemplate").clone();
        job.put("apiVersion", "batch/v1");
        job.put("kind", "Job");
        job.put("metadata.name", format!("{}-{}", cron_job.name(), clock::unix_seconds(due) / 60));
        cluster.create_child(cron_job, job).ok();
        cluster.set_mark(key, Some(cluster.now));
        status.put("lastScheduleTime", clock::timestamp(due));
    }
    cluster.set_status(key, without_zeros(status));
}
