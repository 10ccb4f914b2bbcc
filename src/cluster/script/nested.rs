//! `sh -c SCRIPT` inside a script. Its text is known only when it runs, so it is a process of its own.

use super::operation::Command;
use super::process::{Certainty, Process, Status};
use super::{Host, Pause, Text};
use crate::cluster::{Cadence, Millis};

const MAX_DEPTH: usize = 5;
pub(super) const TIMED_OUT: i32 = 124;

#[derive(Clone)]
pub(super) struct NestedShell {
    process: Process,
    /// When `timeout` ends it.
    deadline: Option<Millis>,
    printed: Text,
}

impl NestedShell {
    pub fn is_polling(&self) -> bool {
        self.deadline.is_none() && self.process.is_polling()
    }
}

impl Process {
    /// Says whether the words are a shell that can be run.
    pub(super) fn start_nested(&mut self, words: &[&str], limit: Option<Millis>, now: Millis) -> bool {
        let Some(mut process) = Self::of_shell(words, false).filter(|_| self.depth < MAX_DEPTH) else { return false };
        process.depth = self.depth + 1;
        process.variables = self.variables.clone();
        process.files = self.files.clone();
        self.work += process.code.len() as u64;
        let deadline = limit.map(|limit| now.saturating_add(limit));
        self.nested = Some(Box::new(NestedShell { process, deadline, printed: Text::default() }));
        true
    }

    /// Runs the nested shell on. While it has not ended, the command that started it stays the current one.
    pub(super) fn resume_nested(&mut self, command: &Command, host: &mut dyn Host) -> Option<Pause> {
        let mut nested = self.nested.take()?;
        let left = nested.deadline.map(|deadline| deadline.saturating_sub(host.now()));
        let pause = if left == Some(0) {
            Pause::Exit(TIMED_OUT)
        } else {
            let progress = nested.process.resume(host);
            let printed = Text { content: progress.printed, unknown: !progress.assumed.is_empty() };
            self.work += progress.work;
            self.assumed.extend(progress.assumed);
            match command.redirects.output_file {
                Some(_) => nested.printed.push(&printed),
                None => self.write(command.redirects.output, &printed),
            }
            progress.pause
        };
        let pause = match (pause, left) {
            (Pause::Exit(code), _) => {
                self.files = nested.process.files;
                self.emit(command, &nested.printed, host);
                let is_known = left == Some(0) || nested.process.status.is_known();
                self.status = if is_known { Status::of(code) } else { Status::unsure(Certainty::Assumed) };
                return None;
            }
            (Pause::Sleep(length, _), Some(left)) => Pause::Sleep(length.min(left), Cadence::Once),
            (Pause::Forever, Some(left)) => Pause::Sleep(left, Cadence::Once),
            (pause, None) => pause,
        };
        self.nested = Some(nested);
        self.next -= 1;
        Some(pause)
    }
}
