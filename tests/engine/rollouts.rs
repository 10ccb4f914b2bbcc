//! Argo Rollouts, where no recording goes.

use proptest::prelude::*;
use wavepool::argocd::SyncRequest;
use wavepool::argocd::health::HealthStatus;
use wavepool::cluster::rollouts::{self, RolloutCommand};
use wavepool::course::share::Script;
use wavepool::driver::block_on;
use wavepool::explain::{Progress, Scale, Tone, problems};
use wavepool::json;
use wavepool::manifest::{Json, Key};
use wavepool::world::{Action, Ending, Run, World};

use crate::support::*;

const QUERY: &str = "errors";

fn rollout(tag: &str, strategy: &Json) -> Json {
    workload("Rollout", "web", image(&format!("web:{tag}")))
        .with("apiVersion", "argoproj.io/v1alpha1")
        .with("spec.replicas", 4)
        .with("spec.strategy", strategy.clone())
}

fn canary(steps: Json) -> Json {
    json!({"canary": {"steps": steps}})
}

fn analysis() -> Json {
    json!({"templates": [{"templateName": "check"}]})
}

fn template(metric: Json) -> Json {
    let mut metric = metric.with("name", "errors");
    metric.put_default("provider.prometheus", json!({"address": "http://prometheus", "query": QUERY}));
    object("argoproj.io/v1alpha1", "AnalysisTemplate", "check").with("spec.metrics", [metric])
}

fn below_five_percent() -> Json {
    json!({"successCondition": "result[0] < 0.05"})
}

fn services() -> [Json; 2] {
    ["web", "preview"].map(|name| service(name).with("spec.selector", json!({"app": "web"})))
}

impl Sim {
    /// Version 1 is stable, and version 2 has just been applied.
    fn updating(strategy: &Json, others: &[Json]) -> Self {
        let mut sim = Self::applying(&[others, &[rollout("1", strategy)]].concat());
        sim.set_errors(0.01);
        sim.wait(5);
        sim.apply(&[rollout("2", strategy)]);
        sim
    }

    fn set_errors(&mut self, value: f64) {
        self.run.act(Action::SetMetric { query: QUERY.into(), value: Some(value) }).unwrap();
    }

    /// The phase and message, and the pods of each image.
    fn standing(&self) -> String {
        let rollout = self.get("Rollout", "web");
        let revisions = rollouts::revisions(&self.run.world().cluster, &rollout);
        let pods = revisions.iter().rev().filter(|one| one.set.count("status.replicas") > 0);
        let pods = pods.map(|one| format!(" {}x{}", one.images().next().unwrap(), one.set.count("status.replicas")));
        format!("{} [{}]{}", rollout.text("status.phase"), rollout.text("status.message"), pods.collect::<String>())
    }

    fn image_behind(&self, service: &str) -> Option<String> {
        let cluster = &self.run.world().cluster;
        let revisions = rollouts::revisions(cluster, &self.get("Rollout", "web"));
        let selected = rollouts::selected_revision(cluster, self.get("Service", service).key(), &revisions)?;
        selected.images().next().map(str::to_owned)
    }
}

#[test]
fn a_canary_gets_the_count_of_pods_that_comes_closest_to_its_weight() {
    for (weight, pods) in
        [(1, "web:1x4 web:2x1"), (50, "web:1x2 web:2x2"), (60, "web:1x2 web:2x3"), (99, "web:1x1 web:2x4")]
    {
        let mut sim = Sim::updating(&canary(json!([{"setWeight": weight}, {"pause": {}}])), &[]);
        sim.wait(10);
        assert_eq!(sim.standing(), format!("Paused [CanaryPauseStep] {pods}"), "at {weight}%");
    }
}

#[test]
fn a_third_version_replaces_the_canary_and_starts_the_steps_again() {
    let strategy = canary(json!([{"setWeight": 25}, {"pause": {}}, {"setWeight": 75}, {"pause": {}}]));
    let mut sim = Sim::updating(&strategy, &[]);
    sim.wait(5);
    sim.enter("kubectl argo rollouts promote web");
    sim.wait(5);
    sim.apply(&[rollout("3", &strategy)]);
    sim.wait(10);
    assert_eq!(sim.standing(), "Paused [CanaryPauseStep] web:1x3 web:3x1");
    let shown = sim.enter("kubectl argo rollouts get rollout web");
    for words in ["Step:          1/4", "ActualWeight:  25", "web:3 (canary)", "├──# revision:3", "• ScaledDown"]
    {
        assert!(shown.contains(words), "{words} is not in\n{shown}");
    }
}

#[test]
fn a_run_is_watched_to_the_end_of_a_long_pause_that_no_sync_waits_for() {
    let strategy = canary(json!([{"setWeight": 25}, {"pause": {"duration": "1h"}}]));
    let mut sim = Sim::syncing(&[rollout("1", &strategy)]);
    sim.run.finish();
    sim.sync(&[rollout("2", &strategy)]);
    assert_eq!(sim.run.finish(), Ending::Settled);
    assert_eq!(sim.standing(), "Healthy [] web:2x4");
}

#[test]
fn a_wave_behind_an_endless_pause_says_who_must_act_and_background_analysis_lets_the_run_end() {
    let strategy = canary(json!([{"setWeight": 25}, {"pause": {}}])).with("canary.analysis", analysis());
    let files = |tag| {
        [template(below_five_percent().with("interval", "5s")), rollout(tag, &strategy), config_map("later").in_wave(1)]
    };
    let mut sim = Sim::syncing(&files("1"));
    sim.set_errors(0.01);
    sim.run.finish();
    sim.sync(&files("2"));
    let story = sim.last_story();
    assert!(story.contains("step 2 of 2") && story.contains("until someone promotes it"), "{story}");
    sim.set_errors(0.4);
    let story = sim.last_story();
    assert!(story.contains("the metric `errors` failed at 0.4"), "{story}");
    assert_eq!(sim.app().comparison.health, HealthStatus::Degraded);
}

#[test]
fn an_inconclusive_analysis_pauses_until_a_person_decides() {
    let metric = below_five_percent().with("failureCondition", "result[0] > 0.5");
    let mut sim = Sim::updating(&canary(json!([{"setWeight": 25}, {"analysis": analysis()}])), &[template(metric)]);
    sim.set_errors(0.2);
    sim.wait(5);
    assert_eq!(sim.standing(), "Paused [InconclusiveAnalysisRun] web:1x3 web:2x1");
    sim.enter("kubectl argo rollouts promote web");
    assert!(sim.enter("kubectl argo rollouts status web").ends_with("Healthy\n"));
}

#[test]
fn arguments_reach_the_query_and_the_condition_and_a_dry_run_decides_nothing() {
    let metric = json!({"successCondition": "result[0] < {{ args.limit }}"})
        .with("provider.prometheus", json!({"address": "http://prometheus", "query": "{{args.what}}"}));
    let check = template(metric).with("spec.args", json!([{"name": "what"}, {"name": "limit", "value": "0.001"}]));
    let step = analysis().with("args", json!([{"name": "what", "value": QUERY}]));
    let outcome = |step: Json| {
        let mut sim = Sim::updating(&canary(json!([{"analysis": step}])), std::slice::from_ref(&check));
        sim.wait(10);
        sim.standing()
    };
    assert!(outcome(step.clone()).contains("assessed Failed due to failed (1) > failureLimit (0)] web:1x4"));
    assert_eq!(outcome(step.with("dryRun", json!([{"metricName": ".*"}]))), "Healthy [] web:2x4");
    assert!(outcome(analysis()).contains("args.what was not resolved"));
}

#[test]
fn blue_green_analysis_guards_the_switch_and_takes_it_back() {
    let others = [&services()[..], &[template(below_five_percent().with("interval", "5s").with("count", 3))]].concat();
    for (field, served_meanwhile) in [("prePromotionAnalysis", "web:1"), ("postPromotionAnalysis", "web:2")] {
        let strategy = json!({"blueGreen": {"activeService": "web", "previewService": "preview", field: analysis()}});
        let mut sim = Sim::updating(&strategy, &others);
        sim.wait(3);
        assert_eq!(sim.image_behind("web").unwrap(), served_meanwhile);
        sim.set_errors(0.4);
        sim.wait(10);
        assert_eq!(sim.image_behind("web").unwrap(), "web:1");
        assert!(sim.standing().starts_with("Degraded") && sim.standing().ends_with("web:1x4 web:2x4"));
        sim.wait(30);
        assert!(sim.standing().ends_with("] web:1x4"), "{}", sim.standing());
        sim.set_errors(0.01);
        sim.enter("kubectl argo rollouts retry rollout web");
        sim.wait(60);
        assert_eq!((sim.standing(), sim.image_behind("web").unwrap()), ("Healthy [] web:2x4".into(), "web:2".into()));
    }
}

#[test]
fn blue_green_previews_few_pods_goes_back_at_once_to_kept_ones_and_gives_its_service_back() {
    let strategy =
        json!({"blueGreen": {"activeService": "web", "autoPromotionEnabled": false, "previewReplicaCount": 1}});
    let mut sim = Sim::updating(&strategy, &services());
    sim.wait(5);
    assert_eq!(sim.standing(), "Paused [BlueGreenPause] web:1x4 web:2x1");
    sim.enter("kubectl argo rollouts promote web");
    sim.wait(5);
    assert_eq!(
        (sim.standing(), sim.image_behind("web").unwrap()),
        ("Healthy [] web:1x4 web:2x4".into(), "web:2".into())
    );

    let whole = strategy.with("blueGreen.previewReplicaCount", Json::Null);
    sim.apply(&[rollout("1", &whole)]);
    assert_eq!(sim.image_behind("web").unwrap(), "web:1");
    sim.enter("kubectl delete rollout web");
    assert_eq!(*sim.get("Service", "web").at("spec.selector"), json!({"app": "web"}));
    assert_eq!(sim.names("Pod"), [""; 0]);
}

#[test]
fn a_restart_replaces_every_pod_without_the_steps() {
    let mut sim = Sim::applying(&[rollout("1", &canary(json!([{"pause": {}}])))]);
    sim.wait(5);
    let before = sim.names("Pod");
    sim.enter("kubectl argo rollouts restart web");
    sim.wait(10);
    assert_eq!(sim.standing(), "Healthy [] web:1x4");
    assert!(sim.names("Pod").iter().all(|pod| !before.contains(pod)));
}

#[test]
fn a_flawed_spec_is_degraded_with_its_place_and_a_wrong_type_is_refused() {
    let endless = [template(below_five_percent().with("interval", "5s"))];
    for (strategy, others, words) in [
        (canary(json!([{"setWeight": 120}])), &[][..], "steps[0].setWeight: Invalid value: 120"),
        (canary(json!([{"pause": {"duration": "1d"}}])), &[], "steps[0].pause.duration"),
        (canary(json!([{"pause": null}])), &[], "Step must have one of the following set"),
        (canary(json!([{"analysis": analysis()}])), &[], "AnalysisTemplate 'check' not found"),
        (canary(json!([{"analysis": analysis()}])), &endless, "which runs indefinitely"),
        (json!({"blueGreen": {"activeService": "web"}}), &[], "service \"web\" not found"),
        (json!({}), &[], "Rollout has missing field"),
    ] {
        let standing = Sim::applying(&[others, &[rollout("1", &strategy)]].concat()).standing();
        assert!(standing.starts_with("Degraded [InvalidSpec") && standing.contains(words), "{standing}");
    }
    let refusal = Sim::default().try_apply(&[rollout("1", &canary(json!([{"setWeight": "20%"}])))]).stderr;
    assert!(refusal.contains("spec.strategy.canary.steps[0].setWeight in body must be of type integer"), "{refusal}");
}

#[test]
fn an_invalid_spec_is_explained_by_its_field() {
    let story = Sim::syncing(&[rollout("1", &canary(json!([{"setWeight": 120}])))]).last_story();
    assert!(story.contains("calls its spec invalid: “spec.strategy.steps[0].setWeight: Invalid value: 120"), "{story}");
}

#[test]
fn an_update_that_stops_is_explained_by_its_cause() {
    for (step, condition, words) in [
        (json!({"pause": {}}), "true", "It is paused at step 1 of 1"),
        (json!({"analysis": analysis()}), "result[0] < 0.05", "Prometheus has no data for the metric `errors`"),
        (json!({"analysis": analysis()}), "other < 0.05", "gives the error “unknown name other”"),
    ] {
        let strategy = canary(json!([step]));
        let template = template(json!({"successCondition": condition}));
        let mut sim = Sim::syncing(&[template.clone(), rollout("1", &strategy)]);
        sim.wait(30);
        sim.sync(&[template, rollout("2", &strategy), config_map("later").in_wave(1)]);
        let story = sim.last_story();
        assert!(story.contains(words), "{story}");
    }
}

#[test]
fn a_condition_that_does_not_parse_is_marked_at_its_line() {
    let text = "apiVersion: argoproj.io/v1alpha1\nkind: AnalysisTemplate\nmetadata: {name: a}\nspec:\n  metrics:\n  - name: a\n    \
        provider: {job: {}}\n    successCondition: result[0] < < 1\n";
    let workspace = workspace(text);
    let found = problems(&workspace.files, workspace.preview(&World::default(), SyncRequest::default()).as_ref());
    assert_eq!(found[0].place.as_ref().unwrap().line, 8);
    assert!(found[0].message.contains("does not parse at character 13"), "{found:?}");
}

#[test]
fn what_is_not_simulated_halts_when_it_would_matter() {
    let datadog = [template(json!({"provider": {"datadog": {}}}))
        .with("spec.metrics", json!([{"name": "a", "provider": {"datadog": {}}}]))];
    for (strategy, others, words) in [
        (canary(json!([{"experiment": {}}])), &[][..], "has reached its experiment step"),
        (canary(json!([{"analysis": analysis()}])), &datadog, "with the datadog provider"),
    ] {
        assert_halted(Sim::updating(&strategy, others).run.finish(), words);
    }
    let routed = rollout("1", &json!({"canary": {"trafficRouting": {"nginx": {}}}}));
    assert_halted(Sim::syncing(&[routed]).run.finish(), "trafficRouting");
}

#[test]
fn a_shared_run_keeps_its_orders_and_metrics() {
    let stored =
        r#"[[0,{"metric":["errors",0.4]}],[0,{"steer":[["argoproj.io","Rollout","demo","web"],"promoteFull"]}]]"#;
    let rollout = Key::new("argoproj.io", "Rollout", "demo", "web");
    let actions = [
        (0, Action::SetMetric { query: QUERY.into(), value: Some(0.4) }),
        (0, Action::RolloutCommand { rollout, command: RolloutCommand::PromoteFull }),
    ];
    assert_eq!(serde_json::to_string(&Script::of(&actions)).unwrap(), stored);
    let script = serde_json::from_str::<Script>(stored).unwrap();
    let mut run = Run::default();
    block_on(script.play(&mut run)).unwrap();
    assert_eq!(rollouts::metric_value(&run.world().cluster, QUERY), Some(0.4));
    assert!(!script.is_a_learners());
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Whatever was done to it, a Rollout comes to rest, and a good version that is promoted in full ends up alone.
    #[test]
    fn no_sequence_of_orders_wedges_a_rollout(is_canary: bool, deeds in prop::collection::vec((0..14usize, 0..12u64), 0..12)) {
        use RolloutCommand::{Abort, Pause, Promote, PromoteFull, Restart, Resume, Retry, SkipStep};
        let strategy = if is_canary {
            canary(json!([{"setWeight": 30}, {"pause": {"duration": 5}}, {"analysis": analysis()}, {"setWeight": 70}, {"pause": {}}]))
        } else {
            let rules = json!({"activeService": "web", "previewService": "preview", "autoPromotionEnabled": false});
            json!({"blueGreen": rules.with("prePromotionAnalysis", analysis()).with("postPromotionAnalysis", analysis())})
        };
        let mut sim = Sim::updating(&strategy, &[&services()[..], &[template(below_five_percent())]].concat());
        let key = sim.get("Rollout", "web").key().clone();
        let send_command = |sim: &mut Sim, command| sim.run.act(Action::RolloutCommand { rollout: key.clone(), command }).unwrap();
        for (deed, seconds) in deeds {
            match deed {
                0..8 => drop(send_command(&mut sim, [Abort, Pause, Promote, PromoteFull, Restart, Resume, Retry, SkipStep][deed])),
                8..11 => sim.apply(&[rollout(["1", "3", "missing"][deed - 8], &strategy)]),
                11 => drop(sim.enter(&format!("kubectl scale rollout web --replicas {seconds}"))),
                _ => sim.set_errors([0.01, 0.4][deed - 12]),
            }
            sim.wait(seconds);
        }
        sim.apply(&[rollout("9", &strategy)]);
        send_command(&mut sim, Resume);
        send_command(&mut sim, PromoteFull);
        sim.wait(120);
        prop_assert_eq!(sim.run.world().halted(), None);
        prop_assert_eq!(sim.standing(), "Healthy [] web:9x4");
    }
}

#[test]
fn the_card_follows_an_update_from_its_pause_to_its_abort() {
    let strategy = canary(json!([{"setWeight": 25}, {"pause": {}}])).with("canary.analysis", analysis());
    let mut sim = Sim::updating(&strategy, &[template(below_five_percent().with("interval", "5s"))]);
    let progress = |sim: &Sim| Progress::of(&sim.get("Rollout", "web"), &sim.run.world().cluster);
    let shares = |progress: &Progress| progress.lanes.iter().map(|lane| lane.share).collect::<Vec<_>>();
    sim.wait(10);
    let paused = progress(&sim);
    assert_eq!(paused.steps.iter().map(|step| step.0).collect::<Vec<_>>(), [Tone::Good, Tone::Paused, Tone::Neutral]);
    assert_eq!(
        (shares(&paused), paused.commands),
        (vec![75, 25], vec![RolloutCommand::Promote, RolloutCommand::PromoteFull, RolloutCommand::Abort])
    );
    sim.set_errors(0.4);
    sim.wait(15);
    let aborted = progress(&sim);
    assert_eq!(aborted.gauges[0].measurements.last(), Some(&(Tone::Bad, "0.4".into())));
    assert_eq!((shares(&aborted), aborted.commands), (vec![100, 0], vec![RolloutCommand::Retry]));
}

#[test]
fn a_slider_reaches_both_sides_of_its_threshold() {
    for (condition, max) in [("result[0] < 0.05", 0.2), ("result[0] >= 0.95", 1.0), ("result[0] <= 300", 1000.0)] {
        let scale = Scale::of(&json!({"successCondition": condition}));
        assert!((scale.max - max).abs() < 1e-9, "{condition}: {}", scale.max);
        assert!(scale.tones.contains(&Tone::Good) && scale.tones.contains(&Tone::Bad), "{condition}");
    }
}
