//! A part that is solved in the editor.

use leptos::prelude::*;

use super::brief;
use super::goals::Score;
use super::hints::{HintButton, Hints};
use super::tracker::Attempt;
use crate::cluster::Millis;
use crate::course::check::{TrialRun, furnished_world, judge_with_runs, run_trial, workspace_for};
use crate::course::pack::{Build, Panel, Part};
use crate::course::workshop::Answer;
use crate::explain::Problem;
use crate::ui::icon::Icon;
use crate::ui::storage::DRAFT;
use crate::ui::widgets::prose;
use crate::ui::workbench::{Bench, Files, Pane, Purpose, Shared, Tab, Workbench, place_link};

#[derive(Clone, Copy)]
struct BuildPageState {
    attempt: Attempt,
    bench: Bench,
    build: StoredValue<Build>,
    /// The trial on the board.
    trial: RwSignal<usize>,
    score: Score,
}

pub fn page(attempt: Attempt, part: &Part, build: Build) -> AnyView {
    let key = format!("{DRAFT}challenge/{}/{}", attempt.position.read_value().listing.id, part.id);
    let files = Files::saved_as(key, part.files.clone());
    files.choose(build.open.as_deref().unwrap_or_default());
    let shows = |panel: Panel, tab: Tab| build.panels.contains(&panel).then_some(tab);
    let tabs = [
        shows(Panel::Inbox, Tab::Inbox),
        shows(Panel::Rollouts, Tab::Rollouts),
        shows(Panel::Applications, Tab::Applications),
        Some(Tab::Events),
        shows(Panel::Cluster, Tab::Cluster),
    ];
    let build = StoredValue::new(build);
    let bench = Bench::provide(files, Purpose::Trials, move |files| workspace_for(&build.read_value(), files));
    bench.trial_world.set(Shared::new(furnished_world(&build.read_value())));
    bench.pane.set(Pane::Task);
    bench.quiet.set_value(part.quiet.clone());
    let desk = BuildPageState { attempt, bench, build, trial: RwSignal::new(0), score: Score::new(attempt) };
    Effect::watch(move || files.draft().track(), move |(), _, _| desk.score.is_stale.set(true), false);
    let lead = desk.brief(part).into_any();
    let controls = desk.controls().into_any();
    view! { <Workbench lead controls tabs=tabs.into_iter().flatten().collect() on_run=Callback::new(move |()| desk.check()) /> }.into_any()
}

impl BuildPageState {
    fn check(self) {
        let (verdict, mut runs) =
            untrack(|| judge_with_runs(&self.build.read_value(), &self.bench.files.draft().read().files));
        if verdict.needs_interpreters {
            return self.bench.load_interpreters(move || self.check());
        }
        let has_passed = verdict.has_passed();
        self.attempt.report(|| Answer::Files(self.bench.files.draft().get_untracked().files), verdict.failing_goal());
        match verdict.goals.iter().filter(|goal| !goal.is_bonus).find_map(|goal| goal.miss.as_ref()?.scene) {
            Some((trial, at)) => self.show_run(trial, runs.remove(&trial), Some(at)),
            None if has_passed => self.show_run(0, runs.remove(&0), None),
            None => {}
        }
        self.score.announce(verdict, self.bench);
    }

    /// Puts a trial on the board: paused at a moment, or playing from the start of its last sync.
    fn show(self, index: usize, at: Option<Millis>) {
        self.show_run(index, None, at);
    }

    /// `known` is that trial, if it has just been run.
    fn show_run(self, index: usize, known: Option<TrialRun>, at: Option<Millis>) {
        self.trial.set(index);
        if self.bench.is_refused_by_an_error() {
            return;
        }
        let run = || run_trial(&self.build.read_value(), index, &self.bench.files.draft().read_untracked().files);
        let trial = known.unwrap_or_else(run);
        if trial.run.world().needs_interpreters() {
            return self.bench.load_interpreters(move || self.show(index, at));
        }
        self.bench.watch(trial.playback(at.unwrap_or(trial.start)), at.unwrap_or(trial.start));
        if at.is_none() {
            self.bench.player.play();
        }
    }

    fn controls(self) -> impl IntoView {
        let titles: Vec<String> = self.build.read_value().trials.iter().map(|trial| trial.title.clone()).collect();
        let has_choice = titles.len() > 1;
        let option = move |(index, title): (usize, String)| view! { <option value=index prop:selected=move || self.trial.get() == index>{title}</option> };
        let choose = move |event| self.show(event_target_value(&event).parse().unwrap_or_default(), None);
        view! {
            {has_choice.then(|| view! { <select aria-label="Trial" on:change=choose>{titles.into_iter().enumerate().map(option).collect_view()}</select> })}
            <button class="button" on:click=move |_| self.show(self.trial.get(), None)>{Icon::Play.view()}"Run"</button>
        }
    }

    fn brief(self, part: &Part) -> impl IntoView + use<> {
        let Self { attempt, build, bench, score, .. } = self;
        let has_passed = score.has_passed;
        let is_solved_now = move || has_passed.get() && !score.is_stale.get();
        let problem = move |problem: Problem| view! { <p class="trouble">{problem.place.map(|place| place_link(bench, place))}" "{prose(&problem.message)}</p> };
        let problems = move || {
            let verdict = score.verdict.get().filter(|_| !score.is_stale.get())?;
            Some(verdict.problems.into_iter().map(problem).collect_view())
        };
        let watch = Callback::new(move |(trial, at)| {
            self.show(trial, Some(at));
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
        let goals = build.with_value(|build| score.view(&build.goals, &build.trials, Some(watch), problems.into_any()));
        view! {
            <section class="panel brief" aria-label="Task">
                <div class="brief-body" tabindex="0" role="group" aria-label="Situation and goals">
                    {brief::heading(attempt)}
                    {goals}
                    <Show when=move || has_passed.get() fallback=move || view! { <Hints attempt hints=build.read_value().hints.clone() /> }>{brief::lesson(attempt, "Solved")}</Show>
                </div>
                <div class="brief-actions">
                    <button class="button" class:primary=move || !is_solved_now() on:click=move |_| self.check()>"Check answer"</button>
                    <HintButton attempt task=build starter=part.files.clone() has_passed />
                    <Show
                        when=is_solved_now
                        fallback=move || bench.files.is_edited().then(|| view! { <button class="button quiet" on:click=move |_| bench.files.restore()>"Start over"</button> })
                    >
                        {brief::next_link(attempt)}
                    </Show>
                </div>
            </section>
        }
    }
}
