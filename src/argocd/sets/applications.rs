//! Keeps the Applications in the cluster as they were generated.

use super::{SetState, Turn, rolling};
use crate::argocd::clusters::{self, Destination};
use crate::argocd::{Application, NAMESPACE, Project, annotations};
use crate::cluster::Cluster;
use crate::cluster::api::{ApiError, Propagation, Verb};
use crate::collections::{Map, Set};
use crate::manifest::{Json, Object};

/// Annotations that others put on an Application, and that an update leaves there.
const PRESERVED: [&str; 2] = ["notified.notifications.argoproj.io", annotations::REFRESH];

impl SetState {
    /// Creates, updates and deletes Applications. Returns the reason and message of what went wrong, if anything did.
    pub(super) fn keep_applications(
        &self,
        wanted: &[Application],
        children: &[Object],
        turn: &mut Turn,
    ) -> Option<(&'static str, String)> {
        let invalid = self.invalid(wanted, turn.cluster);
        let mut failure = invalid.values().next_back().map(|last| {
            let more = if invalid.len() > 1 { format!(" (and {} more)", invalid.len() - 1) } else { String::new() };
            ("ApplicationValidationError", format!("{last}{more}"))
        });
        for app in wanted.iter().filter(|app| !invalid.contains_key(app.name())) {
            if let Err(message) = self.write(app, turn) {
                failure = Some(("UpdateApplicationError", message));
            }
        }
        let is_surplus =
            |child: &&Object| !child.is_terminating() && wanted.iter().all(|app| app.0.key() != child.key());
        for child in children.iter().filter(is_surplus).filter(|_| self.may("delete")) {
            if turn.cluster.delete(child.key(), Propagation::Background).is_ok() {
                turn.report(Verb::Delete, child.key());
            }
        }
        failure
    }

    fn invalid<'w>(&self, wanted: &'w [Application], cluster: &Cluster) -> Map<&'w str, String> {
        let mut names = Set::new();
        let problem = |app: &'w Application| {
            let message = if !names.insert(app.name()) {
                format!(
                    "ApplicationSet {} contains applications with duplicate name: {}",
                    self.object.name(),
                    app.name()
                )
            } else if Project::of(app, cluster).is_none() {
                format!("application references project {} which does not exist", app.project())
            } else if let Destination::Invalid(problem) = clusters::destination_of(app, cluster) {
                format!("application destination spec is invalid: {problem}")
            } else {
                return None;
            };
            Some((app.name(), message))
        };
        wanted.iter().filter_map(problem).collect()
    }

    fn write(&self, app: &Application, turn: &mut Turn) -> Result<(), String> {
        let key = app.0.key();
        let mut wanted = app.0.edited(Application::normalize);
        if app.automation().is_some() && !rolling::steps(self.object.at("spec")).is_empty() {
            wanted = wanted.edited(|json| json.put("spec.syncPolicy.automated.enabled", false));
        }
        let describe = |error: ApiError| error.to_string();
        let Some(live) = turn.cluster.get(key).cloned() else {
            return turn.cluster.create(&wanted).map(|key| turn.report(Verb::Create, &key)).map_err(describe);
        };
        if let Some(other) =
            live.list("metadata.ownerReferences").iter().find(|owner| owner["uid"] != self.object.uid())
        {
            let kind = other.text("kind");
            let name = other.text("name");
            return Err(format!(
                "Object {NAMESPACE}/{} is already owned by another {kind} controller {name}",
                key.name
            ));
        }
        let updated = live.edited(|json| bring_in_line(json, &wanted, &live, self.object.at("spec.preservedFields")));
        if updated != live && self.may("update") && !live.is_terminating() {
            let before = turn.cluster.revision();
            turn.cluster.update(&updated).map_err(describe)?;
            if turn.cluster.revision() != before {
                turn.report(Verb::Update, key);
            }
        }
        Ok(())
    }
}

/// Undoes every change by hand, but keeps what Argo CD itself adds and what `preserved` names.
fn bring_in_line(json: &mut Json, wanted: &Object, live: &Object, preserved: &Json) {
    for path in ["spec", "metadata.labels", "metadata.annotations", "metadata.finalizers", "metadata.ownerReferences"] {
        json.remove_at(path);
        if wanted.has(path) {
            json.put(path, wanted.at(path).clone());
        }
    }
    let annotations = preserved.texts("annotations").chain(PRESERVED).map(|name| ("metadata.annotations", name));
    for (path, name) in annotations.chain(preserved.texts("labels").map(|name| ("metadata.labels", name))) {
        if let Some(value) = live.at(path).get(name) {
            json.map_mut(path)[name] = value.clone();
        }
    }
    let of_hooks = live
        .texts("metadata.finalizers")
        .filter(|name| name.contains("-delete-finalizer.") && !wanted.has_finalizer(name));
    let finalizers: Vec<&str> = wanted.texts("metadata.finalizers").chain(of_hooks).collect();
    if !finalizers.is_empty() {
        json.put("metadata.finalizers", finalizers);
    }
}
