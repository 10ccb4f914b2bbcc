//! What happens in a drill, as a figure to run and watch, and as a conformance scenario.

use super::DrillObject;
use crate::argocd::Files;
use crate::course::pack::{Edit, Figure, Step, with_application};
use crate::json;
use crate::manifest::Json;
use crate::world::APPLICATION_FILE;

pub(super) const SYNC: &str = "argocd app sync demo --async";
/// Long enough for any drill's sync to end, or to be plainly stuck.
const SETTLING_SECONDS: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum StoryStep {
    /// Git holds just these from now on.
    Commit(Vec<DrillObject>),
    Run(String),
    Wait(u32),
    Settle,
    /// The steps before this are setup, and are not shown.
    EndOfSetup,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// A merge patch for the usual Application.
    pub(super) application: Json,
    /// It begins with a commit.
    pub(super) steps: Vec<StoryStep>,
}

fn files_of(objects: &[DrillObject]) -> Files {
    objects.iter().map(|object| (object.file(), object.yaml().into())).collect()
}

impl Story {
    pub(super) fn first_sync(objects: &[DrillObject]) -> Self {
        Self { application: Json::Null, steps: vec![StoryStep::Commit(objects.to_vec())] }.run(SYNC)
    }

    /// The first sync is over.
    pub(super) fn after_syncing(objects: &[DrillObject], application: Json) -> Self {
        let is_automated = application.has("spec.syncPolicy.automated");
        let story = Self { application, steps: vec![StoryStep::Commit(objects.to_vec())] };
        if is_automated { story } else { story.run(SYNC) }.then(StoryStep::Settle)
    }

    /// Scripts may use `kubectl` from the start.
    pub(super) fn with_rights(mut self) -> Self {
        let grant = "kubectl create clusterrolebinding hooks --clusterrole=edit --group=system:serviceaccounts:demo";
        self.steps.insert(1, StoryStep::Run(grant.to_owned()));
        self
    }

    pub(super) fn then(mut self, step: StoryStep) -> Self {
        self.steps.push(step);
        self
    }

    pub(super) fn run(self, line: &str) -> Self {
        self.then(StoryStep::Run(line.to_owned()))
    }

    /// The same with other files in its last commit.
    pub(super) fn amended(&self, objects: Vec<DrillObject>) -> Self {
        let mut story = self.clone();
        if let Some(last) = story.steps.iter_mut().rfind(|step| matches!(step, StoryStep::Commit(_))) {
            *last = StoryStep::Commit(objects);
        }
        story
    }

    /// Each step, with the changes that it makes to Git.
    fn changes(&self) -> impl Iterator<Item = (&StoryStep, Vec<(String, Option<String>)>)> {
        let mut held = Files::new();
        self.steps.iter().map(move |step| {
            let StoryStep::Commit(objects) = step else { return (step, Vec::new()) };
            let new = files_of(objects);
            let old = std::mem::replace(&mut held, files_of(objects));
            let changed = old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name));
            (step, changed.map(|name| (name.clone(), new.get(name).map(|text| text.to_string()))).collect())
        })
    }

    pub fn figure(&self, title: &str) -> Figure {
        let mut files = Files::new();
        let mut setup = Vec::new();
        let mut steps = Vec::new();
        for (index, (step, changes)) in self.changes().enumerate() {
            match step {
                StoryStep::Commit(objects) if index == 0 => {
                    files = with_application(files_of(objects), None, &self.application);
                    steps.push(Step::Push);
                }
                StoryStep::Commit(_) => {
                    steps.extend([Step::Edit(vec![Edit::Files(changes.into_iter().collect())]), Step::Push])
                }
                StoryStep::Run(line) => steps.push(Step::Run(line.clone())),
                StoryStep::Wait(seconds) => steps.push(Step::Wait(*seconds)),
                StoryStep::Settle => steps.push(Step::Settle),
                StoryStep::EndOfSetup => setup = std::mem::take(&mut steps),
            }
        }
        // A commit and the command after it belong together, so the figure starts at the command and the commit is setup.
        let lead_in = steps.iter().position(|step| matches!(step, Step::Run(_))).unwrap_or_default();
        setup.extend(steps.drain(..lead_in));
        Figure::of_steps(title, files, setup, steps)
    }

    /// In the format of `tests/conformance/scenarios`. Its last snapshot shows the answer.
    pub fn scenario(&self, about: &str) -> Json {
        let mut steps = Vec::new();
        for (index, (step, changes)) in self.changes().chain([(&StoryStep::Settle, Vec::new())]).enumerate() {
            let in_folder = |(name, text): (String, Option<String>)| (format!("app/{name}"), Json::from(text));
            steps.extend(match step {
                StoryStep::Commit(_) => Some(json!({"commit": changes.into_iter().map(in_folder).collect::<Json>()})),
                StoryStep::Run(line) => Some(json!({"run": line})),
                StoryStep::Wait(seconds) => Some(json!({"wait": seconds})),
                StoryStep::Settle => Some(json!({"wait": SETTLING_SECONDS})),
                StoryStep::EndOfSetup => None,
            });
            if index == 0 {
                let files = with_application(Files::new(), Some("app"), &self.application);
                steps.push(json!({"apply": files.get(APPLICATION_FILE)}));
            }
        }
        json!({"about": about, "steps": steps})
    }
}
