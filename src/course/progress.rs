//! What a learner has done in a lesson or a challenge.

use serde::{Deserialize, Serialize};

use super::Stored;
use super::pack::Part;
use crate::collections::Map;

/// Progress in one challenge. It only ever grows, so two copies merge without loss.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// By the part's id.
    pub parts: Map<String, PartProgress>,
    pub is_complete: bool,
    /// When it was last opened, in milliseconds since 1970.
    pub visited: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct PartProgress {
    pub is_solved: bool,
    pub has_bonus: bool,
    pub hints_seen: usize,
}

impl Stored for Progress {
    const VERSION: u64 = 1;
}

impl Progress {
    pub fn part(&self, id: &str) -> PartProgress {
        self.parts.get(id).copied().unwrap_or_default()
    }

    pub fn solved_count(&self) -> usize {
        self.parts.values().filter(|part| part.is_solved).count()
    }

    /// The index of the first part that is not solved.
    pub fn first_unsolved(&self, parts: &[Part]) -> Option<usize> {
        parts.iter().position(|part| !self.part(&part.id).is_solved)
    }

    pub fn record(&mut self, id: &str, more: PartProgress) {
        let part = self.parts.get_or_default(id.to_owned());
        part.is_solved |= more.is_solved;
        part.has_bonus |= more.has_bonus;
        part.hints_seen = part.hints_seen.max(more.hints_seen);
    }

    pub fn merge(&mut self, other: &Self) {
        other.parts.iter().for_each(|(id, part)| self.record(id, *part));
        self.is_complete |= other.is_complete;
        self.visited = self.visited.max(other.visited);
    }
}
