//! What a learner has done, and the file that carries it to another browser.

use serde::{Deserialize, Serialize};

use super::pack::Part;
use super::practice::History;
use super::workshop::{HandIn, WorkshopBundle};
use super::{Draft, LabProgress, Stored};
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

/// Everything that a browser holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    /// By the challenge's id.
    pub progress: Map<String, Progress>,
    /// By `playground/EXAMPLE` or `challenge/ID/PART`.
    pub drafts: Map<String, Draft>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<History>,
    /// Names and answers in workshops, by the workshop's id.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub sheets: Map<String, HandIn>,
    /// The workshops that were joined, by id.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub kits: Map<String, WorkshopBundle>,
    /// Incidents and labs under way, by the key of their draft.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub sittings: Map<String, LabProgress>,
    /// Stored text that could not be read or was replaced, as it was.
    #[serde(default)]
    pub set_aside: Map<String, String>,
}

impl Stored for Backup {
    const VERSION: u64 = 1;
}
