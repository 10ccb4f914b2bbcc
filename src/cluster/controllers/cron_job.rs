//! Starts a Job at each scheduled minute. The object's mark holds the time of the last start.

use super::without_zeros;
use crate::cluster::{Cluster, Millis, Schedule, clock};
use crate::json;
use crate::manifest::views::{CronJob, CronJobStatus, Job};
use crate::manifest::{Key, KnownKind};

/// What a pod must mention to change anything outside itself.
const EFFECTS: [&str; 6] = ["persistentVolumeClaim", "kubectl", "psql", "mysql", "sqlite3", "--manages"];

/// A CronJob may yet create what a sync waits for. Of those that could, this is the one whose next run comes last,
/// with the time of that run. The time is `Millis::MAX` if it is days away.
pub fn last_run_with_effects(cluster: &Cluster) -> Option<(Millis, &Key)> {
    let has_effects = |cron_job: &CronJob| {
        let template = cron_job.job_template().to_string();
        !cron_job.suspend() && EFFECTS.iter().any(|word| template.contains(word))
    };
    let runs = cluster.list_of(KnownKind::CronJob, None).map(CronJob).filter(has_effects).filter_map(|cron_job| {
        let schedule = Schedule::parse(cron_job.schedule()).ok()?;
        Some((schedule.next_after(cluster.now).unwrap_or(Millis::MAX), cron_job.0.key()))
    });
    runs.max()
}

pub(super) fn reconcile(cluster: &mut Cluster, cron_job: CronJob) {
    let key = cron_job.key();
    let mut status = cron_job.status().0.clone();
    let (finished, active): (Vec<_>, Vec<_>) =
        cluster.children_of(&cron_job).into_iter().partition(|job| Job(job).is_finished());
    let limits =
        [("Complete", cron_job.successful_jobs_history_limit()), ("Failed", cron_job.failed_jobs_history_limit())];
    for (outcome, limit) in limits {
        let newest_first = finished.iter().rev().filter(|job| job.condition_holds(outcome));
        for job in newest_first.skip(limit as usize) {
            cluster.delete_child(&cron_job, job);
        }
    }
    if let Some(success) = finished.iter().rfind(|job| job.condition_holds("Complete")) {
        status.put(CronJobStatus::PATH.last_successful_time, json!(Job(success).status().completion_time()));
    }
    status.put(
        CronJobStatus::PATH.active,
        active.iter().map(|job| json!({"kind": "Job", "name": job.name()})).collect::<Vec<_>>(),
    );

    let policy = cron_job.concurrency_policy();
    let may_start = !cron_job.suspend() && (policy != "Forbid" || active.is_empty());
    let schedule = Schedule::parse(cron_job.schedule()).ok().filter(|_| may_start);
    let last = cluster.mark_once(key);
    if let Some(due) = schedule.and_then(|schedule| schedule.next_after(last))
        && cluster.reached(key, due)
    {
        if policy == "Replace" {
            for job in &active {
                cluster.delete_child(&cron_job, job);
            }
        }
        let mut job = cron_job.job_template().clone();
        job.put("apiVersion", "batch/v1");
        job.put("kind", "Job");
        job.put("metadata.name", format!("{}-{}", cron_job.name(), clock::unix_seconds(due) / 60));
        cluster.create_child(&cron_job, job).ok();
        cluster.set_mark(key, Some(cluster.now));
        status.put(CronJobStatus::PATH.last_schedule_time, clock::timestamp(due));
    }
    cluster.set_status(key, without_zeros(status));
}
