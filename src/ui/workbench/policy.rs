//! Above the Application's file: switches that rewrite it.

use leptos::prelude::*;

use crate::explain::Switch;
use crate::ui::notices::Notices;
use crate::ui::session::SessionState;

#[component]
pub fn PolicySwitches() -> impl IntoView {
    let session = SessionState::get();
    let app = Memo::new(move |_| session.workspace.read().own_application().ok());
    let notices = Notices::get();
    let switch = move |switch: Switch| {
        let is_on = move || app.read().as_ref().is_some_and(|app| switch.is_on(app));
        let toggle = move |event| {
            let Some(app) = app.get() else { return };
            let mut files = session.draft.get().files;
            match switch.set(!is_on(), &app, &mut files) {
                Ok(()) => session.update(|session| session.edit(|draft| draft.files = files)),
                Err(error) => {
                    event_target::<web_sys::HtmlInputElement>(&event).set_checked(is_on());
                    notices.say(error.to_string());
                }
            }
        };
        view! {
            <label class="check" title=switch.help>
                <input
                    type="checkbox"
                    role="switch"
                    aria-description=switch.help
                    prop:checked=is_on
                    disabled=move || app.read().is_none()
                    on:change=toggle
                />
                {switch.label.trim_end_matches("=true")}
            </label>
        }
    };
    view! {
        <div class="policy">
            <p class="muted">
                "This tells Argo CD what to sync, and how. It is applied to the cluster with each Sync or Push, and is not in Git."
            </p>
            <div role="group" aria-label="Sync policy">
                {Switch::POLICY.map(switch)}
            </div>
            <details>
                <summary>"Sync options"</summary>
                <div role="group" aria-label="Sync options">
                    {Switch::OPTIONS.map(switch)}
                </div>
            </details>
        </div>
    }
}
