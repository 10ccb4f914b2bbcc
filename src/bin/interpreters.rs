//! The site's second wasm binary: Lua and jq, fetched only when a script or a filter needs them.

fn main() {}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn serve(request: &str) -> String {
    wavepool::interpreters::serve(request)
}
