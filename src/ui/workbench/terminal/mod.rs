//! The terminal. Its state outlives its view, so that a command runs on while another tab is open.

mod editing;
mod prompt;
mod running;
mod session;
mod view;
mod waiting;

use std::sync::Arc;

use leptos::prelude::*;

use super::bench::{Bench, Home, Pane};
use super::tab::Tab;
use crate::shell::{Output, ShellState};
use crate::ui::browser;
use session::Session;
pub(super) use view::TerminalView;

const MAX_HISTORY: usize = 200;

/// A command that has ended, and all that it printed.
#[derive(Clone, Default)]
pub struct Entered {
    pub line: String,
    pub output: Output,
}

type Listener = Arc<dyn Fn(&Entered) + Send + Sync>;

/// What both sessions share.
#[derive(Clone, Copy)]
struct Common {
    bench: Bench,
    shell: StoredValue<ShellState>,
    history: StoredValue<Vec<String>>,
    listeners: StoredValue<Vec<Listener>>,
}

#[derive(Clone, Copy)]
pub struct Terminal {
    common: Common,
    sessions: [Session; 2],
    is_split: RwSignal<bool>,
}

impl Terminal {
    /// The page's terminal, made on the first call, which must come after [`Bench::provide`].
    pub fn provide() -> Self {
        let find = || use_context().unwrap_or_else(Self::new);
        expect_context::<Home>().0.and_then(|home| home.upgrade()).map_or_else(find, |home| home.with(find))
    }

    fn new() -> Self {
        let common = Common {
            bench: Bench::get(),
            shell: StoredValue::default(),
            history: StoredValue::default(),
            listeners: StoredValue::default(),
        };
        let sessions = [0, 1].map(|index| Session::new(common, index));
        let terminal = Self { common, sessions, is_split: RwSignal::new(false) };
        provide_context(terminal);
        terminal
    }

    /// Shows the terminal with `text` on its prompt. While the first is busy, that is the second one's.
    pub fn offer(self, text: &str) {
        self.reveal().input.set(text.to_owned());
    }

    /// `listener` hears of each command when it ends, be it by Ctrl-C.
    pub fn listen(self, listener: impl Fn(&Entered) + Send + Sync + 'static) {
        self.common.listeners.write_value().push(Arc::new(listener));
    }

    pub fn is_busy(self) -> bool {
        self.sessions.iter().any(|session| session.is_busy())
    }

    /// Stops every command, clears the screens and forgets what is not pushed.
    pub fn reset(self) {
        for session in self.sessions {
            session.interrupt();
            session.entries.write().clear();
        }
        self.common.shell.set_value(ShellState::default());
    }

    fn reveal(self) -> Session {
        let bench = self.common.bench;
        let [first, second] = self.sessions;
        let session = if untrack(|| first.is_busy() && !second.is_busy()) { second } else { first };
        if session.index > 0 {
            self.is_split.set(true);
        }
        bench.is_inspecting.set(false);
        bench.tab.set(Tab::Terminal);
        bench.pane.set(Pane::Board);
        session.focus();
        browser::scroll_into_view(".terminals");
        session
    }
}

impl Common {
    fn remember(self, text: &str) {
        let mut history = self.history.write_value();
        if !text.trim().is_empty() && history.last().is_none_or(|last| last != text) {
            history.push(text.to_owned());
        }
        let excess = history.len().saturating_sub(MAX_HISTORY);
        history.drain(..excess);
    }
}
