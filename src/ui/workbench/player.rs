//! A run, and the moment of it that is on the screen.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;

use crate::cluster::Millis;
use crate::explain::Playback;
use crate::world::{APP, Run, World};

/// A frame that comes later than this, as in a background tab, does not skip ahead.
const LONGEST_FRAME: f64 = 250.0;

/// A value that is too large to compare, so each new one counts as a change.
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, Copy)]
pub struct Player {
    pub playback: RwSignal<Shared<Playback>>,
    /// Along the timeline's axis.
    pub position: RwSignal<f64>,
    /// Stands in for `position` for `frame`. Every view of the world hangs on that, and would be checked 60 times a second.
    new_picture: Trigger,
    pub time: Memo<Millis>,
    /// Follows `time`, but changes only when the picture does.
    pub frame: Memo<Millis>,
    pub world: Memo<Shared<World>>,
    pub is_playing: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    is_animating: StoredValue<bool>,
    /// Where playing stops, if before the end.
    halt: StoredValue<Millis>,
}

fn frame_at(playback: &Playback, position: f64) -> Millis {
    playback.frame_at(playback.timeline.time_at(position))
}

impl Player {
    pub fn new(start: World) -> Self {
        let playback = RwSignal::new(Shared::new(Playback::finishing(Run::starting_from(start), APP)));
        let position = RwSignal::new(0.0);
        let time = Memo::new(move |_| playback.read().timeline.time_at(position.get()));
        let new_picture = Trigger::new();
        let frame = Memo::new(move |_| {
            new_picture.track();
            frame_at(&playback.read(), position.get_untracked())
        });
        let world = Memo::new(move |_| Shared::new(playback.read().run.world_at(frame.get())));
        let is_playing = RwSignal::new(false);
        let speed = RwSignal::new(1.0);
        Self {
            playback,
            position,
            new_picture,
            time,
            frame,
            world,
            is_playing,
            speed,
            is_animating: StoredValue::new(false),
            halt: StoredValue::new(Millis::MAX),
        }
    }

    pub fn has_run(self) -> bool {
        !self.playback.read().episodes.is_empty()
    }

    pub fn is_at_end(self) -> bool {
        self.time.get() >= self.playback.read().timeline.end
    }

    /// Shows `playback`, paused at `at`.
    pub fn load(self, playback: Playback, at: Millis) {
        self.playback.set(Shared::new(playback));
        self.seek(at);
    }

    pub fn seek(self, at: Millis) {
        let position =
            self.playback.with_untracked(|playback| playback.timeline.position_of(at.min(playback.timeline.end)));
        self.scrub(position);
    }

    pub fn scrub(self, position: f64) {
        self.pause();
        self.move_to(position);
    }

    fn move_to(self, position: f64) {
        let [old, new] =
            [self.position.get_untracked(), position].map(|at| frame_at(&self.playback.read_untracked(), at));
        self.position.set(position);
        if old != new {
            self.new_picture.notify();
        }
    }

    pub fn step(self, is_forward: bool) {
        let playback = self.playback.get_untracked();
        let now = self.time.get_untracked();
        self.seek(if is_forward { playback.timeline.moment_after(now) } else { playback.timeline.moment_before(now) });
    }

    pub fn pause(self) {
        self.is_playing.maybe_update(std::mem::take);
    }

    pub fn play(self) {
        self.play_until(Millis::MAX);
    }

    pub fn play_until(self, halt: Millis) {
        self.halt.set_value(halt);
        self.is_playing.set(true);
        if !self.is_animating.get_value() {
            self.is_animating.set_value(true);
            self.animate(js_sys::Date::now());
        }
    }

    fn animate(self, last_frame: f64) {
        request_animation_frame(move || {
            // The page may have been left since the last frame.
            if self.is_playing.try_get_untracked() != Some(true) {
                self.is_animating.try_set_value(false);
                return;
            }
            let now = js_sys::Date::now();
            let length = self.playback.with_untracked(|playback| {
                playback.timeline.position_of(self.halt.get_value().min(playback.timeline.end))
            });
            let position = self.position.get_untracked()
                + (now - last_frame).clamp(0.0, LONGEST_FRAME) * self.speed.get_untracked();
            self.move_to(position.min(length));
            if position >= length {
                self.pause();
            }
            self.animate(now);
        });
    }
}
