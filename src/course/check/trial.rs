//! A run of a story, and what was typed and told in it.

use crate::cluster::{Millis, SECOND};
use crate::explain::{Playback, Timeline};
use crate::shell::{Output, ShellState};
use crate::world::{APP, Ending, Run, Workspace, World};

/// How long a command may block.
pub(super) const COMMAND_TIMEOUT: Millis = 600 * SECOND;

/// A command that was entered.
#[derive(Clone, Debug, PartialEq)]
pub struct EnteredCommand {
    pub at: Millis,
    pub line: String,
    pub output: Output,
}

/// A step as a page tells it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub at: Millis,
    pub text: String,
    pub is_sync: bool,
}

#[derive(Clone)]
pub struct TrialRun {
    pub run: Run,
    pub ending: Ending,
    /// The files as the steps have left them.
    pub workspace: Workspace,
    /// The application that steps and conditions mean unless they name one.
    pub app: String,
    /// From when conditions look, and how many events came before.
    pub start: Millis,
    pub(super) first_event: usize,
    pub transcript: Vec<EnteredCommand>,
    pub(super) cues: Vec<Cue>,
    /// The steps that could not be taken, and the claims among them that did not hold.
    pub failed_steps: Vec<String>,
    pub(super) shell: ShellState,
    pub(super) is_marked: bool,
    /// When the last command or wait of the story ended.
    pub(super) waited_until: Millis,
    /// Whether time has passed since the last action, so that the next is an episode of its own.
    pub(super) has_paused: bool,
    /// Whether a sync could not start, which ends the story.
    pub(super) is_over: bool,
}

impl TrialRun {
    /// In an empty cluster.
    pub fn new(workspace: Workspace, app: Option<&str>) -> Self {
        let own = workspace.own_application().map_or(APP.to_owned(), |own| own.name().to_owned());
        Self {
            run: Run::starting_from(World::default_for_workspace()),
            ending: Ending::Settled,
            workspace,
            app: app.map_or(own, str::to_owned),
            start: 0,
            first_event: 0,
            transcript: Vec::new(),
            cues: Vec::new(),
            failed_steps: Vec::new(),
            shell: ShellState::default(),
            is_marked: false,
            waited_until: 0,
            has_paused: false,
            is_over: false,
        }
    }

    pub fn playback(&self, at: Millis) -> Playback {
        Playback::new(self.run.clone(), self.ending.clone(), &self.app, at)
    }

    /// All from the start on, as one episode.
    pub fn whole_playback(&self) -> Playback {
        let playback = Playback::whole(self.run.clone(), self.ending.clone(), &self.app, self.start);
        // Where a sync is stuck, the point of a wait is that nothing happens in it.
        let is_cut_short = self.ending == Ending::Stuck && self.waited_until > playback.timeline.end;
        if is_cut_short { playback.extended(self.waited_until, self.waited_until) } else { playback }
    }

    /// A checkout of the files as they are now.
    pub fn shell(&self) -> ShellState {
        let mut shell = self.shell.clone();
        shell.files = self.workspace.tracked_files();
        shell
    }

    /// When the last thing of interest happened.
    pub fn end(&self) -> Millis {
        let last_action = self.run.actions().last().map(|(at, _)| *at).filter(|at| *at >= self.start);
        Timeline::starting_at(self.start, &self.run.events()[self.first_event..], last_action, &self.app, &self.ending)
            .last_change
    }
}
