//! A figure: its files, a prediction, the run, and what there is to say about it.

use std::sync::Arc;

use leptos::prelude::*;

use super::{listing, prediction, try_it};
use crate::cluster::{Millis, SECOND};
use crate::course::check::{Cue, TrialRun, run_figure};
use crate::course::pack::{Command, Figure};
use crate::course::{Draft, PartProgress};
use crate::ui::course::tabs_for;
use crate::ui::icon::Icon;
use crate::ui::route::Route;
use crate::ui::widgets::{markdown, prose};
use crate::ui::workbench::{Bench, Files, Purpose, Screen};
use crate::ui::{browser, interpreters};
use crate::world::Workspace;

/// A longer run is played faster.
const COMFORTABLE_LENGTH: f64 = 24.0 * SECOND as f64;

/// What a figure needs from its page.
#[derive(Clone)]
pub struct Setting {
    /// Its draft is stored under this.
    pub key: String,
    pub playground: Route,
    /// Solved once it has been seen, and with the bonus once its try-it is met.
    pub done: Signal<PartProgress>,
    pub record: Callback<PartProgress>,
    /// The key of the one figure of the page whose editor is open.
    pub editing: RwSignal<Option<String>>,
    pub starts_at_once: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asking,
    Playing,
    Seen,
}

#[component]
pub fn FigureView(figure: Figure, setting: Setting) -> impl IntoView {
    let first = match () {
        () if setting.done.get_untracked().is_solved => Stage::Seen,
        () if setting.starts_at_once && figure.predict.is_none() => Stage::Playing,
        () => Stage::Asking,
    };
    let stage = RwSignal::new(first);
    let answer = RwSignal::new(Vec::new());
    let is_asking = Memo::new(move |_| stage.get() == Stage::Asking);
    let playground = setting.playground.href();
    let title = figure.title.clone();
    let files = listing::files(&figure);
    let question = figure.predict.clone().map(|asked| prediction::question(asked, answer, is_asking));
    let needed = figure.predict.as_ref().map_or(0, |asked| asked.order.len().max(1));
    let figure = StoredValue::new(figure);
    let setting = StoredValue::new(setting);
    let start = move || {
        stage.set(Stage::Playing);
        browser::reveal(format!("run-{}", setting.read_value().key));
    };
    let skip = move |_| {
        answer.set(Vec::new());
        start();
    };
    let body = move || match is_asking.get() {
        true => view! {
            <div class="figure-start">
                <button class="button primary" disabled=move || answer.read().len() != needed on:click=move |_| start()>
                    {Icon::Play.view()}"Run it"
                </button>
                {(needed > 0).then(|| view! { <button class="button quiet" on:click=skip>"Just show me"</button> })}
            </div>
        }
        .into_any(),
        false => with_run(figure.get_value(), Vec::new(), move |trial| outcome(figure, setting, trial, stage, answer)),
    };
    view! {
        <figure class="figure panel">
            <figcaption>
                <strong>{title}</strong>
                <a href=playground>"Open in the playground"{Icon::Arrow.view()}</a>
            </figcaption>
            {files}
            {question}
            <div id=format!("run-{}", setting.read_value().key) tabindex="-1">{body}</div>
        </figure>
    }
}

/// Runs the figure, once Lua and jq are there if it, or one of `commands`, needs them.
pub(super) fn with_run(
    figure: Figure,
    commands: Vec<Command>,
    view: impl Fn(Arc<TrialRun>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let run = move || {
        let trial = run_figure(&figure, &figure.files);
        let is_lacking =
            trial.needs_interpreters() || figure.commands.iter().chain(&commands).any(Command::needs_interpreters);
        (!is_lacking).then(|| Arc::new(trial))
    };
    interpreters::once_able(run, view)
}

fn outcome(
    figure: StoredValue<Figure>,
    setting: StoredValue<Setting>,
    trial: Arc<TrialRun>,
    stage: RwSignal<Stage>,
    answer: RwSignal<Vec<usize>>,
) -> AnyView {
    let files = Files::fixed(Draft::of(trial.workspace.files.clone()));
    let bench = Bench::provide(files, Purpose::Demonstration, |files| Workspace { files: files.clone() });
    play(bench, &trial, stage.get_untracked() == Stage::Seen);
    Effect::new(move || {
        if bench.player.is_at_end() && stage.get_untracked() == Stage::Playing {
            stage.set(Stage::Seen);
            setting.read_value().record.run(PartProgress { is_solved: true, ..PartProgress::default() });
        }
    });
    let tabs = tabs_for(figure.read_value().panels());
    let script = script(bench, trial.cues_since_start());
    let is_seen = Memo::new(move |_| stage.get() == Stage::Seen);
    let again = move || {
        answer.set(Vec::new());
        stage.set(Stage::Asking);
        browser::reveal(format!("run-{}", setting.read_value().key));
    };
    let moral =
        move || {
            let own = figure.get_value();
            let trial = trial.clone();
            is_seen.get().then(|| untrack(|| view! {
            <div class="moral">
                {own.predict.as_ref().map(|asked| prediction::verdict(asked, &trial, &answer.read(), again))}
                {(!own.after.is_empty()).then(|| markdown(&own.after))}
                {listing::commands(&own.commands, &trial)}
            </div>
        }))
        };
    let try_it = move || {
        let task = figure.read_value().try_it.clone().filter(|_| is_seen.get())?;
        Some(untrack(|| try_it::section(figure.get_value(), task, setting.get_value())))
    };
    view! { <Screen tabs script /><div aria-live="polite">{moral}</div>{try_it} }.into_any()
}

/// From the start, or else shows the end.
pub(super) fn play(bench: Bench, trial: &TrialRun, shows_the_end: bool) {
    let playback = trial.whole_playback();
    let speed = [1.0, 2.0, 4.0].into_iter().find(|speed| playback.timeline.length() / speed <= COMFORTABLE_LENGTH);
    bench.player.speed.set(speed.unwrap_or(8.0));
    if shows_the_end || browser::matches("(prefers-reduced-motion: reduce)") {
        return bench.watch(playback, Millis::MAX);
    }
    bench.watch(playback, trial.start);
    bench.player.play();
}

/// What is done in the run, unless that is one plain sync. Each step leads to how things stand after it.
pub(super) fn script(bench: Bench, cues: Vec<Cue>) -> AnyView {
    if matches!(&cues[..], [] | [Cue { is_sync: true, .. }]) {
        return ().into_any();
    }
    let step = |(index, cue): (usize, &Cue)| {
        let from = cue.at;
        let until = cues.get(index + 1).map_or(Millis::MAX, |next| next.at);
        let now = bench.player.time;
        view! {
            <li class:ahead=move || now.get() < from aria-current=move || (from..until).contains(&now.get()).then_some("step")>
                <button title="Show how things stand after this step" on:click=move |_| bench.player.seek(until.saturating_sub(1))>
                    <span>{prose(&cue.text)}</span>
                </button>
            </li>
        }
    };
    view! { <ol class="script" aria-label="Steps">{cues.iter().enumerate().map(step).collect_view()}</ol> }.into_any()
}
