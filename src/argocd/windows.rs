//! A project's sync windows: when an application may sync.

use super::{Application, Project, glob};
use crate::cluster::clock::{self, MINUTE};
use crate::cluster::{Millis, Schedule};
use crate::manifest::{Json, JsonExt};

/// A longer window counts as this long, to bound the search for its start.
const LONGEST_WINDOW_MINUTES: u64 = 32 * 24 * 60;

/// One entry of `spec.syncWindows`.
#[derive(Clone, Copy)]
pub struct SyncWindow<'a>(pub &'a Json);

impl SyncWindow<'_> {
    pub fn is_deny(self) -> bool {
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

    /// `None` if its schedule or duration cannot be read.
    pub fn is_open(self, at: Millis) -> Option<bool> {
        let schedule = Schedule::parse(self.0.text("schedule")).ok()?;
        let length = clock::parse_duration(self.0.text("duration"))?;
        // It may have opened before the run began, so this counts on the calendar and not on the run's clock.
        let now = clock::date_time(at - at % MINUTE);
        let minutes = length.saturating_sub(at % MINUTE).div_ceil(MINUTE).min(LONGEST_WINDOW_MINUTES);
        Some((0..minutes).any(|ago| schedule.fires_at(now - time::Duration::minutes(ago.cast_signed()))))
    }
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

    /// Whether a sync that began at `started` may go on.
    pub(super) fn allows_going_on(&self, app: &Application, is_manual: bool, started: Millis, now: Millis) -> bool {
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
    pub(super) fn next_look(now: Millis) -> Millis {
        (now / MINUTE + 1) * MINUTE
    }
}
