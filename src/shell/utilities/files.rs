//! Commands on the working tree.

use crate::shell::command::{Call, Command, Outcome, Runner, flag};
use crate::shell::{Output, ShellState, state};
use crate::world::Run;

pub(super) const LS: Command = Command {
    path: "ls",
    usage: "[FILE...]",
    summary: "List files",
    flags: &[&[
        flag("long,l", "Show sizes too"),
        flag("all,a", "Show hidden files too"),
        flag("recursive,R", "List subfolders too"),
    ]],
    unsimulated_flags: "",
    run: Runner::OnWorld(ls),
};

pub(super) const CAT: Command = Command {
    path: "cat",
    usage: "[FILE...]",
    summary: "Print files",
    flags: &[],
    unsimulated_flags: "",
    run: Runner::Filter {
        apply: |call, piped| Ok(Output { stdout: input(call, &call.arguments, piped)?, ..Output::default() }),
        streams: true,
    },
};

pub(super) const RM: Command = Command {
    path: "rm",
    usage: "FILE...",
    summary: "Remove files",
    flags: &[&[flag("recursive,r", "Remove folders too"), flag("force,f", "Say nothing of a file that is absent")]],
    unsimulated_flags: "",
    run: Runner::OnShell(rm),
};

/// The text of the named files, or what was piped in if there are none.
pub(super) fn input(call: &Call, paths: &[String], piped: &str) -> Result<String, Output> {
    const MAX_BYTES: usize = 32_000_000;
    let mut text = if paths.is_empty() { piped.to_owned() } else { String::new() };
    for path in paths {
        let mut fitting =
            call.files.iter().filter(|(name, _)| path.contains('*') && state::covers(path, name)).peekable();
        if fitting.peek().is_none() {
            text += state::read(&call.files, path, call.command.path)?;
        }
        text.extend(fitting.map(|(_, text)| &**text));
        if text.len() > MAX_BYTES {
            return Err(Output::not_simulated("reading so much text"));
        }
    }
    Ok(text)
}

fn ls(call: &Call, _: &mut Run) -> Outcome {
    let files = &call.files;
    let top = [".".to_owned()];
    let mut output = Output::default();
    for path in if call.arguments.is_empty() { &top[..] } else { &call.arguments } {
        let is_folder = state::is_folder(files, path);
        let names: Vec<&str> = match is_folder {
            true if call.is_on("recursive") => files.keys().filter_map(|file| state::below(file, path)).collect(),
            true => state::entries(files, path).into_iter().collect(),
            false => files.keys().map(String::as_str).filter(|file| state::covers(path, file)).collect(),
        };
        if names.is_empty() && !is_folder {
            output.append(Output::failing(2, format!("ls: cannot access '{path}': No such file or directory")));
        } else if is_folder && call.arguments.len() > 1 {
            output.stdout += &format!("{path}:\n");
        }
        for name in names.into_iter().filter(|name| call.is_on("all") || !name.starts_with('.')) {
            if call.is_on("long") {
                let whole = if is_folder { format!("{}/{name}", state::normalized(path)) } else { name.to_owned() };
                output.stdout += &match files.get(whole.trim_start_matches('/')) {
                    Some(text) => format!("-rw-r--r-- {:6} ", text.len()),
                    None => "drwxr-xr-x   4096 ".to_owned(),
                };
            }
            output.stdout.extend([name.trim_end_matches('/'), "\n"]);
        }
    }
    Ok(output.into())
}

fn rm(call: &Call, shell: &mut ShellState, _: &mut Run) -> Outcome {
    if call.arguments.is_empty() {
        return Err(Output::failing(1, "rm: missing operand"));
    }
    for path in &call.arguments {
        let refusal = |problem: &str| Err(Output::failing(1, format!("rm: cannot remove '{path}': {problem}")));
        if state::is_folder(&shell.files, path) && (!call.is_on("recursive") || state::normalized(path).is_empty()) {
            return refusal("Is a directory");
        }
        let before = shell.files.len();
        shell.files.retain(|file, _| !state::covers(path, file));
        if shell.files.len() == before && !call.is_on("force") {
            return refusal("No such file or directory");
        }
    }
    Ok(Output::default().into())
}
