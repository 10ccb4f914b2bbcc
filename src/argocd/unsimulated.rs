//! What real Argo CD would act on and Wavepool does not. Each rule gives the reason to halt.
//!
//! What an application merely deploys does not halt its sync, as the sync does not wait on it.

use super::annotations::Role;
use super::application::GROUP_KIND;
use super::compare::tracking_app;
use super::{AppState, NAMESPACE};
use crate::cluster::Cluster;
use crate::manifest::{JsonExt, Key, Object};

/// With no finalizer and no delete hook, a deleted Application just goes.
pub(super) fn deletion(state: &AppState, cluster: &Cluster) -> Option<String> {
    let name = state.app.name();
    if let Some(live) = state.live(cluster) {
        return live
            .is_terminating()
            .then(|| format!("Wavepool does not simulate the deletion of Application {name}."));
    }
    let rendered = state.rendered(state.revision.as_ref()?)?.as_ref().ok()?;
    let has_hooks = rendered.targets.iter().any(|target| Role::runs_at_deletion(&target.object));
    has_hooks.then(|| format!("Wavepool does not simulate the PreDelete and PostDelete hooks of Application {name}."))
}

pub(super) fn configuration(cluster: &Cluster) -> Option<String> {
    let set_by_hand = |object: &&Object| tracking_app(object).is_none();
    if let Some(set) = cluster.list((GROUP_KIND.0, "ApplicationSet"), Some(NAMESPACE)).find(set_by_hand) {
        return Some(format!("Wavepool does not simulate ApplicationSets, such as {}.", set.name()));
    }
    let project = cluster.get(&Key::new(GROUP_KIND.0, "AppProject", NAMESPACE, "default"));
    if project.filter(set_by_hand).is_some_and(|project| project.has("spec")) {
        return Some("Wavepool does not simulate changes to the AppProject default.".into());
    }
    let settings = cluster.get(&Key::core("ConfigMap", NAMESPACE, "argocd-cm")).filter(set_by_hand)?;
    let (setting, _) = settings.entries("data").next()?;
    Some(format!("argocd-cm sets {setting}, which Wavepool does not simulate."))
}

/// A child application that nobody has synced is left alone instead.
pub(super) fn out_of_reach(state: &AppState, setting: &str) -> Option<String> {
    let is_wanted = tracking_app(&state.app.0).is_none() || state.operation.is_some();
    is_wanted.then(|| {
        format!(
            "Application {} sets {setting} to something that Wavepool does not simulate: there is one repository of \
             plain manifests, and one cluster.",
            state.app.name()
        )
    })
}

pub(super) fn setting(state: &AppState) -> Option<String> {
    let setting = state.app.unsimulated_setting().filter(|_| !state.comparison.resources.is_empty())?;
    Some(format!("Application {} sets {setting}, which Wavepool does not simulate.", state.app.name()))
}
