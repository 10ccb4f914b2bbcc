use std::collections::BTreeMap;

use serde::Deserialize;

use super::Name;

/// One story in which an answer is tried, from an empty cluster.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub id: String,
    pub title: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    /// Commits the answer, syncs it with pruning on, and lets all of that happen.
    Sync,
    /// Commands that scripts can call, and how each behaves from now on.
    Programs(BTreeMap<String, Program>),
    /// Gives images a new tag in the answer, by their repository.
    Release(BTreeMap<String, String>),
    /// No tag of this repository that the answer names can be pulled.
    Unpushed(String),
    /// Takes an object out of the answer.
    Without(Name),
    /// Manifests for `kubectl apply`.
    Apply(String),
    /// An `argocd` or `kubectl` command line.
    Run(String),
    Wait(u32),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub seconds: u32,
    #[serde(default)]
    pub exit: u8,
    #[serde(default)]
    pub prints: String,
}
