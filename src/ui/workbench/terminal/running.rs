//! Runs a line on the workbench: at the moment on the screen, with the editor's files as the working tree.

use leptos::prelude::*;

use super::super::bench::{Bench, Mode};
use super::session::{Activity, Session, Stream};
use crate::argocd::{Application, Files};
use crate::cluster::Millis;
use crate::course::check_file_name;
use crate::interpreters;
use crate::shell::{self, Output, Progress};
use crate::world::{APPLICATION_FILE, Action, Run, Workspace};

impl Session {
    /// Returns `false`, with nothing done, if the interpreters must be loaded first.
    pub fn run(self, line: &str) -> bool {
        let bench = self.common.bench;
        let mut shell = self.common.shell.get_value();
        let workspace = Workspace { files: bench.files.draft().get_untracked().files };
        shell.files = workspace.tracked_files();
        let mut run = bench.run_now();
        let before = Mark::of(&run);
        let preface = set_the_scene(line, &workspace, &mut run);
        bench.withhold_images(&mut run).ok();
        let is_set_up = run.actions().len() > before.actions;
        let progress = shell::enter(line, &mut shell, &mut run);
        let needs_them = |mut run: Run| {
            run.finish();
            run.world().needs_interpreters()
        };
        let has_acted = run.actions().len() > before.actions;
        if matches!(progress, Progress::NeedsInterpreters)
            || (has_acted && !interpreters::are_loaded() && needs_them(run.clone()))
        {
            return false;
        }
        self.show(Stream::Note, preface);
        match adopt(bench, &workspace, &shell.files) {
            Ok(()) => self.common.shell.set_value(shell),
            Err(notes) => {
                self.finish(Output { exit: 1, notes, ..Output::default() });
                return true;
            }
        }
        self.follow(progress, run, before, is_set_up);
        true
    }

    /// Does the rest of a command that had stopped for an answer.
    pub fn act(self, act: impl FnOnce(&mut Run) -> Progress) {
        let mut run = self.common.bench.run_now();
        let before = Mark::of(&run);
        let progress = act(&mut run);
        self.follow(progress, run, before, false);
    }

    fn follow(self, progress: Progress, run: Run, before: Mark, is_set_up: bool) {
        let bench = self.common.bench;
        let now = run.world().now();
        let world = run.world().clone();
        // A request that was refused has no place on the timeline.
        let is_refused = matches!(&progress, Progress::Done(output) if output.exit != 0)
            && world.cluster.revision() == before.revision;
        if is_set_up || (run.actions().len() > before.actions && !is_refused) {
            show_on_board(bench, run, before.actions);
        }
        match progress {
            Progress::Done(output) => self.finish(output),
            Progress::Waiting(watch) => self.wait(watch, now, &world),
            Progress::Ask(question) => self.activity.set(Activity::Asking(question)),
            Progress::Edit(editing) => self.activity.set(Activity::Editing(editing)),
            Progress::Clear | Progress::NeedsInterpreters => {
                self.entries.write().clear();
                self.finish(Output::default());
            }
        }
        if let Some(reason) = world.halted() {
            self.show(
                Stream::Note,
                &format!("The simulation has stopped. {reason} Go back in time, or reset the cluster."),
            );
        }
    }
}

/// How far a run had come.
#[derive(Clone, Copy)]
struct Mark {
    actions: usize,
    revision: u64,
}

impl Mark {
    fn of(run: &Run) -> Self {
        Self { actions: run.actions().len(), revision: run.world().cluster.revision() }
    }
}

/// Gives a first command something to work on, and warns of a sync that would miss an edit. Returns a note.
fn set_the_scene(line: &str, workspace: &Workspace, run: &mut Run) -> &'static str {
    let words: Vec<&str> = line.split_whitespace().take(3).collect();
    let is_application = |action: &Action| matches!(action, Action::Apply(object) | Action::Create(object) if object.key().is_application());
    let is_fresh =
        !run.actions().iter().any(|(_, action)| is_application(action)) && run.world().argocd.apps().next().is_none();
    let pushed = run.world().git.head().map(|head| &head.files);
    match words[..] {
        ["argocd" | "kubectl", _, ..]
            if is_fresh && workspace.files.contains_key(APPLICATION_FILE) && words[1..] != ["app", "create"] =>
        {
            let note = "Nothing was set up yet, so Wavepool has pushed the files and applied the Application.";
            workspace.push(run).map_or("", |()| note)
        }
        ["argocd" | "kubectl", _, ..] if pushed.is_none() && !workspace.tracked_files().is_empty() => {
            let changes = workspace.tracked_files().into_iter().map(|(path, text)| (path, Some(text))).collect();
            let commit = run.act(Action::Commit { changes, message: "Add the manifests".into() });
            commit.map_or("", |_| "The repository was empty, so Wavepool has pushed the files.")
        }
        ["argocd", "app", "sync" | "diff"] if pushed.is_some_and(|files| *files != workspace.tracked_files()) => {
            "Argo CD cannot see the changes in the editor until they are pushed: `git add . && git commit -m Update && git push`."
        }
        _ => "",
    }
}

/// Brings the editor in line with the working tree. The error is why it cannot hold a file.
fn adopt(bench: Bench, before: &Workspace, tree: &Files) -> Result<(), String> {
    if *tree == before.tracked_files() {
        return Ok(());
    }
    for name in tree.keys().filter(|name| *name == APPLICATION_FILE || !before.files.contains_key(*name)) {
        if check_file_name(name)? != *name {
            return Err("The editor holds only files that end in .yaml, .yml or .json.".into());
        }
    }
    let changed = tree.iter().find(|(name, text)| before.files.get(*name) != Some(text));
    changed.into_iter().for_each(|(name, _)| bench.files.choose(name));
    bench.files.change_with_undo("The command has changed the files.".into(), |draft| {
        draft.files.retain(|name, _| name == APPLICATION_FILE);
        draft.files.extend(tree.clone());
        if tree.is_empty() {
            draft.files.insert("app.yaml".into(), "".into());
        }
    });
    Ok(())
}

/// Plays the run, with the application that its actions from `first` on are about.
fn show_on_board(bench: Bench, run: Run, first: usize) {
    let world = run.world();
    let shown = untrack(|| bench.app());
    let named = run.actions()[first..].iter().rev().find_map(|(_, action)| match action {
        Action::Sync { app, .. } | Action::Rollback { app, .. } | Action::Terminate { app } => Some(app.as_str()),
        Action::Create(object) if object.key().is_application() => Some(object.name()),
        Action::Delete { key, .. } if *key == Application::key(&key.name) => Some(&*key.name),
        _ => None,
    });
    let is_known = |name: &&str| world.argocd.app(name).or(world.argocd.deleted_app(name)).is_some();
    let any = || world.argocd.apps().next().map(|state| state.app.name());
    let app = named.filter(is_known).or(Some(&*shown).filter(is_known)).or_else(any).map(str::to_owned);
    let now = world.now();
    let has_app = app.is_some();
    bench.go_on(run, now, app.unwrap_or(shown));
    if !has_app {
        bench.player.seek(Millis::MAX);
        bench.set_mode(Mode::Plan);
    }
}
