//! Lua and jq, and two small languages that need no library: [`expression`] and [`template`].
//!
//! The command has Lua and jq built in. On the site they are a second wasm binary, which the page fetches when it first
//! needs them and plugs in with [`install`]. Nothing that the first binary calls may reach [`serve`], or it would hold
//! them too.

pub mod expression;
mod fuel;
mod jq;
mod lua;
pub mod template;

use std::fmt;

#[cfg(target_arch = "wasm32")]
pub use link::install;
#[cfg(not(target_arch = "wasm32"))]
pub use link::set_loaded;
use serde::{Deserialize, Serialize};

use crate::driver::{self, Need};
use crate::manifest::Json;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

/// What is wrong with an expression or a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// It does not parse.
    Syntax,
    /// It fails on these values, as the real one would.
    Failed,
    /// The real one may well run it. The message names the feature, as in "the function `sortBy`".
    Unsimulated,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Language {
    Jq,
    Lua { open_libraries: bool, unix_time: u64 },
}

type Answer = Result<Vec<Json>, InterpreterError>;

/// Every output of `filter`.
pub fn jq(filter: &str, input: &Json) -> Result<Vec<Json>, InterpreterError> {
    call(Language::Jq, filter, input)
}

/// Runs a health check with `object` as `obj`. Returns the `status` and `message` of its table, or null for none.
pub fn lua(script: &str, object: &Json, open_libraries: bool, unix_time: u64) -> Result<Json, InterpreterError> {
    Ok(call(Language::Lua { open_libraries, unix_time }, script, object)?.pop().unwrap_or_default())
}

pub fn are_loaded() -> bool {
    link::is_made()
}

fn call(language: Language, program: &str, input: &Json) -> Answer {
    if !are_loaded() {
        driver::request(Need::Interpreters);
        return Err(InterpreterError::NotLoaded);
    }
    link::call(language, program, input)
}

fn run(language: Language, program: &str, input: &Json) -> Answer {
    match language {
        Language::Jq => jq::run(program, input),
        Language::Lua { open_libraries, unix_time } => Ok(vec![lua::run(program, input, open_libraries, unix_time)?]),
    }
}

/// The second binary's one entry. The request and the answer are JSON.
pub fn serve(request: &str) -> String {
    let answer = match serde_json::from_str::<(Language, String, Json)>(request) {
        Ok((language, program, input)) => run(language, &program, &input),
        Err(error) => Err(InterpreterError::Refused(format!("Wavepool cannot pass this object to a script: {error}"))),
    };
    serde_json::to_string(&answer).unwrap_or_default()
}

#[cfg(not(target_arch = "wasm32"))]
mod link {
    use std::cell::Cell;

    pub(super) use super::run as call;

    thread_local!(static IS_LOADED: Cell<bool> = const { Cell::new(true) });

    /// Lets a test start as the page does, without them.
    pub fn set_loaded(is_loaded: bool) {
        IS_LOADED.set(is_loaded);
    }

    pub(super) fn is_made() -> bool {
        IS_LOADED.get()
    }
}

#[cfg(target_arch = "wasm32")]
mod link {
    use std::cell::OnceCell;

    use super::{Answer, InterpreterError, Json, Language};

    type Serve = Box<dyn Fn(&str) -> Option<String>>;

    thread_local! {
        static SERVE: OnceCell<Serve> = const { OnceCell::new() };
    }

    /// `serve` calls the second binary, and gives `None` if that traps.
    pub fn install(serve: impl Fn(&str) -> Option<String> + 'static) {
        SERVE.with(|cell| cell.set(Box::new(serve)).ok());
    }

    pub(super) fn is_made() -> bool {
        SERVE.with(|cell| cell.get().is_some())
    }

    pub(super) fn call(language: Language, program: &str, input: &Json) -> Answer {
        let request = serde_json::to_string(&(language, program, input)).unwrap_or_default();
        let answer = SERVE.with(|cell| cell.get().map(|serve| serve(&request))).ok_or(InterpreterError::NotLoaded)?;
        answer.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_else(|| {
            Err(InterpreterError::Refused("The script needs more memory than this browser gives Wavepool.".into()))
        })
    }
}
