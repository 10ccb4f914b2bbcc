//! What can be asked of a run: by a goal, or by a claim in a lesson.

use serde::Deserialize;

use super::{Amount, Moment, Name};
use crate::collections::Map;
use crate::manifest::Json;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Condition {
    /// The sync succeeds, and the application ends Synced and Healthy.
    Succeeds,
    /// The sync fails within this many seconds.
    FailsWithin(u32),
    /// A sync or deletion will never end.
    Hangs,

    Happens(Moment),
    Never(Moment),
    /// All happen, and the first time of each is in this order.
    Order(Vec<Moment>),
    /// All first happen within a second.
    Together(Vec<Moment>),
    Count {
        of: Moment,
        is: Amount,
    },
    /// In seconds.
    Time {
        from: Option<Moment>,
        to: Moment,
        is: Amount,
    },
    /// The first is applied in an earlier wave or phase than the second.
    EarlierWave(Name, Name),
    /// Whatever ran this program has gone by the end.
    CleanedUp(String),
    /// A pod that ran this program is still there at the end, with its logs.
    Kept(String),

    /// What the notifications controller has written since the start.
    Messages(Messages),

    App(AppFacts),
    /// As its application lists it.
    Resource {
        of: Name,
        sync: Option<SyncWord>,
        health: Option<HealthWord>,
    },
    Rollout(RolloutFacts),
    /// It is in the cluster, as an ordinary resource of an application.
    Managed(Name),
    Exists(Name),
    Absent(Name),
    Objects {
        named: Name,
        are: Amount,
    },
    Field(Field),
    Table(Table),
    Log {
        of: Name,
        contains: String,
    },
    Command(Command),

    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// It holds at one moment or more.
    Sometime(Box<Condition>),
    /// It holds this many seconds after the start.
    At(u32, Box<Condition>),
}

/// What is left out may be anything.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct AppFacts {
    pub name: Option<String>,
    pub sync: Option<SyncWord>,
    pub health: Option<HealthWord>,
    pub phase: Option<PhaseWord>,
    /// Words in the operation's message.
    pub message: Option<String>,
    pub retries: Option<Amount>,
    /// How many entries the history has.
    pub history: Option<Amount>,
    /// Words in the type or message of a condition.
    pub condition: Option<String>,
    /// Whether the last operation was of the newest commit.
    pub on_head: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Messages {
    /// Any application, if none is named.
    pub app: Option<String>,
    /// Text of the recipient, or of a webhook's URL.
    #[serde(default)]
    pub to: String,
    #[serde(default)]
    pub containing: Vec<String>,
    pub are: Amount,
}

/// What is left out may be anything.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RolloutFacts {
    pub of: Name,
    pub phase: Option<RolloutWord>,
    pub message: Option<String>,
    /// How many steps are done.
    pub step: Option<Amount>,
    pub aborted: Option<bool>,
    /// The phase of its newest AnalysisRun.
    pub analysis: Option<AnalysisWord>,
    /// How many ready pods have each image.
    #[serde(default)]
    pub pods: Map<String, Amount>,
    /// The image behind each Service that it steers.
    #[serde(default)]
    pub services: Map<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum RolloutWord {
    Healthy,
    Paused,
    Progressing,
    Degraded,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum AnalysisWord {
    Running,
    Successful,
    Failed,
    Error,
    Inconclusive,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum SyncWord {
    Synced,
    OutOfSync,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum HealthWord {
    Healthy,
    Suspended,
    Progressing,
    Missing,
    Degraded,
    Unknown,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum PhaseWord {
    Running,
    Terminating,
    Succeeded,
    Failed,
    Error,
    None,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub of: Name,
    pub path: FieldPath,
    /// Null for a field that is not set.
    #[serde(default)]
    pub is: Json,
    pub contains: Option<String>,
}

/// `spec.replicas`, with `\.` for a dot inside a key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct FieldPath(pub Vec<String>);

impl From<String> for FieldPath {
    fn from(text: String) -> Self {
        Self(text.replace("\\.", "\0").split('.').map(|step| step.replace('\0', ".")).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub name: String,
    pub namespace: Option<String>,
    pub rows: Option<Amount>,
    pub column: Option<String>,
}

/// A command line, and what must be true of its output.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub run: String,
    #[serde(default)]
    pub prints: Vec<String>,
    #[serde(default)]
    pub omits: Vec<String>,
    pub exit: Option<i32>,
    /// For one that a page shows: seconds after the start, if not at the end.
    pub at: Option<u32>,
    /// For one that a page shows: what to say under its output.
    #[serde(default)]
    pub say: String,
}
