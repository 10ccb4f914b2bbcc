//! What the cluster reports: to the simulation's own log, and as Kubernetes Events.

use std::sync::Arc;

use super::rollouts::Milestone;
use super::{Cluster, Millis};
use crate::manifest::Key;

const MAX_NOTES_PER_OBJECT: usize = 40;
const MAX_DEPARTED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum ClusterEvent {
    /// `state` is the STATUS column of `kubectl get pods`. `root` is the workload at the top of its owners.
    PodChanged {
        pod: Key,
        root: Key,
        state: String,
        ready: bool,
    },
    ProgramStarted {
        program: String,
        root: Key,
    },
    ProgramEnded {
        program: String,
        root: Key,
        exit: i32,
    },
    /// An operator has made a custom resource ready. `root` is the operator's workload.
    Reconciled {
        object: Key,
        root: Key,
    },
    /// `root` is a Rollout, or an AnalysisRun that none owns.
    Rollout {
        root: Key,
        what: Milestone,
    },
}

/// A Kubernetes Event.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub first_at: Millis,
    pub at: Millis,
    pub warning: bool,
    pub reason: &'static str,
    pub message: String,
    pub count: u32,
}

impl Cluster {
    pub fn notes(&self, key: &Key) -> &[Note] {
        self.notes.get(key).map_or(&[], |notes| notes)
    }

    /// Each object's Events, and then those that have outlived their object.
    pub fn all_notes(&self) -> impl Iterator<Item = (&Key, &[Note])> {
        let departed = self.departed.iter().map(|(key, notes)| (key, notes));
        self.notes.iter().chain(departed).map(|(key, notes)| (key, notes.as_slice()))
    }

    pub(super) fn retire_notes(&mut self, key: &Key) {
        let Some(notes) = self.notes.remove(key) else { return };
        let departed = Arc::make_mut(&mut self.departed);
        departed.push_back((key.clone(), notes));
        departed.drain(..departed.len().saturating_sub(MAX_DEPARTED));
    }

    pub(super) fn note(&mut self, key: &Key, reason: &'static str, message: String) {
        self.record(key, Note { first_at: self.now, at: self.now, warning: false, reason, message, count: 1 });
    }

    pub(super) fn warn(&mut self, key: &Key, reason: &'static str, message: String) {
        self.record(key, Note { first_at: self.now, at: self.now, warning: true, reason, message, count: 1 });
    }

    fn record(&mut self, key: &Key, note: Note) {
        let notes = Arc::make_mut(self.notes.get_or_default(key.clone()));
        if let Some(repeated) = notes.iter_mut().find(|old| old.reason == note.reason && old.message == note.message) {
            repeated.count += u32::from(repeated.at != note.at);
            repeated.at = note.at;
            return;
        }
        if notes.len() == MAX_NOTES_PER_OBJECT {
            notes.remove(0);
        }
        notes.push(note);
    }
}
