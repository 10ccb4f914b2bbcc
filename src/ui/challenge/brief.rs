//! What every kind of part shows: its heading, and its ending.

use leptos::prelude::*;

use super::Position;
use super::attempt::Attempt;
use crate::course::stops;
use crate::ui::classroom::Classroom;
use crate::ui::course::route_to;
use crate::ui::icon::Icon;
use crate::ui::notices::Notices;
use crate::ui::progress::Tracker;
use crate::ui::route::Route;
use crate::ui::widgets::markdown;

pub fn heading(attempt: Attempt) -> AnyView {
    let Position { pack, listing, parts, index } = &*attempt.position.read_value();
    let lesson = pack.lessons.iter().position(|lesson| Some(&lesson.id) == listing.lesson.as_ref()).map(|index| {
        let href = Route::Lesson(pack.lessons[index].id.clone(), None).href();
        view! {
            " · "
            <a href=href title=pack.lessons[index].title.clone()>
                {format!("Lesson {}", index + 1)}
            </a>
        }
    });
    let step = |(other, part): (usize, &crate::course::pack::Part)| {
        let id = part.id.clone();
        let is_solved = Memo::new(move |_| attempt.tracker.progress.read().part(&id).is_solved);
        let title = format!("Part {}: {}", other + 1, part.title);
        let label = title.clone();
        view! {
            <a
                href=Route::Challenge(listing.id.clone(), Some(other + 1)).href()
                class:solved=is_solved
                aria-current=(other == *index).then_some("step")
                aria-label=move || format!("{label}{}", if is_solved.get() { ", solved" } else { "" })
                title=title
            >
                {move || if is_solved.get() { Icon::Check.view() } else { (other + 1).into_any() }}
            </a>
        }
    };
    let has_parts = parts.len() > 1;
    let was_solved = move || (!has_parts && attempt.done().is_solved).then_some(" · Solved");
    view! {
        <div class="eyebrow">
            <p>
                <a href=Route::Challenges.href()>"Challenge"</a>
                {lesson.filter(|_| Classroom::with(|_| ()).is_none())}
                " · "
                {listing.level.name()}
                {was_solved}
            </p>
            {has_parts
                .then(|| {
                    view! {
                        <nav class="parts" aria-label="Parts">
                            {parts.iter().enumerate().map(step).collect_view()}
                        </nav>
                    }
                })}
        </div>
        <h1>{listing.title.clone()}{has_parts.then(|| view! { <small>{parts[*index].title.clone()}</small> })}</h1>
        {markdown(&parts[*index].situation)}
    }
    .into_any()
}

pub fn lesson(attempt: Attempt, title: &'static str) -> AnyView {
    let text = attempt.position.with_value(|position| position.parts[position.index].lesson.clone());
    view! {
        <div class="lesson" data-tone="good">
            <h2 tabindex="-1">{Icon::Check.view()}{title}</h2>
            {markdown(&text)}
        </div>
    }
    .into_any()
}

pub fn next_link(attempt: Attempt) -> AnyView {
    let Position { pack, listing, parts, index } = &*attempt.position.read_value();
    // Who came by way of the lesson goes on through the course, and anyone else down the list.
    let has_read = |lesson: &String| Tracker::detached(lesson, Notices::get()).progress.read_untracked().visited > 0;
    let onward = stops(pack).into_iter().skip_while(|stop| stop.id != listing.id).nth(1);
    let (route, text) =
        match (onward.filter(|_| listing.lesson.as_ref().is_some_and(has_read)), pack.after(&listing.id)) {
            _ if index + 1 < parts.len() => (Route::Challenge(listing.id.clone(), Some(index + 2)), " part"),
            (Some(stop), _) => (route_to(&stop), if stop.is_lesson { " lesson" } else { " challenge" }),
            (_, Some(next)) => (Route::Challenge(next.id.clone(), None), " challenge"),
            _ => (Route::Challenges, ": all challenges"),
        };
    let step = Classroom::with(|rules| rules.next.clone()).filter(|_| index + 1 == parts.len());
    let (href, text) = step.map_or((Some(route.href()), text), |next| (next, " step"));
    view! {
        <a class="button primary" hidden=href.is_none() href=href aria-label=format!("Next{text}")>
            <span>"Next"<span class="next-what">{text}</span></span>
            {Icon::Arrow.view()}
        </a>
    }
    .into_any()
}
