//! A project's `orphanedResources`: what stands in an application's namespace and belongs to no application.

use super::pairing::tracking_app;
use super::{Application, Pairing, Project, glob};
use crate::cluster::{Cluster, is_namespace_default};
use crate::manifest::{Json, Object};

/// A Deployment's pods are two owners below it.
const DEPTH: usize = 4;

/// The message of the `OrphanedResourceWarning`. It counts what the orphans own, too.
pub(super) fn warning(app: &Application, pairing: &Pairing, cluster: &Cluster) -> Option<String> {
    let project = Project::of(app, cluster).filter(Project::warns_of_orphans)?;
    let is_orphan = |object: &&Object| {
        let key = object.key();
        let names_it = |rule: &Json| {
            let fits = |field: &str, value: &str| rule.text(field).is_empty() || glob::matches(rule.text(field), value);
            glob::matches(rule.text("group"), &key.group) && fits("kind", &key.kind) && fits("name", &key.name)
        };
        !key.namespace.is_empty()
            && &*key.namespace == app.destination()
            && !object.is_owned()
            && !is_namespace_default(key)
            && !pairing.pairs.contains_key(key)
            && tracking_app(object).is_none_or(|name| cluster.get(&Application::key(name)).is_none())
            && project.permits_kind(key, cluster)
            && !project.0.list("spec.orphanedResources.ignore").iter().any(names_it)
    };
    let orphans: Vec<Object> = cluster.objects().filter(is_orphan).cloned().collect();
    let below = |owners: &Vec<Object>| Some(owners.iter().flat_map(|owner| cluster.children_of(owner)).collect());
    let count: usize = std::iter::successors(Some(orphans), below).take(DEPTH).map(|level| level.len()).sum();
    (count > 0).then(|| format!("Application has {count} orphaned resources"))
}
