//! Takes files through the steps of a story.

use super::trial::PATIENCE;
use super::{TrialRun, Typed, conditions};
use crate::argocd::{AppState, Files, SyncRequest};
use crate::cluster::node::Program;
use crate::cluster::{Millis, SECOND, clock};
use crate::course::pack::{Build, Edit, Step, edited, with_application};
use crate::shell;
use crate::world::{APPLICATION_FILE, Action, ActionError, Ending, Workspace, World, changes_between};

pub(super) const UNMET_CLAIM: &str = "An `expect` step does not hold:";
const LONGEST_WAIT: u32 = 3600;
/// Covers a poll of Git, and the longest back-off of a self-heal.
const LONGEST_PAUSE: Millis = 300 * SECOND;

/// The answer with the challenge's own Application, unless that is the learner's to edit.
pub fn workspace_for(build: &Build, files: &Files) -> Workspace {
    let mut files = files.clone();
    if !build.edits_application {
        files.remove(APPLICATION_FILE);
    }
    Workspace { files: with_application(files, build.path.as_deref(), &build.application) }
}

pub fn run_trial(build: &Build, index: usize, files: &Files) -> TrialRun {
    let mut trial = TrialRun::new(workspace_for(build, files), build.app.as_deref());
    trial.take_all(&build.setup);
    trial.conclude(build.trials.get(index).map_or(&[], |trial| &trial.steps));
    trial
}

/// A cluster with what the challenge installs outside Git, such as a CRD, for the plan to be made in.
pub fn furnished_world(build: &Build) -> World {
    let mut trial = TrialRun::new(Workspace { files: Files::new() }, None);
    build.setup.iter().filter(|step| matches!(step, Step::Apply(_))).for_each(|step| trial.take(step));
    trial.rest();
    trial.run.world().clone()
}

impl TrialRun {
    pub fn take_all(&mut self, steps: &[Step]) {
        for step in steps {
            if !self.is_over {
                let before = (self.run.actions().len(), self.transcript.len());
                self.take(step);
                self.note_cues(step, before);
                if matches!(step, Step::Run(_) | Step::Wait(_)) {
                    self.waited_until = self.now();
                }
            }
        }
    }

    /// Takes the last steps of a story, and lets all happen that follows from them.
    pub fn conclude(&mut self, steps: &[Step]) {
        if !self.is_marked {
            self.look_from_here();
        }
        self.take_all(steps);
        let last_deed = steps.iter().rfind(|step| !matches!(step, Step::Expect(_)));
        if !matches!(last_deed, Some(Step::Sync | Step::Settle)) {
            self.take_all(&[Step::Settle]);
        }
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::Sync => self.sync(),
            Step::Push => {
                self.begin_deed();
                let pushed = self.push();
                self.slips.extend(pushed.err().map(|error| format!("The push was refused: {error}")));
            }
            Step::Commit { message, edits } => {
                self.edit(edits);
                self.begin_deed();
                self.commit(message);
            }
            Step::Edit(edits) => self.edit(edits),
            Step::Run(text) => shell::split_lines(text).iter().for_each(|line| self.enter(line)),
            Step::Apply(manifests) => {
                self.begin_deed();
                let output = shell::run_to_end("kubectl apply -f -", manifests, &mut self.run, PATIENCE);
                self.transcript.push(Typed { at: self.now(), line: "kubectl apply -f -".into(), output });
            }
            Step::Wait(seconds) => self.wait(clock::seconds((*seconds).min(LONGEST_WAIT).into())),
            Step::Settle => self.settle(),
            Step::Mark => {
                self.look_from_here();
                self.is_marked = true;
            }
            Step::Expect(claim) => {
                let miss = conditions::claim(claim, self).err();
                self.slips.extend(miss.map(|miss| format!("{UNMET_CLAIM} {miss}")));
            }
            Step::Programs(programs) => {
                for (name, program) in programs {
                    let takes = clock::seconds(program.seconds.into());
                    let exit = program.exit.into();
                    let program = Program { takes, exit, prints: program.prints.clone() };
                    self.act(Action::DefineProgram { name: name.clone(), program });
                }
            }
            Step::Metric(values) => {
                self.rest();
                for (query, value) in values {
                    self.act(Action::SetMetric { query: query.clone(), value: *value });
                }
            }
            Step::Release(tags) => tags.iter().for_each(|(repository, tag)| self.retag(repository, tag)),
            Step::Unpushed(repository) => {
                for image in self.images(repository) {
                    self.act(Action::SetImageMissing { image, missing: true });
                }
            }
            Step::Without(name) => self.remove(name),
            Step::Fault(trouble) => {
                self.begin_deed();
                self.faults(trouble).into_iter().for_each(|fault| self.act(Action::Inject(fault)));
            }
        }
    }

    fn now(&self) -> Millis {
        self.run.world().now()
    }

    fn act(&mut self, action: Action) {
        self.run.act(action).ok();
    }

    fn wait(&mut self, length: Millis) {
        self.run.advance_to(self.now() + length);
        self.is_rested = false;
    }

    fn rest(&mut self) {
        if !self.is_rested {
            self.wait(SECOND);
        }
        self.is_rested = true;
    }

    fn begin_deed(&mut self) {
        self.rest();
        self.is_rested = false;
    }

    fn look_from_here(&mut self) {
        self.rest();
        self.start = self.now();
        self.first_event = self.run.events().len();
    }

    fn edit(&mut self, edits: &[Edit]) {
        match edited(&self.workspace.files, edits) {
            Ok(files) => self.workspace.files = files,
            Err(problem) => self.slips.push(format!("The files could not be changed as the story needs: {problem}.")),
        }
    }

    fn enter(&mut self, line: &str) {
        self.begin_deed();
        self.shell.files = self.workspace.tracked_files();
        let at = self.now();
        let progress = shell::enter(line, &mut self.shell, &mut self.run);
        let output = progress.finish(&mut self.run, PATIENCE);
        self.transcript.push(Typed { at, line: line.to_owned(), output });
        self.workspace.files.retain(|name, _| name == APPLICATION_FILE);
        self.workspace.files.extend(self.shell.files.clone());
    }

    fn commit(&mut self, message: &str) {
        let changes = changes_between(&self.run.world().git.head_files(), &self.workspace.tracked_files());
        self.act(Action::Commit { changes, message: message.to_owned() });
    }

    /// Files with no Application leave the cluster's alone.
    fn push(&mut self) -> Result<(), ActionError> {
        if self.workspace.files.contains_key(APPLICATION_FILE) {
            return self.workspace.push(&mut self.run);
        }
        if self.run.world().git.head().is_none_or(|head| head.files != self.workspace.files) {
            self.commit("Change the manifests");
        }
        Ok(())
    }

    fn sync(&mut self) {
        let own = self.workspace.own_application().ok().filter(|_| self.workspace.files.contains_key(APPLICATION_FILE));
        let app = own.map_or(self.app.clone(), |own| own.name().to_owned());
        let is_syncing = |trial: &Self| trial.run.world().argocd.app(&app).is_some_and(AppState::is_syncing);
        if is_syncing(self) {
            self.ending = self.run.finish();
        }
        if is_syncing(self) {
            self.is_over = true;
            return;
        }
        if !self.is_marked {
            self.look_from_here();
        }
        self.begin_deed();
        let request = SyncRequest { prune: true, ..SyncRequest::default() };
        let last_start = |trial: &Self| Some(trial.run.world().argocd.app(&app)?.operation.as_ref()?.started);
        let before = last_start(self);
        let started = self.push().and_then(|()| self.run.act(Action::Refresh { app: app.clone() })).and_then(|reply| {
            // Under automated sync the refresh has started one already.
            if last_start(self) != before {
                Ok(reply)
            } else {
                self.run.act(Action::Sync { app: app.clone(), request })
            }
        });
        self.ending = started.map_or_else(|refusal| Ending::Halted(refusal.to_string()), |_| self.run.finish());
        self.is_over = matches!(self.ending, Ending::Halted(_));
    }

    fn settle(&mut self) {
        self.ending = self.run.finish();
        let argocd = &self.run.world().argocd;
        let is_more_to_come = argocd.timers().has_one_off() || argocd.sets().next().is_some();
        if is_more_to_come && !matches!(self.ending, Ending::Halted(_)) {
            self.wait(LONGEST_PAUSE);
            self.ending = self.run.finish();
        }
        self.is_rested = false;
        self.is_over = matches!(self.ending, Ending::Halted(_));
    }
}
