//! What a command prints, at once or as time passes.

use super::Editing;
use super::command::{Call, Outcome};
use crate::cluster::Millis;
use crate::world::{Run, World};

/// The status of a command that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    /// Wavepool's own words, which the real tool would not print.
    pub notes: String,
}

impl Output {
    pub(super) fn printing(stdout: impl Into<String>) -> Self {
        Self { stdout: as_lines(stdout.into()), ..Self::default() }
    }

    pub(super) fn failing(exit: i32, stderr: impl Into<String>) -> Self {
        Self { exit, stderr: as_lines(stderr.into()), ..Self::default() }
    }

    pub(super) fn not_simulated(what: &str) -> Self {
        Self::failing(1, "").noting(&format!("Wavepool does not simulate {what}."))
    }

    pub(super) fn noting(mut self, note: &str) -> Self {
        self.notes += &as_lines(note.to_owned());
        self
    }

    /// Adds what came next. A failure is not forgotten.
    pub fn append(&mut self, next: Self) {
        self.exit = self.exit.max(next.exit);
        self.stdout += &next.stdout;
        self.stderr += &next.stderr;
        self.notes += &next.notes;
    }
}

fn as_lines(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

pub enum Progress {
    Done(Output),
    /// The command blocks. Whoever moves the clock asks it again.
    Waiting(Watch),
    Edit(Editing),
    /// Nothing has happened yet.
    Ask(Question),
    Clear,
    /// Nothing has happened. Load the interpreters and enter the line again.
    NeedsInterpreters,
}

impl From<Output> for Progress {
    fn from(output: Output) -> Self {
        Self::Done(output)
    }
}

impl Progress {
    /// Lets up to `patience` pass while the command blocks, and returns all that it printed.
    pub fn finish(self, run: &mut Run, patience: Millis) -> Output {
        let mut watch = match self {
            Self::Done(output) => return output,
            Self::Waiting(watch) => watch,
            Self::Ask(question) => return question.answer(true, run).finish(run, patience),
            Self::Clear => return Output::default(),
            Self::Edit(_) => return Output::not_simulated("an editor here"),
            Self::NeedsInterpreters => return Output::not_simulated("jq here"),
        };
        let limit = watch.deadline.unwrap_or(Millis::MAX).min(run.world().now().saturating_add(patience));
        let mut all = Output::default();
        loop {
            let Poll { output, is_done } = watch.poll(run.world());
            all.append(output);
            if is_done {
                return all;
            }
            if run.world().now() >= limit {
                return Output { exit: INTERRUPTED, ..all }
                    .noting("The command was still waiting, and was interrupted.");
            }
            run.step(limit);
        }
    }
}

/// A command that wants a yes or a no first.
pub struct Question {
    pub prompt: String,
    pub(super) if_no: Output,
    pub(super) if_yes: fn(&Call, &mut Run) -> Outcome,
    pub(super) call: Box<Call>,
}

impl Question {
    pub fn answer(self, is_yes: bool, run: &mut Run) -> Progress {
        if is_yes { (self.if_yes)(&self.call, run).unwrap_or_else(Progress::Done) } else { self.if_no.into() }
    }
}

/// What has streamed since the last poll. The exit code counts once the command is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poll {
    pub output: Output,
    pub is_done: bool,
}

impl Poll {
    pub(super) fn streaming(stdout: String) -> Self {
        Self { output: Output::printing(stdout), is_done: false }
    }

    pub(super) fn done(output: Output) -> Self {
        Self { output, is_done: true }
    }

    pub(super) fn after(mut self, mut earlier: Output) -> Self {
        earlier.append(self.output);
        self.output = earlier;
        self
    }
}

/// Is also told whether the deadline has come.
pub(super) type Check = dyn FnMut(&World, bool) -> Poll + Send + Sync;

pub struct Watch {
    /// When the command gives up.
    pub deadline: Option<Millis>,
    check: Box<Check>,
}

impl Watch {
    pub(super) fn until(deadline: Option<Millis>, check: Box<Check>) -> Progress {
        Progress::Waiting(Self { deadline, check })
    }

    /// The same wait, which prints `earlier` first.
    pub(super) fn after(mut earlier: Output, deadline: Option<Millis>, mut check: Box<Check>) -> Progress {
        Self::until(deadline, Box::new(move |world, is_late| check(world, is_late).after(std::mem::take(&mut earlier))))
    }

    /// Takes later and later worlds, and must not be called again once it is done.
    pub fn poll(&mut self, world: &World) -> Poll {
        (self.check)(world, self.deadline.is_some_and(|deadline| world.now() >= deadline))
    }
}
