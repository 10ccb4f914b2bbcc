//! The list of challenges, and a challenge's pages.

mod backup;
mod brief;
mod build;
mod goals;
mod hints;
mod incident;
mod list;
mod question;
mod tracker;

use leptos::prelude::*;

use super::browser;
use super::content::with_content;
use super::course::{in_course, with_pack};
use super::widgets::NotFound;
use crate::course::pack::{Challenge, Listing, Pack, Part, Task};
pub use backup::BackupButtons;
pub use incident::solution as incident_solution;
pub use list::ChallengeList;
pub use tracker::Tracker;

/// Where a learner is: one part of one challenge of a pack.
#[derive(Clone)]
struct Position {
    pack: Pack,
    listing: Listing,
    parts: Vec<Part>,
    index: usize,
}

/// `number` counts parts from 1. Without it, the first part that is not solved opens.
#[component]
pub fn ChallengePage(id: String, number: Option<usize>) -> impl IntoView {
    with_pack(move |pack| {
        let Some(listing) = pack.find(&id).cloned() else { return view! { <NotFound /> }.into_any() };
        let path = in_course(&listing.path());
        with_content(path, Challenge::read, move |Challenge { parts }| {
            let tracker = Tracker::open(&listing.id);
            let index = number.map_or_else(
                || tracker.progress.read().first_unsolved(&parts).or(Some(0)),
                |number| number.checked_sub(1),
            );
            let Some((index, part)) = index.and_then(|index| Some((index, parts.get(index)?.clone()))) else {
                return view! { <NotFound /> }.into_any();
            };
            browser::set_title(&listing.title);
            let attempt = tracker.attempt(Position { pack: pack.clone(), listing: listing.clone(), parts, index });
            match part.task.clone() {
                Task::Build(task) => build::page(attempt, &part, task),
                Task::Incident(task) => incident::page(attempt, &part, task),
                Task::Question(task) => question::page(attempt, &part, task),
            }
        })
        .into_any()
    })
}
