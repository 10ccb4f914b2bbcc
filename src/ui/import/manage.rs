//! Naming and deleting the import that is open.

use leptos::ev;
use leptos::prelude::*;

use super::ImportId;
use crate::ui::browser;
use crate::ui::icon::Icon;
use crate::ui::route::Route;
use crate::ui::widgets::{Confirm, IconButton, Modal};

#[component]
pub fn ManageButton(import: ImportId, name: RwSignal<String>) -> impl IntoView {
    let import = StoredValue::new(import);
    let is_open = RwSignal::new(false);
    let is_deleting = RwSignal::new(false);
    let typed = RwSignal::new(String::new());
    let open = move |_| {
        typed.set(name.get());
        is_open.set(true);
    };
    let rename = move |event: ev::SubmitEvent| {
        event.prevent_default();
        name.set(typed.read().trim().to_owned());
        import.read_value().rename(name.get());
        is_open.set(false);
    };
    let ask = move |_| {
        is_open.set(false);
        is_deleting.set(true);
    };
    let delete = Callback::new(move |()| {
        import.read_value().delete();
        browser::go(&Route::Playground(None).href());
    });
    view! {
        <IconButton icon=Icon::Pencil label="Rename or delete this import" on:click=open />
        <Modal title="This import" is_open>
            <form class="confirm" on:submit=rename>
                <label class="field">"Name" <input type="text" maxlength="60" bind:value=typed /></label>
                <div class="controls">
                    <button class="button quiet" type="button" on:click=ask>
                        "Delete…"
                    </button>
                    <button class="button primary" disabled=move || typed.read().trim().is_empty()>
                        "Rename"
                    </button>
                </div>
            </form>
        </Modal>
        <Confirm
            title="Delete this import?"
            text="Its files, your edits and its cluster are deleted from this browser. That cannot be undone."
            verb="Delete it"
            is_open=is_deleting
            on_confirm=delete
        />
    }
}
