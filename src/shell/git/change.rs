//! The `git` commands that change the checkout or the repository.

use super::{fatal, look, print};
use crate::argocd::Files;
use crate::shell::checkout::{Changes, LocalCommit, changes, set};
use crate::shell::command::{Call, Command, Outcome, Runner, flag};
use crate::shell::{Output, ShellState, diff, state};
use crate::world::{Git, Run, World};

pub(super) const ADD: Command = Command {
    path: "add",
    usage: "FILE...",
    summary: "Stage changes",
    flags: &[&[flag("all,A", "Stage everything"), flag("update,u", "Stage the files that are tracked")]],
    unsimulated_flags: "",
    run: Runner::OnShell(add),
};

pub(super) const RESTORE: Command = Command {
    path: "restore",
    usage: "FILE...",
    summary: "Discard changes",
    flags: &[&[flag("staged,S", "Unstage them instead")]],
    unsimulated_flags: "",
    run: Runner::OnShell(restore),
};

pub(super) const COMMIT: Command = Command {
    path: "commit",
    usage: "",
    summary: "Commit what is staged",
    flags: &[&[
        flag("message,m=", "The message"),
        flag("all,a", "Stage the files that are tracked first"),
        flag("allow-empty", "Commit even if nothing has changed"),
    ]],
    unsimulated_flags: "",
    run: Runner::OnShell(commit),
};

pub(super) const PUSH: Command = Command {
    path: "push",
    usage: "[origin [main]]",
    summary: "Send commits to the repository that Argo CD reads",
    flags: &[&[flag("set-upstream,u", "Changes nothing, as main tracks origin")]],
    unsimulated_flags: "",
    run: Runner::OnShell(push),
};

pub(super) const PULL: Command = Command {
    path: "pull",
    usage: "",
    summary: "Changes nothing, as the checkout always follows the repository",
    flags: &[],
    unsimulated_flags: "",
    run: Runner::OnWorld(|_, _| Ok(Output::printing("Already up to date.").into())),
};

pub(super) const REVERT: Command = Command {
    path: "revert",
    usage: "COMMIT",
    summary: "Commit the undoing of a commit",
    flags: &[&[flag("no-edit", "Keep the usual message, as Wavepool always does")]],
    unsimulated_flags: "",
    run: Runner::OnShell(revert),
};

/// Makes the files that `is_wanted` names in `to` as they are in `from`.
fn copy(from: &Files, to: &mut Files, is_wanted: &impl Fn(&str, bool) -> bool) {
    for (path, (before, after)) in changes(to, from) {
        if is_wanted(&path, before.is_some()) {
            set(to, &path, &after);
        }
    }
}

fn names(call: &Call, file: &str) -> bool {
    call.arguments.is_empty() || call.arguments.iter().any(|path| state::covers(path, file))
}

fn unmatched<'a>(call: &'a Call, trees: [&Files; 2]) -> Option<&'a String> {
    let matches = |path: &str| trees.iter().flat_map(|files| files.keys()).any(|file| state::covers(path, file));
    call.arguments.iter().find(|path| *path != "." && !matches(path))
}

fn add(call: &Call, shell: &mut ShellState, run: &mut Run) -> Outcome {
    if call.arguments.is_empty() && call.flags.is_empty() {
        return Err(Output::failing(
            0,
            "Nothing specified, nothing added.\nhint: Maybe you wanted to say 'git add .'?",
        ));
    }
    let mut checkout = shell.unpushed.on_top_of(&run.world().git);
    if let Some(path) = unmatched(call, [&shell.files, &checkout.index]) {
        return Err(fatal(&format!("pathspec '{path}' did not match any files")));
    }
    copy(&shell.files, &mut checkout.index, &|file, is_tracked| {
        names(call, file) && (is_tracked || !call.is_on("update"))
    });
    shell.unpushed.staged = changes(&checkout.head, &checkout.index);
    Ok(Output::default().into())
}

fn restore(call: &Call, shell: &mut ShellState, run: &mut Run) -> Outcome {
    if call.arguments.is_empty() {
        return Err(fatal("you must specify path(s) to restore"));
    }
    let checkout = shell.unpushed.on_top_of(&run.world().git);
    if let Some(path) = unmatched(call, [&checkout.head, &checkout.index]) {
        return Err(Output::failing(1, format!("error: pathspec '{path}' did not match any file(s) known to git")));
    }
    if call.is_on("staged") {
        shell.unpushed.staged.retain(|file, _| !names(call, file));
    } else {
        copy(&checkout.index, &mut shell.files, &|file, _| names(call, file) && checkout.index.contains_key(file));
    }
    Ok(Output::default().into())
}

fn commit(call: &Call, shell: &mut ShellState, run: &mut Run) -> Outcome {
    if !call.arguments.is_empty() {
        return Err(Output::not_simulated(
            "naming files after `git commit`; stage them with `git add`, and quote the message",
        ));
    }
    let mut checkout = shell.unpushed.on_top_of(&run.world().git);
    copy(&shell.files, &mut checkout.index, &|_, is_tracked| is_tracked && call.is_on("all"));
    let changes = changes(&checkout.head, &checkout.index);
    if changes.is_empty() && !call.is_on("allow-empty") {
        return Err(Output { exit: 1, ..Output::printing(look::status(shell, &run.world().git, false)) });
    }
    let message = call.values("message").collect::<Vec<_>>().join("\n\n");
    if message.trim().is_empty() {
        let refusal = Output::failing(1, "Aborting commit due to empty commit message.");
        return Err(refusal.noting("Wavepool opens no editor for it. Give one with -m \"…\"."));
    }
    shell.unpushed.staged.clear();
    Ok(record(shell, run.world(), message, changes).into())
}

fn record(shell: &mut ShellState, world: &World, message: String, changes: Changes) -> Output {
    shell.unpushed.commits.push(LocalCommit { message, at: world.now(), changes: changes.clone() });
    let git = shell.unpushed.on_top_of(&world.git).git;
    Output::printing(
        git.head().map(|head| print::receipt(head, &changes, git.commits().len() == 1)).unwrap_or_default(),
    )
}

fn push(call: &Call, shell: &mut ShellState, run: &mut Run) -> Outcome {
    if let Some(remote) = call.arguments.first().filter(|remote| *remote != "origin") {
        return Err(fatal(&format!("'{remote}' does not appear to be a git repository")));
    }
    let local = shell.unpushed.on_top_of(&run.world().git).git;
    let branch = call.arguments.get(1).map_or(Git::BRANCH, String::as_str);
    let Some(new) = local.head().filter(|_| matches!(branch, Git::BRANCH | "HEAD")) else {
        let failure = format!("error: failed to push some refs to '{}'", Git::URL);
        return Err(Output::failing(1, format!("error: src refspec {branch} does not match any\n{failure}")));
    };
    let report = match run.world().git.head() {
        _ if shell.unpushed.commits.is_empty() => "Everything up-to-date".to_owned(),
        Some(old) => format!("To {}\n   {}..{}  main -> main", Git::URL, &old.id[..7], &new.id[..7]),
        None => format!("To {}\n * [new branch]      main -> main", Git::URL),
    };
    shell.unpushed.push(run).map_err(|error| fatal(&error.to_string()))?;
    Ok(Output::printing(report).into())
}

fn revert(call: &Call, shell: &mut ShellState, run: &mut Run) -> Outcome {
    let reference = match &call.arguments[..] {
        [] => return Err(Output::failing(129, "usage: git revert [--[no-]edit] <commit>...")),
        [one] if !one.contains("..") => one,
        _ => return Err(Output::not_simulated("reverting several commits at once")),
    };
    let origin = &run.world().git;
    let checkout = shell.unpushed.on_top_of(origin);
    let position = checkout.find(reference, origin).ok_or_else(|| fatal(&format!("bad revision '{reference}'")))?;
    let commit = &checkout.commits()[position];
    let mut reverted = checkout.head.clone();
    for (path, (before, after)) in checkout.changes_of(position) {
        let version = match (&before, &after, checkout.head.get(&path)) {
            (.., now) if now == after.as_ref() || now == before.as_ref() => Some(before.clone()),
            (Some(before), Some(after), Some(now)) => diff::merged(after, now, before).map(|text| Some(text.into())),
            _ => None,
        };
        let conflict = || {
            let failure = format!("error: could not revert {}... {}", &commit.id[..7], print::subject(commit));
            Output::failing(1, format!("CONFLICT (content): Merge conflict in {path}\n{failure}"))
                .noting("Wavepool does not simulate resolving a conflict, so nothing has changed.")
        };
        set(&mut reverted, &path, &version.ok_or_else(conflict)?);
    }
    let undoing = changes(&checkout.head, &reverted);
    let is_edited = |path: &String| shell.files.get(path) != checkout.head.get(path);
    if !shell.unpushed.staged.is_empty() || undoing.keys().any(is_edited) {
        let advice = "hint: commit your changes or stash them to proceed.\nfatal: revert failed";
        return Err(Output::failing(
            128,
            format!("error: your local changes would be overwritten by revert.\n{advice}"),
        ));
    }
    if undoing.is_empty() {
        return Err(Output { exit: 1, ..Output::printing(look::status(shell, origin, false)) });
    }
    undoing.iter().for_each(|(path, (_, after))| set(&mut shell.files, path, after));
    let message = format!("Revert \"{}\"\n\nThis reverts commit {}.", print::subject(commit), commit.id);
    Ok(record(shell, run.world(), message, undoing).into())
}
