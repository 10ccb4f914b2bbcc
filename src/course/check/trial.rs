//! Runs an answer through one trial.

use serde_json::json;

use crate::argocd::{Files, SyncRequest};
use crate::cluster::api::pod_spec_path;
use crate::cluster::node::{Program, images_of};
use crate::cluster::{Millis, SECOND, clock};
use crate::course::pack::{Build, Name, Step};
use crate::explain::{Playback, manifests_in};
use crate::manifest::JsonExt;
use crate::shell;
use crate::world::{APP, APPLICATION_FILE, Action, Ending, Run, Workspace, World};

/// How long a trial's command may block.
const PATIENCE: Millis = 600 * SECOND;

pub struct TrialRun {
    pub run: Run,
    pub ending: Ending,
    /// The answer as the trial's steps have left it.
    pub workspace: Workspace,
    /// When the last sync began, and how many events came before it.
    pub start: Millis,
    pub(super) first_event: usize,
    /// When the last thing of interest happened.
    pub(super) end: Millis,
}

/// The answer with the challenge's own Application, which no answer can replace.
pub fn workspace_for(build: &Build, files: &Files) -> Workspace {
    let mut files = files.clone();
    files.insert(APPLICATION_FILE.into(), Workspace::application_text(build.path.as_deref().unwrap_or(".")).into());
    Workspace { files }
}

/// A sync that does not end stops the trial there.
pub fn run_trial(build: &Build, index: usize, files: &Files) -> TrialRun {
    let run = Run::starting_from(World::default_for_workspace());
    let mut trial = TrialRun {
        run,
        ending: Ending::Settled,
        workspace: workspace_for(build, files),
        start: 0,
        first_event: 0,
        end: 0,
    };
    for step in build.setup.iter().chain(build.trials.get(index).into_iter().flat_map(|trial| &trial.steps)) {
        if trial.ending == Ending::Settled {
            trial.take(step);
        }
    }
    trial
}

impl TrialRun {
    pub fn playback(&self, at: Millis) -> Playback {
        Playback::new(self.run.clone(), self.ending.clone(), APP, at)
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::Sync => self.sync(),
            Step::Programs(programs) => {
                for (name, program) in programs {
                    let (takes, exit) = (clock::seconds(program.seconds.into()), program.exit.into());
                    self.act(Action::DefineProgram {
                        name: name.clone(),
                        program: Program { takes, exit, prints: program.prints.clone() },
                    });
                }
            }
            Step::Release(tags) => tags.iter().for_each(|(repository, tag)| self.retag(repository, tag)),
            Step::Unpushed(repository) => {
                self.images(repository)
                    .into_iter()
                    .for_each(|image| self.act(Action::SetImageMissing { image, missing: true }));
            }
            Step::Without(name) => self.remove(name),
            Step::Apply(manifests) => drop(shell::run_to_end("kubectl apply -f -", manifests, &mut self.run, PATIENCE)),
            Step::Run(line) => drop(shell::run_to_end(line, "", &mut self.run, PATIENCE)),
            Step::Wait(seconds) => self.run.advance_to(self.run.world().now() + clock::seconds((*seconds).into())),
        }
    }

    fn act(&mut self, action: Action) {
        self.run.act(action).ok();
    }

    fn sync(&mut self) {
        self.run.advance_to(self.run.world().now() + SECOND);
        (self.start, self.first_event) = (self.run.world().now(), self.run.events().len());
        let started = self.workspace.sync(&mut self.run, SyncRequest { prune: true, ..SyncRequest::default() });
        self.ending = started.map_or_else(|refusal| Ending::Halted(refusal.to_string()), |()| self.run.finish());
        self.end = self.playback(self.start).timeline.last_change;
    }

    fn images(&self, repository: &str) -> Vec<String> {
        let manifests = manifests_in(&self.workspace.files);
        let specs =
            manifests.iter().filter_map(|manifest| Some(manifest.object.at(pod_spec_path(manifest.object.key())?)));
        specs
            .flat_map(images_of)
            .filter(|image| image.split([':', '@']).next() == Some(repository))
            .map(str::to_owned)
            .collect()
    }

    /// Edits the text, so that lines keep their numbers.
    fn retag(&mut self, repository: &str, tag: &str) {
        for image in self.images(repository) {
            for text in self.workspace.files.values_mut() {
                *text = text.replace(&image, &format!("{repository}:{tag}")).into();
            }
        }
    }

    fn remove(&mut self, name: &Name) {
        let manifests = manifests_in(&self.workspace.files);
        for file in
            manifests.iter().filter(|manifest| name.is(manifest.object.key())).map(|manifest| manifest.origin.file())
        {
            let rest = manifests.iter().filter(|other| other.origin.file() == file && !name.is(other.object.key()));
            let list = json!({"apiVersion": "v1", "kind": "List", "items": rest.map(|other| other.object.json()).collect::<Vec<_>>()});
            self.workspace.files.insert(file.to_string(), format!("{list:#}").into());
        }
    }
}
