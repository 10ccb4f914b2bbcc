//! A blocking command follows the player, and keeps it going past the last event.

use leptos::prelude::*;

use super::super::bench::Mode;
use super::super::player::Player;
use super::session::{Activity, Session, Stream};
use crate::cluster::{Millis, SECOND};
use crate::shell::{Output, Watch};
use crate::world::World;

/// After a jump, a watch looks at no more than this many of the moments in between.
const MAX_POLLS: usize = 200;
/// How far the clock runs on at a time for a command with no timeout.
const OVERTIME: Millis = 10 * SECOND;
/// Bounds the work of running on to a distant timeout.
const LONGEST_LEAP: Millis = 900 * SECOND;

pub struct Wait {
    watch: Watch,
    /// The latest moment that the watch has seen.
    at: Millis,
    /// The player's time then. A command entered at the end of a run acts a little after it.
    shown: Millis,
}

impl Session {
    pub fn wait(self, mut watch: Watch, at: Millis, world: &World) {
        let poll = watch.poll(world);
        if poll.is_done {
            return self.finish(poll.output);
        }
        self.print(poll.output);
        let bench = self.common.bench;
        let player = self.common.bench.player;
        if bench.mode.get_untracked() == Mode::Plan {
            player.seek(Millis::MAX);
        }
        self.activity.set(Activity::Waiting(Wait { watch, at, shown: player.time.get_untracked() }));
        player.play();
    }

    pub(super) fn follow_the_clock(self) {
        let player = self.common.bench.player;
        let is_at_end = Memo::new(move |_| player.is_at_end());
        Effect::new(move || {
            if matches!(*self.activity.read(), Activity::Waiting(_)) {
                player.playback.track();
                // A memo that is only tracked is never worked out again.
                let _ = player.frame.get();
                let is_at_end = is_at_end.get();
                untrack(|| self.catch_up(player, is_at_end));
            }
        });
    }

    fn catch_up(self, player: Player, is_at_end: bool) {
        let playback = player.playback.get();
        let time = player.time.get();
        let mut printed = Output::default();
        let mut is_done = false;
        let mut activity = self.activity.write_untracked();
        let Activity::Waiting(wait) = &mut *activity else { return };
        if time + SECOND / 2 < std::mem::replace(&mut wait.shown, time) {
            drop(activity);
            self.show(Stream::Note, "Time has gone back, so the command has stopped.");
            return self.interrupt();
        }
        let deadline = wait.watch.deadline;
        let events = playback.run.events();
        let until = time.min(deadline.unwrap_or(time)).max(wait.at);
        let passed = events[events.partition_point(|event| event.at <= wait.at)..].iter().map(|event| event.at);
        let mut moments: Vec<Millis> = passed.take_while(|at| *at < until).collect();
        moments.dedup();
        for at in moments.iter().copied().step_by(moments.len() / MAX_POLLS + 1).chain([until]) {
            let poll = wait.watch.poll(&playback.run.world_at(at));
            printed.append(poll.output);
            wait.at = at;
            is_done = poll.is_done;
            if is_done {
                break;
            }
        }
        drop(activity);
        if is_done {
            self.finish(printed);
            return self.go_on();
        }
        self.print(printed);
        if !is_at_end {
            return;
        }
        let world = player.world.get();
        if let Some(reason) = world.halted() {
            self.show(Stream::Note, &format!("The simulation has stopped. {reason}"));
            return self.interrupt();
        }
        let longer = match playback.episodes.get(playback.episode + 1) {
            Some(next) => Some((playback.showing(&playback.app, next.start), next.start)),
            None if deadline.is_some() => deadline
                .map(|deadline| deadline.min(time + LONGEST_LEAP))
                .map(|end| (playback.extended(end, end), time)),
            None => world.next_timer().map(|_| (playback.extended(time + OVERTIME, time), time)),
        };
        if let Some((longer, at)) = longer {
            player.load(longer, at);
            player.play();
        }
    }
}
