//! A lab: steps in the terminal, each noticed when it is done.

use leptos::prelude::*;

use super::Reading;
use crate::course::PartProgress;
use crate::course::check::{judge_lab_step, start_lab};
use crate::course::pack::{Lab, LabStep};
use crate::ui::browser;
use crate::ui::course::{Handover, with_handover};
use crate::ui::icon::Icon;
use crate::ui::route::Route;
use crate::ui::widgets::{markdown, prose};
use crate::ui::workbench::{Pane, Tab, Workbench};

/// Of what the terminal has printed in one step, this much is kept.
const MAX_PRINTED_BYTES: usize = 1_000_000;

/// The lab as it stands in its lesson.
pub fn invitation(reading: Reading, lab: &Lab) -> AnyView {
    let id = lab.id.clone();
    let href = Route::LessonBench(reading.id.get_value(), lab.id.clone()).href();
    let is_done = Memo::new(move |_| reading.done(&id).is_solved);
    view! {
        <section class="invitation panel">
            <p class="eyebrow">"Lab"{move || is_done.get().then(|| view! { <span class="status" data-tone="good">{Icon::Check.view()}"Done"</span> })}</p>
            <h2>{lab.title.clone()}</h2>
            <ol>{lab.steps.iter().map(|step| view! { <li>{prose(&step.title)}</li> }).collect_view()}</ol>
            <a class="button large" class:primary=move || !is_done.get() href=href>"Open the lab"{Icon::Arrow.view()}</a>
        </section>
    }
    .into_any()
}

pub fn page(reading: Reading, lab: Lab) -> AnyView {
    browser::set_title(&lab.title);
    let key = format!("lab/{}/{}", reading.id.read_value(), lab.id);
    let lab = StoredValue::new(lab);
    with_handover(
        key,
        move || start_lab(&lab.read_value()),
        move |handover| {
            notice_steps(reading, lab, handover);
            let lead = brief(reading, lab, handover);
            let tabs = vec![Tab::Terminal, Tab::Cluster, Tab::Events];
            view! { <Workbench lead controls=().into_any() tabs on_run=Callback::new(|()| ()) /> }.into_any()
        },
    )
}

/// Looks again whenever a command ends or the picture changes.
fn notice_steps(reading: Reading, lab: StoredValue<Lab>, handover: Handover) {
    let printed = RwSignal::new(String::new());
    let done = handover.steps_done;
    handover.terminal.listen(move |entered| {
        let mut printed = printed.write();
        if printed.len() > MAX_PRINTED_BYTES {
            printed.clear();
        }
        printed.extend([&*entered.output.stdout, &entered.output.stderr]);
    });
    Effect::watch(
        move || (handover.bench.player.frame.get(), printed.track()),
        move |_, _, _| {
            let is_done = |step: &LabStep| judge_lab_step(step, &handover.now(), &printed.read_untracked()).is_ok();
            if lab.read_value().steps.get(done.get_untracked()).is_some_and(is_done) {
                printed.write_untracked().clear();
                done.update(|done| *done += 1);
            }
        },
        false,
    );
    Effect::watch(
        move || done.get(),
        move |done, _, _| {
            printed.write_untracked().clear();
            if *done >= lab.read_value().steps.len() {
                reading.record(&lab.read_value().id, PartProgress { is_solved: true, ..PartProgress::default() });
            }
            browser::with_element(".lab .brief-body", |body| body.set_scroll_top(0));
        },
        false,
    );
}

fn brief(reading: Reading, lab: StoredValue<Lab>, handover: Handover) -> AnyView {
    let done = handover.steps_done;
    let count = lab.read_value().steps.len();
    let back = Route::Lesson(reading.id.get_value(), Some(lab.read_value().id.clone())).href();
    let dot = move |index: usize| view! { <i class:done=move || { done.get() > index } class:now=move || done.get() == index></i> };
    let last = move || {
        let step = lab.read_value().steps.get(done.get().checked_sub(1)?)?.clone();
        Some(
            view! { <div class="lesson" data-tone="good"><h2>{Icon::Check.view()}{prose(&step.title)}</h2>{markdown(&step.after)}</div> },
        )
    };
    let step = move || lab.read_value().steps.get(done.get()).cloned();
    let current = move || {
        match step() {
        Some(step) => view! {
            <div class="lab-step">
                <h2>{format!("{}. ", done.get() + 1)}{prose(&step.title)}</h2>
                {markdown(&step.say)}
                <pre class="console" tabindex="0"><b>{step.run.trim().to_owned()}</b></pre>
            </div>
        }
        .into_any(),
        None => view! { <div class="lab-step"><h2>"That is the whole lab"</h2><p>"The cluster is still yours to try things in."</p></div> }.into_any(),
    }
    };
    let is_over = Memo::new(move |_| done.get() >= count);
    // On a phone the terminal hides the steps, so a button says that there is a new one.
    let pane = handover.bench.pane;
    let read = Memo::new(
        move |last: Option<&usize>| {
            if pane.get() == Pane::Task { done.get() } else { last.copied().unwrap_or_default() }
        },
    );
    view! {
        <section class="panel brief handover lab" class:unread=move || read.get() != done.get() aria-label="Lab">
            <div class="brief-body" tabindex="0" role="group" aria-label="The current step">
                <div class="eyebrow">
                    <p><a href=back.clone()>"Back to the lesson"</a></p>
                    <span class="lab-dots" role="img" aria-label=move || format!("{} of {count} steps done", done.get())>{(0..count).map(dot).collect_view()}</span>
                </div>
                <h1>{lab.read_value().title.clone()}</h1>
                <div aria-live="polite">{last}{current}</div>
            </div>
            <div class="brief-actions">
                <button class="button primary read-on" on:click=move |_| pane.set(Pane::Task)>{Icon::Check.view()}"Done. Read on"</button>
                <button class="button primary" hidden=is_over on:click=move |_| step().into_iter().for_each(|step| handover.terminal.offer(step.run.trim()))>
                    "Type it for me"
                </button>
                <button class="button" hidden=is_over on:click=move |_| done.update(|done| *done += 1)>"Skip"</button>
                <button class="button quiet" hidden=move || !handover.is_touched() on:click=move |_| handover.start_over()>"Start over"</button>
                <a class="button primary" hidden=move || !is_over.get() href=back>"On with the lesson"{Icon::Arrow.view()}</a>
            </div>
        </section>
    }
    .into_any()
}
