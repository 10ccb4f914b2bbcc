//! The state that the workbench's views share.

use std::sync::Arc;

use leptos::prelude::*;

use super::files::Files;
use super::player::{Player, Shared};
use super::tab::Tab;
use crate::argocd::{self, AppState, RenderError, SyncRequest, Target};
use crate::cluster::Millis;
use crate::explain::{self, Board, Card, CardId, Change, Playback, Problem, Story, Tone, subject_of};
use crate::manifest::{Json, Key, Place};
use crate::ui::browser;
use crate::ui::notices::Notices;
use crate::world::{Preview, Workspace, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// One cluster that lasts, and that the learner acts on.
    Sandbox,
    /// Each run is a challenge's trial, from an empty cluster.
    Trials,
    /// A cluster that is handed over, and acted on by commands alone.
    Handover,
    /// A sync to watch.
    Demonstration,
}

/// What the board shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// What the files would do.
    Plan,
    /// What has happened in the run.
    Run,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Task,
    Files,
    Board,
}

/// The bench's owner, for state that is made on demand and must last as long as the bench.
#[derive(Clone)]
pub(super) struct Home(pub Option<leptos::reactive::owner::WeakOwner>);

#[derive(Clone, Copy)]
pub struct Bench {
    pub purpose: Purpose,
    pub files: Files,
    pub workspace: Memo<Workspace>,
    pub player: Player,
    pub mode: RwSignal<Mode>,
    pub pane: RwSignal<Pane>,
    pub tab: RwSignal<Tab>,
    /// Whether the selected card's details are open.
    pub is_inspecting: RwSignal<bool>,
    /// What the Sync button asks for.
    pub request: RwSignal<SyncRequest>,
    pub selection: RwSignal<Option<CardId>>,
    pub dragged: RwSignal<Option<CardId>>,
    /// A line for the editor to show, and whether to put the keyboard there.
    pub line_to_reveal: RwSignal<Option<(Place, bool)>>,
    pub problems: Memo<Vec<Problem>>,
    /// The diagnostics that are shown, for the editor to mark. They are empty until the rules have loaded.
    pub(super) findings: RwSignal<Vec<Json>>,
    /// In an exercise, what the learner starts from. The rules that would find fault with it are off.
    pub(super) starter: StoredValue<Option<Workspace>>,
    /// More rules that are off.
    pub quiet: StoredValue<Vec<String>>,
    /// `None` while the files are not being read.
    pub(super) preview: Memo<Option<Result<Shared<Preview>, RenderError>>>,
    /// The last plan that could be made.
    pub plan: Memo<Option<Shared<Preview>>>,
    pub board: Memo<Board>,
    /// The world in which the plan would run.
    pub next_world: Memo<Shared<World>>,
    /// That world, where each run is a trial.
    pub trial_world: RwSignal<Shared<World>>,
    /// Nothing before this can be seen or changed.
    pub earliest: StoredValue<Millis>,
    pub(super) notices: Notices,
}

impl Bench {
    /// `workspace_of` says what is synced, given the files in the editor.
    pub fn provide(
        files: Files,
        purpose: Purpose,
        workspace_of: impl Fn(&argocd::Files) -> Workspace + Send + Sync + 'static,
    ) -> Self {
        let assumptions = Memo::new(move |_| files.draft().read().assumptions());
        let player = Player::new(World::assuming(assumptions.get_untracked()));
        let mode = RwSignal::new(Mode::Plan);
        let request = RwSignal::new(SyncRequest { prune: true, ..SyncRequest::default() });
        let is_exercise = matches!(purpose, Purpose::Trials | Purpose::Handover);
        let starter = StoredValue::new(is_exercise.then(|| workspace_of(&files.original())));
        let workspace = Memo::new(move |_| workspace_of(&files.draft().read().files));
        let trial_world = RwSignal::new(Shared::new(World::default_for_workspace()));
        let next_world = Memo::new(move |_| match purpose {
            Purpose::Trials => trial_world.get(),
            _ => Shared::new(player.playback.with(|playback| playback.run.world_at(playback.timeline.end))),
        });
        let suspect =
            (purpose != Purpose::Demonstration && browser::take_crash_mark()).then(|| workspace.get_untracked());
        let preview: Memo<Option<Result<Shared<Preview>, RenderError>>> = Memo::new(move |_| {
            let workspace = Some(workspace.get()).filter(|workspace| Some(workspace) != suspect.as_ref())?;
            Some(workspace.preview(&next_world.read(), request.get()).map(Shared::new))
        });
        let problems = Memo::new(move |_| match &*preview.read() {
            Some(preview) => {
                let mut problems = explain::problems(preview.as_deref());
                // In an incident, a warning may be the very thing to find.
                problems.retain(|problem| problem.is_error || purpose != Purpose::Handover);
                problems
            }
            None => vec![Problem {
                place: None,
                message: "After the crash, these files are not read until you change one.".into(),
                is_error: true,
            }],
        });
        let plan = Memo::new(move |last: Option<&Option<Shared<Preview>>>| {
            preview.get().and_then(Result::ok).or_else(|| last?.clone())
        });
        let board = Memo::new(move |_| match mode.get() {
            Mode::Plan => plan.get().map(|plan| Board::of_plan(&plan, &next_world.read().cluster)).unwrap_or_default(),
            Mode::Run => Board::of_app(&player.playback.read().app, &player.world.read()),
        });
        let bench = Self {
            purpose,
            files,
            workspace,
            player,
            mode,
            pane: RwSignal::new(Pane::Board),
            tab: RwSignal::new(Tab::Cluster),
            is_inspecting: RwSignal::new(false),
            request,
            selection: RwSignal::new(None),
            dragged: RwSignal::new(None),
            line_to_reveal: RwSignal::new(None),
            problems,
            findings: RwSignal::default(),
            starter,
            quiet: StoredValue::default(),
            preview,
            plan,
            board,
            next_world,
            trial_world,
            earliest: StoredValue::new(0),
            notices: Notices::get(),
        };
        if purpose != Purpose::Handover {
            Effect::watch(move || workspace.get(), move |workspace, _, _| bench.follow_edit(workspace), false);
        }
        if purpose == Purpose::Sandbox {
            Effect::watch(move || assumptions.get(), move |_, _, _| bench.follow_assumptions(), true);
        }
        provide_context(bench);
        provide_context(Home(Owner::current().map(|owner| owner.downgrade())));
        bench
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// An edit is seen on the board at once, and taking it back returns to the run.
    fn follow_edit(self, workspace: &Workspace) {
        let is_pushed = workspace.is_pushed(&self.next_world.read_untracked());
        if !is_pushed {
            self.player.pause();
        }
        self.set_mode(if is_pushed && untrack(|| self.player.has_run()) { Mode::Run } else { Mode::Plan });
    }

    /// The world that goes with the board.
    pub fn world(self) -> Shared<World> {
        if self.mode.get() == Mode::Plan { self.next_world.get() } else { self.player.world.get() }
    }

    /// The Application that the files define.
    pub fn own_app(self) -> String {
        self.plan.get().map_or(crate::world::APP.into(), |plan| plan.app.name().to_owned())
    }

    /// The application on the board.
    pub fn app(self) -> String {
        if self.mode.get() == Mode::Plan { self.own_app() } else { self.player.playback.read().app.clone() }
    }

    pub fn with_app<T>(self, read: impl FnOnce(&AppState) -> T) -> Option<T> {
        self.world().argocd.app(&self.app()).map(read)
    }

    pub fn error(self) -> Option<Problem> {
        self.problems.read().iter().find(|problem| problem.is_error).cloned()
    }

    /// If the files cannot be read, says so and shows the place.
    pub fn is_refused_by_an_error(self) -> bool {
        let Some(problem) = untrack(|| self.error()) else { return false };
        self.notices.say("Mend the error in the files first.".into());
        problem.place.into_iter().for_each(|place| self.show_line(place));
        true
    }

    pub fn story(self) -> Story {
        let world = self.world();
        let playback = self.player.playback.get();
        match (self.mode.get(), self.error(), self.plan.get()) {
            (Mode::Run, ..) => explain::of_app(&playback.app, &world, playback.ending_at(self.player.frame.get())),
            (_, Some(problem), plan) => {
                let headline = if plan.is_some() {
                    "The files cannot be read, so this is the last good plan."
                } else {
                    "The files cannot be read."
                };
                Story { place: problem.place, ..Story::new(Tone::Bad, headline, problem.message) }
            }
            (_, _, Some(plan)) => explain::of_plan(&plan, &world),
            _ => Story::new(Tone::Neutral, "", ""),
        }
    }

    /// Setting the mode that it has already would draw the whole board again.
    pub fn set_mode(self, wanted: Mode) {
        self.mode.maybe_update(|mode| std::mem::replace(mode, wanted) != wanted);
    }

    /// Puts a run on the board, paused at `at`.
    pub fn watch(self, playback: Playback, at: Millis) {
        self.player.load(playback, at);
        self.set_mode(Mode::Run);
        self.pane.set(Pane::Board);
    }

    /// Puts another application of the same run on the board.
    pub fn open_app(self, name: &str) {
        let playback = self.player.playback.get_untracked();
        self.player.playback.set(Shared::new(playback.showing(name, playback.timeline.start)));
        if self.mode.get_untracked() == Mode::Plan {
            self.player.seek(Millis::MAX);
        }
        self.set_mode(Mode::Run);
        self.is_inspecting.set(false);
    }

    pub fn has_unpushed(self) -> bool {
        !self.workspace.read().is_pushed(&self.next_world.read())
    }

    pub fn show_line(self, place: Place) {
        self.files.choose(&place.file);
        self.pane.set(Pane::Files);
        self.line_to_reveal.set(Some((place, true)));
    }

    /// The manifest behind a card, in the files as they are now.
    pub fn target_of(self, subject: &Key) -> Option<Arc<Target>> {
        self.plan.get()?.rendered.targets.iter().rfind(|target| subject_of(&target.object) == *subject).cloned()
    }

    /// The selected card, wherever it has moved to.
    pub fn selected_card(self) -> Option<Arc<Card>> {
        let id = self.selection.get()?;
        let board = self.board.read();
        board.cards.get(&id).or_else(|| board.cards.values().find(|card| card.id.subject == id.subject)).cloned()
    }

    pub fn inspect(self, id: CardId) {
        self.selection.set(Some(id.clone()));
        self.is_inspecting.set(true);
        let own = || self.target_of(&id.subject).map(|target| target.origin.start());
        if let Some(place) = untrack(|| own().or_else(|| self.selected_card()?.place.clone())) {
            self.files.choose(&place.file);
            self.line_to_reveal.set(Some((place, false)));
        }
    }

    /// Rewrites the annotations of a card's manifest.
    pub fn rewrite(self, subject: &Key, change: &Change) {
        if self.is_refused_by_an_error() {
            return;
        }
        let Some(target) = untrack(|| self.target_of(subject)) else {
            return self
                .notices
                .say(format!("{} is not in this Application’s files, so edit it by hand.", subject.title()));
        };
        let file = target.origin.file().to_string();
        let before = self.files.draft().read_untracked().files.get(&file).cloned().unwrap_or_default();
        match explain::rewrite(&before, &target, change) {
            Ok(after) if *after == *before => {}
            Ok(after) => {
                self.files.choose(&file);
                self.files
                    .change_with_undo(change.describe(subject), |draft| drop(draft.files.insert(file, after.into())));
                self.line_to_reveal.set(Some((target.origin.field("metadata"), false)));
            }
            Err(error) => self.notices.say(error.to_string()),
        }
    }
}
