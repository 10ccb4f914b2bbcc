use leptos::prelude::*;

use super::browser;
use super::icon::Icon;
use super::route::Route;
use super::storage::preferences::{self, THEME};
use crate::argocd;

#[component]
pub fn Header(route: Memo<Route>) -> impl IntoView {
    let link = move |target: Route, text: &'static str| {
        let href = target.href();
        let is_current =
            move || route.get().href().replace("#/lessons", "#/course").starts_with(&target.href()).then_some("page");
        view! {
            <a href=href aria-current=is_current>
                {text}
            </a>
        }
    };
    view! {
        <header class="site-header">
            <a class="brand" href=Route::Home.href() aria-label="Wavepool">
                {Icon::Logo.view()}
                <span>"Wavepool"</span>
            </a>
            <nav aria-label="Site">
                {link(Route::Course, "Course")} {link(Route::Challenges, "Challenges")}
                {link(Route::Practice(String::new()), "Practice")} {link(Route::Playground(None), "Playground")}
                {link(Route::Reference(None, None), "Reference")} {link(Route::Teach(String::new()), "Teach")}
            </nav>
            <span class="version">"Simulates Argo CD " {argocd::VERSION}</span>
            <ThemeSwitch />
        </header>
    }
}

/// `web/theme.ts` applies the stored choice at the next visit.
#[component]
fn ThemeSwitch() -> impl IntoView {
    let chosen = preferences::get(THEME);
    let is_dark =
        RwSignal::new(chosen.map_or_else(|| browser::matches("(prefers-color-scheme: dark)"), |theme| theme == "dark"));
    let toggle = move |_| {
        is_dark.update(|is_dark| *is_dark = !*is_dark);
        let theme = if is_dark.get() { "dark" } else { "light" };
        document().document_element().map(|root| root.set_attribute("data-theme", theme));
        preferences::set(THEME, Some(theme));
    };
    let label = move || if is_dark.get() { "Use the light theme" } else { "Use the dark theme" };
    view! {
        <button class="icon-button" aria-label=label title=label on:click=toggle>
            {move || if is_dark.get() { Icon::Sun } else { Icon::Moon }.view()}
        </button>
    }
}
