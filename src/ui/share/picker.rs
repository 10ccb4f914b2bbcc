//! Files that are dropped or picked.

use leptos::ev;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

use crate::course::StoredError;
use crate::course::share::MAX_BYTES;

/// A file's name or its path in the folder, and its text or why it has none.
pub type Picked = (String, Result<String, String>);

async fn read(file: File) -> Picked {
    let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    let name = path.and_then(|path| Some(path.split_once('/')?.1.to_owned())).unwrap_or_else(|| file.name());
    if file.size() > MAX_BYTES as f64 {
        return (name, Err(StoredError::TooLarge.to_string()));
    }
    (name, JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()).ok_or("cannot be read".into()))
}

/// With `children` it is a place to drop files on, and otherwise just a button.
#[component]
pub fn FilePicker(
    label: &'static str,
    #[prop(into)] on_pick: Callback<Vec<Picked>>,
    #[prop(optional)] is_for_folder: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let is_over = RwSignal::new(false);
    let take = move |list: Option<FileList>| {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        spawn_local(async move {
            let mut picked = Vec::new();
            for file in files.into_iter().filter(|file| !is_for_folder || file.name().ends_with(".yaml")) {
                picked.push(read(file).await);
            }
            on_pick.try_run(picked);
        });
    };
    let choose = move |_| {
        take(input.get().and_then(|input| input.files()));
        if let Some(input) = input.get() {
            input.set_value("");
        }
    };
    let hover = move |event: ev::DragEvent| {
        event.prevent_default();
        is_over.set(event.type_() == "dragover");
    };
    let receive = move |event: ev::DragEvent| {
        take(event.data_transfer().and_then(|data| data.files()));
        hover(event);
    };
    input.on_load(move |input| drop(input.toggle_attribute_with_force("webkitdirectory", is_for_folder)));
    let is_zone = children.is_some();
    view! {
        <div class:drop-zone=is_zone class:drop-target=is_over on:dragover=hover on:dragleave=hover on:drop=receive>
            {children.map(|children| children())}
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
        </div>
    }
}
