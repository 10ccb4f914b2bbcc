use leptos::prelude::*;

use super::in_course;
use crate::course::pack::{self, Listing, Pack};
use crate::explain::{Tone, counted};
use crate::ui::browser;
use crate::ui::content::with_content;
use crate::ui::icon::Icon;
use crate::ui::progress::{BackupButtons, Tracker};
use crate::ui::route::Route;
use crate::ui::widgets::status;

#[component]
pub fn ChallengeList() -> impl IntoView {
    browser::set_title("Challenges");
    with_content(in_course(pack::INDEX), Pack::read, page)
}

fn page(pack: Pack) -> AnyView {
    let all: Vec<(Listing, Tracker)> =
        pack.challenges.iter().map(|listing| (listing.clone(), Tracker::open(&listing.id))).collect();
    let rows = all.iter().enumerate().map(|(index, (listing, tracker))| row(index, listing, *tracker)).collect_view();
    let all = StoredValue::new(all);
    let solved = move || all.read_value().iter().filter(|(_, tracker)| tracker.progress.read().is_complete).count();
    let next = move || {
        let all = all.read_value();
        // The one that was open last, or else the first. `max_by_key` takes the last of equals.
        let open = all.iter().rev().filter(|(_, tracker)| !tracker.progress.read().is_complete);
        let (listing, tracker) = open.max_by_key(|(_, tracker)| tracker.progress.read().visited)?;
        let verb = if tracker.progress.read().visited > 0 { "Continue" } else { "Start" };
        let href = Route::Challenge(listing.id.clone(), None).href();
        Some(view! {
            <a class="button primary large" href=href>
                {format!("{verb}: {}", listing.title)}
                {Icon::Arrow.view()}
            </a>
        })
    };
    view! {
        <main class="course">
            <header>
                <h1>"Challenges"</h1>
                <p>
                    "Each answer is run through several trials and judged by what it does. Any answer that really works passes."
                </p>
                <div class="course-next">
                    {next}
                    <span class="muted">{move || format!("{} of {} solved", solved(), all.read_value().len())}</span>
                </div>
            </header>
            <ol class="challenges panel">{rows}</ol>
            <BackupButtons trackers=all
                .read_value()
                .iter()
                .map(|(listing, tracker)| (listing.id.clone(), *tracker))
                .collect() />
        </main>
    }
    .into_any()
}

fn row(index: usize, listing: &Listing, Tracker { progress, .. }: Tracker) -> AnyView {
    let state =
        move || match progress.with(|progress| (progress.is_complete, progress.solved_count(), progress.visited)) {
            (true, ..) => Some(status(Tone::Good, "Solved")),
            (_, 0, 0) => None,
            (_, 0, _) => Some(status(Tone::Neutral, "Started")),
            (_, parts, _) => Some(status(Tone::Neutral, &format!("{} solved", counted(parts, "part")))),
        };
    view! {
        <li>
            <a href=Route::Challenge(listing.id.clone(), None).href() class:solved=move || progress.read().is_complete>
                <span class="number" aria-hidden="true">
                    {index + 1}
                </span>
                <span class="challenge-text">
                    <strong>{listing.title.clone()}</strong>
                    <span>{listing.summary.clone()}</span>
                </span>
                <span class="challenge-state">
                    {state}<span class="muted">{format!("{} · {}", listing.kind.name(), listing.level.name())}</span>
                </span>
            </a>
        </li>
    }
    .into_any()
}
