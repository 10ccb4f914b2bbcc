use serde::Deserialize;

use super::{Condition, Name};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// Pick the one that is right.
    Choose(Vec<Choice>),
    /// Put these objects of the part's files in the order in which a sync applies them. The engine gives the key.
    Order(Vec<Name>),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    #[serde(default)]
    pub right: bool,
    /// Why it is right, or why not.
    pub because: String,
    /// What it says of the run. They all hold only if it is right.
    #[serde(default)]
    pub claims: Vec<Condition>,
}

impl Question {
    pub fn options(&self) -> Vec<String> {
        match self {
            Self::Choose(choices) => choices.iter().map(|choice| choice.text.clone()).collect(),
            Self::Order(names) => names.iter().map(Name::to_string).collect(),
        }
    }
}
