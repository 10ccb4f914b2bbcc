//! One console: what is on its screen, and what it is doing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::waiting::Wait;
use crate::shell::{Editing, Output, Question};

const MAX_ENTRIES: usize = 400;
const MAX_ENTRY_BYTES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Typed,
    Out,
    Error,
    /// Wavepool's own remark, which the real tool would not print.
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: u64,
    pub stream: Stream,
    pub text: Arc<str>,
}

#[derive(Default)]
pub enum Activity {
    #[default]
    Idle,
    Waiting(Wait),
    Asking(Question),
    /// A refused edit stays open, so that it is not lost.
    Editing {
        editing: Editing,
        refusal: String,
    },
}

#[derive(Default)]
pub struct Console {
    pub entries: VecDeque<Entry>,
    pub activity: Activity,
    /// Lines that wait for their turn.
    queue: VecDeque<String>,
    /// The command that is running, or else the last one, and what it has printed.
    line: String,
    output: Output,
    last_id: u64,
}

impl Console {
    pub fn is_busy(&self) -> bool {
        !matches!(self.activity, Activity::Idle)
    }

    pub(super) fn line(&self) -> &str {
        &self.line
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    pub(super) fn show(&mut self, stream: Stream, text: &str) {
        if text.is_empty() {
            return;
        }
        let start = (text.len().saturating_sub(MAX_ENTRY_BYTES)..).find(|at| text.is_char_boundary(*at)).unwrap_or(0);
        self.last_id += 1;
        self.entries.push_back(Entry { id: self.last_id, stream, text: text[start..].into() });
        self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
        if start > 0 {
            self.show(
                Stream::Note,
                "Only the end of this output is shown. Pipe it into `head` or `grep` for the rest.",
            );
        }
    }

    pub(super) fn print(&mut self, output: Output) {
        self.show(Stream::Out, &output.stdout);
        self.show(Stream::Error, &output.stderr);
        self.show(Stream::Note, output.notes.trim_end());
        if self.output.stdout.len() < MAX_ENTRY_BYTES {
            self.output.append(output);
        }
    }

    /// Ends the command, and gives all that it has printed.
    pub(super) fn finish(&mut self, output: Output) -> &Output {
        let exit = output.exit;
        self.print(output);
        self.output.exit = exit;
        self.activity = Activity::Idle;
        &self.output
    }

    pub(super) fn take_question(&mut self) -> Option<Question> {
        match std::mem::take(&mut self.activity) {
            Activity::Asking(question) => Some(question),
            other => {
                self.activity = other;
                None
            }
        }
    }

    pub(super) fn enqueue(&mut self, lines: Vec<String>) {
        // Lines are left over only if the driver has had to drop the work.
        if !self.is_busy() {
            self.drop_queue();
        }
        self.queue.extend(lines);
    }

    pub(super) fn drop_queue(&mut self) {
        self.queue.clear();
    }

    /// Starts the next line that `&&` and `||` let run, unless a command is still under way.
    pub(super) fn next_line(&mut self) -> Option<String> {
        while !self.is_busy() {
            let queued = self.queue.pop_front()?;
            let has_succeeded = self.output.exit == 0;
            let line = match (queued.strip_prefix("&&"), queued.strip_prefix("||"), has_succeeded) {
                (Some(rest), _, true) | (_, Some(rest), false) => rest.trim_start(),
                (None, None, _) => &queued,
                _ => continue,
            };
            self.show(Stream::Typed, line);
            self.line = line.to_owned();
            self.output = Output::default();
            return Some(line.to_owned());
        }
        None
    }
}
