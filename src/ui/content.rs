//! Files under `public/content`, fetched when a view needs them.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::browser;
use super::classroom::Classroom;
use super::widgets::loading;
use crate::argocd::Files;

/// Shows `view` once the file has been fetched and read, and says so if that fails.
pub fn with_content<T: 'static>(
    path: String,
    read: fn(&str) -> Result<T, String>,
    view: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    with_texts("", vec![path], move |files| {
        let read = |(path, text): (String, std::sync::Arc<str>)| {
            read(&text).map_or_else(|problem| failure(&path, &problem), &view)
        };
        files.into_iter().next().map(read).into_any()
    })
}

fn failure(path: &str, problem: &str) -> AnyView {
    view! {
        <p class="empty" role="alert">
            {format!("Part of Wavepool ({path}) could not be loaded: {problem}.")}
        </p>
    }
    .into_any()
}

/// The same for several files under `folder`, unread. In a workshop, its own files stand in for the course's.
pub fn with_texts(
    folder: &'static str,
    paths: Vec<String>,
    view: impl Fn(Files) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let own = |path: String| {
        let text = path.strip_prefix("course/").and_then(|path| Classroom::with(|rules| rules.own.get(path).cloned())?);
        (path, text)
    };
    let paths = StoredValue::new(paths.into_iter().map(own).collect::<Vec<_>>());
    let content = RwSignal::new(None);
    let load = move || {
        let paths = paths.get_value();
        spawn_local(async move {
            let mut files = Files::new();
            for (path, own) in paths {
                let text = match own {
                    Some(text) => Ok(text),
                    None => browser::fetch_text(&format!("content/{folder}{path}")).await.map(Into::into),
                };
                match text {
                    Ok(text) => files.insert(path, text),
                    Err(problem) => return drop(content.try_set(Some(Err((path, problem))))),
                };
            }
            content.try_set(Some(Ok(files)));
        });
    };
    load();

    let page = move || match content.get() {
        None => loading(),
        Some(Ok(files)) => untrack(|| view(files)),
        Some(Err((path, problem))) => view! {
            <div class="empty">
                {failure(&path, &problem)}<button class="button" on:click=move |_| load()>
                    "Try again"
                </button>
            </div>
        }
        .into_any(),
    };
    page.into_any()
}
