//! The editor that `kubectl edit` opens.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::super::editor::{CodeMirror, create};
use super::session::{Activity, Session};
use crate::shell::{Editing, Output, Progress};
use crate::ui::deferred;
use crate::ui::widgets::Modal;

#[component]
pub fn EditDialog(session: Session) -> impl IntoView {
    let editing = move || match &*session.activity.read() {
        Activity::Editing(editing) => Some(editing.clone()),
        _ => None,
    };
    let is_editing = Memo::new(move |_| editing().is_some());
    let is_open = RwSignal::new(false);
    Effect::new(move || is_open.set(is_editing.get()));
    let close = move |is_open: &bool, was_open: Option<&bool>, _| {
        if !is_open && was_open == Some(&true) {
            if is_editing.get_untracked() {
                session.finish(Output { stderr: "Edit cancelled, no changes made.".into(), ..Output::default() });
            }
            session.focus();
            session.go_on();
        }
    };
    Effect::watch(move || is_open.get(), close, true);
    view! {
        <Modal title="kubectl edit" is_open>
            {deferred::editor(move || editing().map(|editing| view! { <EditForm session editing is_open /> }))}
        </Modal>
    }
}

#[component]
fn EditForm(session: Session, editing: Editing, is_open: RwSignal<bool>) -> impl IntoView {
    let host = NodeRef::<Div>::new();
    let editor = StoredValue::new_local(None::<CodeMirror>);
    let title = editing.title.clone();
    let text = StoredValue::new(editing.text.clone());
    let editing = StoredValue::new(editing);
    let problem = RwSignal::new(String::new());
    let save = move || {
        let save = |run: &mut _| editing.read_value().save(&text.read_value(), run);
        // A refused edit stays open, so that it is not lost.
        match save(&mut session.common.bench.run_now()) {
            Output { exit: 0, .. } => session.act(|run| Progress::Done(save(run))),
            refusal => problem.set(refusal.stderr),
        }
    };
    host.on_load(move |host| {
        let on_edit = Closure::<dyn Fn(String)>::new(move |new| text.set_value(new)).into_js_value();
        let [on_cursor, on_run] =
            [Closure::<dyn Fn()>::new(|| {}), Closure::<dyn Fn()>::new(save)].map(Closure::into_js_value);
        let made = create(&host, &on_edit, &on_cursor, &on_run);
        made.show(&editing.read_value().title, &text.read_value());
        editor.set_value(Some(made.clone()));
        request_animation_frame(move || made.reveal(1, true));
    });
    on_cleanup(move || editor.try_get_value().flatten().iter().for_each(CodeMirror::destroy));
    view! {
        <div class="terminal-edit">
            <p>"This is the live "<code>{title}</code>". Saving changes the cluster, and not Git."</p>
            <div class="editor-panel"><div class="editor" node_ref=host></div></div>
            <p role="alert" data-tone="bad">{problem}</p>
            <div class="controls">
                <button class="button" on:click=move |_| is_open.set(false)>"Cancel"</button>
                <button class="button primary" on:click=move |_| save()>"Save"</button>
            </div>
        </div>
    }
}
