//! Every run comes to an end, and says which.

use wavepool::argocd::OperationPhase;
use wavepool::argocd::health::HealthStatus;
use wavepool::json;
use wavepool::manifest::Json;
use wavepool::world::Ending;

use crate::support::*;

/// How a sync ends in which a later wave waits for these.
fn ending_behind(first: &[Json]) -> Ending {
    Sim::syncing(&[first, &[all_rights(), config_map("later").in_wave(1)]].concat()).run.finish()
}

#[test]
fn a_wait_with_no_deadline_is_stuck() {
    assert_eq!(ending_behind(&[claim("data", "gold")]), Ending::Stuck);
    assert_eq!(ending_behind(&[job("a", "sleep infinity")]), Ending::Stuck);
}

#[test]
fn a_long_wait_is_followed_to_its_end() {
    let mut sim = Sim::syncing(&[job("a", "sleep 7200").hook("PreSync")]);
    assert_eq!((sim.run.finish(), sim.operation().phase), (Ending::Settled, OperationPhase::Succeeded));
}

#[test]
fn a_crash_loop_fails_a_deployment_and_holds_a_stateful_set_for_ever() {
    let mut sim = Sim::syncing(&[deployment("web", running("exit 1")), config_map("later").in_wave(1)]);
    assert_eq!((sim.run.finish(), sim.operation().phase), (Ending::Settled, OperationPhase::Failed));
    assert_eq!(ending_behind(&[workload("StatefulSet", "db", running("exit 1"))]), Ending::Stuck);
}

#[test]
fn polling_for_what_a_later_wave_brings_is_stuck() {
    assert_eq!(ending_behind(&[job("a", "until kubectl get cm later; do sleep 1; done")]), Ending::Stuck);
}

#[test]
fn polling_for_what_comes_late_is_not() {
    let maker = job("maker", "sleep 1000; kubectl create configmap flag");
    for pause in [5, 900] {
        let poller = job("poller", &format!("until kubectl get cm flag; do sleep {pause}; done"));
        assert_eq!(ending_behind(&[maker.clone(), poller]), Ending::Settled, "{pause}");
    }
}

#[test]
fn a_wait_that_a_distant_cron_job_ends_is_not_stuck() {
    let scheduled = |schedule: &str, script: &str| every_minute("maker", script).with("spec.schedule", schedule);
    let poller = job("poller", "until kubectl get cm flag; do sleep 900; done");
    let behind = |cron_job: Json| ending_behind(&[cron_job, poller.clone()]);
    assert_eq!(behind(scheduled("0 12 * * *", "sleep 1000; kubectl create configmap flag")), Ending::Settled);
    assert_eq!(behind(scheduled("0 12 * * *", "kubectl create configmap other")), Ending::Stuck);
    assert_halted(behind(scheduled("0 0 1 * *", "kubectl create configmap flag")), "CronJob maker");

    let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
    let backup = scheduled("0 3 * * *", "true").with("spec.jobTemplate.spec.template.spec.volumes", volumes);
    assert_eq!(ending_behind(&[backup, claim("data", "on-first-use")]), Ending::Settled);
}

#[test]
fn a_busy_loop_is_stuck() {
    for script in ["while true; do :; done", "while true; do seq 999 > /dev/null; done"] {
        assert_eq!(ending_behind(&[job("a", script)]), Ending::Stuck, "{script}");
    }
}

#[test]
fn a_loop_that_counts_for_ever_is_given_up_on() {
    assert_halted(ending_behind(&[job("a", "n=0; while true; do n=$((n+1)); sleep 60; done")]), "no further");
}

#[test]
fn what_only_repeats_does_not_keep_a_run_going() {
    let ticking = deployment("web", running("while true; do echo tick; sleep 1; done"));
    let mut sim = Sim::syncing(&[every_minute("report", "sleep 5"), ticking]);
    assert_eq!((sim.run.finish(), sim.app().comparison.health), (Ending::Settled, HealthStatus::Healthy));
    assert_eq!(ending_behind(&[every_minute("report", "sleep 5"), claim("data", "gold")]), Ending::Stuck);
}

#[test]
fn objects_that_pile_up_halt_the_run() {
    let maker = job("a", "n=0; while true; do n=$((n+1)); kubectl create configmap c$n; done");
    assert_halted(ending_behind(&[maker]), "1000 objects");
    assert_halted(ending_behind(&[job("a", "sleep 100000"), every_minute("slow", "sleep 9999")]), "no further");
}
