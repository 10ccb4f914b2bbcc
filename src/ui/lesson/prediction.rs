//! The question before a run, and its answer after it.

use leptos::prelude::*;

use crate::course::check::{TrialRun, judge_prediction, key_of};
use crate::course::pack::Prediction;
use crate::ui::icon::Icon;
use crate::ui::widgets::{markdown, options, prose};

/// `answer` holds the indexes of the options that are picked.
pub fn question(asked: Prediction, answer: RwSignal<Vec<usize>>, is_asking: Memo<bool>) -> AnyView {
    let is_order = !asked.order.is_empty();
    view! {
        <div class="prediction" class:closed=move || !is_asking.get()>
            <p class="eyebrow">"Predict"</p>
            {markdown(&asked.ask)}
            {options(asked.options(), is_order, answer, Signal::derive(move || !is_asking.get()))}
        </div>
    }
    .into_any()
}

/// An empty `answer` is a prediction that was skipped.
pub fn verdict(asked: &Prediction, trial: &TrialRun, answer: &[usize], again: impl Fn() + 'static) -> AnyView {
    let key = key_of(asked, trial);
    let options = asked.options();
    let own = (!answer.is_empty()).then(|| judge_prediction(asked, trial, answer));
    let is_right = own.as_ref().is_some_and(|own| own.is_right);
    let choice = key.first().and_then(|index| asked.choose.get(*index));
    let truth = match choice {
        Some(choice) => view! {
            <p>
                <b>"The answer: "</b>
                {prose(&format!("{} {}", sentence(&choice.text), choice.because))}
            </p>
        }
        .into_any(),
        None => view! {
            <p>
                <b>"The order:"</b>
            </p>
            <ol>{key.iter().map(|index| view! { <li>{prose(&options[*index])}</li> }).collect_view()}</ol>
        }
        .into_any(),
    };
    let opening = own.map(|own| {
        let (icon, word) = if own.is_right { (Icon::Check, "You called it. ") } else { (Icon::Info, "Not quite. ") };
        view! {
            <p>
                <strong>{icon.view()}{word}</strong>
                {prose(&own.account)}
            </p>
        }
    });
    view! {
        <div
            class="verdict"
            data-tone=if is_right { "good" } else if answer.is_empty() { "neutral" } else { "warning" }
        >
            {opening}
            {(!is_right).then_some(truth)}
            {answer
                .is_empty()
                .then(|| {
                    view! {
                        <button class="link" on:click=move |_| again()>
                            "Hide it and predict"
                        </button>
                    }
                })}
        </div>
    }
    .into_any()
}

fn sentence(text: &str) -> String {
    format!("{text}{}", if text.ends_with(['.', '?', '!']) { "" } else { "." })
}
