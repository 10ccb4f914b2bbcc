//! The part of Go's templates that ApplicationSets and notifications are usually written in.

mod functions;
mod parse;
mod run;

use std::fmt;

pub use functions::normalized;

use super::ErrorKind;
use crate::manifest::Json;

pub const MAX_TEXT_BYTES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// Counts from 1.
    pub line: usize,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            ErrorKind::Unsimulated => write!(f, "{} is not simulated", self.message),
            _ => write!(f, "template: :{}: {}", self.line, self.message),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Template(Vec<parse::Piece>);

impl Template {
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::parse(text).map(Self)
    }

    /// `is_strict` is the option `missingkey=error`.
    pub fn fill(&self, data: &Json, is_strict: bool) -> Result<String, Error> {
        run::fill(&self.0, data, is_strict)
    }
}
