//! How a command goes on: it is done, or it waits for time to pass or for a person.

use super::Output;
use super::command::{Call, Outcome};
use crate::cluster::Millis;
use crate::driver;
use crate::manifest::Object;
use crate::world::{Run, World};

/// The status of a command that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

pub enum Progress {
    Done(Output),
    /// The command blocks. Whoever moves the clock asks it again.
    Waiting(Watch),
    Edit(Editing),
    /// Nothing has happened yet.
    Ask(Question),
    Clear,
}

impl From<Output> for Progress {
    fn from(output: Output) -> Self {
        Self::Done(output)
    }
}

impl Progress {
    /// [`Self::play_to_end`], in one go.
    pub fn finish(self, run: &mut Run, timeout: Millis) -> Output {
        driver::block_on(self.play_to_end(run, timeout))
    }

    /// Says yes to a question, lets up to `timeout` pass while the command blocks, and returns all that it printed.
    pub async fn play_to_end(self, run: &mut Run, timeout: Millis) -> Output {
        let mut watch = match self {
            Self::Done(output) => return output,
            Self::Waiting(watch) => watch,
            Self::Ask(question) => {
                let answered = run.attempt(|run| question.answer(true, run)).await;
                return Box::pin(answered.play_to_end(run, timeout)).await;
            }
            Self::Clear => return Output::default(),
            Self::Edit(_) => return Output::not_simulated("an editor here"),
        };
        let limit = watch.deadline.unwrap_or(Millis::MAX).min(run.world().now().saturating_add(timeout));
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
            run.play_step(limit).await;
        }
    }
}

/// An object that is open in an editor.
#[derive(Clone)]
pub struct Editing {
    pub title: String,
    pub text: String,
    pub(super) original: Object,
}

/// A command that wants a yes or a no first.
pub struct Question {
    pub prompt: String,
    pub(super) if_no: Output,
    pub(super) if_yes: fn(&Call, &mut Run) -> Outcome,
    pub(super) call: Box<Call>,
}

impl Question {
    pub fn answer(&self, is_yes: bool, run: &mut Run) -> Progress {
        if is_yes { (self.if_yes)(&self.call, run).unwrap_or_else(Progress::Done) } else { self.if_no.clone().into() }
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
