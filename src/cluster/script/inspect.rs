//! What can be told of a container's script without a cluster. `words` are its `command` and `args`.

use std::sync::Arc;

use super::operation::{Command, Operation, Part, Sink, Word, literal};
use super::{Host, Invocation, Pause, Process, Reply};
use crate::cluster::Millis;

/// Gives the value of a variable, if the manifest does.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Commands whose exit status nobody cares about.
const INCIDENTAL: [&str; 16] = [
    "echo", "printf", "sleep", "date", "true", ":", "cd", "export", "set", "ls", "cat", "tee", "pwd", "env", "rm",
    "mkdir",
];

/// The words of every command in the script, whether it is reached or not. What cannot be known is a `?`.
pub fn commands_in(words: &[&str], environment: Environment) -> Vec<Vec<String>> {
    let spell = |word: &Word| -> String {
        let piece = |part: &Part| match part {
            Part::Text { text, .. } => text.clone(),
            Part::Variable { name, .. } => environment(name).unwrap_or("?".into()),
            _ => "?".into(),
        };
        word.iter().map(piece).collect()
    };
    let process = Process::new(words, false);
    let commands = process.code.iter().filter_map(command_of).map(|command| command.words.iter().map(spell).collect());
    commands.flat_map(|command| unwrapped(command, environment)).collect()
}

/// A command less its `timeout`, or the commands of the shell that it starts.
fn unwrapped(command: Vec<String>, environment: Environment) -> Vec<Vec<String>> {
    let words: Vec<&str> = command.iter().map(String::as_str).collect();
    match words[..] {
        ["timeout", _, ref rest @ ..] if rest.first() != Some(&"timeout") => {
            unwrapped(rest.iter().map(ToString::to_string).collect(), environment)
        }
        [shell, ..] if shell.ends_with("sh") && Process::of_shell(&words, false).is_some() => {
            commands_in(&words, environment)
        }
        _ => vec![command],
    }
}

fn command_of(operation: &Operation) -> Option<&Command> {
    if let Operation::Run(command) = operation { Some(command) } else { None }
}

fn word_of(command: &Command, index: usize) -> &str {
    command.words.get(index).and_then(literal).unwrap_or_default()
}

/// A command whose status is lost, as the script goes on to end in an `echo`.
pub struct HiddenFailure {
    pub command: Arc<str>,
    /// Whether the script is nothing but one command after another.
    pub is_straight: bool,
}

pub fn hidden_failure(words: &[&str]) -> Option<HiddenFailure> {
    let mut process = Process::new(words, false);
    let code = process.code.clone();
    for command in code.iter().filter_map(command_of).filter(|command| word_of(command, 0) == "set") {
        process.set_options(&command.words.iter().filter_map(literal).collect::<Vec<_>>());
        // With `set +e`, the author has chosen to ignore failures.
        if process.exits_on_error || word_of(command, 1) == "+e" {
            return None;
        }
    }
    let watches = |operation: &Operation| match operation {
        Operation::Run(command) => matches!(word_of(command, 0), "trap" | "exec"),
        other => matches!(other, Operation::KeepStatus { .. } | Operation::Define { .. }),
    };
    if process.is_direct || process.exits_on_error || code.iter().any(watches) {
        return None;
    }
    let statements = statements(&code);
    let (last, earlier) = statements.split_last()?;
    last.filter(|last| matches!(word_of(last, 0), "echo" | "printf"))?;
    let matters = |command: &Command| !command.words.is_empty() && !INCIDENTAL.contains(&word_of(command, 0));
    let hidden = (*earlier.iter().rfind(|statement| statement.is_none_or(matters))?)?;
    let is_named = !matches!(word_of(hidden, 0), "" | "exit");
    is_named
        .then(|| HiddenFailure { command: hidden.source.clone(), is_straight: statements.iter().all(Option::is_some) })
}

/// The top-level statements: a command, the last of a pipeline, or `None` for anything that branches or loops.
fn statements(code: &[Operation]) -> Vec<Option<&Command>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(operation) = code.get(at) {
        let mut length = 1;
        match operation {
            Operation::Run(command) => found.push(Some(command)),
            Operation::Enter { end } => {
                length = end.unsigned_abs() + 1;
                let inner = code.get(at..at + length).unwrap_or_default();
                if matches!(inner.last(), Some(Operation::Leave(Sink::Stream(_)))) {
                    let is_piped = matches!(code.get(at + length), Some(Operation::EndPipeline));
                    found.push(inner.iter().rev().find_map(command_of).filter(|_| is_piped));
                }
            }
            Operation::Branch { end, .. } | Operation::Loop { end, .. } => {
                length = end.unsigned_abs().max(1);
                found.push(None);
            }
            Operation::Negate => found.push(None),
            _ => {}
        }
        at += length;
    }
    found
}

#[derive(Clone, Copy, PartialEq)]
pub enum OutageOutcome {
    Passes,
    /// It exits with a failure or waits for ever, and every statement on the way there was understood.
    CannotPass,
    Unsure,
}

/// Runs the script in a world where a command fails if `is_down` says so of it and its arguments.
pub fn run_during_outage(
    words: &[&str],
    environment: Environment,
    is_down: &dyn Fn(&str, &[&str]) -> bool,
) -> OutageOutcome {
    const MAX_PAUSES: usize = 200;
    const MAX_WORK: u64 = 10_000;
    let mut process = Process::new(words, false);
    let mut outage = Outage { environment, is_down, was_met: false, now: 0 };
    let mut work = 0;
    for _ in 0..MAX_PAUSES {
        let progress = process.resume(&mut outage);
        work += progress.work;
        match progress.pause {
            _ if !progress.assumed.is_empty() || work > MAX_WORK => break,
            Pause::Exit(0) if !words.is_empty() => return OutageOutcome::Passes,
            Pause::Sleep(length, _) if !process.is_polling() => outage.now += length,
            _ if outage.was_met => return OutageOutcome::CannotPass,
            _ => break,
        }
    }
    OutageOutcome::Unsure
}

struct Outage<'a> {
    environment: Environment<'a>,
    is_down: &'a dyn Fn(&str, &[&str]) -> bool,
    was_met: bool,
    now: Millis,
}

impl Host for Outage<'_> {
    fn variable(&self, name: &str) -> Option<String> {
        (self.environment)(name)
    }

    fn now(&self) -> Millis {
        self.now
    }

    fn run(&mut self, Invocation { command, arguments, .. }: Invocation) -> Option<Reply> {
        let prints_anyway = arguments.iter().any(|word| matches!(*word, "-w" | "--write-out")) && command == "curl";
        (self.is_down)(command, arguments).then(|| {
            self.was_met = true;
            Reply { exit: 1, output: (!prints_anyway).then(String::new), ..Reply::default() }
        })
    }

    fn finished(&mut self, _: &str, _: i32) {}
}
