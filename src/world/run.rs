//! A run is its start and its timed actions. Any moment of it can be had again.

use std::collections::BTreeMap;

use super::{Action, ActionError, Event, EventKind, World};
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppEvent, AppState, Happening};
use crate::cluster::Millis;
use crate::cluster::clock::{self, MINUTE};

const MAX_CHECKPOINTS: usize = 64;
/// How long a quiet application is watched for late effects, such as a crash or a time to live.
const QUIET_WATCH: Millis = MINUTE;
/// How long a wait is watched once all that is left repeats. The longest crash back-off is five minutes.
const REPEAT_WATCH: Millis = 6 * MINUTE;
const LONGEST_RUN: Millis = 48 * 60 * MINUTE;
/// How many more failures of one sync or delete hook are watched, where nothing else would end them soon.
const WATCHED_FAILURES: u32 = 12;
const BASE_WORK: u64 = 1_500_000;
const WORK_PER_OBJECT: u64 = 3000;

/// Why there is nothing more to watch.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// No sync or deletion is running.
    Settled,
    /// A sync or deletion is running, and nothing that can still happen will end it.
    Stuck,
    /// Wavepool stopped, for this reason. What would follow is unknown.
    Halted(String),
}

/// The world at a moment, and how many actions and events led to it.
#[derive(Clone)]
struct Checkpoint {
    world: World,
    actions: usize,
    events: usize,
}

#[derive(Clone)]
pub struct Run {
    start: World,
    world: World,
    actions: Vec<(Millis, Action)>,
    events: Vec<Event>,
    checkpoints: Vec<Checkpoint>,
    /// Steps between checkpoints. It grows whenever they are thinned out.
    stride: usize,
    steps: usize,
}

impl Default for Run {
    fn default() -> Self {
        Self::starting_from(World::default())
    }
}

impl Run {
    pub fn starting_from(world: World) -> Self {
        let checkpoints = vec![Checkpoint { world: world.clone(), actions: 0, events: 0 }];
        Self { start: world.clone(), world, actions: Vec::new(), events: Vec::new(), checkpoints, stride: 1, steps: 0 }
    }

    /// The same start and timed actions, run again up to the same time.
    #[must_use]
    pub fn replayed(&self) -> Self {
        let mut run = Self::starting_from(self.start.clone());
        for (at, action) in &self.actions {
            run.advance_to(*at);
            run.act(action.clone()).ok();
        }
        run.advance_to(self.world.now());
        run
    }

    /// The latest state.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events from the start of the application's latest sync.
    pub fn events_of_last_sync(&self, app: &str) -> &[Event] {
        let starts = |event: &Event| matches!(&event.kind, EventKind::App(AppEvent { app: name, what: Happening::OperationStarted }) if **name == *app);
        &self.events[self.events.iter().rposition(starts).unwrap_or(self.events.len())..]
    }

    pub fn actions(&self) -> &[(Millis, Action)] {
        &self.actions
    }

    pub fn act(&mut self, action: Action) -> Result<String, ActionError> {
        let reply = self.world.act(&action, &mut self.events);
        self.actions.push((self.world.now(), action));
        self.keep_checkpoint();
        reply
    }

    /// Moves to the next timer, or to `limit` if that comes first.
    pub fn step(&mut self, limit: Millis) {
        self.world.step(limit, &mut self.events);
        self.steps += 1;
        if self.steps.is_multiple_of(self.stride) {
            self.keep_checkpoint();
        }
    }

    pub fn advance_to(&mut self, at: Millis) {
        while self.world.now() < at {
            self.step(at);
        }
    }

    /// Runs on for as long as anything of interest can happen.
    pub fn finish(&mut self) -> Ending {
        let (started, work_before) = (self.world.now(), self.world.cluster.work());
        let (mut last_unrest, mut last_novelty) = (started, started);
        let attempts_before: BTreeMap<_, _> =
            self.world.argocd.apps().map(|state| (state.app.name().to_owned(), failed_attempts(state))).collect();
        let mut slowest_poll = self.world.slowest_poll();
        loop {
            let is_syncing = self.world.argocd.apps().any(|state| state.is_syncing() || state.deletion.is_some());
            let is_restless = is_syncing
                || self.world.argocd.apps().any(|state| state.comparison.health == HealthStatus::Progressing);
            let has_novelty = self.world.has_one_off_timer();
            let horizon = match (is_restless, has_novelty) {
                (true, true) => Millis::MAX,
                (true, false) => slowest_poll.max(last_novelty + REPEAT_WATCH),
                (false, _) => last_unrest.min(last_novelty + REPEAT_WATCH) + QUIET_WATCH,
            };
            let Some(next) = self.world.next_timer().filter(|next| *next <= horizon) else {
                return match self.world.halted() {
                    Some(reason) => Ending::Halted(reason.to_owned()),
                    None if is_syncing => Ending::Stuck,
                    None => Ending::Settled,
                };
            };
            let allowed = BASE_WORK + WORK_PER_OBJECT * self.world.cluster.object_count() as u64;
            if next - started > LONGEST_RUN || self.world.cluster.work() - work_before > allowed {
                let elapsed = clock::stopwatch(self.world.now() - started);
                return Ending::Halted(format!(
                    "Things are still going on after {elapsed}, and Wavepool follows them no further."
                ));
            }
            if let Some(reason) = endless_attempts(&self.world, &attempts_before) {
                return Ending::Halted(reason);
            }
            self.step(next);
            last_unrest = if is_restless { next } else { last_unrest };
            if has_novelty {
                (last_novelty, slowest_poll) = (next, self.world.slowest_poll());
            }
        }
    }

    /// The world as it was, or will be if nobody acts, once everything at `at` has happened.
    pub fn world_at(&self, at: Millis) -> World {
        self.replay_to(at).world
    }

    /// Forgets all that came after `at`, so that the run can go another way from there.
    pub fn rewind(&mut self, at: Millis) {
        if at >= self.world.now() {
            return self.advance_to(at);
        }
        let Checkpoint { world, actions, events } = self.replay_to(at);
        self.world = world;
        self.actions.truncate(actions);
        self.events.truncate(events);
        self.checkpoints.retain(|checkpoint| checkpoint.world.now() <= at);
    }

    fn replay_to(&self, at: Millis) -> Checkpoint {
        let kept = self.checkpoints.iter().rfind(|checkpoint| checkpoint.world.now() <= at).cloned();
        let mut point = kept.unwrap_or_else(|| Checkpoint { world: self.start.clone(), actions: 0, events: 0 });
        let mut log = Vec::new();
        loop {
            let next_action = self.actions.get(point.actions).filter(|(when, _)| *when <= at);
            let until = next_action.map_or(at, |(when, _)| *when);
            while point.world.now() < until {
                point.world.step(until, &mut log);
            }
            let Some((_, action)) = next_action else {
                return Checkpoint { events: point.events + log.len(), ..point };
            };
            point.world.act(action, &mut log).ok();
            point.actions += 1;
        }
    }

    fn keep_checkpoint(&mut self) {
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.stride = (self.steps / (MAX_CHECKPOINTS / 2)).max(1);
        }
        self.checkpoints.push(Checkpoint {
            world: self.world.clone(),
            actions: self.actions.len(),
            events: self.events.len(),
        });
    }
}

fn failed_attempts(state: &AppState) -> u32 {
    let of_sync = state.operation.as_ref().filter(|_| state.is_syncing()).map(|operation| operation.retries);
    of_sync.or(state.deletion.as_ref().map(|deletion| deletion.hook_failures)).unwrap_or_default()
}

fn endless_attempts(world: &World, before: &BTreeMap<String, u32>) -> Option<String> {
    world.argocd.apps().find_map(|state| {
        let (name, failures) = (state.app.name(), failed_attempts(state));
        if failures <= before.get(name).unwrap_or(&0) + WATCHED_FAILURES {
            return None;
        }
        let running = state.operation.as_ref().filter(|_| state.is_syncing());
        let (what, outlook) = match running.and_then(|operation| operation.request.retry) {
            None => ("A delete hook", "will create it again for ever".to_owned()),
            Some(retry) if retry.limit < 0 => {
                ("The sync", "will retry for ever, as the retry limit is negative".into())
            }
            Some(retry) if retry.limit <= i64::from(failures + WATCHED_FAILURES) => return None,
            Some(retry) => ("The sync", format!("will retry up to {} times", retry.limit)),
        };
        Some(format!(
            "{what} of {name} has failed {failures} times, and Argo CD {outlook}. Wavepool follows it no further."
        ))
    })
}
