//! Views whose code is fetched on demand. `docs/size.md` says how a release build splits them off.

use std::sync::OnceLock;

use futures::future::{LocalBoxFuture, join};
use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_split_helpers::SplitLoaderError;

use super::widgets::{load_failure, loading};

#[wasm_bindgen]
extern "C" {
    /// Runs each script once. See `web/loader.ts`.
    #[wasm_bindgen(js_name = wavepoolScripts)]
    fn load_scripts(files: Vec<String>) -> Promise;
}

pub const EDITOR: &str = "editor.js";
pub const MARKDOWN: &str = "markdown.js";

pub type ViewOf<A> = fn(A) -> AnyView;
pub type Loading<A> = LocalBoxFuture<'static, Result<ViewOf<A>, SplitLoaderError>>;

/// Declares a [`Lazy`] view. All the code that only such views use goes into the module that they name.
macro_rules! split_point {
    ($visibility:vis static $name:ident: Lazy<$argument:ty> = $module:ident($view:expr $(, $script:expr)*)) => {
        $visibility static $name: $crate::ui::lazy::Lazy<$argument> = {
            type View = $crate::ui::lazy::ViewOf<$argument>;

            #[cfg(split)]
            #[wasm_split_helpers::wasm_split($module, fallible)]
            #[allow(non_snake_case)]
            fn $name() -> Result<View, wasm_split_helpers::SplitLoaderError> {
                Ok($view)
            }

            #[cfg(not(split))]
            #[allow(non_snake_case)]
            async fn $name() -> Result<View, wasm_split_helpers::SplitLoaderError> {
                Ok($view)
            }

            $crate::ui::lazy::Lazy::new(|| Box::pin($name()), &[$($script),*])
        };
    };
}
pub(super) use split_point;

/// A view that takes an `A`, and the scripts that it calls.
pub struct Lazy<A> {
    load_module: fn() -> Loading<A>,
    scripts: &'static [&'static str],
    loaded: OnceLock<ViewOf<A>>,
}

impl<A: Clone + Send + Sync> Lazy<A> {
    pub const fn new(load_module: fn() -> Loading<A>, scripts: &'static [&'static str]) -> Self {
        Self { load_module, scripts, loaded: OnceLock::new() }
    }

    /// Shows "Loading…" until the view is there, and offers to try again if it does not come.
    pub fn view(&'static self, argument: A) -> AnyView {
        self.view_with(argument, loading, |retry| {
            let problem = "This part of Wavepool could not be loaded: the network did not answer, or the site has been \
                           updated. If trying again does not help, reload the page.";
            load_failure(problem.into(), move || retry.run(()))
        })
    }

    /// The same, with other stand-ins.
    pub fn view_with(&'static self, argument: A, pending: fn() -> AnyView, failed: ViewOf<Callback<()>>) -> AnyView {
        if let Some(view) = self.loaded.get() {
            return untrack(|| view(argument));
        }
        let has_failed = RwSignal::new(false);
        let load = Callback::new(move |()| {
            has_failed.maybe_update(std::mem::take);
            spawn_local(async move {
                has_failed.try_set(self.load().await.is_none());
            });
        });
        load.run(());
        let page = move || match (has_failed.get(), self.loaded.get()) {
            (_, Some(view)) => untrack(|| view(argument.clone())),
            (true, None) => failed(load),
            (false, None) => pending(),
        };
        page.into_any()
    }

    /// `None` if a download fails. The next call tries again.
    pub async fn load(&self) -> Option<ViewOf<A>> {
        if let Some(view) = self.loaded.get() {
            return Some(*view);
        }
        let scripts = JsFuture::from(load_scripts(self.scripts.iter().map(ToString::to_string).collect()));
        let (Ok(view), Ok(_)) = join((self.load_module)(), scripts).await else { return None };
        Some(*self.loaded.get_or_init(|| view))
    }
}
