//! A part that is solved in a cluster that is already broken.

use leptos::prelude::*;

use super::brief;
use super::tracker::Attempt;

pub fn page(attempt: Attempt) -> AnyView {
    let command = format!("wavepool start {} DIR", attempt.position.read_value().listing.id);
    view! {
        <main class="question">
            <section class="panel">
                {brief::heading(attempt)}
                <p>"This part is solved on the command line: "<code>{command}</code></p>
            </section>
        </main>
    }
    .into_any()
}
