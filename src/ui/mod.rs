//! The site. Views show what `explain` and `course` work out, and hold no rules of their own.

mod browser;
mod challenge;
mod classroom;
mod content;
mod course;
mod deferred;
mod header;
mod home;
mod icon;
mod import;
pub mod interpreters;
mod lesson;
mod notices;
mod playground;
mod practice;
mod reference;
mod route;
mod share;
mod storage;
mod teach;
mod widgets;
mod workbench;
mod workshop;

use leptos::prelude::*;

use notices::{NoticeList, Notices};
use route::{Route, Showing};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        browser::show_crash(&panic.to_string());
    }));
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let notices = Notices::provide();
    let route = Route::follow();
    let page = move || {
        notices.dismiss_passing();
        match route.get() {
            Route::Home => view! { <home::Home /> }.into_any(),
            Route::Playground(example) => view! { <playground::Playground example /> }.into_any(),
            Route::Course => deferred::course(|| view! { <course::CourseMap /> }),
            Route::Lesson(id, anchor) => {
                deferred::course(move || view! { <lesson::LessonPage id=id.clone() anchor=anchor.clone() /> })
            }
            Route::LessonBench(id, part) => {
                deferred::course(move || view! { <lesson::LessonBench id=id.clone() part=part.clone() /> })
            }
            Route::Reference(page, entry) => {
                deferred::course(move || view! { <reference::ReferencePage page=page.clone() entry=entry.clone() /> })
            }
            Route::EntryBench(page, entry) => {
                deferred::course(move || view! { <reference::EntryBench page=page.clone() entry=entry.clone() /> })
            }
            Route::Challenges => deferred::course(|| view! { <challenge::ChallengeList /> }),
            Route::Challenge(id, number) => {
                deferred::course(move || view! { <challenge::ChallengePage id=id.clone() number /> })
            }
            Route::Scene(showing, code) => deferred::share(move || share::scene_page(showing, code.clone())),
            Route::Teach(path) => deferred::teach(move || teach::page(path.clone())),
            Route::Join(path) => deferred::workshop(move || workshop::join_page(path.clone())),
            Route::Workshop(path) => deferred::workshop(move || workshop::page(path.clone())),
            Route::Practice(path) => deferred::practice(move || view! { <practice::PracticePage path=path.clone() /> }),
            Route::Unknown => view! { <widgets::NotFound /> }.into_any(),
        }
    };
    view! {
        <Show when=move || !matches!(*route.read(), Route::Scene(Showing::Embedded | Showing::Presented, _))><header::Header route /></Show>
        {page}
        <NoticeList />
    }
}
