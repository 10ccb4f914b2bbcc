//! Hints one at a time, and after the last of them the solution.

use leptos::prelude::*;

use super::attempt::Attempt;
use crate::argocd::Files;
use crate::course::PartProgress;
use crate::course::pack::{Build, edited};
use crate::explain::Diff;
use crate::ui::browser;
use crate::ui::classroom::Classroom;
use crate::ui::session::SessionState;
use crate::ui::widgets::{Modal, diff, markdown};
use crate::ui::workbench::{Pane, WorkbenchState};

#[component]
pub fn Hints(attempt: Attempt, hints: Vec<String>) -> impl IntoView {
    let seen = Memo::new(move |_| attempt.done().hints_seen);
    let hint = |(index, text): (usize, &String)| {
        view! {
            <div class="hint">
                <h2>{format!("Hint {}", index + 1)}</h2>
                {markdown(text)}
            </div>
        }
    };
    view! {
        <div class="hints" aria-live="polite">
            {move || hints.iter().take(seen.get()).enumerate().map(hint).collect_view()}
        </div>
    }
}

/// Gives the next of `count` hints, or else sets `shows_solution`.
pub fn help_button(attempt: Attempt, count: usize, has_passed: Memo<bool>, shows_solution: RwSignal<bool>) -> AnyView {
    let workbench = WorkbenchState::get();
    let (has_hints, has_solutions) = Classroom::allows_help();
    let next =
        move || Some(attempt.done().hints_seen + 1).filter(|next| has_hints && *next <= count && !has_passed.get());
    let press = move |_| match next() {
        Some(hints_seen) => {
            attempt.record(PartProgress { hints_seen, ..PartProgress::default() });
            workbench.pane.set(Pane::Task);
            browser::scroll_into_view(".hint:last-child");
        }
        None => shows_solution.set(true),
    };
    let label = move || next().map_or("Solution".to_owned(), |next| format!("Hint {next} of {count}"));
    view! {
        <button class="button" hidden=move || !has_solutions && next().is_none() on:click=press>
            {label}
        </button>
    }
    .into_any()
}

#[component]
pub fn HintButton(attempt: Attempt, task: StoredValue<Build>, starter: Files, has_passed: Memo<bool>) -> impl IntoView {
    let session = SessionState::get();
    let is_open = RwSignal::new(false);
    let solution = StoredValue::new(edited(&starter, &task.read_value().solution.edits).unwrap_or_default());
    let diffs = StoredValue::new(Diff::of_files(&starter, &solution.read_value()));
    let adopt = move |_| {
        session.update(|session| {
            session
                .edit_with_undo("Your files are now the solution.".into(), |draft| draft.files = solution.get_value())
        });
        is_open.set(false);
    };
    view! {
        {help_button(attempt, task.read_value().hints.len(), has_passed, is_open)}
        <Modal title="One solution" is_open>
            <div class="solution">
                {markdown(&task.read_value().solution.reason)} {diffs.read_value().iter().map(diff).collect_view()}
                <button class="button" on:click=adopt>
                    "Put it in the editor"
                </button>
            </div>
        </Modal>
    }
}
