//! Argo CD's behaviour that no recording covers, and what it does with things that are not simulated.

use wavepool::argocd::annotations::{DELETE_POLICY, HELM_HOOK, HOOK_FINALIZER};
use wavepool::argocd::{OperationPhase, SyncStatus};
use wavepool::json;
use wavepool::manifest::Json;
use wavepool::world::Ending;

use crate::support::*;

/// Argo CD's own objects, each with a word of the reason to halt at it.
fn unsimulated() -> [(Json, &'static str); 2] {
    let exclusions = json!({"resource.exclusions": "[]"});
    let chart = json!({"repoURL": "https://charts.example.com", "chart": "redis"});
    [
        (config_map("argocd-cm").with("data", exclusions), "resource.exclusions"),
        (
            application("redis").with("spec.source", chart).with("spec.syncPolicy.automated", json!({})),
            "spec.source.chart",
        ),
    ]
    .map(|(manifest, reason)| (manifest.with("metadata.namespace", "argocd"), reason))
}

#[test]
fn what_is_not_simulated_halts_the_world_when_applied_by_hand() {
    for (manifest, reason) in unsimulated() {
        assert!(Sim::applying(&[manifest]).run.world().halted().unwrap().contains(reason), "{reason}");
    }
}

#[test]
fn an_application_may_deploy_what_is_not_simulated() {
    let mut sim = Sim::syncing(&unsimulated().map(|(manifest, _)| manifest));
    assert_eq!((sim.run.finish(), sim.operation().phase), (Ending::Settled, OperationPhase::Succeeded));
    assert!(sim.run.world().argocd.app("redis").unwrap().operation.is_none());
}

#[test]
fn argo_cds_own_hook_value_silences_helms() {
    let mut sim =
        Sim::syncing(&[config_map("a"), job("b", "true").hook("PostDelete").annotated(HELM_HOOK, "pre-install")]);
    sim.run.finish();
    assert_eq!(sim.writes(), ["create Namespace demo", "create ConfigMap a"]);
}

#[test]
fn a_sync_can_refuse_to_take_another_applications_object() {
    let mut sim = Sim::syncing(&[config_map("a")]);
    sim.apply(&[application("rival").with("spec.syncPolicy.syncOptions", ["FailOnSharedResource=true"])]);
    sim.enter("argocd app sync rival --async");
    let operation = sim.run.world().argocd.app("rival").unwrap().operation.clone().unwrap();
    assert_eq!(operation.phase, OperationPhase::Failed);
    assert_eq!(operation.message, "Shared resource found: ConfigMap/a is part of applications argocd/rival and demo");
}

#[test]
fn an_application_learns_of_anothers_writes_at_its_next_poll() {
    let mut sim = Sim::applying(&[application("rival")]);
    sim.sync(&[config_map("a")]);
    sim.enter("argocd app get rival --refresh");
    sim.sync(&[config_map("a").with("data.new", "value")]);
    let live = |sim: &Sim| {
        sim.run.world().argocd.app("rival").unwrap().comparison.resources.values().next().unwrap().pair.live.clone()
    };
    assert_ne!(live(&sim), sim.find("ConfigMap", "a"));
    sim.wait(180);
    assert_eq!(live(&sim), sim.find("ConfigMap", "a"));
}

#[test]
fn the_cluster_lasts_and_a_second_sync_prunes_from_the_top_wave_down() {
    let mut sim = Sim::syncing(&[config_map("a"), config_map("b").in_wave(1), config_map("c").in_wave(2)]);
    sim.run.finish();
    sim.sync(&[config_map("a")]);
    sim.run.finish();
    assert_eq!(sim.writes()[4..], ["delete ConfigMap c", "delete ConfigMap b"]);
    assert_eq!(sim.app().comparison.sync, SyncStatus::Synced);
}

#[test]
fn a_kind_that_the_project_forbids_is_unknown_and_puts_the_application_out_of_sync() {
    let spec = json!({"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]});
    let project = in_argocd(object("argoproj.io/v1alpha1", "AppProject", "team")).with("spec", spec);
    let mut sim = Sim::default();
    sim.commit("team", &[object("rbac.authorization.k8s.io/v1", "ClusterRole", "admin")]);
    sim.apply(&[project, automated("team").with("spec.project", "team")]);
    sim.run.finish();
    let app = sim.run.world().argocd.app("team").unwrap();
    assert_eq!(app.comparison.sync, SyncStatus::OutOfSync);
    assert_eq!(app.comparison.resources.values().next().unwrap().sync, Some(SyncStatus::Unknown));
    assert!(app.operation.as_ref().unwrap().message.contains("not permitted in project team"));
}

#[test]
fn a_plain_job_that_becomes_a_sync_hook_is_deleted_and_runs_in_the_sync_after() {
    let mut sim = Sim::syncing(&[job("a", "true")]);
    for left in [0, 1] {
        sim.run.finish();
        sim.sync(&[job("a", "echo new").hook("Sync")]);
        sim.run.finish();
        assert_eq!((sim.operation().phase, sim.all("Job").len()), (OperationPhase::Succeeded, left));
    }
}

#[test]
fn a_failed_hook_that_is_applied_again_keeps_its_finalizer_only_in_the_last_wave() {
    // With no pause after it, the next pass reads a stale cache, as in `hook-syncfail-policy-succeeded`.
    for (phase, is_held) in [("PreSync", false), ("PostSync", true)] {
        let mut sim = Sim::default();
        for _ in 0..2 {
            sim.sync(&[config_map("a"), job("b", "false").hook(phase).annotated(DELETE_POLICY, "HookSucceeded")]);
            sim.run.finish();
        }
        assert_eq!(sim.get("Job", "b").has_finalizer(HOOK_FINALIZER), is_held, "{phase}");
    }
}

#[test]
fn a_second_sync_streams_its_own_results_to_the_last() {
    let mut sim = Sim::syncing(&[config_map("a"), job("b", "sleep 3").hook("PostSync")]);
    sim.run.finish();
    let printed = sim.enter("argocd app sync demo");
    let stream = printed.split("\nName:").next().unwrap();
    assert!(!stream.contains("configmap/a created"), "{stream}");
    assert!(stream.lines().rfind(|line| line.contains("Job")).unwrap().contains("Succeeded"), "{stream}");
}

#[test]
fn a_watch_prints_a_cause_before_its_effect() {
    let mut sim = Sim::syncing(&[deployment("web", image("nginx")), job("a", "sleep 3").hook("PostSync")]);
    let printed = wavepool::shell::run_to_end("kubectl get pods -n demo -w", "", &mut sim.run, 30_000).stdout;
    let rows: Vec<Vec<&str>> = printed.lines().map(|line| line.split_whitespace().collect()).collect();
    let hook = rows.iter().position(|row| row[0].starts_with("a-")).unwrap();
    assert_eq!(rows[hook - 1][1..3], ["1/1", "Running"], "{printed}");
    assert!(!rows.iter().any(|row| row.get(1..3) == Some(&["0/1", "Running"])), "{printed}");
}
