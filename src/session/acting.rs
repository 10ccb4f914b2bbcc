//! Acting on the cluster. An action happens at the moment on the screen, and the run goes on from there.

use std::cell::RefCell;

use super::{Intent, Mode, Session, SessionEvent, Shared};
use crate::argocd::{Refusal, SyncRequest};
use crate::cluster::{Millis, SECOND};
use crate::collections::Set;
use crate::explain::Playback;
use crate::world::{Action, ActionError, Run, World};

impl Session {
    /// The run, rewound to where something done now would happen.
    pub fn run_now(&self) -> Run {
        let playback = self.player.playback();
        let at = if self.mode == Mode::Plan { playback.timeline.end } else { self.player.time() };
        let mut run = playback.run.clone();
        run.rewind(at);
        // A moment later, so that the end of one episode stays apart from the start of the next.
        if at >= playback.timeline.end {
            run.advance_to(at + SECOND);
        }
        run
    }

    pub fn reset_cluster(&mut self) {
        let empty = Playback::finishing(Run::starting_from(self.start()), self.own_app());
        self.load(Shared::new(empty), 0);
        self.mode = Mode::Plan;
    }

    /// The images that the cluster should lack, if the draft is what decides that.
    pub(super) fn missing_images(&self) -> Option<Set<String>> {
        (!self.config.is_terminal_only).then(|| self.draft.missing_images.clone())
    }

    /// Leaves the player at the end of the run, and the plan on the board.
    pub(super) fn skip_to_plan(&mut self) {
        self.player.seek(Millis::MAX);
        self.mode = Mode::Plan;
    }

    fn start(&self) -> World {
        World::assuming(self.draft.assumptions())
    }
}

pub(super) async fn sync(session: &RefCell<Session>, request: SyncRequest) {
    let app = session.borrow().app().to_owned();
    let workspace = session.borrow().workspace.clone();
    if app != session.borrow().own_app() {
        act(session, Action::Sync { app, request }).await;
    } else if !session.borrow_mut().is_refused_by_an_error() {
        act_with(session, |run| workspace.sync(run, request.clone())).await;
    }
}

pub(super) async fn push(session: &RefCell<Session>) {
    let workspace = session.borrow().workspace.clone();
    if !session.borrow_mut().is_refused_by_an_error() {
        act_with(session, |run| workspace.push(run)).await;
    }
}

pub(super) async fn act(session: &RefCell<Session>, action: Action) {
    act_with(session, |run| run.act(action.clone()).map(drop)).await;
}

pub(super) async fn delete_app(session: &RefCell<Session>, cascades: Option<bool>) {
    let app = session.borrow().app().to_owned();
    act_with(session, |run| run.delete_application(&app, cascades)).await;
}

pub(super) async fn tamper(session: &RefCell<Session>, action: Action) {
    let is_planning = session.borrow().mode == Mode::Plan;
    match action {
        Action::SetImageMissing { image, missing } => {
            session.borrow_mut().edit(|draft| {
                draft.missing_images.remove(&image);
                draft.missing_images.extend(missing.then_some(image));
            });
            if !is_planning {
                act_with(session, |_| Ok(())).await;
            }
        }
        Action::Inject(_) | Action::SetMetric { .. } if is_planning => {
            act(session, action).await;
            session.borrow_mut().skip_to_plan();
        }
        _ => act(session, action).await,
    }
}

/// Assumptions belong to a run's start, so with others all that was done is done again.
pub(super) async fn follow_assumptions(session: &RefCell<Session>) {
    let before = session.borrow().player.playback().clone();
    let assumptions = session.borrow().draft.assumptions();
    if !session.borrow().config.has_cluster_controls || before.run.world().cluster.assumptions() == assumptions.as_ref()
    {
        return;
    }
    let Some(&(at, _)) = before.run.actions().last() else { return session.borrow_mut().reset_cluster() };
    let mode = session.borrow().mode;
    let mut run = before.run.clone();
    run.rewind(at);
    play_on(session, run.replayed_from(World::assuming(assumptions)).await, &before.app).await;
    let mut session = session.borrow_mut();
    session.player.seek(Millis::MAX);
    session.mode = mode;
}

/// Does `act` at the moment on the screen and plays what follows, or says why it is refused.
async fn act_with(session: &RefCell<Session>, act: impl Fn(&mut Run) -> Result<(), ActionError>) {
    let mut run = session.borrow().run_now();
    let app = session.borrow().app().to_owned();
    let missing = session.borrow().missing_images();
    session.borrow_mut().events.push(SessionEvent::DismissNotice);
    if run.world().halted().is_some() {
        return session.borrow_mut().say("The simulation has stopped. Go back in time, or reset the cluster.");
    }
    match run.attempt(|run| withhold_images(missing.as_ref(), run).and_then(|()| act(run))).await {
        Ok(()) => play_on(session, run, &app).await,
        Err(error) => session.borrow_mut().say(explain_refusal(&error)),
    }
}

/// Lets `run` finish, and plays it from where it stands now, with `app` on the board.
pub(super) async fn play_on(session: &RefCell<Session>, run: Run, app: &str) {
    let at = run.world().now();
    let playback = Playback::of_whole_run(run, app).await;
    let mut session = session.borrow_mut();
    let before = session.player.playback().clone();
    let playback = playback.since(session.config.earliest);
    session.watch(Shared::new(playback), at);
    session.player.play();
    if before.run.actions().last().is_some_and(|(last, _)| *last > at) {
        let undo = Intent::Watch(Shared::new(before.showing(&before.app, at)), at);
        let text = "The run now goes another way from here.".into();
        session.events.push(SessionEvent::Notice { text, undo: Some(undo) });
    }
}

/// Brings the cluster in line with the images that the draft says do not exist.
pub(super) fn withhold_images(missing: Option<&Set<String>>, run: &mut Run) -> Result<(), ActionError> {
    let Some(missing) = missing else { return Ok(()) };
    let withheld = run.world().cluster.conditions.withheld().clone();
    for image in missing.iter().chain(&withheld) {
        if missing.contains(image) != withheld.contains(image) {
            run.act(Action::SetImageMissing { image: image.clone(), missing: missing.contains(image) })?;
        }
    }
    Ok(())
}

fn explain_refusal(error: &ActionError) -> String {
    match error {
        ActionError::ArgoCd(Refusal::AlreadySyncing) => "The last sync is still running. Terminate it first.".into(),
        ActionError::ArgoCd(Refusal::RollbackWhileAutomated) => {
            "Argo CD refuses a rollback while automated sync is on, as that would undo it. Revert the commit in Git instead."
                .into()
        }
        other => format!("Refused: {other}"),
    }
}
