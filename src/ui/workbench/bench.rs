//! The state that the workbench's views share.

use std::sync::Arc;

use leptos::prelude::*;

use super::files::Files;
use super::player::{Player, Shared};
use crate::argocd::{AppState, RenderError, SyncRequest, Target};
use crate::cluster::SECOND;
use crate::explain::{self, Board, Card, CardId, Change, Playback, Problem, Story, Tone, subject_of};
use crate::manifest::{Key, Place};
use crate::ui::browser;
use crate::ui::notices::Notices;
use crate::world::{APP, Action, Preview, Workspace, World};

/// What the board shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// What the files would do.
    Plan,
    /// What the last sync did.
    Run,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Files,
    Board,
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub files: Files,
    pub player: Player,
    pub mode: RwSignal<Mode>,
    pub pane: RwSignal<Pane>,
    /// Whether the selected card's details are open.
    pub is_inspecting: RwSignal<bool>,
    pub prunes: RwSignal<bool>,
    pub selection: RwSignal<Option<CardId>>,
    pub dragged: RwSignal<Option<CardId>>,
    /// A line for the editor to show, and whether to put the keyboard there.
    pub sought: RwSignal<Option<(Place, bool)>>,
    pub problems: Memo<Vec<Problem>>,
    /// The last plan that could be made.
    pub plan: Memo<Option<Shared<Preview>>>,
    pub board: Memo<Board>,
    /// The world in which the next sync would start.
    pub next_world: Memo<Shared<World>>,
    /// What is done to an empty cluster before its first sync.
    setting: StoredValue<Vec<Action>>,
    notices: Notices,
}

impl Bench {
    pub fn provide(files: Files, setting: Vec<Action>) -> Self {
        let (player, mode, prunes) = (Player::new(), RwSignal::new(Mode::Plan), RwSignal::new(true));
        let workspace = Memo::new(move |_| Workspace { files: files.draft().read().files.clone() });
        let next_world = Memo::new(move |_| {
            Shared::new(player.playback.with(|playback| playback.run.world_at(playback.timeline.end)))
        });
        let suspect = (files.is_editable() && browser::take_crash_mark()).then(|| workspace.get_untracked());
        let preview: Memo<Option<Result<Shared<Preview>, RenderError>>> = Memo::new(move |_| {
            let request = SyncRequest { prune: prunes.get(), ..SyncRequest::default() };
            let workspace = Some(workspace.get()).filter(|workspace| Some(workspace) != suspect.as_ref())?;
            Some(workspace.preview(&next_world.read(), request).map(Shared::new))
        });
        let problems = Memo::new(move |_| match &*preview.read() {
            Some(preview) => explain::problems(preview.as_deref()),
            None => vec![Problem {
                place: None,
                message: "After the crash, these files are not read until you change one.".into(),
                is_error: true,
            }],
        });
        let plan = Memo::new(move |last: Option<&Option<Shared<Preview>>>| {
            preview.get().and_then(Result::ok).or_else(|| last?.clone())
        });
        let board = Memo::new(move |_| {
            let board = match mode.get() {
                Mode::Plan => plan.get().map(|plan| Board::of_plan(&plan, &next_world.read().cluster)),
                Mode::Run => player.world.with(|world| Some(Board::of_run(world.argocd.app(APP)?, &world.cluster))),
            };
            board.unwrap_or_default()
        });
        let bench = Self {
            files,
            player,
            mode,
            pane: RwSignal::new(Pane::Board),
            is_inspecting: RwSignal::new(false),
            prunes,
            selection: RwSignal::new(None),
            dragged: RwSignal::new(None),
            sought: RwSignal::new(None),
            problems,
            plan,
            board,
            next_world,
            setting: StoredValue::new(setting),
            notices: Notices::get(),
        };
        bench.reset_cluster();
        // An edit is seen on the board at once, and taking it back returns to the last sync.
        Effect::watch(move || workspace.get(), move |workspace, _, _| bench.follow_edit(workspace), false);
        provide_context(bench);
        bench
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn follow_edit(self, workspace: &Workspace) {
        self.player.pause();
        self.mode.set(if workspace.is_pushed(&self.next_world.read_untracked()) { Mode::Run } else { Mode::Plan });
    }

    /// The world that goes with the board.
    pub fn world(self) -> Shared<World> {
        if self.mode.get() == Mode::Plan { self.next_world.get() } else { self.player.world.get() }
    }

    pub fn with_app<T>(self, read: impl FnOnce(&AppState) -> T) -> Option<T> {
        self.world().argocd.app(APP).map(read)
    }

    pub fn error(self) -> Option<Problem> {
        self.problems.read().iter().find(|problem| problem.is_error).cloned()
    }

    pub fn story(self) -> Story {
        let (world, playback) = (self.world(), self.player.playback.get());
        let app = world.argocd.app(APP);
        match (self.mode.get(), self.error(), self.plan.get(), app) {
            (Mode::Run, _, _, Some(app)) => {
                explain::of_run(app, &world.cluster, playback.ending_at(self.player.frame.get()))
            }
            (_, Some(problem), plan, _) => {
                let headline = if plan.is_some() {
                    "The files cannot be read, so this is the last good plan."
                } else {
                    "The files cannot be read."
                };
                Story { place: problem.place, ..Story::new(Tone::Bad, headline, problem.message) }
            }
            (_, _, Some(plan), _) => explain::of_plan(&plan, &world),
            _ => Story::new(Tone::Neutral, "", ""),
        }
    }

    /// Commits the files and syncs them, after all of the last sync has happened.
    pub fn sync(self) {
        if let Some(problem) = untrack(|| self.error()) {
            self.notices.say("Mend the error in the files first.".into());
            return problem.place.into_iter().for_each(|place| self.show_line(place));
        }
        let (playback, draft) = (self.player.playback.get_untracked(), self.files.draft().get_untracked());
        let mut run = playback.run.clone();
        run.rewind(playback.timeline.end);
        run.advance_to(playback.timeline.end + SECOND);
        let withheld = run.world().cluster.conditions.withheld().clone();
        for image in draft.missing_images.symmetric_difference(&withheld) {
            run.act(Action::SetImageMissing { image: image.clone(), missing: !withheld.contains(image) }).ok();
        }
        let (start, request) =
            (run.world().now(), SyncRequest { prune: self.prunes.get_untracked(), ..SyncRequest::default() });
        if run.world().halted().is_some() {
            return self.notices.say("The simulation has stopped. Reset the cluster to sync again.".into());
        }
        if (Workspace { files: draft.files }).sync(&mut run, request).is_err() {
            return self.notices.say("The last sync is still running. Terminate it first.".into());
        }
        self.notices.dismiss_passing();
        self.watch(Playback::finishing(run, crate::world::APP), start);
        self.player.play();
    }

    /// Puts a run on the board, paused at `at`.
    pub fn watch(self, playback: Playback, at: u64) {
        self.player.load(playback, at);
        self.mode.set(Mode::Run);
        self.pane.set(Pane::Board);
    }

    /// Acts at the moment that the board shows.
    pub fn act(self, action: Action) {
        if self.mode.get_untracked() == Mode::Plan {
            self.player.seek(u64::MAX);
        }
        self.mode.set(Mode::Run);
        self.player.act(action);
    }

    pub fn reset_cluster(self) {
        let mut run = crate::world::Run::default();
        for action in self.setting.get_value() {
            run.act(action).ok();
        }
        self.player.load(Playback::finishing(run, crate::world::APP), 0);
        self.mode.set(Mode::Plan);
    }

    pub fn set_image_missing(self, image: String, missing: bool) {
        self.files.change(|draft| {
            draft.missing_images.retain(|other| *other != image);
            draft.missing_images.extend(missing.then(|| image.clone()));
        });
        if self.mode.get_untracked() == Mode::Run {
            self.player.act(Action::SetImageMissing { image, missing });
        }
    }

    pub fn show_line(self, place: Place) {
        self.files.choose(&place.file);
        self.pane.set(Pane::Files);
        self.sought.set(Some((place, true)));
    }

    /// The manifest behind a card, in the files as they are now.
    pub fn target_of(self, subject: &Key) -> Option<Arc<Target>> {
        self.plan.get()?.rendered.targets.iter().rfind(|target| subject_of(&target.object) == *subject).cloned()
    }

    /// The selected card, wherever it has moved to.
    pub fn selected_card(self) -> Option<Arc<Card>> {
        let (id, board) = (self.selection.get()?, self.board.read());
        board.cards.get(&id).or_else(|| board.cards.values().find(|card| card.id.subject == id.subject)).cloned()
    }

    pub fn inspect(self, id: CardId) {
        if let Some(target) = untrack(|| self.target_of(&id.subject)) {
            self.files.choose(target.origin.file());
            self.sought.set(Some((target.origin.start(), false)));
        }
        self.selection.set(Some(id));
        self.is_inspecting.set(true);
    }

    /// Rewrites the annotations of a card's manifest.
    pub fn rewrite(self, subject: &Key, change: &Change) {
        let Some(target) = untrack(|| self.target_of(subject).filter(|_| self.error().is_none())) else {
            return self.notices.say("Mend the error in the files first.".into());
        };
        let file = target.origin.file().to_string();
        let before = self.files.draft().read_untracked().files.get(&file).cloned().unwrap_or_default();
        match explain::rewrite(&before, &target, change) {
            Ok(after) if *after == *before => {}
            Ok(after) => {
                self.files.choose(&file);
                self.files
                    .change_with_undo(change.describe(subject), |draft| drop(draft.files.insert(file, after.into())));
                self.sought.set(Some((target.origin.field("metadata"), false)));
            }
            Err(error) => self.notices.say(error.to_string()),
        }
    }
}
