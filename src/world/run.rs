//! A run is its start and its timed actions. Any moment of it can be had again.

use super::ending::EndDetector;
use super::{Action, ActionError, Ending, Event, EventKind, World};
use crate::argocd::{AppEvent, AppEventKind};
use crate::cluster::Millis;
use crate::driver::{self, Resume};

const MAX_CHECKPOINTS: usize = 64;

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

    /// The same timed actions from another start, up to the same time.
    pub async fn replayed_from(&self, start: World) -> Self {
        let mut run = Self::starting_from(start);
        for (at, action) in &self.actions {
            run.play_to(*at).await;
            run.attempt(|run| run.act(action.clone())).await.ok();
        }
        run.play_to(self.world.now()).await;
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
        let starts = |event: &Event| matches!(&event.kind, EventKind::App(AppEvent { app: name, what: AppEventKind::OperationStarted }) if **name == *app);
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

    /// [`Self::play_to_end`], in one go.
    pub fn finish(&mut self) -> Ending {
        driver::block_on(self.play_to_end())
    }

    /// Acts as one step of the [driver]. If the host has to supply something, the actions are taken back and done again.
    pub async fn attempt<T>(&mut self, mut act: impl FnMut(&mut Self) -> T) -> T {
        loop {
            let before = self.checkpoint();
            let result = act(self);
            if driver::pause().await == Resume::GoOn {
                return result;
            }
            self.go_back_to(before);
        }
    }

    /// [`Self::step`], as one step of the [driver].
    pub async fn play_step(&mut self, limit: Millis) {
        let before = self.world.now();
        self.step(limit);
        while driver::pause().await == Resume::Redo {
            self.rewind(before);
            self.step(limit);
        }
    }

    pub async fn play_to(&mut self, at: Millis) {
        while self.world.now() < at {
            self.play_step(at).await;
        }
    }

    /// Runs on for as long as anything of interest can happen.
    pub async fn play_to_end(&mut self) -> Ending {
        let mut detector = EndDetector::new(&self.world);
        loop {
            match detector.next_moment(&self.world) {
                Ok(next) => self.play_step(next).await,
                Err(ending) => return ending,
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
        self.go_back_to(self.replay_to(at));
    }

    fn go_back_to(&mut self, Checkpoint { world, actions, events }: Checkpoint) {
        self.checkpoints.retain(|kept| kept.world.now() <= world.now() && kept.actions <= actions);
        self.actions.truncate(actions);
        self.events.truncate(events);
        self.world = world;
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { world: self.world.clone(), actions: self.actions.len(), events: self.events.len() }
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
        self.checkpoints.push(self.checkpoint());
    }
}
