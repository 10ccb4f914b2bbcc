//! Argo CD's behaviour that no recording covers, and what it does with things that are not simulated.

use serde_json::json;
use wavepool::argocd::annotations::HELM_HOOK;
use wavepool::argocd::{OperationPhase, SyncStatus};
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
