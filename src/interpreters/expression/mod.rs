//! The part of the expr language that notification triggers and analysis conditions are written in.
//!
//! Messages are those of the Go library. An expression is bounded in length, depth and steps.

mod functions;
mod operators;
mod parse;
mod run;
mod tokens;
mod value;

use std::fmt;

use functions::Host;
use parse::{Form, Node};
use run::Machine;
use value::Value;

use super::ErrorKind;
use crate::manifest::Json;

/// A problem, and where in the expression it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    /// Without the place, as Rollouts prints it.
    pub message: String,
    /// Counts from 1, as `column` does.
    pub line: usize,
    pub column: usize,
    /// Whether it read past the end of a list.
    pub is_out_of_range: bool,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ending = if self.kind == ErrorKind::Unsimulated { " is not simulated" } else { "" };
        write!(f, "{}{ending} ({}:{})", self.message, self.line, self.column)
    }
}

/// An [`Error`] whose place is still a byte offset.
struct Fault {
    kind: ErrorKind,
    message: String,
    at: Option<usize>,
    is_out_of_range: bool,
}

impl Fault {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message, at: None, is_out_of_range: false }
    }

    fn out_of_range(message: String) -> Self {
        Self { is_out_of_range: true, ..Self::failed(message) }
    }

    fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message.into())
    }

    fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message.into())
    }

    fn unsimulated(feature: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsimulated, feature.into())
    }

    /// The innermost place wins.
    fn at(self, offset: usize) -> Self {
        Self { at: self.at.or(Some(offset)), ..self }
    }

    fn placed_in(self, source: &str) -> Error {
        let before = source.get(..self.at.unwrap_or_default()).unwrap_or(source);
        let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
        let line = before.matches('\n').count() + 1;
        Error { kind: self.kind, message: self.message, line, column, is_out_of_range: self.is_out_of_range }
    }
}

#[derive(Clone, Debug)]
pub struct Expression {
    source: String,
    root: Node,
}

impl Expression {
    pub fn parse(source: &str) -> Result<Self, Error> {
        let root = parse::parse(source).map_err(|fault| fault.placed_in(source))?;
        Ok(Self { source: source.into(), root })
    }

    /// Runs it as Argo CD Notifications does: with `time` and `strings`, and nil for a name that is not a variable.
    pub fn evaluate(&self, variables: &Json, unix_seconds: u64) -> Result<Json, Error> {
        let value = Machine::new(Host::Notifications { variables, unix_seconds }).run(&self.root);
        value.and_then(|value| value.to_json()).map_err(|fault| fault.placed_in(&self.source))
    }

    /// Runs it as Argo Rollouts runs a `successCondition` or `failureCondition`.
    ///
    /// `result` is a Prometheus scalar or vector, so each number in it is a float. JSON has no NaN or infinity: write
    /// them as Prometheus does, as the strings `NaN`, `+Inf` and `-Inf`.
    pub fn holds_for(&self, result: &Json) -> Result<bool, Error> {
        // Rollouts checks names before it runs anything, so even a branch that is not taken counts.
        let verdict = match self.root.find(&|form| matches!(form, Form::Name(name) if name != "result")) {
            Some(Node { form: Form::Name(name), at, .. }) => Err(Fault::failed(format!("unknown name {name}")).at(*at)),
            _ => Machine::new(Host::Rollouts { result: Value::measured(result) }).run(&self.root),
        };
        let verdict = verdict.and_then(|value| match value {
            Value::Bool(holds) => Ok(holds),
            other => Err(Fault::failed(format!("expected bool, but got {}", other.type_name()))),
        });
        verdict.map_err(|fault| fault.placed_in(&self.source))
    }

    /// Whether its value can change with time alone.
    pub fn reads_clock(&self) -> bool {
        let reads =
            |form: &Form| matches!(form, Form::Call(name) | Form::Method(name) if name == "now" || name == "Now");
        self.root.find(&reads).is_some()
    }
}
