//! A part that is solved in the terminal, in a cluster that is already broken.

use leptos::prelude::*;

use super::brief;
use super::hints::Hints;
use super::tracker::Attempt;
use crate::argocd::Files;
use crate::course::PartProgress;
use crate::course::check::{Verdict, judge_incident, start_incident};
use crate::course::pack::{Goal, Incident, Part, Step};
use crate::course::workshop::Answer;
use crate::explain::{Diff, Tone};
use crate::ui::browser;
use crate::ui::classroom::Classroom;
use crate::ui::course::{Handover, tabs_for, with_handover};
use crate::ui::icon::Icon;
use crate::ui::widgets::{Modal, aria, diff, markdown, prose, tone_name};
use crate::ui::workbench::{Pane, Tab, Workbench};

#[derive(Clone, Copy)]
struct Desk {
    attempt: Attempt,
    handover: Handover,
    incident: StoredValue<Incident>,
    verdict: RwSignal<Option<Verdict>>,
    /// Whether anything has been done since the verdict.
    is_stale: RwSignal<bool>,
    /// The board gives the cause away, so it waits to be asked for.
    shows_board: RwSignal<bool>,
}

pub fn page(attempt: Attempt, part: &Part, incident: Incident) -> AnyView {
    let key = format!("challenge/{}/{}", attempt.position.read_value().listing.id, part.id);
    let (incident, files) = (StoredValue::new(incident), StoredValue::new(part.files.clone()));
    let start = move || start_incident(&incident.read_value(), &files.read_value());
    with_handover(key, start, move |handover| {
        let (verdict, is_stale, shows_board) = (RwSignal::new(None), RwSignal::new(false), RwSignal::new(false));
        let desk = Desk { attempt, handover, incident, verdict, is_stale, shows_board };
        let deeds =
            Memo::new(move |_| handover.bench.player.playback.with(|playback| playback.run.actions().last().cloned()));
        Effect::watch(move || deeds.get(), move |_, _, _| is_stale.set(true), false);
        let tabs = [vec![Tab::Terminal], tabs_for(&incident.read_value().panels), vec![Tab::Events]].concat();
        let controls = view! {
            {handover.hold_long_waits()}
            <button class="button" aria-expanded=move || aria(shows_board.get()) on:click=move |_| shows_board.set(!shows_board.get())>
                {move || if shows_board.get() { "Hide the board" } else { "Peek at the board" }}
            </button>
        };
        let lead = desk.brief(move || start().workspace.files);
        view! { <Workbench lead controls=controls.into_any() tabs on_run=Callback::new(move |()| desk.check()) /> }
            .into_any()
    })
}

impl Desk {
    fn check(self) {
        let learners = untrack(|| self.handover.now());
        let verdict = judge_incident(&self.incident.read_value(), &learners);
        if verdict.needs_interpreters {
            return self.handover.bench.load_interpreters(move || self.check());
        }
        let has_passed = verdict.has_passed();
        self.attempt.report(|| Answer::Script(self.handover.script_of(&learners.run)), verdict.failing_goal());

        if has_passed {
            self.attempt.record(PartProgress {
                is_solved: true,
                has_bonus: verdict.has_bonus(),
                ..PartProgress::default()
            });
        }
        self.verdict.set(Some(verdict));
        self.is_stale.set(false);
        self.handover.bench.pane.set(Pane::Task);
        browser::scroll_into_view(if has_passed { ".lesson" } else { ".goals" });
    }

    /// `checkout` gives the files as the learner found them.
    fn brief(self, checkout: impl Fn() -> Files + Copy + Send + Sync + 'static) -> AnyView {
        let Self { attempt, handover, incident, .. } = self;
        let has_passed = Memo::new(move |_| self.verdict.read().as_ref().is_some_and(Verdict::has_passed));
        let goals = move |bonus: bool| {
            let all = incident.read_value();
            all.goals
                .iter()
                .enumerate()
                .filter(|(_, goal)| goal.bonus == bonus)
                .map(|(index, goal)| self.goal(index, goal))
                .collect_view()
        };
        let summary = move || {
            let verdict = self.verdict.get()?;
            let goals = || verdict.goals.iter().filter(|goal| !goal.is_bonus);
            let met = format!("{} of {} met", goals().filter(|goal| goal.miss.is_none()).count(), goals().count());
            Some(if self.is_stale.get() { "Changed since the last check".to_owned() } else { met })
        };
        let has_unpushed_edits = Memo::new(move |_| {
            let (playback, draft) = (handover.bench.player.playback.read(), handover.bench.files.draft().read());
            playback.run.world().git.head().is_some_and(|head| head.files != draft.files)
        });
        let (hints, shows_solution) = (incident.read_value().hints.clone(), RwSignal::new(false));
        let count = hints.len();
        let (has_hints, has_solutions) = Classroom::allows_help();
        let next_hint =
            move || Some(attempt.done().hints_seen + 1).filter(|next| has_hints && *next <= count && !has_passed.get());
        let help = move |_| match next_hint() {
            Some(hints_seen) => {
                attempt.record(PartProgress { hints_seen, ..PartProgress::default() });
                handover.bench.pane.set(Pane::Task);
                browser::scroll_into_view(".hint:last-child");
            }
            None => shows_solution.set(true),
        };
        let start_over = move |_| {
            handover.start_over();
            self.verdict.set(None);
        };
        view! {
            <section class="panel brief handover" class:blind=move || !self.shows_board.get() aria-label="Task">
                <div class="brief-body" tabindex="0" role="group" aria-label="Situation and goals">
                    {brief::heading(attempt)}
                    <div class="goals" class:stale=self.is_stale>
                        <div class="goals-head"><h2>"Goals"</h2><span role="status">{summary}</span></div>
                        <ul>{goals(false)}{move || attempt.done().is_solved.then(|| goals(true))}</ul>
                        <p class="account" hidden=move || !has_unpushed_edits.get()>
                            {prose("Argo CD sees your edits once you push them: `git add .`, `git commit -m Fix`, `git push`.")}
                        </p>
                    </div>
                    <Show when=move || has_passed.get() fallback=move || view! { <Hints attempt hints=hints.clone() /> }>{brief::lesson(attempt, "Solved")}</Show>
                </div>
                <div class="brief-actions">
                    <button class="button" class:primary=move || !has_passed.get() on:click=move |_| self.check()>"Check"</button>
                    <button class="button" hidden=move || !has_solutions && next_hint().is_none() on:click=help>{move || next_hint().map_or("Solution".to_owned(), |next| format!("Hint {next} of {count}"))}</button>
                    <Show
                        when=move || has_passed.get()
                        fallback=move || view! { <button class="button quiet" hidden=move || !handover.is_touched() on:click=start_over>"Start over"</button> }
                    >
                        {brief::next_link(attempt)}
                    </Show>
                </div>
                <Modal title="One solution" is_open=shows_solution>{solution(&incident.read_value(), checkout())}</Modal>
            </section>
        }
        .into_any()
    }

    fn goal(self, index: usize, goal: &Goal) -> AnyView {
        let miss = Memo::new(move |_| self.verdict.read().as_ref().map(|verdict| verdict.goals[index].miss.clone()));
        let is_bonus = goal.bonus;
        let look = move || match miss.get() {
            Some(None) => (Tone::Good, "Met"),
            Some(Some(_)) => (if is_bonus { Tone::Warning } else { Tone::Bad }, "Not met"),
            None => (Tone::Neutral, "Not checked"),
        };
        let account = move || {
            let miss = miss.get()??;
            let trial = miss
                .scene
                .and_then(|(trial, _)| Some(format!("{}: ", self.incident.read_value().trials.get(trial)?.title)));
            Some(view! { <p class="account"><em>{trial}</em>{prose(&miss.account)}</p> })
        };
        view! {
            <li data-tone=move || tone_name(look().0)>
                <span class="goal-mark" role="img" aria-label=move || look().1>{move || Icon::of_status(look().0, "").view()}</span>
                <div><p class="goal-text">{prose(&goal.text)}{is_bonus.then(|| view! { <span class="tag">"Bonus"</span> })}</p>{account}</div>
            </li>
        }
        .into_any()
    }
}

pub fn solution(incident: &Incident, mut files: Files) -> AnyView {
    let step = |step: &Step| match step {
        Step::Run(text) => {
            let line = |line: String| view! { <b>{line.trim_start_matches(['&', ' ']).to_owned()}</b>"\n" };
            view! { <pre class="console" tabindex="0">{crate::shell::split_lines(text).into_iter().map(line).collect_view()}</pre> }.into_any()
        }
        Step::Edit(edits) => {
            let after = crate::course::pack::edited(&files, edits).unwrap_or_else(|_| files.clone());
            Diff::of_files(&std::mem::replace(&mut files, after), &files).iter().map(diff).collect_view().into_any()
        }
        Step::Wait(seconds) => view! { <p>{format!("Wait {seconds} s.")}</p> }.into_any(),
        _ => view! { <p>"Wait until nothing more happens."</p> }.into_any(),
    };
    let steps = incident.solution.steps.iter().map(step).collect_view();
    view! { <div class="solution">{markdown(&incident.solution.reason)}{steps}</div> }.into_any()
}
