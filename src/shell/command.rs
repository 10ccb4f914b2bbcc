//! The description of a command, from which it is parsed and its help is written.

use super::{Output, Progress, argocd, kubectl, table};
use crate::cluster::{Millis, clock};
use crate::world::Run;

/// `Err` is a command that ended early.
pub type Outcome = Result<Progress, Output>;

pub struct Tool {
    pub name: &'static str,
    pub commands: &'static [Command],
    /// Real commands, separated by commas.
    pub unsimulated: &'static str,
    /// Real flags that every command takes. Here and below, `=` marks one that takes a value.
    pub unsimulated_flags: &'static str,
}

pub const TOOLS: [&Tool; 2] = [&argocd::TOOL, &kubectl::TOOL];

pub struct Command {
    /// The words after the tool's name.
    pub path: &'static str,
    pub usage: &'static str,
    pub summary: &'static str,
    pub flags: &'static [&'static [Flag]],
    pub unsimulated_flags: &'static str,
    pub run: fn(&Call, &mut Run) -> Outcome,
}

/// `spec` is the long name, then `,` and a letter if it has one, then `=` if it takes a value: `output,o=`.
pub struct Flag {
    pub spec: &'static str,
    pub help: &'static str,
}

pub const fn flag(spec: &'static str, help: &'static str) -> Flag {
    Flag { spec, help }
}

impl Command {
    pub fn flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().copied().flatten()
    }

    pub fn help(&self, tool: &Tool) -> String {
        let row = |flag: &Flag| {
            let (long, short) =
                flag.spec.trim_end_matches('=').split_once(',').unwrap_or((flag.spec.trim_end_matches('='), ""));
            vec![
                format!("  {}--{long}", if short.is_empty() { "    ".into() } else { format!("-{short}, ") }),
                flag.help.into(),
            ]
        };
        let flags = table::align(self.flags().map(row).collect(), 3);
        format!("{}\n\nUsage:\n  {} {} {} [flags]\n\nFlags:\n{flags}", self.summary, tool.name, self.path, self.usage)
    }
}

/// A parsed command line.
pub struct Call {
    pub command: &'static Command,
    pub arguments: Vec<String>,
    /// By long name, in the order given.
    pub flags: Vec<(&'static str, String)>,
    pub stdin: String,
}

impl Call {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.flags.iter().filter(move |(flag, _)| *flag == name).map(|(_, value)| value.as_str())
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.flags.iter().rfind(|(flag, _)| *flag == name).map(|(_, value)| value.as_str())
    }

    pub fn switch(&self, name: &str) -> Option<bool> {
        self.value(name).map(|value| value != "false")
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.switch(name).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> Result<Option<i64>, Output> {
        self.parsed(name, |text| text.parse().ok())
    }

    pub fn duration(&self, name: &str) -> Result<Option<Millis>, Output> {
        self.parsed(name, clock::parse_duration)
    }

    fn parsed<T>(&self, name: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Output> {
        let invalid =
            |text: &str| Output::failing(1, format!("Error: invalid argument \"{text}\" for \"--{name}\" flag"));
        self.value(name).map(|text| parse(text).ok_or_else(|| invalid(text))).transpose()
    }
}
