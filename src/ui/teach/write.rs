//! Writes a challenge: its files in a playground, the rest in forms or YAML, with the validator looking on.

use gloo_timers::callback::Timeout;
use leptos::context::Provider;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::studio::{Studio, fresh_id};
use super::{OWN, forms, plan_href};
use crate::argocd::Files;

use crate::course::pack::{Listing, Task};
use crate::course::workshop::{Activity, ChallengeDraft, Role, Stop};
use crate::explain::Tone;
use crate::ui::challenge::ChallengePage;
use crate::ui::classroom::{Classroom, Rules};
use crate::ui::notices::Notices;
use crate::ui::route::Route;
use crate::ui::storage::DRAFT;
use crate::ui::widgets::{Menu, NotFound, markdown, prose, status, switcher};
use crate::ui::{browser, interpreters, playground, workbench};
use crate::world::{APPLICATION_FILE, Workspace};

const PAUSE_BEFORE_CHECK: u32 = 400;

#[derive(Clone, Copy)]
pub struct Pen {
    studio: Studio,
    pub sketch: Memo<ChallengeDraft>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Files,
    Forms,
    Yaml,
    Learner,
}

impl Pen {
    fn changed(self, change: impl FnOnce(&mut ChallengeDraft)) -> ChallengeDraft {
        let mut sketch = self.sketch.get_untracked();
        change(&mut sketch);
        sketch
    }

    pub fn change(self, change: impl FnOnce(&mut ChallengeDraft)) {
        self.studio.save(self.changed(change).kit);
    }

    pub fn change_with_undo(self, description: &str, change: impl FnOnce(&mut ChallengeDraft)) {
        self.studio.save_with_undo(description, self.changed(change).kit);
    }

    pub fn listing(self) -> Option<Listing> {
        self.sketch.with(|sketch| sketch.kit.index().ok()?.find(&sketch.id).cloned())
    }
}

/// An Application that is the usual one is left out, so that learners do not get it to edit.
fn without_usual_application(mut files: Files) -> Files {
    files.retain(|name, text| name != APPLICATION_FILE || **text != Workspace::application_text("."));
    files
}

pub fn start(studio: Studio, files: Files) -> AnyView {
    let sketch = ChallengeDraft::new(studio.kit.get_untracked(), fresh_id("mine"), &without_usual_application(files));
    studio.save(sketch.kit.clone());
    window().location().replace(&Route::Teach(format!("write/{}", sketch.id)).href()).ok();
    ().into_any()
}

pub fn page(studio: Studio, id: String) -> AnyView {
    let pen = Pen { studio, sketch: Memo::new(move |_| ChallengeDraft { kit: studio.kit.get(), id: id.clone() }) };
    if untrack(|| pen.listing()).is_none() {
        return view! { <NotFound /> }.into_any();
    }
    browser::set_title("Write a challenge");
    let sheet = RwSignal::new(Sheet::Files);
    let faults = validate_as_it_changes(pen);
    let sheets = vec![
        (Sheet::Files, "1. Files"),
        (Sheet::Forms, "2. Goals and hints"),
        (Sheet::Yaml, "YAML"),
        (Sheet::Learner, "Try it as a learner"),
    ];
    let beside_verdict = move |form: AnyView| {
        view! { <main class="writing"><h1 class="visually-hidden">"Write a challenge"</h1><div class="fields">{form}</div>{verdict(pen, faults)}</main> }.into_any()
    };
    let body = move || {
        let sheet = sheet.get();
        untrack(|| match sheet {
            Sheet::Files => files(pen),
            Sheet::Forms => beside_verdict(forms::page(pen)),
            Sheet::Yaml => beside_verdict(yaml(pen)),
            Sheet::Learner => as_learner(pen),
        })
    };
    let summary = move || match faults.read().as_deref() {
        None => status(Tone::Neutral, "Checking…"),
        Some([]) => status(Tone::Good, "Valid"),
        Some(faults) => status(Tone::Warning, &format!("{} to do", faults.len())),
    };
    let adopt = move |_| {
        studio.ensure_plan();
        let activity = Activity::Challenge(pen.sketch.read().id.clone());
        studio.change_plan(|plan| {
            let is_new = plan.steps.iter().all(|step| step.activity != activity);
            plan.steps.extend(is_new.then_some(Stop { activity, minutes: 8, notes: String::new() }));
        });
        browser::go(&plan_href(OWN));
    };
    view! {
        <div class="in-workshop">
            <nav class="workshop-bar writing-bar" aria-label="Writing">
                {switcher("segments", "Sheet", sheets, sheet)}
                <button class="workshop-title" on:click=move |_| sheet.set(Sheet::Forms)>{summary}</button>
                <button class="button small primary" on:click=adopt>"Add to my workshop"</button>
            </nav>
            {body}
        </div>
    }
    .into_any()
}

fn validate_as_it_changes(pen: Pen) -> RwSignal<Option<Vec<String>>> {
    let faults = RwSignal::new(None);
    // Dropping the last timer calls it off.
    Effect::new(move |_: Option<Timeout>| {
        let sketch = pen.sketch.get();
        Timeout::new(PAUSE_BEFORE_CHECK, move || {
            spawn_local(async move {
                if sketch.may_need_interpreters() {
                    interpreters::load().await.ok();
                }
                faults.try_set(Some(sketch.faults()));
            });
        })
    });
    faults
}

fn verdict(pen: Pen, faults: RwSignal<Option<Vec<String>>>) -> AnyView {
    let list = move || {
        match faults.get() {
        Some(faults) if faults.is_empty() => view! { <p>{status(Tone::Good, "The starter fails, the solution passes, and each wrong answer is caught.")}</p> }.into_any(),
        faults => faults.into_iter().flatten().map(|fault| view! { <p class="trouble">{prose(&fault)}</p> }).collect_view().into_any(),
    }
    };
    let preview = move || {
        let part = pen.sketch.read().part().ok()?;
        let Task::Build(build) = &part.task else { return None };
        let goals = build
            .goals
            .iter()
            .map(|goal| view! { <li><p class="goal-text">{prose(&goal.text)}</p></li> })
            .collect_view();
        Some(
            view! { <h3>{pen.listing().map(|listing| listing.title)}</h3>{markdown(&part.situation)}<div class="goals"><ul>{goals}</ul></div> },
        )
    };
    let delete = move |_| {
        if window().confirm_with_message("Delete this challenge?") == Ok(true) {
            pen.studio.replace("The challenge is deleted.", pen.sketch.get().delete());
            browser::go(&Route::Teach(String::new()).href());
        }
    };
    view! {
        <aside class="fields" aria-label="Verdict and preview">
            <section class="fields panel validation">
                <h2>"The validator says"</h2>
                <div class="fields" role="status">{list}</div>
                <p class="muted">"Mark the solution and test answers under Files. A challenge can be handed out before it has them all."</p>
            </section>
            <section class="fields panel"><h2>"The learner reads"</h2>{preview}</section>
            <button class="button quiet" on:click=delete>"Delete this challenge"</button>
        </aside>
    }
    .into_any()
}

fn yaml(pen: Pen) -> AnyView {
    let area = move |label: &'static str, path: String| {
        let text = pen.sketch.read().kit.pack.get(&path).map(ToString::to_string).unwrap_or_default();
        let write = move |event| {
            pen.change(|sketch| drop(sketch.kit.pack.insert(path.clone(), event_target_value(&event).into())))
        };
        view! { <label class="field"><span>{label}</span><textarea class="code" rows="22" wrap="off" spellcheck="false" prop:value=text on:input=write></textarea></label> }
    };
    let (challenge, answers) = pen.sketch.with(|sketch| (sketch.path(), sketch.answers_path()));
    view! {
        <p class="muted">"This is the pack format, which has more kinds of trial, goal and part than the forms do. The forms drop comments when they rewrite it."</p>
        {area("The challenge", challenge)}
        {area("Its test answers", answers)}
    }
    .into_any()
}

fn files(pen: Pen) -> AnyView {
    let notices = Notices::get();
    let whole = move |role: Role| {
        let mut files = pen.sketch.read().files(&role).unwrap_or_default();
        files.get_or_insert_with(APPLICATION_FILE.into(), || Workspace::application_text(".").into());
        files
    };
    let menu = move |own: workbench::Files| {
        let mark = move |role: Role, title: String, help: &'static str| {
            let said = format!("These files are now {}.", title.to_lowercase());
            let mark = move |_| match pen.sketch.get().part() {
                Ok(_) => pen.change_with_undo(&said, |sketch| {
                    sketch.mark(&role, &without_usual_application(own.draft().get().files))
                }),
                Err(problem) => notices.say(format!("Mend the YAML first: {problem}")),
            };
            view! { <button on:click=mark><strong>{prose(&title)}</strong><span>{help}</span></button> }
        };
        let load = move |role: Role, title: &'static str| {
            view! { <button on:click=move |_| own.change_with_undo("The editor has other files now.".into(), |draft| draft.files = whole(role.clone()))>{title}</button> }
        };
        let goals = pen
            .sketch
            .read()
            .part()
            .ok()
            .and_then(|part| if let Task::Build(build) = part.task { Some(build.goals) } else { None });
        let wrong = goals
            .into_iter()
            .flatten()
            .map(|goal| {
                mark(
                    Role::Wrong(goal.id),
                    format!("A wrong answer to “{}”", goal.text),
                    "The validator makes sure that it misses that goal.",
                )
            })
            .collect_view();
        view! {
            <Menu label="Mark these files as".into_any()>
                {mark(Role::Starter, "The starter".into(), "What learners begin with. It must fail.")}
                {mark(Role::Solution, "The solution".into(), "Shown after the last hint. It must pass.")}
                {mark(Role::Right, "Another right answer".into(), "Proves that the goals judge the result, not the text.")}
                {wrong}
                {load(Role::Starter, "Load the starter into the editor")}
                {load(Role::Solution, "Load the solution into the editor")}
            </Menu>
        }
        .into_any()
    };
    playground::sandbox(
        format!("{DRAFT}teach/files/{}", pen.sketch.read().id),
        crate::course::Draft::of(whole(Role::Starter)),
        false,
        menu,
    )
    .1
}

fn as_learner(pen: Pen) -> AnyView {
    let ChallengeDraft { kit, id } = pen.sketch.get();
    let Ok(index) = kit.index() else { return view! { <NotFound /> }.into_any() };
    let rules = Rules {
        scope: None,
        own: kit.pack,
        index,
        has_hints: true,
        has_solutions: true,
        steps: Vec::new(),
        next: None,
        on_check: Callback::new(drop),
    };
    view! { <Provider value=Classroom::new(rules)><ChallengePage id number=None /></Provider> }.into_any()
}
