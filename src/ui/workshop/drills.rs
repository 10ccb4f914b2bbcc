//! A fixed set of drills. The first answer to each is the one that counts.

use leptos::prelude::*;

use super::{WorkshopPageState, onward};
use crate::course::workshop::{Answer, Drills};
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::practice::set_drill;

pub fn page(WorkshopPageState { sheet, .. }: WorkshopPageState, drills: Drills, title: String) -> AnyView {
    let seeds = StoredValue::new(drills.seeds().collect::<Vec<_>>());
    let count = drills.count as usize;
    let picks_of = move |index: usize| match sheet.hand_in.read().answers.get(&drills.key(seeds.read_value()[index])) {
        Some(Answer::Picks(picks)) => Some(picks.clone()),
        _ => None,
    };
    let shown = RwSignal::new(untrack(|| (0..count).find(|index| picks_of(*index).is_none())).unwrap_or(0));
    let picks = Memo::new(move |_| picks_of(shown.get()));
    let card = move || {
        let seed = seeds.read_value()[shown.get()];
        let picks = picks.get();
        let on_answer = Callback::new(move |picks| {
            sheet.change(|own| _ = own.answers.get_or_insert_with(drills.key(seed), || Answer::Picks(picks)));
        });
        untrack(|| set_drill(drills.level, seed, picks, on_answer))
    };
    let next = move |_| {
        shown.update(|index| *index += 1);
        browser::focus(".quiz-head h1");
    };
    let way_on = move || {
        picks.read().as_ref()?;
        let button = match shown.get() + 1 < count {
            true => view! {
                <button class="button primary large" on:click=next>
                    "Next drill"
                    {Icon::Arrow.view()}
                </button>
            }
            .into_any(),
            false => onward(),
        };
        Some(view! {
            <div class="quiz-onward">
                <p class="muted">"Your first answer is the one that you hand in."</p>
                {button}
            </div>
        })
    };
    view! {
        <main class="quiz">
            <header class="quiz-head">
                <h1 tabindex="-1">{title}{move || format!(" · {} of {count}", shown.get() + 1)}</h1>
            </header>
            {card}
            {way_on}
        </main>
    }
    .into_any()
}
