//! Running a figure, and playing its run.

use std::sync::Arc;

use leptos::prelude::*;

use crate::cluster::{Millis, SECOND};
use crate::course::check::{Cue, TrialRun, run_commands, run_figure};
use crate::course::pack::{Command, Figure};
use crate::driver;
use crate::session::Intent;
use crate::shell::Output;
use crate::ui::browser;
use crate::ui::host::with_result;
use crate::ui::session::SessionState;
use crate::ui::widgets::prose;

/// A longer run is played faster.
const COMFORTABLE_LENGTH: f64 = 24.0 * SECOND as f64;

/// Runs the figure, and then `commands` on what it leaves.
pub(super) fn with_run(
    figure: Figure,
    commands: Vec<Command>,
    view: impl Fn(Arc<TrialRun>, Vec<Output>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    async fn run(figure: Figure, commands: Vec<Command>) -> (Arc<TrialRun>, Vec<Output>) {
        let trial = run_figure(&figure, &figure.files).await;
        let outputs = driver::compute(|| run_commands(&commands, &trial)).await;
        (Arc::new(trial), outputs.into_iter().map(|(output, _)| output).collect())
    }
    with_result(move || run(figure.clone(), commands.clone()), move |(trial, outputs)| view(trial, outputs))
}

/// From the start, or else shows the end.
pub(super) fn play(session: SessionState, trial: &TrialRun, shows_the_end: bool) {
    let playback = trial.whole_playback();
    let speed = [1.0, 2.0, 4.0].into_iter().find(|speed| playback.timeline.length() / speed <= COMFORTABLE_LENGTH);
    let is_still = shows_the_end || browser::matches("(prefers-reduced-motion: reduce)");
    session.update(|session| {
        session.set_speed(speed.unwrap_or(8.0));
        session.show(playback, if is_still { Millis::MAX } else { trial.start });
    });
    if !is_still {
        session.send(Intent::PLAY);
    }
}

/// What is done in the run, unless that is one plain sync. Each step leads to how things stand after it.
pub(super) fn script(session: SessionState, cues: Vec<Cue>) -> AnyView {
    if matches!(&cues[..], [] | [Cue { is_sync: true, .. }]) {
        return ().into_any();
    }
    let step = |(index, cue): (usize, &Cue)| {
        let from = cue.at;
        let until = cues.get(index + 1).map_or(Millis::MAX, |next| next.at);
        let now = session.player.time;
        view! {
            <li
                class:ahead=move || now.get() < from
                aria-current=move || (from..until).contains(&now.get()).then_some("step")
            >
                <button
                    title="Show how things stand after this step"
                    on:click=move |_| session.send(Intent::Seek(until.saturating_sub(1)))
                >
                    <span>{prose(&cue.text)}</span>
                </button>
            </li>
        }
    };
    view! {
        <ol class="script" aria-label="Steps">
            {cues.iter().enumerate().map(step).collect_view()}
        </ol>
    }
    .into_any()
}
