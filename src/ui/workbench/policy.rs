//! Above the Application's file: switches that rewrite it.

use leptos::prelude::*;

use super::bench::Bench;
use crate::explain::Switch;

#[component]
pub fn PolicySwitches() -> impl IntoView {
    let bench = Bench::get();
    let app = Memo::new(move |_| bench.workspace.read().own_application().ok());
    let switch = move |switch: Switch| {
        let is_on = move || app.read().as_ref().is_some_and(|app| switch.is_on(app));
        let toggle = move |event| {
            let (Some(app), mut files) = (app.get(), bench.files.draft().get().files) else { return };
            match switch.set(!is_on(), &app, &mut files) {
                Ok(()) => bench.files.change(|draft| draft.files = files),
                Err(error) => {
                    event_target::<web_sys::HtmlInputElement>(&event).set_checked(is_on());
                    bench.notices.say(error.to_string());
                }
            }
        };
        view! {
            <label class="check" title=switch.help>
                <input type="checkbox" role="switch" aria-description=switch.help prop:checked=is_on disabled=move || app.read().is_none() on:change=toggle />
                {switch.label.trim_end_matches("=true")}
            </label>
        }
    };
    view! {
        <div class="policy">
            <p class="muted">"This tells Argo CD what to sync, and how. It is applied to the cluster with each Sync or Push, and is not in Git."</p>
            <div role="group" aria-label="Sync policy">{Switch::POLICY.map(switch)}</div>
            <details>
                <summary>"Sync options"</summary>
                <div role="group" aria-label="Sync options">{Switch::OPTIONS.map(switch)}</div>
            </details>
        </div>
    }
}
