//! One sync of a finished run, ready to be played.

use super::{Line, Timeline, narrate};
use crate::argocd::{AppEvent, Happening};
use crate::cluster::Millis;
use crate::world::{APP, Ending, Event, EventKind, Run};

pub struct Playback {
    pub run: Run,
    pub ending: Ending,
    pub timeline: Timeline,
    pub lines: Vec<Line>,
    /// Which sync of the run this is, counted from 1. Zero if there has been none.
    pub number: usize,
}

impl Default for Playback {
    fn default() -> Self {
        Self::of_last_sync(Run::default())
    }
}

impl Playback {
    /// Lets the run finish, and takes its last sync.
    pub fn of_last_sync(mut run: Run) -> Self {
        let ending = run.finish();
        Self::around(run, ending, Millis::MAX)
    }

    /// Takes the sync that was the latest at `at`. `ending` is that of the whole run.
    pub fn around(run: Run, ending: Ending, at: Millis) -> Self {
        let events = run.events();
        let is_start = |event: &Event| matches!(&event.kind, EventKind::App(AppEvent { app, what: Happening::OperationStarted }) if &**app == APP);
        let starts: Vec<usize> = (0..events.len()).filter(|index| is_start(&events[*index])).collect();
        let number = starts.partition_point(|index| events[*index].at <= at).max(starts.len().min(1));
        let next = starts.get(number).map(|index| events[*index].at);
        let own = number.checked_sub(1).map_or(&[][..], |index| &events[starts[index]..]);
        let own = &own[..own.partition_point(|event| next.is_none_or(|next| event.at < next))];
        let ending = if next.is_some() { Ending::Settled } else { ending };
        let timeline = Timeline::new(own, APP, &ending);
        let mut lines = narrate(own, APP);
        lines.retain(|line| line.at <= timeline.end);
        Self { run, ending, timeline, lines, number }
    }

    /// The ending, once `at` is past everything that happens.
    pub fn ending_at(&self, at: Millis) -> Option<&Ending> {
        (at >= self.timeline.last_change).then_some(&self.ending)
    }

    /// The latest time up to `at` at which the picture changes: an event, or a whole second.
    pub fn frame_at(&self, at: Millis) -> Millis {
        let (events, start) = (self.run.events(), self.timeline.start);
        let last_event = events[..events.partition_point(|event| event.at <= at)].last().map_or(0, |event| event.at);
        last_event.max(at - at.saturating_sub(start) % 1000)
    }
}
