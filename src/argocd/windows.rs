//! A project's sync windows: when an application may sync.

use super::{Application, Operation, Project, glob};
use crate::cluster::clock::{self, MINUTE};
use crate::cluster::{Millis, Schedule};
use crate::manifest::Json;

/// A longer window counts as this long, to bound the search for its start.
const LONGEST_WINDOW_MINUTES: u64 = 32 * 24 * 60;

/// How far the search for an opening goes: past a weekly window, and through this many openings and closings.
const LOOK_AHEAD: Millis = 8 * 24 * 60 * MINUTE;
const MAX_CHANGES: usize = 30;

/// One entry of `spec.syncWindows`.
#[derive(Clone, Copy)]
pub struct SyncWindow<'a>(pub &'a Json);

impl SyncWindow<'_> {
    fn is_deny(self) -> bool {
        self.0.text("kind") == "deny"
    }

    fn covers(self, app: &Application) -> bool {
        let destination = app.0.at("spec.destination");
        let subjects = [
            ("applications", [app.name(), ""]),
            ("clusters", [destination.text("name"), destination.text("server")]),
            ("namespaces", [app.destination(), ""]),
        ];
        let fits = |pattern: &str, values: [&str; 2]| {
            values.into_iter().any(|value| !value.is_empty() && glob::matches(pattern, value))
        };
        let verdicts: Vec<bool> = subjects
            .into_iter()
            .filter(|(field, _)| !self.0.list(field).is_empty())
            .map(|(field, values)| self.0.texts(field).any(|pattern| fits(pattern, values)))
            .collect();
        verdicts.contains(&true) && !(self.0.flag("andOperator") && verdicts.contains(&false))
    }

    fn timing(self) -> Option<(Schedule, Millis)> {
        Schedule::parse(self.0.text("schedule")).ok().zip(clock::parse_duration(self.0.text("duration")))
    }

    /// `None` if its schedule or duration cannot be read.
    pub fn is_open(self, at: Millis) -> Option<bool> {
        self.timing().map(|(schedule, length)| end_of_opening(&schedule, length, at).is_some())
    }

    /// When it next opens or closes, if that is before `limit`.
    fn next_change(self, now: Millis, limit: Millis) -> Option<Millis> {
        let (schedule, length) = self.timing()?;
        let mut end = end_of_opening(&schedule, length, now);
        for at in (now / MINUTE + 1..limit / MINUTE).map(|minute| minute * MINUTE) {
            match (end, schedule.fires_at(clock::date_time(at))) {
                (Some(end), _) if end < at => return Some(end),
                (None, true) => return Some(at),
                (_, true) => end = Some(at + length),
                (_, false) => {}
            }
        }
        None
    }
}

/// When the latest opening ends, if it has not yet.
fn end_of_opening(schedule: &Schedule, length: Millis, at: Millis) -> Option<Millis> {
    // It may have opened before the run began, so this counts on the calendar and not on the run's clock.
    let minute = at - at % MINUTE;
    let minutes = length.saturating_sub(at % MINUTE).div_ceil(MINUTE);
    let has_fired =
        |ago: &u64| schedule.fires_at(clock::date_time(minute) - time::Duration::minutes(ago.cast_signed()));
    (0..minutes.min(LONGEST_WINDOW_MINUTES)).find(has_fired).map(|ago| minute + length - ago * MINUTE)
}

/// A sync that has begun, and that a window holds up.
#[derive(Clone)]
pub struct Blockage {
    pub project: Project,
    /// `None` if no opening was found within the time that is searched.
    pub until: Option<Millis>,
}

impl Project {
    /// The windows that apply to the application.
    pub fn windows(&self, app: &Application) -> Vec<SyncWindow<'_>> {
        self.0.list("spec.syncWindows").iter().map(SyncWindow).filter(|window| window.covers(app)).collect()
    }

    /// Whether a sync may start at this time.
    pub fn allows_sync(&self, app: &Application, is_manual: bool, at: Millis) -> bool {
        self.obstacles(app, at)
            .is_some_and(|windows| windows.iter().all(|window| is_manual && window.0.flag("manualSync")))
    }

    /// `known` is the answer at the last turn, which saves searching the calendar again.
    pub(super) fn blockage(
        self,
        app: &Application,
        operation: &Operation,
        known: Option<Blockage>,
        now: Millis,
    ) -> Option<Blockage> {
        let allows = |at: &Millis| self.allows_going_on(app, !operation.is_automated, operation.started, *at);
        if !self.0.has("spec.syncWindows") || allows(&now) {
            return None;
        } else if known.as_ref().is_some_and(|known| known.project == self && known.until.is_none_or(|at| at > now)) {
            return known;
        }
        let windows = self.windows(app);
        let next = |at: &Millis| windows.iter().filter_map(|window| window.next_change(*at, now + LOOK_AHEAD)).min();
        let until = std::iter::successors(next(&now), next).take(MAX_CHANGES).find(allows);
        Some(Blockage { project: self, until })
    }

    /// Whether a sync that began at `started` may go on.
    fn allows_going_on(&self, app: &Application, is_manual: bool, started: Millis, now: Millis) -> bool {
        let may_overrun = |windows: Vec<SyncWindow>| windows.iter().all(|window| window.0.flag("syncOverrun"));
        self.allows_sync(app, is_manual, now)
            || (self.obstacles(app, now).is_some_and(may_overrun) && self.allows_sync(app, is_manual, started))
    }

    /// The open deny windows or else, if no allow window is open, the closed ones. A faulty window blocks everything.
    fn obstacles(&self, app: &Application, at: Millis) -> Option<Vec<SyncWindow<'_>>> {
        let windows = self.windows(app).into_iter().map(|window| Some((window, window.is_open(at)?)));
        let windows: Vec<_> = windows.collect::<Option<_>>()?;
        let those = |is_deny: bool, is_open: bool| -> Vec<_> {
            windows.iter().filter(|one| (one.0.is_deny(), one.1) == (is_deny, is_open)).map(|one| one.0).collect()
        };
        let denying = those(true, true);
        Some(if denying.is_empty() && those(false, true).is_empty() { those(false, false) } else { denying })
    }

    /// When to look at the windows again.
    pub(super) fn next_check(now: Millis) -> Millis {
        (now / MINUTE + 1) * MINUTE
    }
}
