//! Links, codes and files that carry work to someone else, and the pages that they open.

mod dialog;
mod offer;
mod picker;
mod present;

use leptos::prelude::*;

use super::interpreters::once_able;
use super::route::{Route, Showing};
use super::workbench::{Bench, Files, Mode, Purpose, Screen};
use super::{browser, playground, storage};
use crate::course::share::{Scene, from_code};
use crate::explain::Playback;
use crate::world::Workspace;
pub use dialog::ShareDialog;
pub use offer::{Offer, address_of, copyable, qr_code};
pub use picker::{FilePicker, Picked};

pub fn cannot_open(problem: String) -> AnyView {
    browser::set_title("Cannot be opened");
    view! {
        <main class="empty">
            <h1>"That cannot be opened"</h1>
            <p role="alert">{problem}</p>
            <a class="button primary" href=Route::Home.href()>"Go to the start"</a>
        </main>
    }
    .into_any()
}

pub fn scene_page(showing: Showing, code: String) -> AnyView {
    let scene: Scene = match from_code(&code) {
        Ok(scene) => scene,
        Err(error) => return cannot_open(format!("This link {error}.")),
    };
    browser::set_title("Shared with you");
    let own = scene.clone();
    let compute = move || {
        let played = playback_of(&own, showing);
        (!played.as_ref().is_ok_and(|playback| playback.run.world().needs_interpreters())).then_some(played)
    };
    once_able(compute, move |played| match (played, showing) {
        (Err(cause), _) => cannot_open(format!("This link is refused, as {cause}.")),
        (Ok(playback), Showing::Playground) => in_playground(&scene, &code, playback),
        (Ok(playback), Showing::Embedded) => embedded(&scene, &code, playback),
        (Ok(playback), Showing::Presented) => present::page(watching(&scene, playback), &code),
    })
}

/// Files with no run are synced, unless they are opened to be worked on.
fn playback_of(scene: &Scene, showing: Showing) -> Result<Playback, String> {
    let mut run = scene.run()?;
    let workspace = Workspace { files: scene.workspace.files.clone() };
    if !scene.script.is_empty() {
        let ending = run.finish();
        return Ok(Playback::new(run, ending, &scene.app, scene.at));
    }
    if showing != Showing::Playground {
        scene.sync(&mut run).map_err(|cause| format!("its files cannot be synced: {cause}"))?;
    }
    Ok(Playback::finishing(run, workspace.own_application().as_ref().map_or("", |app| app.name())))
}

/// Edits are stored under the link's own key, apart from all other work.
fn in_playground(scene: &Scene, code: &str, playback: Playback) -> AnyView {
    let key = format!("{}shared/{}", storage::DRAFT, &sha1_smol::Sha1::from(code).digest().to_string()[..12]);
    let heading = |_| {
        view! { <span class="toolbar-title" title="Your own playground is untouched">"Shared with you"</span> }
            .into_any()
    };
    let has_several_apps = playback.run.world().argocd.apps().nth(1).is_some();
    let (bench, page) = playground::sandbox(key, scene.workspace.clone(), has_several_apps, heading);
    bench.player.load(playback, scene.at);
    if untrack(|| bench.player.has_run()) {
        bench.set_mode(Mode::Run);
    }
    page
}

fn watching(scene: &Scene, playback: Playback) -> Bench {
    let files = Files::fixed(scene.workspace.clone());
    let bench = Bench::provide(files, Purpose::Demonstration, |files| Workspace { files: files.clone() });
    bench.watch(playback, scene.at);
    bench
}

fn embedded(scene: &Scene, code: &str, playback: Playback) -> AnyView {
    watching(scene, playback);
    view! {
        <main class="embed">
            <h1 class="visually-hidden">"A sync in Wavepool"</h1>
            <Screen tabs=Vec::new() script=().into_any() />
            <a href=Route::Scene(Showing::Playground, code.into()).href() target="_blank" rel="noopener">"Open in Wavepool"</a>
        </main>
    }
    .into_any()
}
