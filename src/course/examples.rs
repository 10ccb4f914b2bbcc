use serde::Deserialize;

use crate::argocd::Files;

/// A starting point in the playground.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Example {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// If so, the overview of applications is open at the start.
    #[serde(default)]
    pub has_several_apps: bool,
    pub files: Files,
}

pub fn read_examples(text: &str) -> Result<Vec<Example>, String> {
    serde_yaml::from_str(text).map_err(|error| error.to_string())
}
