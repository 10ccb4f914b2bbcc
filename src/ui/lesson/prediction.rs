//! The question before a run, and its answer after it.

use leptos::prelude::*;

use crate::course::check::{TrialRun, judge_prediction, key_of};
use crate::course::pack::Prediction;
use crate::ui::icon::Icon;
use crate::ui::widgets::{aria, markdown, prose};

/// `answer` holds the indexes of the options that are picked.
pub fn question(asked: Prediction, answer: RwSignal<Vec<usize>>, is_asking: Memo<bool>) -> AnyView {
    let is_order = !asked.order.is_empty();
    let option = move |(index, text): (usize, String)| {
        let place = move || answer.read().iter().position(|chosen| *chosen == index);
        let pick = move |_| match untrack(place) {
            Some(place) => answer.update(|answer| answer.truncate(place)),
            None if is_order => answer.update(|answer| answer.push(index)),
            None => answer.set(vec![index]),
        };
        view! {
            <button class="option" aria-pressed=move || aria(place().is_some()) disabled=move || !is_asking.get() on:click=pick>
                <span class="option-mark">{move || place().filter(|_| is_order).map(|place| place + 1)}</span>
                <span>{prose(&text)}</span>
            </button>
        }
    };
    view! {
        <div class="prediction" class:closed=move || !is_asking.get()>
            <p class="eyebrow">"Predict"</p>
            {markdown(&asked.ask)}
            {is_order.then(|| view! { <p class="muted">"Pick them from first to last. Pick one again to take it back."</p> })}
            <div class="options" role="group" aria-label="Options">{asked.options().into_iter().enumerate().map(option).collect_view()}</div>
        </div>
    }
    .into_any()
}

/// An empty `answer` is a prediction that was skipped.
pub fn verdict(asked: &Prediction, trial: &TrialRun, answer: &[usize], again: impl Fn() + 'static) -> AnyView {
    let (key, options) = (key_of(asked, trial), asked.options());
    let own = (!answer.is_empty()).then(|| judge_prediction(asked, trial, answer));
    let is_right = own.as_ref().is_some_and(|own| own.is_right);
    let choice = key.first().and_then(|index| asked.choose.get(*index));
    let truth = match choice {
        Some(choice) => view! { <p><b>"The answer: "</b>{prose(&format!("{} {}", sentence(&choice.text), choice.because))}</p> }.into_any(),
        None => view! { <p><b>"The order:"</b></p><ol>{key.iter().map(|index| view! { <li>{prose(&options[*index])}</li> }).collect_view()}</ol> }.into_any(),
    };
    let opening = own.map(|own| {
        let (icon, word) = if own.is_right { (Icon::Check, "You called it. ") } else { (Icon::Info, "Not quite. ") };
        view! { <p><strong>{icon.view()}{word}</strong>{prose(&own.account)}</p> }
    });
    view! {
        <div class="verdict" data-tone=if is_right { "good" } else if answer.is_empty() { "neutral" } else { "warning" }>
            {opening}
            {(!is_right).then_some(truth)}
            {answer.is_empty().then(|| view! { <button class="link" on:click=move |_| again()>"Hide it and predict"</button> })}
        </div>
    }
    .into_any()
}

fn sentence(text: &str) -> String {
    format!("{text}{}", if text.ends_with(['.', '?', '!']) { "" } else { "." })
}
