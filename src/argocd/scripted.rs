//! Runs a Lua health check once for each revision of an object, however often its health is asked for.

use std::cell::RefCell;

use super::settings::HealthScript;
use crate::cluster::{Cluster, Millis, clock};
use crate::collections::Map;
use crate::interpreters::{self, InterpreterError};
use crate::manifest::{Json, Key, Object};

const MAX_REMEMBERED: usize = 5000;

pub(super) type Verdict = Result<Json, InterpreterError>;
/// All that a verdict depends on.
type Question = (Object, HealthScript, u64);

thread_local! {
    static LATEST: RefCell<Map<Key, (Question, Verdict)>> = const { RefCell::new(Map::new()) };
    /// The script that last passed a limit on being shown, at which revision of the cluster, and the error.
    static RUNAWAY: RefCell<Option<(HealthScript, u64, InterpreterError)>> = const { RefCell::new(None) };
}

pub(super) fn verdict(script: HealthScript, object: &Object, now: Millis) -> Verdict {
    let reads_clock = ["time", "date"].iter().any(|word| script.source.contains(word));
    let question = (object.clone(), script, clock::unix_seconds(if reads_clock { now } else { 0 }));
    LATEST.with_borrow_mut(|latest| {
        if let Some((_, verdict)) = latest.get(object.key()).filter(|(asked, _)| *asked == question) {
            return verdict.clone();
        }
        let verdict = interpreters::lua(&question.1.source, object, question.1.open_libraries, question.2);
        if latest.len() == MAX_REMEMBERED {
            latest.clear();
        }
        if verdict != Err(InterpreterError::NotLoaded) {
            latest.insert(object.key().clone(), (question, verdict.clone()));
        }
        verdict
    })
}

/// As in a comparison, a script that has passed a limit is not given that long again for each further object.
/// The answer depends on what was asked before, so the simulation itself must not use it.
pub(super) fn verdict_to_show(script: HealthScript, object: &Object, cluster: &Cluster) -> Verdict {
    RUNAWAY.with_borrow_mut(|runaway| match runaway {
        Some((known, revision, error)) if (&*known, *revision) == (&script, cluster.revision()) => Err(error.clone()),
        _ => verdict(script.clone(), object, cluster.now()).inspect_err(|error| {
            if matches!(error, InterpreterError::Refused(_)) {
                *runaway = Some((script, cluster.revision(), error.clone()));
            }
        }),
    })
}
