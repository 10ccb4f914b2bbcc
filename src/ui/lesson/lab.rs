//! A lab: steps in the terminal, each noticed when it is done.

use leptos::prelude::*;

use super::Reading;
use crate::course::pack::Lab;

/// The lab as it stands in its lesson.
pub fn invitation(_reading: Reading, lab: &Lab) -> AnyView {
    let step = |step: &crate::course::pack::LabStep| {
        view! {
            <h3>{step.title.clone()}</h3>
            {crate::ui::widgets::markdown(&step.say)}
            <pre class="console" tabindex="0"><b>{step.run.trim().to_owned()}</b></pre>
            {crate::ui::widgets::markdown(&step.after)}
        }
    };
    view! { <div class="consoles"><h2>{lab.title.clone()}</h2>{lab.steps.iter().map(step).collect_view()}</div> }
        .into_any()
}

pub fn page(reading: Reading, lab: Lab) -> AnyView {
    let _ = reading.id;
    view! { <main class="reading">{invitation(reading, &lab)}</main> }.into_any()
}
