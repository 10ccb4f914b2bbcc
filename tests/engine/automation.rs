//! Polls, automation, retries, projects and windows, where no recording covers them.

use wavepool::argocd::annotations::{DELETION_APPROVED, REFRESH, SYNC_OPTIONS};
use wavepool::argocd::{OperationPhase, RESOURCES_FINALIZER, SyncStatus};
use wavepool::cluster::{SECOND, clock};
use wavepool::manifest::Json;
use wavepool::world::{APP, Ending};
use wavepool::{explain, json};

use crate::support::*;

/// The usual Application has begun to sync these by itself.
fn automating(manifests: &[Json], policy: Json) -> Sim {
    let mut sim = Sim::default();
    let mut app = automated(APP);
    wavepool::cluster::api::merge_patch(&mut app["spec"]["syncPolicy"], &policy);
    sim.commit(APP, manifests);
    sim.apply(&[app]);
    sim
}

fn project(name: &str) -> Json {
    let spec = Sim::default().get("AppProject", "default")["spec"].clone();
    in_argocd(object("argoproj.io/v1alpha1", "AppProject", name)).with("spec", spec)
}

fn conditions(sim: &Sim) -> Vec<String> {
    sim.app().conditions().map(|(kind, message)| format!("{kind}: {message}")).collect()
}

/// Whole seconds until a new commit is deployed, if that is within ten minutes.
fn delay_of_a_commit(data: Json) -> Option<u64> {
    let mut sim = automating(&[config_map("a")], json!({}));
    sim.apply(&[settings(data)]);
    sim.commit(APP, &[config_map("b")]);
    (1..600).find(|_| {
        sim.wait(1);
        sim.find("ConfigMap", "b").is_some()
    })
}

#[test]
fn the_settings_decide_how_often_git_is_polled() {
    assert_eq!(delay_of_a_commit(json!({})), Some(180));
    assert_eq!(delay_of_a_commit(json!({"timeout.reconciliation": "30s"})), Some(90));
    assert_eq!(delay_of_a_commit(json!({"timeout.reconciliation.jitter": "0s"})), Some(120));
    assert_eq!(delay_of_a_commit(json!({"timeout.reconciliation": "0s"})), None);
}

#[test]
fn an_annotation_asks_for_a_refresh_and_is_removed() {
    for kind in ["normal", "hard"] {
        let mut sim = automating(&[config_map("a")], json!({}));
        sim.wait(5);
        sim.commit(APP, &[config_map("b")]);
        sim.apply(&[automated(APP).annotated(REFRESH, kind)]);
        assert!(sim.find("ConfigMap", "b").is_some());
        assert_eq!(sim.get("Application", APP).annotation(REFRESH), None);
    }
}

#[test]
fn self_heal_waits_three_times_as_long_each_time_up_to_five_minutes() {
    let mut sim = automating(&[config_map("a")], json!({"automated": {"selfHeal": true}}));
    sim.wait(5);
    let mut heal = || {
        sim.enter("kubectl delete cm a -n demo");
        (0..400).find(|_| {
            sim.find("ConfigMap", "a").is_some() || {
                sim.wait(1);
                false
            }
        })
    };
    assert_eq!([(); 8].map(|()| heal().unwrap()), [0, 2, 6, 18, 54, 162, 300, 300]);
}

#[test]
fn an_annotation_confirms_a_prune() {
    let mut sim = Sim::syncing(&[config_map("a"), config_map("b").annotated(SYNC_OPTIONS, "Prune=confirm")]);
    sim.wait(10);
    sim.sync(&[config_map("a")]);
    let mut approve = |at| {
        sim.apply(&[application(APP).annotated(DELETION_APPROVED, &clock::timestamp(at * SECOND))]);
        sim.run.finish()
    };
    assert_eq!([approve(9), approve(10)], [Ending::Stuck, Ending::Settled]);
    assert!(sim.find("ConfigMap", "b").is_none());
}

#[test]
fn a_back_off_that_cannot_be_read_ends_the_sync() {
    let retry = json!({"retry": {"limit": 3, "backoff": {"duration": "soon"}}});
    let mut sim = automating(&[job("a", "exit 1").hook("PreSync"), config_map("b")], retry);
    assert_eq!((sim.run.finish(), sim.operation().phase), (Ending::Settled, OperationPhase::Error));
    assert!(sim.operation().message.ends_with("(failed to retry: unable to parse soon as a duration)"));
}

#[test]
fn the_controllers_timeout_ends_a_sync_with_no_retry() {
    let mut sim = automating(&[claim("data", "gold"), config_map("b").in_wave(1)], json!({}));
    let parameters = json!({"controller.sync.timeout.seconds": "900"});
    sim.apply(&[in_argocd(config_map("argocd-cmd-params-cm")).with("data", parameters)]);
    assert_eq!(sim.run.finish(), Ending::Settled);
    assert_eq!(sim.operation().message, "Operation terminated, triggered by controller sync timeout");
    assert_eq!(sim.operation().finished, Some(900 * SECOND));
}

#[test]
fn a_sync_that_a_window_interrupts_goes_on_once_it_may() {
    let behind = |schedule: &str, duration: &str| {
        let mut sim = Sim::syncing(&[job("a", "sleep 120").hook("PreSync"), config_map("b")]);
        let window = json!({"kind": "deny", "schedule": schedule, "duration": duration, "applications": ["*"]});
        sim.apply(&[project("default").with("spec.syncWindows", [window])]);
        sim.wait(180);
        assert!(explain::of_run(sim.app(), &sim.run.world().cluster, None).headline.contains("sync window"));
        (sim.run.finish(), sim.operation().finished.map(clock::stopwatch))
    };
    assert_eq!(behind("1 9 * * *", "2h"), (Ending::Settled, Some("2:01:00".into())));
    assert_eq!(behind("* * * * *", "1h"), (Ending::Stuck, None));
}

#[test]
fn a_project_with_the_finalizer_outlives_its_applications() {
    let team = project("team").with("metadata.finalizers", [RESOURCES_FINALIZER]);
    let mut sim = Sim::applying(&[team, application(APP).with("spec.project", "team")]);
    sim.enter("kubectl delete appproject team -n argocd --wait=false");
    assert!(sim.get("AppProject", "team").is_terminating());
    sim.enter("kubectl delete application demo -n argocd");
    assert_eq!(sim.names("AppProject"), ["default"]);
}

#[test]
fn a_project_can_warn_of_what_no_application_owns() {
    let mut sim = Sim::syncing(&[config_map("a")]);
    sim.run.finish();
    let strays = [config_map("kept"), deployment("stray", image("nginx"))];
    sim.apply(&strays.map(|stray| stray.with("metadata.namespace", APP)));
    assert!(conditions(&sim).is_empty());
    let watch = json!({"warn": true, "ignore": [{"kind": "ConfigMap", "name": "ke*"}]});
    sim.apply(&[project("default").with("spec.orphanedResources", watch)]);
    assert_eq!(conditions(&sim), ["OrphanedResourceWarning: Application has 3 orphaned resources"]);
}

#[test]
fn the_settings_can_ignore_a_difference_in_every_application() {
    let mut sim = Sim::syncing(&[deployment("web", image("nginx")).with("spec.replicas", 1)]);
    sim.run.finish();
    sim.enter("kubectl scale deploy web -n demo --replicas 3");
    assert_eq!(sim.app().comparison.sync, SyncStatus::OutOfSync);
    let rule = json!({"resource.customizations.ignoreDifferences.apps_Deployment": "jsonPointers: [/spec/replicas]"});
    sim.apply(&[settings(rule)]);
    assert_eq!(sim.app().comparison.sync, SyncStatus::Synced);
    assert_eq!(sim.get("Deployment", "web").count("spec.replicas"), 3);
}
