//! The end of a practice session.

use leptos::prelude::*;

use super::{PracticeState, QuestionProps, back_link, route, title};
use crate::cluster::clock;
use crate::course::practice::{Form, Grade, PracticeSession, Purpose, Reply, Score, Turn};
use crate::explain::Tone;
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::progress::BackupReminder;
use crate::ui::widgets::{print_button, status};

pub fn page(
    practice: PracticeState,
    purpose: Purpose,
    session: &PracticeSession,
    is_restarting: RwSignal<bool>,
) -> AnyView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    browser::focus(".practice h1");
    let time = session
        .timer
        .map(|timer| format!(" · {} of {} min used", clock::stopwatch(timer.used), timer.allowed / 60_000));
    let facts = format!("{} · {}{}", session.day.name(), session.level.name(), time.unwrap_or_default());
    let is_missed = |(_, turn): &(usize, &Turn)| turn.grade().is_some_and(|grade| grade != Grade::Right);
    // A review has shown each answer already.
    let misses: Vec<AnyView> = (1..)
        .zip(&session.turns)
        .filter(is_missed)
        .filter(|_| purpose != Purpose::Review)
        .map(|(number, turn)| miss(practice, number, turn))
        .collect();
    let outlook = match (1..).zip(&session.turns).filter(is_missed).count() {
        _ if session.turns.is_empty() => "Nothing is due, and you have seen everything at your level.",
        0 => "",
        _ => "What you missed comes back in your daily review.",
    };
    let again = view! {
        <button class="button" on:click=move |_| is_restarting.set(true)>
            "New interview"
        </button>
    };
    view! {
        <main class="course practice report">
            <header>
                <p class="eyebrow on-screen">{back_link()}</p>
                <h1 tabindex="-1">
                    {format!("{}: {}", title(purpose), if purpose == Purpose::Review { "done" } else { "report" })}
                </h1>
                <p>{facts}</p>
            </header>
            <div class="scores">{[false, true].map(|self_graded| score(practice, session, self_graded))}</div>
            <div class="quiz-actions on-screen">
                <a class="button primary" href=route("").href()>
                    "See your plan"
                    {Icon::Arrow.view()}
                </a>
                {(purpose != Purpose::Review).then(print_button)}
                {(purpose == Purpose::Interview).then_some(again)}
                <p class="muted">{outlook}</p>
            </div>
            <BackupReminder />
            {(!misses.is_empty())
                .then(|| {
                    view! {
                        <h2>"Each miss, again"</h2>
                        {misses}
                    }
                })}
        </main>
    }
    .into_any()
}

fn score(practice: PracticeState, session: &PracticeSession, self_graded: bool) -> Option<AnyView> {
    let deck = practice.deck.read_value();
    let Score { right, partly, of } = session.score(&deck, self_graded);
    let row = |(number, turn): (usize, &Turn)| {
        let form = match deck.entry(&turn.item.card()).map(|entry| entry.form) {
            Some(Form::Drill) => "Drill",
            Some(Form::Incident) => "Incident",
            _ => "Question",
        };
        let result = match turn.grade() {
            Some(Grade::Right) => status(Tone::Good, "Right"),
            Some(Grade::Partly) => status(Tone::Warning, "Partly"),
            Some(Grade::Missed) => status(Tone::Bad, "Missed"),
            None => status(Tone::Neutral, "Not answered"),
        };
        view! {
            <li>
                <span class="muted">{number}</span>
                <span>{form}": "{practice.topic_link(&turn.item.card())}</span>
                {result}
            </li>
        }
    };
    let own = (1..).zip(&session.turns).filter(|(_, turn)| deck.is_self_graded(&turn.item) == self_graded);
    let section = view! {
        <section class="panel">
            <h2>{if self_graded { "Graded by you" } else { "Checked by the simulator" }}</h2>
            <p class="score">
                <strong>{format!("{right} of {of}")}</strong>
                " right"
                {(partly > 0).then(|| format!(", and {partly} partly"))}
            </p>
            <ol class="score-rows">{own.map(row).collect_view()}</ol>
        </section>
    };
    (of > 0).then(|| section.into_any())
}

fn miss(practice: PracticeState, number: usize, turn: &Turn) -> AnyView {
    let props = QuestionProps { reply: turn.reply.clone(), on_reply: Callback::new(drop::<Reply>), is_blind: false };
    view! {
        <section class="report-miss">
            <p class="eyebrow">
                <span>{format!("{number} · ")}{practice.topic_link(&turn.item.card())}</span>
            </p>
            {practice.item(&turn.item, props)}
        </section>
    }
    .into_any()
}
