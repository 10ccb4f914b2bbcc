//! Options to pick from, and the same once they are marked.

use leptos::prelude::*;

use super::QuestionProps;
use crate::course::practice::{Grade, Reply};
use crate::explain::Tone;
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::widgets::{aria, tone_name};

#[derive(Clone, Copy, PartialEq)]
pub enum ChoiceKind {
    One,
    Some,
    Order,
}

/// Each option has the index that an answer knows it by.
pub fn picker(
    choice_kind: ChoiceKind,
    options: Vec<(usize, AnyView)>,
    is_right: impl Fn(&[usize]) -> bool + 'static,
    QuestionProps { on_reply, is_blind, .. }: QuestionProps,
) -> AnyView {
    let answer = RwSignal::new(Vec::<usize>::new());
    let count = options.len();
    let option = move |(index, label): (usize, AnyView)| {
        let place = move || answer.read().iter().position(|chosen| *chosen == index);
        let pick = move |_| match (untrack(place), choice_kind) {
            (_, ChoiceKind::One) => answer.set(vec![index]),
            (Some(place), _) => answer.update(|answer| _ = answer.remove(place)),
            (None, _) => answer.update(|answer| answer.push(index)),
        };
        let mark = move || match choice_kind {
            ChoiceKind::One => None,
            ChoiceKind::Some => place().map(|_| Icon::Check.view()),
            ChoiceKind::Order => place().map(|place| (place + 1).into_any()),
        };
        view! {
            <button class="option" aria-pressed=move || aria(place().is_some()) on:click=pick>
                <span class="option-mark" class:square=choice_kind == ChoiceKind::Some>
                    {mark}
                </span>
                {label}
            </button>
        }
    };
    let send = move |reply: Reply| {
        on_reply.run(reply);
        if !is_blind {
            browser::focus(".quiz-verdict");
        }
    };
    let submit = move |_| {
        send(Reply { grade: Some(Grade::of(is_right(&answer.get()))), picked: answer.get(), ..Reply::default() })
    };
    let pass = move |_| send(Reply { grade: Some(Grade::Missed), passed: true, ..Reply::default() });
    let is_lacking = move || answer.read().len() < [1, 0, count][choice_kind as usize];
    let help = [
        "",
        "Pick all that apply, which may be none.",
        "Pick them from first to last. Any that go together may be in either order.",
    ][choice_kind as usize];
    view! {
        {(!help.is_empty()).then(|| view! { <p class="muted quiz-help">{help}</p> })}
        <div class="options" role="group" aria-label="Options">
            {options.into_iter().map(option).collect_view()}
        </div>
        <div class="quiz-actions">
            <button class="button primary large" disabled=is_lacking on:click=submit>
                {if is_blind { "Answer" } else { "Check answer" }}
            </button>
            <button class="button quiet" on:click=pass>
                "I don’t know"
            </button>
        </div>
    }
    .into_any()
}

/// An option after the answer. `note` says how the learner treated it.
pub fn marked(tone: Tone, mark: AnyView, label: AnyView, note: &str, fact: AnyView) -> AnyView {
    view! {
        <li class="option" data-tone=tone_name(tone)>
            <span class="option-mark">{mark}</span>
            <div>
                {label}
                <p class="quiz-fact">
                    {(!note.is_empty()).then(|| view! { <strong>{format!("{note} ")}</strong> })}{fact}
                </p>
            </div>
        </li>
    }
    .into_any()
}

/// One of several of which just one is right.
pub fn marked_choice(is_right: bool, is_picked: bool, label: AnyView, fact: AnyView) -> AnyView {
    match (is_right, is_picked) {
        (true, true) => marked(Tone::Good, Icon::Check.view(), label, "Your answer, and right.", fact),
        (true, false) => marked(Tone::Good, Icon::Check.view(), label, "The right answer.", fact),
        (false, true) => marked(Tone::Bad, Icon::Close.view(), label, "Your answer.", fact),
        (false, false) => marked(Tone::Neutral, ().into_any(), label, "", fact),
    }
}

pub fn verdict(reply: &Reply, account: AnyView) -> AnyView {
    let (tone, icon, words) = match reply.grade {
        Some(Grade::Right) => (Tone::Good, Icon::Check, "Right."),
        _ if reply.passed => (Tone::Neutral, Icon::Info, "Here is the answer."),
        _ => (Tone::Warning, Icon::Info, "Not quite."),
    };
    view! {
        <div class="verdict quiz-verdict" data-tone=tone_name(tone) tabindex="-1">
            <p>
                <strong>{icon.view()}{words}</strong>
            </p>
            {account}
        </div>
    }
    .into_any()
}
