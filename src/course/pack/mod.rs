//! The format in which challenges are written. `docs/packs.md` describes it for authors.

mod edit;
mod goal;
mod question;
mod trial;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::argocd::Files;
pub use edit::{Edit, edited};
pub use goal::{Check, Condition, Goal, Moment, Name};
pub use question::{Choice, Question};
pub use trial::{Step, Trial};

pub const VERSION: u64 = 1;
pub const INDEX: &str = "pack.yaml";

/// The index of a pack. Each challenge is a file of its own, read when it is opened.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    version: u64,
    pub title: String,
    pub challenges: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub level: Level,
    pub summary: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Beginner,
    Intermediate,
    Advanced,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Progress and drafts are stored under it, so it outlives a change in the order of the parts.
    pub id: String,
    pub title: String,
    pub situation: String,
    #[serde(default)]
    pub files: Files,
    pub task: Task,
    /// What it shows, told once it is solved.
    pub lesson: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    Build(Build),
    Question(Question),
}

/// Edit the files until the goals hold in every trial.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    /// The file that the editor shows first.
    pub open: Option<String>,
    /// The folder that the Application syncs, if not all the files.
    pub path: Option<String>,
    #[serde(default)]
    pub panels: Vec<Panel>,
    /// What every trial begins with.
    #[serde(default)]
    pub setup: Vec<Step>,
    pub trials: Vec<Trial>,
    pub goals: Vec<Goal>,
    pub hints: Vec<String>,
    pub solution: Solution,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    Cluster,
    Applications,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub edits: Vec<Edit>,
    pub reason: String,
}

impl Pack {
    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match read::<Versioned>(text)?.version {
            ..=VERSION => read(text),
            newer => {
                Err(format!("the pack is in version {newer} of the format, and this Wavepool reads up to {VERSION}"))
            }
        }
    }

    pub fn find(&self, id: &str) -> Option<&Listing> {
        self.challenges.iter().find(|listing| listing.id == id)
    }

    pub fn after(&self, id: &str) -> Option<&Listing> {
        self.challenges.iter().skip_while(|listing| listing.id != id).nth(1)
    }
}

impl Listing {
    pub fn path(&self) -> String {
        format!("challenges/{}.yaml", self.id)
    }
}

impl Level {
    pub fn name(self) -> &'static str {
        ["Beginner", "Intermediate", "Advanced"][self as usize]
    }
}

impl Challenge {
    pub fn read(text: &str) -> Result<Self, String> {
        read(text)
    }
}

/// Reads an enum from a map with one key, as in `- wait: 5`.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_yaml::with::singleton_map_recursive::deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|error| error.to_string())
}
