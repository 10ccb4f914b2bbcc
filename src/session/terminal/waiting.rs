//! A blocking command follows the player, and keeps it going past the last event.

use super::{Activity, Stream};
use crate::cluster::{Millis, SECOND};
use crate::explain::Playback;
use crate::session::{Mode, Session, Shared};
use crate::shell::{Poll, Watch};
use crate::world::{Run, World};

/// After a jump, a watch looks at no more than this many of the moments in between.
const MAX_POLLS: usize = 200;
/// How far the clock runs on at a time for a command with no timeout.
const OVERTIME: Millis = 10 * SECOND;
/// Bounds the work of running on to a distant timeout.
const LONGEST_LEAP: Millis = 900 * SECOND;

pub struct Wait {
    watch: Watch,
    /// The latest moment that the watch has seen.
    seen: Millis,
    /// The player's time then. A command entered at the end of a run acts a little after it.
    shown: Millis,
}

impl Wait {
    /// Shows the watch each moment up to `time` at which something happened.
    fn poll_until(&mut self, time: Millis, run: &Run) -> Poll {
        let until = time.min(self.watch.deadline.unwrap_or(time)).max(self.seen);
        let unseen = &run.events()[run.events().partition_point(|event| event.at <= self.seen)..];
        let mut moments: Vec<Millis> = unseen.iter().map(|event| event.at).take_while(|at| *at < until).collect();
        moments.dedup();
        let mut all = Poll::default();
        for at in moments.iter().copied().step_by(moments.len() / MAX_POLLS + 1).chain([until]) {
            let poll = self.watch.poll(&run.world_at(at));
            self.seen = at;
            all.output.append(poll.output);
            all.is_done = poll.is_done;
            if all.is_done {
                break;
            }
        }
        all
    }
}

impl Session {
    pub(super) fn start_waiting(&mut self, index: usize, mut watch: Watch, world: &World) {
        let poll = watch.poll(world);
        if poll.is_done {
            return self.finish_command(index, poll.output);
        }
        if self.mode == Mode::Plan {
            self.player.seek(Millis::MAX);
        }
        let wait = Wait { watch, seen: world.now(), shown: self.player.time() };
        self.console(index).print(poll.output);
        self.console(index).activity = Activity::Waiting(wait);
        self.player.play();
    }

    pub(super) fn follow_player(&mut self, index: usize) {
        let time = self.player.time();
        let console = &mut self.terminal.consoles[index];
        let Activity::Waiting(wait) = &mut console.activity else { return };
        if time + SECOND / 2 < wait.shown {
            console.show(Stream::Note, "Time has gone back, so the command has stopped.");
            return self.interrupt(index);
        }
        wait.shown = time;
        let deadline = wait.watch.deadline;
        let poll = wait.poll_until(time, &self.player.playback().run);
        if poll.is_done {
            return self.finish_command(index, poll.output);
        }
        console.print(poll.output);
        if !self.player.is_at_end() {
            return;
        }
        if let Some(reason) = self.player.world().halted() {
            console.show(Stream::Note, &format!("The simulation has stopped. {reason}"));
            return self.interrupt(index);
        }
        if let Some((longer, at)) = self.continuation(deadline) {
            self.load(Shared::new(longer), at);
            self.player.play();
        }
    }

    /// What to play next, and from when, for a command that still waits at the end of an episode.
    fn continuation(&self, deadline: Option<Millis>) -> Option<(Playback, Millis)> {
        let playback = self.player.playback();
        let time = self.player.time();
        if let Some(next) = playback.episodes.get(playback.episode + 1) {
            return Some((playback.showing(&playback.app, next.start), next.start));
        }
        if let Some(deadline) = deadline {
            let end = deadline.min(time + LONGEST_LEAP);
            return Some((playback.extended(end, end), time));
        }
        self.player.world().next_timer().map(|_| (playback.extended(time + OVERTIME, time), time))
    }
}
