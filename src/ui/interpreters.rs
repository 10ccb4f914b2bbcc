//! Fetches the second wasm binary, which holds Lua and jq.

use js_sys::{Function, Promise};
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
