//! The `git` command, on a checkout that always follows the repository's one branch.

mod change;
mod look;
mod print;

use super::Output;
use super::command::Tool;

pub(super) const TOOL: Tool = Tool {
    name: "git",
    commands: &[
        look::STATUS,
        look::DIFF,
        change::ADD,
        change::RESTORE,
        change::COMMIT,
        change::PUSH,
        change::PULL,
        look::LOG,
        look::SHOW,
        change::REVERT,
    ],
    unsimulated: "bisect, blame, branch, checkout, cherry-pick, clean, clone, config, fetch, grep, init, merge, mv, \
        rebase, reflog, remote, reset, rev-parse, rm, stash, switch, tag, version",
    unsimulated_flags: "",
};

fn fatal(problem: &str) -> Output {
    Output::failing(128, format!("fatal: {problem}"))
}

fn unknown_revision(reference: &str) -> Output {
    fatal(&format!("ambiguous argument '{reference}': unknown revision or path not in the working tree."))
}
