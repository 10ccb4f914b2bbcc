//! The list of challenges, and a challenge's pages.

mod attempt;
mod brief;
mod build;
mod goals;
mod hints;
mod incident;
mod list;
mod question;

use attempt::Attempt;
pub use incident::solution as incident_solution;
use leptos::prelude::*;
pub use list::ChallengeList;

use super::browser;
use super::content::with_content;
use super::course::{in_course, with_pack};
use super::progress::Tracker;
use super::widgets::NotFound;
use crate::course::pack::{Challenge, Listing, Pack, Part, Task};

/// Where a learner is: one part of one challenge of a pack.
#[derive(Clone)]
struct Position {
    pack: Pack,
    listing: Listing,
    parts: Vec<Part>,
    index: usize,
}

/// `number` counts parts from 1. Without it, the first part that is not solved opens.
pub fn page((id, number): (String, Option<usize>)) -> AnyView {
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
            let attempt =
                Attempt::start(Position { pack: pack.clone(), listing: listing.clone(), parts, index }, tracker);
            match part.task.clone() {
                Task::Build(task) => build::page(attempt, &part, task),
                Task::Incident(task) => incident::page(attempt, &part, task),
                Task::Question(task) => question::page(attempt, &part, task),
            }
        })
        .into_any()
    })
}
