//! Fetches the second wasm binary, which holds Lua and jq.

use js_sys::{Function, Promise};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::interpreters;

#[wasm_bindgen]
extern "C" {
    /// Defined in `web/loader.ts`.
    #[wasm_bindgen(js_name = wavepoolInterpreters)]
    fn fetch_interpreters() -> Promise;
}

/// Does nothing once it has succeeded, and may be tried again after a failure.
pub async fn load() -> Result<(), String> {
    if interpreters::are_loaded() {
        return Ok(());
    }
    let serve: Function = JsFuture::from(fetch_interpreters())
        .await
        .map_err(|_| "Lua and jq could not be loaded. Check the connection and try again.")?
        .unchecked_into();
    interpreters::install(move |request| serve.call1(&JsValue::NULL, &request.into()).ok()?.as_string());
    Ok(())
}

/// Shows what `compute` gives. It gives nothing if it needs the interpreters, and is asked again once they are loaded.
pub fn once_able<T>(
    compute: impl Fn() -> Option<T> + Send + Sync + 'static,
    view: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let outcome = RwSignal::new(Ok(()));
    let page = move || {
        match outcome.get().map(|()| untrack(|| compute().map(&view))) {
        Ok(Some(page)) => page,
        Ok(None) => {
            spawn_local(async move { drop(outcome.try_set(load().await)) });
            view! { <p class="loading" role="status">"Loading…"</p> }.into_any()
        }
        Err(problem) => view! {
            <div class="empty" role="alert"><p>{problem}</p><button class="button" on:click=move |_| outcome.set(Ok(()))>"Try again"</button></div>
        }
        .into_any(),
    }
    };
    page.into_any()
}
