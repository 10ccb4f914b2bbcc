//! One terminal: what is on its screen, and what it is doing.

use std::collections::VecDeque;
use std::sync::Arc;

use leptos::prelude::*;

use super::waiting::Wait;
use super::{Common, Entered};
use crate::shell::{self, Editing, INTERRUPTED, Output, Question};
use crate::ui::browser;

const MAX_ENTRIES: usize = 400;
const MAX_ENTRY_BYTES: usize = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Typed,
    Out,
    Error,
    Note,
}

#[derive(Clone)]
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
    Editing(Editing),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub index: usize,
    pub input: RwSignal<String>,
    pub entries: RwSignal<VecDeque<Entry>>,
    pub activity: RwSignal<Activity>,
    pub(super) common: Common,
    /// Lines that wait for their turn.
    queue: StoredValue<VecDeque<String>>,
    /// The command that is running, or else the last one.
    current: StoredValue<Entered>,
    next_id: StoredValue<u64>,
}

impl Session {
    pub(super) fn new(common: Common, index: usize) -> Self {
        let session = Self {
            index,
            input: RwSignal::default(),
            entries: RwSignal::default(),
            activity: RwSignal::default(),
            common,
            queue: StoredValue::default(),
            current: StoredValue::default(),
            next_id: StoredValue::new(0),
        };
        session.follow_the_clock();
        session
    }

    pub fn is_busy(self) -> bool {
        !matches!(*self.activity.read(), Activity::Idle)
    }

    pub fn focus(self) {
        browser::focus(["#terminal-input-0", "#terminal-input-1"][self.index]);
    }

    pub fn show(self, stream: Stream, text: &str) {
        if text.is_empty() {
            return;
        }
        let start = (text.len().saturating_sub(MAX_ENTRY_BYTES)..).find(|at| text.is_char_boundary(*at)).unwrap_or(0);
        self.next_id.update_value(|id| *id += 1);
        self.entries.update(|entries| {
            entries.push_back(Entry { id: self.next_id.get_value(), stream, text: text[start..].into() });
            entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
        });
        if start > 0 {
            self.show(
                Stream::Note,
                "Only the end of this output is shown. Pipe it into `head` or `grep` for the rest.",
            );
        }
    }

    pub fn print(self, output: Output) {
        self.show(Stream::Out, &output.stdout);
        self.show(Stream::Error, &output.stderr);
        self.show(Stream::Note, output.notes.trim_end());
        let mut current = self.current.write_value();
        if current.output.stdout.len() < MAX_ENTRY_BYTES {
            current.output.append(output);
        }
    }

    pub fn submit(self, text: &str) {
        match self.take_activity_if(|activity| matches!(activity, Activity::Asking(_))) {
            Activity::Asking(question) => self.answer(question, text),
            _ => {
                self.common.remember(text);
                self.queue.write_value().extend(shell::split_lines(text));
            }
        }
        self.go_on();
    }

    fn answer(self, question: Question, text: &str) {
        self.show(Stream::Out, &format!("{}{text}", question.prompt));
        match text.trim().to_lowercase().as_str() {
            answer @ ("y" | "yes" | "n" | "no") => self.act(|run| question.answer(answer.starts_with('y'), run)),
            _ => self.activity.set(Activity::Asking(question)),
        }
    }

    fn take_activity_if(self, is_wanted: impl FnOnce(&Activity) -> bool) -> Activity {
        if self.activity.with_untracked(is_wanted) {
            std::mem::take(&mut self.activity.write())
        } else {
            Activity::Idle
        }
    }

    /// Runs the lines in the queue, until one of them has to wait.
    pub fn go_on(self) {
        while !untrack(|| self.is_busy()) {
            let Some(line) = self.queue.write_value().pop_front() else { return };
            let has_succeeded = self.current.read_value().output.exit == 0;
            let line = match (line.strip_prefix("&&"), line.strip_prefix("||"), has_succeeded) {
                (Some(rest), _, true) | (_, Some(rest), false) => rest.trim_start(),
                (None, None, _) => &line,
                _ => continue,
            };
            self.show(Stream::Typed, line);
            self.current.set_value(Entered { line: line.to_owned(), ..Entered::default() });
            if !self.run(line) {
                let line = line.to_owned();
                let rest = std::mem::take(&mut *self.queue.write_value());
                return self.common.bench.load_interpreters(move || {
                    self.queue.write_value().extend(rest);
                    self.interrupt_activity();
                    self.run(&line);
                    self.go_on();
                });
            }
        }
    }

    /// Ends the current command with this output.
    pub fn finish(self, output: Output) {
        let exit = output.exit;
        self.print(output);
        self.activity.set(Activity::Idle);
        self.current.write_value().output.exit = exit;
        let entered = self.current.get_value();
        self.common.listeners.get_value().iter().for_each(|listener| listener(&entered));
    }

    /// Ctrl-C.
    pub fn interrupt(self) {
        self.queue.write_value().clear();
        self.input.set(String::new());
        self.interrupt_activity();
    }

    fn interrupt_activity(self) {
        if untrack(|| self.is_busy()) {
            let is_syncing = self.common.bench.player.world.read_untracked().argocd.apps().any(|app| app.is_syncing());
            let is_argocd = self.current.read_value().line.starts_with("argocd");
            let notes =
                if is_syncing && is_argocd { "The sync goes on. `argocd app terminate-op` would end it." } else { "" };
            self.show(Stream::Out, "^C");
            self.finish(Output { exit: INTERRUPTED, notes: notes.into(), ..Output::default() });
        }
    }
}
