//! The workshop's link, and the sheet from which the instructor runs it.

use leptos::prelude::*;

use super::{NOT_FOR_EXAMS, Workshop, outline};
use crate::collections::Set;
use crate::course::Stored;
use crate::course::share::to_code;
use crate::course::workshop::Stop;
use crate::ui::icon::Icon;
use crate::ui::route::Route;
use crate::ui::share::{Offer, address_of, copyable, with_caution};
use crate::ui::widgets::{markdown, print_button};
use crate::ui::workshop::{kind_of, step_href};

impl Workshop {
    /// Those that its link holds.
    pub fn secrets(&self) -> Set<String> {
        self.bundle.for_learners().unwrap_or_default().secrets()
    }

    /// A link that needs nothing to be in the browser yet. A step's number can follow it.
    pub fn href(&self) -> String {
        if self.is_ready_made {
            return step_href(&self.agenda.plan.id, None);
        }
        Route::Join(self.bundle.for_learners().map(|bundle| to_code(&bundle)).unwrap_or_default()).href()
    }
}

pub fn link(workshop: &Workshop) -> AnyView {
    let bundle = workshop.bundle.for_learners().unwrap_or_default();
    view! {
        <div class="share panel">
            <p>"Give learners this link, or show its code on the projector. It leaves out your notes."</p>
            <Offer
                href=workshop.href()
                file=(format!("{}.json", workshop.agenda.plan.id), bundle.encode())
                secrets=bundle.secrets()
            />
            <p>
                <a href=workshop.href() target="_blank">
                    "See it as a learner"
                </a>
            </p>
            <p class="muted">{NOT_FOR_EXAMS}</p>
        </div>
    }
    .into_any()
}

pub fn run_sheet(workshop: Workshop) -> AnyView {
    with_caution(workshop.secrets(), move || steps(&workshop))
}

fn steps(workshop: &Workshop) -> AnyView {
    let plan = &workshop.agenda.plan;
    let href = workshop.href();
    let row = |(index, (stop, title)): (usize, (&Stop, &String))| {
        let start = plan.minutes_before(index);
        let href = format!("{href}/{}", index + 1);
        view! {
            <li>
                <time>{format!("{}:{:02}", start / 60, start % 60)}</time>
                <div>
                    <h2>
                        <a href=href.clone() target="_blank">
                            {format!("{}. {title}", index + 1)}
                        </a>
                        " "
                        <span class="muted">{format!("{} · {} min", kind_of(&stop.activity), stop.minutes)}</span>
                    </h2>
                    {markdown(&stop.notes)}
                    <details>
                        <summary>{Icon::Arrow.view()}"Catch-up link"</summary>
                        {copyable("The link to this step", address_of(&href))}
                    </details>
                </div>
            </li>
        }
    };
    view! {
        <div class="backup no-print">
            <p class="muted">{outline(plan)}" A catch-up link takes a latecomer straight to its step."</p>
            {print_button()}
        </div>
        <ol class="run-sheet panel">
            {plan.steps.iter().zip(&workshop.agenda.titles).enumerate().map(row).collect_view()}
        </ol>
    }
    .into_any()
}
