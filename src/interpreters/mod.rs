//! Lua and jq.

use std::fmt;

use crate::manifest::Json;

#[derive(Clone, Debug, PartialEq)]
pub enum InterpreterError {
    /// The site has not fetched the interpreters yet.
    NotLoaded,
    /// The program is wrong, in the interpreter's words.
    Failed(String),
    /// The program asks for more than Wavepool allows, in Wavepool's words.
    Refused(String),
}

impl fmt::Display for InterpreterError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotLoaded => f.write_str("Lua and jq are not loaded yet."),
            Self::Failed(message) | Self::Refused(message) => f.write_str(message),
        }
    }
}

/// Every output of `filter`.
pub fn jq(_filter: &str, _input: &Json) -> Result<Vec<Json>, InterpreterError> {
    Err(InterpreterError::NotLoaded)
}
