//! Views whose code a release build fetches on demand. See `docs/size.md`.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// See `web/parts.ts`. In a build that is not split, every part is loaded.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = wavepoolParts, js_name = isLoaded)]
    fn is_loaded(part: &str) -> bool;
    #[wasm_bindgen(js_namespace = wavepoolParts, js_name = load)]
    fn start_loading(part: &str) -> js_sys::Promise;
}

macro_rules! gates {
    ($($part:ident),*) => {$(
        /// Shows `view` once this part is loaded. Code that only `view` uses goes into the part.
        pub fn $part<V: IntoView + 'static>(view: impl Fn() -> V + Send + Sync + 'static) -> AnyView {
            // The splitter cuts at this function, by name.
            #[inline(never)]
            fn enter<V: IntoView + 'static>(view: &impl Fn() -> V) -> AnyView {
                view().into_any()
            }
            once_loaded(stringify!($part), Box::new(move || enter(&view)))
        }
    )*};
}

gates!(editor, details, panels, lint, terminal, inbox, rollouts, course, practice, share, workshop, teach, import, why);

/// For a view that the page can do without: it shows nothing until it is wanted and its part has loaded.
/// A download that fails is tried again when anything that `is_wanted` reads changes.
pub fn when(part: &'static str, is_wanted: impl Fn() -> bool + 'static, gate: fn() -> AnyView) -> AnyView {
    let is_ready = RwSignal::new(is_loaded(part));
    Effect::new(move || {
        if !is_ready.get_untracked() && is_wanted() {
            spawn_local(async move {
                if JsFuture::from(start_loading(part)).await.is_ok() && is_ready.try_get_untracked() == Some(false) {
                    is_ready.set(true);
                }
            });
        }
    });
    (move || is_ready.get().then(gate)).into_any()
}

/// Acts once a part has loaded, or has failed to: its gate then says why.
pub fn after(part: &'static str, act: impl FnOnce() + 'static) {
    if is_loaded(part) {
        return act();
    }
    spawn_local(async move {
        JsFuture::from(start_loading(part)).await.ok();
        act();
    });
}

/// Whether the visitor has been to a lesson, a challenge or the reference, and so is past a first visit.
pub fn has_loaded_course() -> bool {
    is_loaded("course")
}

fn once_loaded(part: &'static str, view: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    if is_loaded(part) {
        return untrack(view);
    }
    let outcome = RwSignal::new(None);
    let load = move || {
        outcome.set(None);
        spawn_local(async move {
            let loaded = JsFuture::from(start_loading(part)).await;
            outcome.try_set(Some(
                loaded.map(drop).map_err(|cause| cause.as_string().unwrap_or("it would not start".into())),
            ));
        });
    };
    load();
    (move || match outcome.get() {
        None => view! { <p class="loading" role="status">"Loading…"</p> }.into_any(),
        Some(Ok(())) => untrack(&view),
        Some(Err(cause)) => view! {
            <div class="empty" role="alert">
                <p>{format!("This part of Wavepool could not be loaded: {cause}.")}</p>
                <button class="button" on:click=move |_| load()>"Try again"</button>
            </div>
        }
        .into_any(),
    })
    .into_any()
}
