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
pub(super) enum Beat {
    /// Git holds just these from now on.
    Commit(Vec<DrillObject>),
    Run(String),
    Wait(u32),
    Settle,
    /// What came before only sets the scene.
    Mark,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// A merge patch for the usual Application.
    pub(super) application: Json,
    /// It begins with a commit.
    pub(super) beats: Vec<Beat>,
}

fn files_of(pieces: &[DrillObject]) -> Files {
    pieces.iter().map(|piece| (piece.file(), piece.yaml().into())).collect()
}

impl Story {
    pub(super) fn first_sync(pieces: &[DrillObject]) -> Self {
        Self { application: Json::Null, beats: vec![Beat::Commit(pieces.to_vec())] }.run(SYNC)
    }

    /// The first sync is over.
    pub(super) fn after_syncing(pieces: &[DrillObject], application: Json) -> Self {
        let is_automated = application.has("spec.syncPolicy.automated");
        let story = Self { application, beats: vec![Beat::Commit(pieces.to_vec())] };
        if is_automated { story } else { story.run(SYNC) }.then(Beat::Settle)
    }

    pub(super) fn then(mut self, beat: Beat) -> Self {
        self.beats.push(beat);
        self
    }

    pub(super) fn run(self, line: &str) -> Self {
        self.then(Beat::Run(line.to_owned()))
    }

    /// The same with other files in its last commit.
    pub(super) fn amended(&self, pieces: Vec<DrillObject>) -> Self {
        let mut story = self.clone();
        if let Some(last) = story.beats.iter_mut().rfind(|beat| matches!(beat, Beat::Commit(_))) {
            *last = Beat::Commit(pieces);
        }
        story
    }

    /// Each beat, with the changes that it makes to Git.
    fn changes(&self) -> impl Iterator<Item = (&Beat, Vec<(String, Option<String>)>)> {
        let mut held = Files::new();
        self.beats.iter().map(move |beat| {
            let Beat::Commit(pieces) = beat else { return (beat, Vec::new()) };
            let new = files_of(pieces);
            let old = std::mem::replace(&mut held, files_of(pieces));
            let changed = old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name));
            (beat, changed.map(|name| (name.clone(), new.get(name).map(|text| text.to_string()))).collect())
        })
    }

    pub fn figure(&self, title: &str) -> Figure {
        let mut files = Files::new();
        let mut setup = Vec::new();
        let mut steps = Vec::new();
        for (index, (beat, changes)) in self.changes().enumerate() {
            match beat {
                Beat::Commit(pieces) if index == 0 => {
                    files = with_application(files_of(pieces), None, &self.application);
                    steps.push(Step::Push);
                }
                Beat::Commit(_) => {
                    steps.extend([Step::Edit(vec![Edit::Files(changes.into_iter().collect())]), Step::Push])
                }
                Beat::Run(line) => steps.push(Step::Run(line.clone())),
                Beat::Wait(seconds) => steps.push(Step::Wait(*seconds)),
                Beat::Settle => steps.push(Step::Settle),
                Beat::Mark => setup = std::mem::take(&mut steps),
            }
        }
        // A commit and the command after it are one scene, so the commit goes with the setup.
        let lead_in = steps.iter().position(|step| matches!(step, Step::Run(_))).unwrap_or_default();
        setup.extend(steps.drain(..lead_in));
        Figure::of_steps(title, files, setup, steps)
    }

    /// In the format of `tests/conformance/scenarios`. Its last snapshot shows the answer.
    pub fn scenario(&self, about: &str) -> Json {
        let mut steps = Vec::new();
        for (index, (beat, changes)) in self.changes().chain([(&Beat::Settle, Vec::new())]).enumerate() {
            let in_folder = |(name, text): (String, Option<String>)| (format!("app/{name}"), Json::from(text));
            steps.extend(match beat {
                Beat::Commit(_) => Some(json!({"commit": changes.into_iter().map(in_folder).collect::<Json>()})),
                Beat::Run(line) => Some(json!({"run": line})),
                Beat::Wait(seconds) => Some(json!({"wait": seconds})),
                Beat::Settle => Some(json!({"wait": SETTLING_SECONDS})),
                Beat::Mark => None,
            });
            if index == 0 {
                let files = with_application(Files::new(), Some("app"), &self.application);
                steps.push(json!({"apply": files.get(APPLICATION_FILE)}));
            }
        }
        json!({"about": about, "steps": steps})
    }
}
