//! A figure in the playground, with a draft of its own.

use leptos::prelude::*;

use super::running::with_run;
use crate::cluster::Millis;
use crate::course::Draft;
use crate::course::pack::{Figure, Panel};
use crate::ui::route::Route;
use crate::ui::{browser, playground, storage};

/// It opens at the end of the figure's run, from where the learner can go back or go on.
pub fn figure_in_playground(figure: Figure, key: String, (back, route): (&'static str, Route)) -> AnyView {
    browser::set_title(&figure.title);
    with_run(figure.clone(), Vec::new(), move |trial, _| {
        let key = format!("{}figure/{key}", storage::DRAFT);
        let has_several_apps = figure.panels().contains(&Panel::Applications);
        let heading = |_| {
            view! {
                <a class="button way-back" href=route.href()>
                    "← "
                    {back}
                </a>
            }
            .into_any()
        };
        let (session, page) =
            playground::sandbox(key, Draft::of(trial.workspace.files.clone()), has_several_apps, heading);
        let withheld = trial.run.world().cluster.conditions.withheld();
        session.update(|session| {
            if let Some(name) = figure.show.first() {
                session.choose_file(name);
            }
            if !withheld.is_empty() && !session.is_edited() {
                session.edit(|draft| draft.missing_images.clone_from(withheld));
            }
            session.show(trial.playback(Millis::MAX), Millis::MAX);
        });
        page
    })
}
