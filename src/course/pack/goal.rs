use serde::Deserialize;

use super::Condition;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub id: String,
    pub text: String,
    /// Shown only after a pass, and not needed for one.
    #[serde(default)]
    pub bonus: bool,
    /// Whether one check that holds is enough.
    #[serde(default)]
    pub any: bool,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Check {
    /// The ids of the trials in which it must hold. None means all of a build's, or an incident's own run.
    #[serde(rename = "in", default)]
    pub trials: Vec<String>,
    #[serde(rename = "expect")]
    pub condition: Condition,
    /// Otherwise a sync that never ends fails the check, whatever the condition.
    #[serde(default)]
    pub may_hang: bool,
    /// Added to the account of what happened instead.
    #[serde(default)]
    pub advice: String,
}
