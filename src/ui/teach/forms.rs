//! The forms for a challenge's words, trials, goals and hints.

use leptos::prelude::*;

use super::form_state::ChallengeFormState;
use crate::course::pack::{Build, Goal, Level, Part, Task};
use crate::course::workshop::CheckForm;
use crate::ui::icon::Icon;
use crate::ui::widgets::{IconButton, prose};

pub fn text_field(label: &'static str, text: &str, set: impl Fn(String) + 'static) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="text" value=text.to_owned() on:input=move |event| set(event_target_value(&event)) />
        </label>
    }
    .into_any()
}

pub fn text_area(label: &'static str, text: &str, set: impl Fn(String) + 'static) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <textarea
                rows="3"
                prop:value=text.to_owned()
                on:input=move |event| set(event_target_value(&event))
            ></textarea>
        </label>
    }
    .into_any()
}

/// Draws `form` from nothing whenever `shape` changes. Fields that were patched would keep what was typed into them.
pub fn redrawn_on<T: PartialEq + Send + Sync + 'static>(
    shape: impl Fn() -> T + Send + Sync + 'static,
    form: impl Fn() -> AnyView + Clone + Send + 'static,
) -> AnyView {
    let shape = Memo::new(move |_| shape());
    let edition = Memo::new(move |last: Option<&u32>| shape.with(|_| last.map_or(0, |last| last + 1)));
    view! { <For each=move || [edition.get()] key=|edition| *edition children=move |_| untrack(&form) /> }.into_any()
}

fn select(
    label: &'static str,
    options: Vec<String>,
    chosen: Option<usize>,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    let option = |(index, text): (usize, String)| {
        view! {
            <option value=index selected=Some(index) == chosen>
                {text}
            </option>
        }
    };
    view! {
        <select aria-label=label on:change=move |event| choose(event_target_value(&event).parse().unwrap_or_default())>
            {options.into_iter().enumerate().map(option).collect_view()}
        </select>
    }
    .into_any()
}

pub fn page(form_state: ChallengeFormState) -> AnyView {
    // Typing must not draw the form again, so it follows only how many things there are.
    let counts = |build: &Build| [build.trials.len(), build.goals.len(), build.hints.len()];
    let shape = move || form_state.challenge_draft.read().part().map(|part| build_of(&part).map(counts));
    redrawn_on(shape, move || match form_state.challenge_draft.get().part() {
        Ok(part) => build_of(&part).map(|build| fields(form_state, &part, build)).into_any(),
        Err(problem) => view! { <p class="caution">"Use the YAML for this one: "{prose(&problem)}</p> }.into_any(),
    })
}

fn build_of(part: &Part) -> Option<&Build> {
    if let Task::Build(build) = &part.task { Some(build) } else { None }
}

fn fields(form_state: ChallengeFormState, part: &Part, build: &Build) -> AnyView {
    const LEVELS: [Level; 3] = [Level::Beginner, Level::Intermediate, Level::Advanced];
    let set = move |path: &str| {
        let path = path.to_owned();
        move |text: String| form_state.change(|challenge_draft| challenge_draft.set(&path, &text))
    };
    let listing = form_state.listing();
    let listed = move |field: &'static str| {
        move |text: String| form_state.change(|challenge_draft| challenge_draft.set_listed(field, &text))
    };
    let remove = move |list: &'static str, index: usize, label: &'static str| {
        view! {
            <IconButton
                icon=Icon::Trash
                label
                on:click=move |_| {
                    form_state.change_with_undo("It is removed.", |challenge_draft| challenge_draft.remove(list, index))
                }
            />
        }
    };
    let offers = StoredValue::new(form_state.challenge_draft.read().trials_on_offer());
    let offer = RwSignal::new(0);
    let trials = build.trials.iter().enumerate().map(|(index, trial)| {
        view! {
            <li>
                <span>{trial.title.clone()}</span>
                {remove("trials", index, "Remove this trial")}
            </li>
        }
    });
    let goals = build.goals.iter().enumerate().map(|(index, goal)| {
        view! {
            <li>
                <div class="fields">
                    {text_field("Goal, as the learner reads it", &goal.text, set(&format!("goals.{index}.text")))}
                    {check(form_state, index, goal, build)}
                </div>
                {remove("goals", index, "Remove this goal")}
            </li>
        }
    });
    let hints = build.hints.iter().enumerate().map(|(index, hint)| view! { <li>{text_area("Hint", hint, set(&format!("hints.{index}")))}{remove("hints", index, "Remove this hint")}</li> });
    let level = listing.as_ref().and_then(|listing| LEVELS.iter().position(|level| *level == listing.level));
    view! {
        <section class="fields panel">
            {text_field("Title", listing.as_ref().map_or("", |listing| &listing.title), listed("title"))}
            {text_field(
                "One line for the list",
                listing.as_ref().map_or("", |listing| &listing.summary),
                listed("summary"),
            )} {text_area("The situation, in Markdown", &part.situation, set("^situation"))}
            {select(
                "Level",
                LEVELS.map(|level| level.name().into()).into(),
                level,
                move |index| listed("level")(LEVELS[index].name().to_lowercase()),
            )}
        </section>
        <section class="fields panel">
            <h2>"Trials"</h2>
            <p class="muted">"Each is a story in which an answer is tried, from an empty cluster."</p>
            <ul class="entries">{trials.collect_view()}</ul>
            <div class="in-line">
                {select(
                    "Trial to add",
                    offers.read_value().iter().map(|(title, _)| title.clone()).collect(),
                    None,
                    move |index| offer.set(index),
                )}
                <button
                    class="button"
                    on:click=move |_| {
                        form_state
                            .change(|challenge_draft| challenge_draft.add_trial(&offers.read_value()[offer.get()]))
                    }
                >
                    "Add the trial"
                </button>
            </div>
        </section>
        <section class="fields panel">
            <h2>"Goals"</h2>
            <ul class="entries">{goals.collect_view()}</ul>
            <button class="button" on:click=move |_| form_state.change(|challenge_draft| challenge_draft.add_goal())>
                "Add a goal"
            </button>
        </section>
        <section class="fields panel">
            <h2>"Help"</h2>
            <ul class="entries">{hints.collect_view()}</ul>
            <button class="button" on:click=move |_| form_state.change(|challenge_draft| challenge_draft.add_hint())>
                "Add a hint"
            </button>
            {text_area("Why the solution works", &build.solution.reason, set("solution.reason"))}
            {text_area("What it shows, told once it is solved", &part.lesson, set("^lesson"))}
        </section>
    }
    .into_any()
}

fn check(form_state: ChallengeFormState, index: usize, goal: &Goal, build: &Build) -> AnyView {
    let current = move || form_state.challenge_draft.read().check_of(index);
    let Some((first, _)) = current() else {
        return view! { <p class="muted">"Its checks are written in the YAML."</p> }.into_any();
    };
    let form = move || current().map_or(first, |(form, _)| form);
    let blanks = redrawn_on(form, move || {
        let form = &CheckForm::ALL[form()];
        let (choices, words) = untrack(|| {
            (form_state.challenge_draft.read().choices(form), current().map(|(_, words)| words).unwrap_or_default())
        });
        let blank = |(place, word): (usize, &String)| {
            let mut choices = choices.clone();
            choices.extend((!choices.contains(word)).then(|| word.clone()));
            let label = if place == 0 { "What it is about" } else { "What comes after that" };
            let chosen = choices.iter().position(|choice| choice == word);
            select(label, choices.clone(), chosen, move |choice| {
                let mut words = current().map(|(_, words)| words).unwrap_or_default();
                if let Some(word) = words.get_mut(place) {
                    word.clone_from(&choices[choice]);
                }
                form_state.change(|challenge_draft| challenge_draft.set_check(index, form, &words));
            })
        };
        words.iter().enumerate().map(blank).collect_view().into_any()
    });
    let ids: Vec<String> = build.trials.iter().map(|trial| trial.id.clone()).collect();
    let named = goal.checks[0]
        .trials
        .first()
        .and_then(|id| ids.iter().position(|other| other == id))
        .map_or(0, |index| index + 1);
    let trials = ["In every trial".to_owned()]
        .into_iter()
        .chain(build.trials.iter().map(|trial| format!("In: {}", trial.title)))
        .collect();
    view! {
        <div class="in-line">
            {select(
                "What is checked",
                CheckForm::ALL.iter().map(|form| form.label.into()).collect(),
                Some(first),
                move |form| {
                    form_state.change(|challenge_draft| challenge_draft.set_check(index, &CheckForm::ALL[form], &[]))
                },
            )} {blanks}
            {select(
                "Where it is checked",
                trials,
                Some(named),
                move |trial| {
                    form_state
                        .change(|challenge_draft| {
                            challenge_draft.set_trial_of(index, trial.checked_sub(1).map(|trial| &*ids[trial]))
                        })
                },
            )}
        </div>
    }
    .into_any()
}
