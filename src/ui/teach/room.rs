//! The meeting's chat, as a grid of who is where.

use leptos::prelude::*;

use crate::course::workshop::{Room, Standing, Status};
use crate::explain::Tone;
use crate::ui::widgets::status;

pub fn page(chat: RwSignal<String>) -> AnyView {
    let room = Memo::new(move |_| Room::read(&chat.read()));
    view! {
        <label class="field">
            <span>
                "Ask learners to press “My status” and paste the line into the chat. Then paste the whole chat here."
            </span>
            <textarea rows="4" aria-label="The chat" bind:value=chat></textarea>
        </label>
        {move || remarks(&room.read(), !chat.read().trim().is_empty())}
        {move || (!room.read().learners.is_empty()).then(|| grid(&room.read()))}
    }
    .into_any()
}

fn remarks(room: &Room, has_text: bool) -> AnyView {
    let lines = room.unread.iter().take(10).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let remarks = [
        (has_text && room.learners.is_empty())
            .then(|| "There is no status line in that. Each starts with [wavepool].".to_owned()),
        (!lines.is_empty()).then(|| format!("These lines are cut short or altered, and are left out: {lines}.")),
        room.is_overfull.then(|| "There are more names than fit, and the last are left out.".to_owned()),
    ];
    view! {
        <div role="status">
            {remarks.into_iter().flatten().map(|text| view! { <p class="caution">{text}</p> }).collect_view()}
        </div>
    }
    .into_any()
}

fn grid(room: &Room) -> AnyView {
    let steps = room.steps();
    let point = |(step, goal, names): (usize, &str, Vec<&str>)| {
        view! {
            <li>
                <strong>{format!("{} stuck at step {step}: ", names.len())}</strong>
                {goal.to_owned()}
                " "
                <span class="muted">{format!("({})", names.join(", "))}</span>
            </li>
        }
    };
    let row = |lines: &Vec<Status>| {
        let now = lines.last().map(|line| line.step);
        let cell = |step: &usize| {
            let (tone, word, goal) = match lines.iter().rfind(|line| line.step == *step).map(|line| &line.standing) {
                None => return view! { <td></td> }.into_any(),
                Some(Standing::Done) => (Tone::Good, "Done", None),
                Some(_) if Some(*step) != now => (Tone::Neutral, "Moved on", None),
                Some(Standing::Working) => (Tone::Paused, "Working", None),
                Some(Standing::Stuck(goal)) => (Tone::Bad, "Stuck", Some(goal.clone())),
            };
            view! { <td>{status(tone, word)}<small>{goal}</small></td> }.into_any()
        };
        view! {
            <tr>
                <th scope="row">{lines.last().map(|line| line.name.clone())}</th>
                {steps.keys().map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <ul class="findings">{room.sticking_points().into_iter().map(point).collect_view()}</ul>
        <div class="grid panel" tabindex="0" role="group" aria-label="The class">
            <table>
                <thead>
                    <tr>
                        <th scope="col">"Learner"</th>
                        {steps
                            .iter()
                            .map(|(step, title)| view! { <th scope="col">{format!("{step}. {title}")}</th> })
                            .collect_view()}
                    </tr>
                </thead>
                <tbody>{room.learners.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
