//! What must hold for any application.

use std::fmt::Debug;

use proptest::prelude::*;
use wavepool::argocd::annotations::{DELETE_POLICY, Phase};
use wavepool::argocd::health::{self, HealthStatus};
use wavepool::argocd::{AppEventKind, Cause, Slot, SyncRequest};
use wavepool::cluster::{Millis, SECOND};
use wavepool::collections::Map;
use wavepool::manifest::{Json, Object};
use wavepool::world::{APP, Action, Ending, EventKind, Run, Workspace, World};

use crate::support::*;

#[derive(Clone, Debug)]
struct Part {
    manifest: Json,
    slot: Slot,
    is_broken: bool,
}

fn application() -> impl Strategy<Value = Vec<Part>> {
    let hook = prop::option::weighted(0.4, prop::sample::select(&Phase::ALL[..]));
    let policy = prop::sample::select(&["BeforeHookCreation", "HookSucceeded", "HookFailed"][..]);
    let part = (0..6, hook, policy, -2..3_i64, 0..8_u64, prop::bool::weighted(0.08));
    prop::collection::vec(part, 1..8).prop_map(|parts| {
        let part =
            |(index, (kind, hook, policy, wave, seconds, is_broken)): (usize, (_, Option<Phase>, _, _, _, _))| {
                let name = &format!("part-{index}");
                let slow = ready_after(seconds);
                let manifest = match kind {
                    _ if is_broken => job(name, &format!("sleep {seconds}; exit 1")),
                    0 => config_map(name),
                    1 => service(name).with("spec.type", "LoadBalancer"),
                    2 => deployment(name, slow).with("spec.replicas", 2),
                    3 => workload("StatefulSet", name, slow).with("spec.replicas", 2),
                    4 => claim(name, "standard"),
                    _ => job(name, &format!("sleep {seconds}")),
                };
                let manifest = match hook {
                    Some(phase) => manifest.in_wave(wave).hook(phase.name()).annotated(DELETE_POLICY, policy),
                    None => manifest.in_wave(wave),
                };
                Part { manifest, slot: Slot { phase: hook.unwrap_or(Phase::Sync), wave }, is_broken }
            };
        parts.into_iter().enumerate().map(part).collect()
    })
}

fn manifests(parts: &[Part]) -> Vec<Json> {
    parts.iter().map(|part| part.manifest.clone()).collect()
}

/// One sync, interrupted by a terminate, and then a sync of other manifests.
fn eventful_run(first: &[Part], second: &[Part], pause: u64) -> Run {
    let mut sim = Sim::syncing(&manifests(first));
    sim.wait(pause);
    sim.run.act(Action::Terminate { app: APP.into() }).ok();
    sim.wait(3);
    sim.sync(&manifests(second));
    sim.wait(40);
    sim.run
}

/// The run's actions up to `end`, played on a new world.
fn played_straight(run: &Run, end: Millis) -> Run {
    let mut again = Run::default();
    for (at, action) in run.actions().iter().filter(|(at, _)| *at <= end) {
        again.advance_to(*at);
        again.act(action.clone()).ok();
    }
    again.advance_to(end);
    again
}

fn state_of(world: &World) -> impl Debug + PartialEq + use<> {
    let operation = world.argocd.app(APP).and_then(|app| app.operation.clone());
    let objects: Vec<Object> = world.cluster.objects().cloned().collect();
    (world.now(), world.next_timer(), objects, operation.map(|operation| (operation.phase, operation.message)))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_wave_never_starts_before_those_ahead_of_it_are_done(parts in application()) {
        let mut sim = Sim::syncing(&manifests(&parts));
        prop_assert_eq!(sim.run.finish(), Ending::Settled);
        let mut applied = Map::new();
        for (at, what) in sim.happenings() {
            if let AppEventKind::Wrote { write, cause: Cause::Wave(_), .. } = what {
                applied.insert(&*write.key.name, (at, &write.key));
            }
        }
        let ordinary = || parts.iter().filter(|part| part.slot.phase != Phase::SyncFail);
        let applied_at = |part: &Part| applied.get(part.manifest["metadata"]["name"].as_str().unwrap()).copied();
        for later in ordinary() {
            let is_barred = ordinary().any(|earlier| earlier.slot < later.slot && earlier.is_broken);
            prop_assert_eq!(applied_at(later).is_none(), is_barred);
            let Some((start, _)) = applied_at(later) else { continue };
            let world = sim.run.world_at(start);
            for earlier in ordinary().filter(|earlier| earlier.slot < later.slot) {
                let (at, key) = applied_at(earlier).unwrap();
                prop_assert!(at + 2 * SECOND <= start);
                // Only the end of the sync deletes a hook, and that may come at the same instant.
                let health = world.cluster.get(key).filter(|live| !live.is_terminating()).and_then(health::of);
                prop_assert!(health.is_none_or(|health| health.status == HealthStatus::Healthy), "{}", key);
            }
        }
    }

    #[test]
    fn the_order_of_documents_and_their_files_change_nothing(
        (parts, shuffled) in application().prop_flat_map(|parts| (Just(parts.clone()), Just(parts).prop_shuffle())),
        per_file in 1..4_usize,
    ) {
        let events_of = |workspace: Workspace| {
            let mut run = Run::default();
            workspace.sync(&mut run, SyncRequest::default()).unwrap();
            run.finish();
            let mut events = run.events().to_vec();
            for event in &mut events {
                if let EventKind::App(event) = &mut event.kind && let AppEventKind::Wrote { place, .. } = &mut event.what {
                    *place = None;
                }
            }
            events
        };
        let file = |(index, parts): (usize, &[Part])| (format!("{}/{index}.yaml", index % 2), as_file(&manifests(parts)).into());
        let scattered = Workspace { files: shuffled.chunks(per_file).enumerate().map(file).collect() };
        prop_assert_eq!(events_of(scattered), events_of(workspace(&as_file(&manifests(&parts)))));
    }

    #[test]
    fn the_same_actions_give_the_same_events(first in application(), second in application(), pause in 0..20_u64) {
        let run = eventful_run(&first, &second, pause);
        let again = played_straight(&run, run.world().now());
        prop_assert_eq!(again.events(), run.events());
        prop_assert_eq!(state_of(again.world()), state_of(run.world()));
    }

    #[test]
    fn looking_back_and_rewinding_agree_with_playing_straight(
        first in application(),
        second in application(),
        pause in 0..20_u64,
        tenths in 0..400_u64,
    ) {
        let mut run = eventful_run(&first, &second, pause);
        let at = tenths * 100;
        let mut straight = played_straight(&run, at);
        prop_assert_eq!(state_of(&run.world_at(at)), state_of(straight.world()));

        run.rewind(at);
        prop_assert_eq!(run.actions(), straight.actions());
        prop_assert_eq!(run.finish(), straight.finish());
        prop_assert_eq!(run.events(), straight.events());
        prop_assert_eq!(state_of(&run.world_at(at + 2500)), state_of(&straight.world_at(at + 2500)));
    }
}

#[test]
fn a_run_of_thousands_of_actions_can_still_be_rewound() {
    let mut sim = Sim::default();
    for number in 0..2500 {
        sim.apply(&[config_map("count").with("data.number", number.to_string())]);
        sim.wait(1);
    }
    sim.run.rewind(1234 * SECOND);
    assert_eq!(sim.get("ConfigMap", "count")["data"]["number"], "1234");
}
