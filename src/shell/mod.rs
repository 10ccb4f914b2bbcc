//! `argocd` and `kubectl` command lines to actions, and state to printed text.

mod argocd;
mod command;
mod kubectl;
mod parse;
mod table;

use crate::cluster::Millis;
use crate::world::{Run, World};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    /// Wavepool's own words, which the real tool would not print.
    pub notes: String,
}

impl Output {
    fn printing(stdout: impl Into<String>) -> Self {
        Self { stdout: as_lines(stdout.into()), ..Self::default() }
    }

    fn failing(exit: i32, stderr: impl Into<String>) -> Self {
        Self { exit, stderr: as_lines(stderr.into()), ..Self::default() }
    }

    fn not_simulated(what: &str) -> Self {
        Self { exit: 1, notes: format!("Wavepool does not simulate {what}.\n"), ..Self::default() }
    }
}

fn as_lines(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

pub enum Progress {
    Done(Output),
    /// The command blocks. Whoever moves the clock asks it again.
    Waiting(Watch),
}

impl From<Output> for Progress {
    fn from(output: Output) -> Self {
        Self::Done(output)
    }
}

type Check = dyn Fn(&World, bool) -> Option<Output>;

pub struct Watch {
    pub deadline: Option<Millis>,
    /// Is also told whether the deadline has come.
    check: Box<Check>,
}

impl Watch {
    pub fn poll(&self, world: &World) -> Option<Output> {
        (self.check)(world, self.deadline.is_some_and(|deadline| world.now() >= deadline))
    }
}

/// Starts one command line. `stdin` is what `-f -` reads.
pub fn start(line: &str, stdin: &str, run: &mut Run) -> Progress {
    let started = parse::parse(line, stdin).and_then(|call| (call.command.run)(&call, run));
    started.unwrap_or_else(Progress::Done)
}

/// Runs one command line, letting up to `patience` pass while it blocks.
pub fn run_to_end(line: &str, stdin: &str, run: &mut Run, patience: Millis) -> Output {
    let watch = match start(line, stdin, run) {
        Progress::Done(output) => return output,
        Progress::Waiting(watch) => watch,
    };
    let limit = watch.deadline.unwrap_or(Millis::MAX).min(run.world().now() + patience);
    loop {
        match watch.poll(run.world()) {
            Some(output) => return output,
            None if run.world().now() < limit => run.step(limit),
            None => {
                return Output {
                    exit: 130,
                    notes: "The command was still waiting, and was interrupted.\n".into(),
                    ..Output::default()
                };
            }
        }
    }
}
