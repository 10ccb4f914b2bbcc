//! Interview practice. `docs/practice.md` describes it.

pub mod bank;
pub mod drill;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Junior,
    Mid,
    Senior,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Junior, Self::Mid, Self::Senior];

    /// As it is written in links, files and the command line.
    pub fn id(self) -> &'static str {
        ["junior", "mid", "senior"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Junior", "Mid-level", "Senior"][self as usize]
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.id() == id)
    }
}
