//! `wavepool pack check`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::{Report, input};
use crate::course::Validator;

#[derive(Subcommand)]
pub(super) enum PackCommand {
    /// Run every figure, solution and test answer of a pack, and print what is wrong
    ///
    /// Exits 0 if nothing is, 1 if something is, and 2 if the command is used wrongly.
    Check(Check),
    /// Check a question bank, whose folder is beside the pack `course`
    #[command(hide = true)]
    Bank(Check),
}

#[derive(Args)]
pub(super) struct Check {
    /// The folder that holds pack.yaml
    dir: PathBuf,
    /// One lesson, challenge or reference page, instead of all
    id: Option<String>,
    /// Print the timeline of each run, or of those whose heading has these words
    #[arg(long, value_name = "WORDS", num_args = 0..=1, default_missing_value = "", hide = true)]
    show: Option<String>,
    /// The folder of the recordings that entries may name
    #[arg(long, value_name = "DIR", hide = true)]
    recordings: Option<PathBuf>,
}

pub(super) fn run(command: PackCommand) -> Result<Report, String> {
    match command {
        PackCommand::Check(arguments) => check(arguments),
        PackCommand::Bank(arguments) => check_bank(arguments),
    }
}

fn check_bank(Check { dir, id, show, .. }: Check) -> Result<Report, String> {
    let read_course = |path: &str| input::read_text(&dir.join("../course").join(path)).ok();
    let mut validator = Validator::new(&read_course).map_err(|fault| format!("{}/../course/{fault}", dir.display()))?;
    validator.shown = show;
    let report = validator.check_bank(&|path| input::read_text(&dir.join(path)).ok(), id.as_deref());
    let has_passed = report.faults.is_empty();
    let closing = if has_passed { "The questions are valid.".into() } else { report.faults.join("\n") };
    Ok(Report { text: format!("{}{closing}\n", report.trace), json: json!({}), warnings: Vec::new(), has_passed })
}

fn check(Check { dir, id, show, recordings }: Check) -> Result<Report, String> {
    if !dir.is_dir() {
        return Err(format!("{} is not a folder.", dir.display()));
    }
    let read = |path: &str| input::read_text(&dir.join(path)).ok();
    let (faults, trace, count) = match Validator::new(&read) {
        Err(fault) => (vec![fault], String::new(), 0),
        Ok(mut validator) => {
            (validator.shown, validator.recordings) = (show, recordings.as_deref().map(names_in).transpose()?);
            let items = validator.items();
            let report = match &id {
                None => validator.check_all(),
                Some(id) => {
                    let item = items.iter().find(|(other, _)| other == id).map(|(_, item)| *item);
                    validator.check(item.ok_or_else(|| format!("the pack's index does not list `{id}`."))?)
                }
            };
            (report.faults, report.trace, items.len())
        }
    };
    let closing = match (faults.len(), id) {
        (0, Some(id)) => format!("{id} is valid."),
        (0, None) => {
            format!("The pack is valid. Its index has {count} {}.", if count == 1 { "entry" } else { "entries" })
        }
        (1, _) => "1 fault.".into(),
        (count, _) => format!("{count} faults."),
    };
    let gap = if trace.is_empty() { "" } else { "\n" };
    let text =
        format!("{trace}{gap}{}{closing}\n", faults.iter().map(|fault| format!("{fault}\n")).collect::<String>());
    Ok(Report { text, json: json!({}), warnings: Vec::new(), has_passed: faults.is_empty() })
}

fn names_in(folder: &Path) -> Result<std::collections::BTreeSet<String>, String> {
    let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    Ok(entries.flatten().filter_map(|entry| Some(entry.path().file_stem()?.to_str()?.to_owned())).collect())
}
