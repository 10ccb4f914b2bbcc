//! What real Argo CD would act on and Wavepool does not. Each rule gives the reason to halt.
//!
//! What an application merely deploys does not halt its sync, as the sync does not wait on it.

use super::annotations::DeleteHook;
use super::application::GROUP_KIND;
use super::clusters::{self, Destination};
use super::compare::tracking_app;
use super::{AppState, Application, NAMESPACE, Project, REPOSITORY_URL};
use crate::cluster::Cluster;
use crate::manifest::{JsonExt, Key, Object};

pub(super) fn configuration(cluster: &Cluster) -> Option<String> {
    let set_by_hand = |object: &&Object| tracking_app(object).is_none();
    if let Some(set) = cluster.list((GROUP_KIND.0, "ApplicationSet"), Some(NAMESPACE)).find(set_by_hand) {
        return Some(format!("Wavepool does not simulate ApplicationSets, such as {}.", set.name()));
    }
    let settings = cluster.get(&Key::core("ConfigMap", NAMESPACE, "argocd-cm")).filter(set_by_hand)?;
    let (setting, _) = settings.entries("data").next()?;
    Some(format!("argocd-cm sets {setting}, which Wavepool does not simulate."))
}

/// A setting that leads to manifests or a cluster that Wavepool does not have.
pub(super) fn setting_out_of_reach(app: &Application, cluster: &Cluster, any_repository: bool) -> Option<&'static str> {
    let tools = [
        "spec.sources",
        "spec.sourceHydrator",
        "spec.source.chart",
        "spec.source.helm",
        "spec.source.kustomize",
        "spec.source.plugin",
    ];
    let is_foreign = !any_repository && !["", REPOSITORY_URL].contains(&app.source().text("repoURL"));
    let is_elsewhere = || clusters::destination_of(app, cluster) == Destination::Other;
    let tool = tools.into_iter().find(|path| app.0.has(path));
    tool.or(is_foreign.then_some("spec.source.repoURL")).or_else(|| is_elsewhere().then_some("spec.destination"))
}

/// A child application that nobody has synced or deleted is left alone instead.
pub(super) fn out_of_reach(state: &AppState, setting: &str) -> Option<String> {
    let is_wanted = tracking_app(&state.app.0).is_none() || state.operation.is_some() || state.app.0.is_terminating();
    is_wanted.then(|| {
        format!(
            "Application {} sets {setting} to something that Wavepool does not simulate: there is one repository of \
             plain manifests, and one cluster.",
            state.app.name()
        )
    })
}

pub(super) fn setting(state: &AppState, cluster: &Cluster) -> Option<String> {
    let name = state.app.name();
    if let Some(setting) = state.app.unsimulated_setting().filter(|_| !state.comparison.resources.is_empty()) {
        return Some(format!("Application {name} sets {setting}, which Wavepool does not simulate."));
    }
    let project = Project::of(&state.app, cluster)?;
    if project.windows(&state.app).iter().any(|window| !matches!(window.0.text("timeZone"), "" | "UTC" | "Etc/UTC")) {
        return Some(format!(
            "AppProject {} has a sync window with a timeZone. Wavepool does not simulate any but UTC.",
            project.name()
        ));
    }
    let mut hooks = state.deletion.iter().flat_map(|deletion| &deletion.items).filter_map(|item| item.target.as_ref());
    let is_unnamed =
        |object: &Object| object.name().is_empty() && DeleteHook::ALL.iter().any(|hook| hook.marks(object));
    hooks.any(|target| is_unnamed(&target.object)).then(|| {
        format!("Application {name} has a delete hook with no name, which Wavepool does not simulate. Give it one.")
    })
}
