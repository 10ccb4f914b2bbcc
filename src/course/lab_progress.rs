use serde::{Deserialize, Serialize};

use super::Stored;
use super::share::Script;

/// How far a learner has come in an incident or a lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LabProgress {
    /// What they have done since they took over.
    pub script: Script,
    /// In a lab.
    pub steps_done: usize,
}

impl Stored for LabProgress {
    const VERSION: u64 = 1;
}
