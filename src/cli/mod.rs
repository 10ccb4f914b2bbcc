//! The `wavepool` command.

mod challenges;
mod content;
mod disk;
mod drill;
mod grade;
mod input;
mod lint;
mod pack;
mod plan;
mod replay;
mod simulate;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use challenges::Exercise;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
pub use drill::drill_json;
pub use replay::record;

use crate::manifest::Json;

/// See how Argo CD orders a deployment, without a cluster.
#[derive(Parser)]
#[command(name = "wavepool", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the order in which Argo CD would apply the manifests
    Plan(Manifests),
    /// Sync the manifests into an empty simulated cluster and print what happens
    ///
    /// Exits 0 only if the sync succeeds and the application ends Healthy.
    Simulate(Manifests),
    /// Print what is wrong with the manifests, without running a sync
    ///
    /// Exits 1 if there is an error, which means that the sync would fail or hang.
    /// To silence a rule for one object, name it in the annotation `wavepool/ignore`.
    Lint(Manifests),
    /// Run a conformance scenario and print its recording as JSON
    Replay {
        /// The scenario's file, or - for standard input
        scenario: PathBuf,
    },
    /// List the challenges
    Challenges(FormatFlag),
    /// Write a challenge's starter files into a folder
    Start(Attempt),
    /// Check the answer in a folder
    ///
    /// Exits 0 if it passes, 1 if it does not, and 2 if the command is used wrongly.
    Check {
        #[command(flatten)]
        attempt: Attempt,
        #[command(flatten)]
        format: FormatFlag,
    },
    /// Print a generated practice question and its key
    Drill(drill::Arguments),
    /// Work on a pack of lessons and challenges
    #[command(subcommand)]
    Pack(pack::PackCommand),
    /// Check a workshop's hand-ins again, and print the results
    ///
    /// Exits 0 if every hand-in was taken as it is, 1 if there is a remark on one, and 2 if the command is used wrongly.
    Grade(grade::Grade),
    /// Print a script that makes a shell complete this command
    Completions { shell: Shell },
}

#[derive(Args)]
struct Manifests {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatFlag,
}

#[derive(Args)]
struct Attempt {
    /// The challenge, as `wavepool challenges` lists it
    id: String,
    /// The folder for its files
    dir: PathBuf,
    /// Which part of the challenge
    #[arg(long, value_name = "N", default_value_t = 1)]
    part: usize,
}

#[derive(Args)]
struct FormatFlag {
    /// How to print the result
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    output: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// A command's result in both formats.
struct Report {
    text: String,
    json: Json,
    warnings: Vec<String>,
    has_passed: bool,
}

impl Report {
    /// For a command that has no JSON.
    fn plain(text: String, has_passed: bool) -> Self {
        Self { text, json: Json::Null, warnings: Vec::new(), has_passed }
    }
}

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

pub fn main() -> ExitCode {
    let (report, format) = match Arguments::parse().command {
        Command::Plan(manifests) => {
            (input::read_workspace(&manifests.paths).and_then(|files| plan::plan(&files)), manifests.format.output)
        }
        Command::Simulate(manifests) => (
            input::read_workspace(&manifests.paths).and_then(|files| simulate::simulate(&files)),
            manifests.format.output,
        ),
        Command::Lint(manifests) => {
            (input::read_workspace(&manifests.paths).and_then(|files| lint::lint(&files)), manifests.format.output)
        }
        Command::Replay { scenario } => (replay::replay(&scenario), Format::Json),
        Command::Drill(arguments) => (drill::run(&arguments), arguments.format.output),
        Command::Pack(command) => (pack::run(command), Format::Text),
        Command::Grade(grade) => (grade.run(), grade.format()),
        Command::Completions { shell } => (Ok(completions(shell)), Format::Text),
        Command::Challenges(format) => (challenges::list(), format.output),
        Command::Start(Attempt { id, dir, part }) => {
            (Exercise::find(&id, part).and_then(|exercise| exercise.start(&dir)), Format::Text)
        }
        Command::Check { attempt: Attempt { id, dir, part }, format } => {
            (Exercise::find(&id, part).and_then(|exercise| exercise.check(&dir)), format.output)
        }
    };
    match report.and_then(|report| print(&report, format).map(|()| report.has_passed)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FAILED),
        Err(problem) => {
            complain("error", &problem);
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn completions(shell: Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "wavepool", &mut script);
    Report::plain(String::from_utf8_lossy(&script).into(), true)
}

fn print(report: &Report, format: Format) -> Result<(), String> {
    report.warnings.iter().for_each(|warning| complain("warning", warning));
    let text = match format {
        Format::Text => harmless(&report.text),
        Format::Json => format!("{:#}\n", report.json),
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

fn complain(level: &str, problem: &str) {
    writeln!(std::io::stderr(), "{level}: {}", harmless(problem)).ok();
}

/// Text from manifests must not steer the terminal.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
