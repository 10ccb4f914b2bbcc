//! Bringing one's own files in, and taking them and the board out again.

mod reading;

use std::cell::RefCell;

use leptos::ev;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use reading::DroppedFiles;

use super::browser;
use super::route::Route;
use super::widgets::prose;
use crate::argocd::Files;
use crate::course::Draft;
use crate::explain::{capitalised, counted};
use crate::ui::session::SessionState;
use crate::world::import::{Import, to_zip};

const MAX_NOTES: usize = 3;

thread_local! {
    /// An import on its way to the page for one's own files. It may be too large for the browser's storage.
    static ARRIVING: RefCell<Option<Import>> = const { RefCell::new(None) };
}

/// Takes in what was imported on another page.
pub fn receive(session: SessionState) {
    let Some(Import { workspace, notes }) = ARRIVING.take() else { return };
    let count = workspace.files.len() - 1;
    let mut message = format!("Imported {}.", counted(count, "file"));
    for note in notes.iter().take(MAX_NOTES) {
        message += &format!(" {note}");
    }
    if notes.len() > MAX_NOTES {
        message += &format!(" And {} more notes, which `wavepool plan` prints.", notes.len() - MAX_NOTES);
    }
    session.update(|session| {
        session.edit_with_undo(message, |draft| *draft = Draft::imported(workspace.files));
        session.reset_cluster();
    });
}

/// `home` is the example whose draft takes the files, or `None` if it is the one on this page.
#[component]
pub fn ImportDialog(home: Option<String>, is_open: RwSignal<bool>) -> impl IntoView {
    let session = SessionState::get();
    let home = StoredValue::new(home);
    let problem = RwSignal::new(String::new());
    let is_reading = RwSignal::new(false);
    let pasted = RwSignal::new(String::new());
    let finish = move |files: Result<Files, String>| {
        // The dialog may have been closed while the files were read.
        if is_reading.try_set(false).is_some() {
            return;
        }
        match files.and_then(|files| Import::of(files).map_err(|error| error.to_string())) {
            Err(cause) => problem.set(format!("Nothing was imported: {cause}.")),
            Ok(import) => {
                ARRIVING.set(Some(import));
                match home.get_value() {
                    Some(example) => browser::go(&Route::Playground(Some(example)).href()),
                    None => receive(session),
                }
                is_open.set(false);
            }
        }
    };
    let take = move |dropped: DroppedFiles| {
        if !dropped.is_empty() {
            is_reading.set(true);
            problem.set(String::new());
            spawn_local(async move { finish(dropped.read().await) });
        }
    };
    browser::listen(ev::drop, move |event| event.data_transfer().iter().map(DroppedFiles::dropped).for_each(take));
    let picker = move |label: &'static str, is_for_folder: bool| {
        let input = NodeRef::<Input>::new();
        input.on_load(move |input| drop(input.toggle_attribute_with_force("webkitdirectory", is_for_folder)));
        let choose = move |_| {
            take(DroppedFiles::picked(input.get().and_then(|input| input.files())));
            if let Some(input) = input.get() {
                input.set_value("");
            }
        };
        view! {
            <button
                class="button"
                on:click=move |_| {
                    if let Some(input) = input.get() {
                        input.click();
                    }
                }
            >
                {label}
            </button>
            <input type="file" multiple hidden aria-label=label node_ref=input on:change=choose />
        }
    };
    let download = move |_| {
        browser::download_bytes("wavepool-workspace.zip", &to_zip(&session.workspace.read())).unwrap_or_default()
    };
    let line = |text: &str| view! { <p class="caution">{prose(&capitalised(text))}</p> };
    view! {
        <div class="share import">
            <p>
                <strong>"Nothing leaves your browser."</strong>
                " The files are read here, and replace those under “Your own manifests”."
            </p>
            <div class="drop-zone">
                <span role="status">
                    {move || if is_reading.get() { "Reading…" } else { "Drop YAML or JSON files here, or a folder" }}
                </span>
                <div>{picker("Pick files", false)}{picker("Pick a folder", true)}</div>
            </div>
            <div role="alert">{move || problem.read().lines().map(line).collect_view()}</div>
            <div class="copyable">
                <textarea
                    rows="3"
                    aria-label="Manifests to import"
                    placeholder="Or paste them, such as the output of helm template"
                    spellcheck="false"
                    bind:value=pasted
                ></textarea>
                <button
                    class="button primary"
                    disabled=move || pasted.read().is_empty()
                    on:click=move |_| finish(Ok([("pasted.yaml".to_owned(), pasted.get().into())].into()))
                >
                    "Import the text"
                </button>
            </div>
            <p class="muted">
                "If one file is the Application for the rest, its settings are used. Whatever the files name and do not define is assumed to exist."
            </p>
            <div class="share-more">
                <button class="button" on:click=download>
                    "Download the files on this page"
                </button>
            </div>
        </div>
    }
}
