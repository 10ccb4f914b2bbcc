//! How long a run is worth watching.

use super::World;
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppState, containment_loop};
use crate::cluster::clock::{self, MINUTE};
use crate::cluster::{Millis, last_run_with_effects};
use crate::collections::Map;
use crate::manifest::Key;

/// How long a quiet application is watched for late effects, such as a crash or a time to live.
const QUIET_WATCH: Millis = MINUTE;
/// How long a wait is watched once all that is left repeats. The longest crash back-off is five minutes.
const REPEAT_WATCH: Millis = 6 * MINUTE;
const LONGEST_RUN: Millis = 48 * 60 * MINUTE;
/// How many more failures of one sync or delete hook are watched, where nothing else would end them soon.
const WATCHED_FAILURES: u32 = 12;
/// How many more syncs of one application are watched, when nobody asks for any.
const WATCHED_SYNCS: u64 = 30;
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

/// Tells when a run has settled, is stuck, or goes on for too long.
pub(super) struct EndDetector {
    started: Millis,
    work_before: u64,
    /// Each application's failed attempts and syncs at the start.
    counts_before: Map<String, (u32, u64)>,
    last_busy: Millis,
    last_one_off: Millis,
    /// Whether the step just taken was for a timer that does not repeat.
    had_one_off: bool,
    /// Until when repeats are watched, at the least.
    deadline: Millis,
    /// How often the deadline has been extended since the last one-off event.
    extensions: u8,
}

impl EndDetector {
    pub fn new(world: &World) -> Self {
        let counts = |state: &AppState| (state.app.name().to_owned(), (failed_attempts(state), state.sync_count()));
        Self {
            started: world.now(),
            work_before: world.cluster.work(),
            counts_before: world.argocd.apps().map(counts).collect(),
            last_busy: world.now(),
            last_one_off: world.now(),
            had_one_off: true,
            deadline: 0,
            extensions: 0,
        }
    }

    /// The time to step to, which the caller must do before it asks again.
    pub(super) fn next_moment(&mut self, world: &World) -> Result<Millis, Ending> {
        if self.had_one_off {
            self.last_one_off = world.now();
            self.deadline = world.slowest_poll();
            self.extensions = 0;
        }
        let is_syncing = world.argocd.apps().any(|state| state.is_syncing() || state.deletion.is_some());
        let is_waiting = |state: &AppState| {
            state.comparison.health == HealthStatus::Progressing || state.has_unseen_commit(&world.git)
        };
        // A timed pause reads Suspended, and kept pods Healthy, yet each has an end to watch for.
        let is_rolling_out = world.cluster.timers().has_one_off_for(Key::is_of_rollouts);
        let is_busy = is_syncing || is_rolling_out || world.argocd.apps().any(is_waiting);
        self.had_one_off = world.has_one_off_timer();
        let next = loop {
            let horizon = match (is_busy, self.had_one_off) {
                (true, true) => Millis::MAX,
                (true, false) => self.deadline.max(self.last_one_off + REPEAT_WATCH),
                (false, _) => self.last_busy.min(self.last_one_off + REPEAT_WATCH) + QUIET_WATCH,
            };
            match (world.next_timer().filter(|next| *next <= horizon), world.halted()) {
                (Some(next), _) => break next,
                (None, Some(reason)) => return Err(Ending::Halted(reason.to_owned())),
                (None, None) if is_syncing => self.extend_deadline(world)?,
                (None, None) => return Err(Ending::Settled),
            }
        };
        let allowed = BASE_WORK + WORK_PER_OBJECT * world.cluster.object_count() as u64;
        if next - self.started > LONGEST_RUN || world.cluster.work() - self.work_before > allowed {
            let elapsed = clock::stopwatch(world.now() - self.started);
            return Err(Ending::Halted(format!(
                "Things are still going on after {elapsed}, and Wavepool follows them no further."
            )));
        }
        for state in world.argocd.apps() {
            let (failures, syncs) = self.counts_before.get(state.app.name()).copied().unwrap_or_default();
            if let Some(reason) = endless_attempts(state, failures).or_else(|| endless_syncs(state, syncs, world)) {
                return Err(Ending::Halted(reason));
            }
        }
        self.last_busy = if is_busy { next } else { self.last_busy };
        Ok(next)
    }

    /// A CronJob may yet create what the sync waits for, so watch until its next run has finished. Then give the
    /// CronJob's script, and after it the script that waits, one more look at the cluster.
    fn extend_deadline(&mut self, world: &World) -> Result<(), Ending> {
        self.deadline = match (self.extensions, last_run_with_effects(&world.cluster)) {
            (0, Some((at, key))) if at - self.started > LONGEST_RUN => {
                return Err(Ending::Halted(format!(
                    "Only {} could end this wait, and its next run is more than 48 hours away. Wavepool follows it no further.",
                    key.title()
                )));
            }
            (0, Some((at, _))) => at + REPEAT_WATCH,
            (1 | 2, _) => world.slowest_poll(),
            _ => return Err(Ending::Stuck),
        };
        self.extensions += 1;
        Ok(())
    }
}

fn failed_attempts(state: &AppState) -> u32 {
    let of_sync = state.operation.as_ref().filter(|_| state.is_syncing()).map(|operation| operation.retries);
    of_sync.or(state.deletion.as_ref().map(|deletion| deletion.hook_failures)).unwrap_or_default()
}

fn endless_attempts(state: &AppState, before: u32) -> Option<String> {
    let name = state.app.name();
    let failures = failed_attempts(state);
    if failures <= before + WATCHED_FAILURES {
        return None;
    }
    let running = state.operation.as_ref().filter(|_| state.is_syncing());
    let (what, outlook) = match running.and_then(|operation| operation.request.retry) {
        None => ("A delete hook", "will create it again for ever".to_owned()),
        Some(retry) if retry.limit < 0 => ("The sync", "will retry for ever, as the retry limit is negative".into()),
        Some(retry) if retry.limit <= i64::from(failures + WATCHED_FAILURES) => return None,
        Some(retry) => ("The sync", format!("will retry up to {} times", retry.limit)),
    };
    Some(format!(
        "{what} of {name} has failed {failures} times, and Argo CD {outlook}. Wavepool follows it no further."
    ))
}

fn endless_syncs(state: &AppState, before: u64, world: &World) -> Option<String> {
    let name = state.app.name();
    (state.sync_count() > before + WATCHED_SYNCS).then(|| {
        let cause = match containment_loop(name, &world.cluster) {
            Some(_) => "it contains itself, and each sync changes it",
            None => "something keeps undoing its work",
        };
        format!(
            "Application {name} has synced {WATCHED_SYNCS} times in a row: {cause}. Wavepool follows it no further."
        )
    })
}
