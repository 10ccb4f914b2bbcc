//! A run, and the moment of it that is on the screen.

use super::Shared;
use crate::cluster::Millis;
use crate::explain::Playback;
use crate::world::{APP, Run, World};

/// A frame that comes later than this, as in a background tab, does not skip ahead.
const LONGEST_FRAME: f64 = 250.0;

pub struct Player {
    playback: Shared<Playback>,
    /// Along the timeline's axis, on which long waits are squeezed.
    position: f64,
    frame: Millis,
    /// The latest frame of this run that has been on the screen.
    furthest: Millis,
    world: Shared<World>,
    is_playing: bool,
    speed: f64,
    /// Where playing stops, if before the end.
    stop_at: Millis,
}

impl Player {
    pub(super) fn new(start: World) -> Self {
        Self {
            world: Shared::new(start.clone()),
            playback: Shared::new(Playback::finishing(Run::starting_from(start), APP)),
            position: 0.0,
            frame: 0,
            furthest: 0,
            is_playing: false,
            speed: 1.0,
            stop_at: Millis::MAX,
        }
    }

    pub fn playback(&self) -> &Shared<Playback> {
        &self.playback
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn time(&self) -> Millis {
        self.playback.timeline.time_at(self.position)
    }

    /// Follows [`Self::time`], but changes only when the picture does.
    pub fn frame(&self) -> Millis {
        self.frame
    }

    /// The world at [`Self::frame`].
    pub fn world(&self) -> &Shared<World> {
        &self.world
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn has_run(&self) -> bool {
        !self.playback.episodes.is_empty()
    }

    pub fn is_at_end(&self) -> bool {
        self.time() >= self.playback.timeline.end
    }

    /// Whether `run`, which has been acted on at `at`, takes the place of something that the learner has seen or done.
    pub(super) fn is_overtaken_by(&self, run: &Run, at: Millis) -> bool {
        self.furthest > at || !run.actions().starts_with(self.playback.run.actions())
    }

    /// The run has been replaced, so what follows this moment is yet to be seen.
    pub(super) fn forget_future(&mut self) {
        self.furthest = self.frame;
    }

    /// Shows `playback`, paused at `at`.
    pub(super) fn load(&mut self, playback: Shared<Playback>, at: Millis) {
        self.playback = playback;
        self.pause();
        self.position = self.position_of(at);
        self.show_frame(self.playback.frame_at(self.time()));
    }

    pub(super) fn seek(&mut self, at: Millis) {
        self.scrub(self.position_of(at));
    }

    pub(super) fn scrub(&mut self, position: f64) {
        self.pause();
        self.move_to(position);
    }

    pub(super) fn step(&mut self, is_forward: bool) {
        let timeline = &self.playback.timeline;
        self.seek(if is_forward { timeline.moment_after(self.time()) } else { timeline.moment_before(self.time()) });
    }

    pub(super) fn pause(&mut self) {
        self.is_playing = false;
    }

    pub(super) fn play(&mut self) {
        self.play_until(Millis::MAX);
    }

    pub(super) fn play_until(&mut self, stop_at: Millis) {
        self.stop_at = stop_at;
        self.is_playing = true;
    }

    pub(super) fn toggle(&mut self) {
        if self.is_playing {
            return self.pause();
        }
        if self.is_at_end() {
            self.seek(0);
        }
        self.play();
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// Says whether the picture has changed, or the player has stopped.
    pub(super) fn advance(&mut self, milliseconds: f64) -> bool {
        if !self.is_playing {
            return false;
        }
        let frame = self.frame;
        let stop = self.position_of(self.stop_at);
        let position = self.position + milliseconds.clamp(0.0, LONGEST_FRAME) * self.speed;
        self.move_to(position.min(stop));
        self.is_playing = position < stop;
        self.frame != frame || !self.is_playing
    }

    fn position_of(&self, at: Millis) -> f64 {
        self.playback.timeline.position_of(at.min(self.playback.timeline.end))
    }

    fn move_to(&mut self, position: f64) {
        self.position = position;
        let frame = self.playback.frame_at(self.time());
        if frame != self.frame {
            self.show_frame(frame);
        }
    }

    fn show_frame(&mut self, frame: Millis) {
        self.frame = frame;
        self.furthest = self.furthest.max(frame);
        self.world = Shared::new(self.playback.run.world_at(frame));
    }
}
