//! Settings that would keep Argo CD busy for ever, or for too long, end in a message.

use wavepool::explain::Board;
use wavepool::json;
use wavepool::manifest::Json;
use wavepool::world::APP;

use crate::support::*;

const CHILD_HEALTH: &str = r#"
    local is_done = obj.status ~= nil and obj.status.sync.status == "Synced"
    return {status = is_done and "Healthy" or "Progressing"}"#;

#[track_caller]
fn assert_says(story: &str, words: &str) {
    assert!(story.contains(words), "{story}");
}

#[test]
fn an_endless_lua_loop() {
    let mut sim = Sim::applying(&[settings(json!({"resource.customizations.health.ConfigMap": "while true do end"}))]);
    let many: Vec<Json> = (0..50).map(|number| config_map(&format!("c{number}"))).collect();
    sim.sync(&[many, vec![service("later").in_wave(1)]].concat());
    assert_says(&sim.last_story(), "the script did not finish within");
    let board = Board::of_run(sim.app(), &sim.run.world().cluster);
    assert_eq!(board.in_order().filter(|card| card.status == "Unknown").count(), 50);
}

#[test]
fn an_application_that_contains_itself() {
    let mut sim = Sim::default();
    sim.commit(APP, &[automated(APP)]);
    sim.apply(&[automated(APP)]);
    assert_says(&sim.last_story(), "Application demo contains itself, so");
}

#[test]
fn applications_that_wait_for_each_other() {
    let health = json!({"resource.customizations.health.argoproj.io_Application": CHILD_HEALTH});
    let mut sim = Sim::applying(&[settings(health)]);
    sim.commit(APP, &[automated("child"), config_map("a").in_wave(1)]);
    sim.commit("child", &[automated(APP), config_map("b").in_wave(1)]);
    sim.apply(&[automated(APP)]);
    let story = sim.last_story();
    assert_says(&story, "This sync will never end");
    assert_says(&story, "Application child contains itself, through demo");
}

#[test]
fn an_application_that_keeps_rewriting_itself() {
    for wave in [0, 1] {
        let mut sim = Sim::default();
        for (folder, next) in [(APP, "other"), ("other", APP)] {
            sim.commit(folder, &[config_map("a"), automated(APP).with("spec.source.path", next).in_wave(wave)]);
        }
        sim.apply(&[automated(APP)]);
        assert_halted(sim.run.finish(), " itself");
    }
}

#[test]
fn unlimited_retries() {
    for (limit, words) in [(-1, "will retry for ever"), (1_000_000, "up to 1000000 times")] {
        let retry = json!({"limit": limit, "backoff": {"duration": "0s"}});
        let mut sim = Sim::default();
        sim.commit(APP, &[job("a", "exit 1").hook("PreSync"), config_map("b")]);
        sim.apply(&[automated(APP).with("spec.syncPolicy.retry", retry)]);
        assert_halted(sim.run.finish(), words);
    }
}

#[test]
fn an_application_set_of_a_million_applications() {
    let list = |name: &str, length: usize| json!({"list": {"elements": (0..length).map(|number| json!({name: number.to_string()})).collect::<Json>()}});
    let matrix = |first: Json, second: Json| json!({"matrix": {"generators": [first, second]}});
    let wide = matrix(list("a", 1000), list("b", 1000));
    let deep = matrix(list("a", 100), matrix(list("b", 100), list("c", 100)));
    for generator in [wide, deep] {
        let mut sim = Sim::applying(&[application_set(generator, "app-{{a}}-{{b}}")]);
        assert_halted(sim.run.finish(), "ApplicationSet set makes more than 100 applications");
    }
}

#[test]
fn a_million_replicas() {
    for kind in ["Deployment", "StatefulSet", "ReplicaSet"] {
        let mut sim = Sim::syncing(&[workload(kind, "web", image("nginx")).with("spec.replicas", 1_000_000)]);
        assert_halted(sim.run.finish(), "1000000 pods");
    }
}
