//! Files under `public/content`, fetched when a view needs them.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::browser;

/// Shows `view` once the file has been fetched and read, and says so if that fails.
pub fn with_content<T: Clone + Send + Sync + 'static>(
    path: String,
    read: fn(&str) -> Result<T, String>,
    view: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    let (path, content) = (StoredValue::new(path), RwSignal::new(None));
    let load = move || {
        let path = path.get_value();
        spawn_local(async move {
            let loaded = browser::fetch_text(&format!("content/{path}")).await.and_then(|text| read(&text));
            content.try_set(Some(loaded));
        });
    };
    load();
    move || match content.get() {
        None => view! { <p class="loading" role="status">"Loading…"</p> }.into_any(),
        Some(Ok(content)) => untrack(|| view(content)),
        Some(Err(problem)) => view! {
            <div class="empty" role="alert">
                <p>{format!("{} could not be loaded: {problem}.", path.get_value())}</p>
                <button class="button" on:click=move |_| load()>"Try again"</button>
            </div>
        }
        .into_any(),
    }
}
