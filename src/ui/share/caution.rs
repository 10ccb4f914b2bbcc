//! What must be said before a link is shown.

use leptos::prelude::*;

use crate::collections;
use crate::ui::widgets::prose;

const MAX_SECRETS_NAMED: usize = 20;

pub fn secret_names(secrets: &collections::Set<String>) -> AnyView {
    let mut names: Vec<String> = secrets.iter().take(MAX_SECRETS_NAMED).map(|name| format!("`{name}`")).collect();
    if secrets.len() > MAX_SECRETS_NAMED {
        names.push(format!("and {} more", secrets.len() - MAX_SECRETS_NAMED));
    }
    prose(&names.join(", "))
}

/// Shows `links` once the user has answered for any Secret in them, and says if they work only on this computer.
pub fn with_caution(secrets: collections::Set<String>, links: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let is_agreed = RwSignal::new(secrets.is_empty());
    let page = move || match is_agreed.get() {
        true => view! {
            {is_local().then(local_warning)}
            {untrack(&links)}
        }
        .into_any(),
        false => view! {
            <div class="caution warning" role="alert">
                <p>
                    <strong>"This holds the data of a Secret: "</strong>
                    {secret_names(&secrets)}
                    ". Anyone with the link or the file can read it."
                </p>
                <button class="button small" on:click=move |_| is_agreed.set(true)>
                    "It is not real. Share it anyway"
                </button>
            </div>
        }
        .into_any(),
    };
    page.into_any()
}

fn local_warning() -> impl IntoView {
    view! {
        <p class="caution">
            "This page is served from this computer, so the link works only here. "
            "Others need the site on the web, or on your network."
        </p>
    }
}

fn is_local() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    matches!(&*host, "" | "localhost" | "[::1]" | "0.0.0.0") || host.starts_with("127.") || host.ends_with(".localhost")
}
