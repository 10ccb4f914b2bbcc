//! Imported files may be only part of a repository. This finds each Application's folder in them, and what they define.

use std::sync::Arc;

use super::annotations::Role;
use super::application::GROUP_KIND;
use super::clusters::{self, Destination};
use super::work_queue::Changes;
use super::{
    Application, Files, NAMESPACE, Project, RenderError, Rendered, Repository, Revision, render, tracking_app,
    unsimulated,
};
use crate::cluster::{Assumption, Cluster};
use crate::collections::{Map, Set};
use crate::json;
use crate::manifest::{Json, Key, Object, read_documents};

/// Applications that are followed into their folders. It is the most that the controller takes on.
const MAX_SURVEYED: usize = 300;

pub fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether `path` is `folder` or under it. The empty folder is the top.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The deepest folder that holds them all.
pub fn top_of<'a>(files: impl Iterator<Item = &'a str>) -> &'a str {
    let shared = |mut top: &'a str, folder| {
        while !is_within(folder, top) {
            top = folder_of(top);
        }
        top
    };
    files.map(folder_of).reduce(shared).unwrap_or_default()
}

fn repository_of(app: &Application) -> String {
    app.source().text("repoURL").trim_end_matches('/').trim_end_matches(".git").to_ascii_lowercase()
}

/// The folder that an Application's `path` stands for. The files may start above the repository's top, or below it.
pub fn locate<'f>(app: &Application, files: &'f Files) -> Option<&'f str> {
    let path = app.path().trim_start_matches("./").trim_matches('/');
    let top = || top_of(files.keys().map(String::as_str).filter(|name| name.contains('.')));
    if matches!(path, "" | ".") {
        return Some(top()).filter(|_| !app.path().is_empty());
    }
    let ends_with = |whole: &str, end: &str| {
        !end.is_empty() && whole.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
    };
    let candidates = files.keys().filter(|file| file.contains(path)).flat_map(|file| folders_above(file));
    let whole = candidates.filter(|folder| ends_with(folder, path)).min_by_key(|folder| (folder.len(), *folder));
    if whole.is_some() {
        return whole;
    }
    let top = top();
    let below_top = |folder: &'f str| match folder.strip_prefix(top) {
        Some("") => top.rsplit('/').next().unwrap_or_default(),
        below => below.unwrap_or_default().trim_start_matches('/'),
    };
    let folders = files.keys().flat_map(|file| folders_above(file));
    let partial =
        folders.filter(|folder| ends_with(path, below_top(folder))).max_by_key(|folder| (folder.len(), *folder));
    partial.or_else(|| among_its_children(app, path, files))
}

/// From the file's own folder up to the top.
fn folders_above(file: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(file)), |folder| Some(folder_of(folder)).filter(|_| !folder.is_empty()))
}

/// An app of apps that lists itself stands beside Applications whose paths are under its own.
fn among_its_children<'f>(app: &Application, path: &str, files: &'f Files) -> Option<&'f str> {
    // A workspace's own copy of the Application has a name with no ending, and stands in no folder.
    let mentions =
        files.iter().filter(|(name, text)| name.contains('.') && text.contains(path) && text.contains(GROUP_KIND.1));
    let documents = mentions.flat_map(|(name, text)| {
        read_documents(name, text).unwrap_or_default().into_iter().map(|one| (folder_of(name), Application(one.object)))
    });
    let kin: Vec<_> = documents
        .filter(|(_, other)| repository_of(other) == repository_of(app) && is_within(other.path(), path))
        .collect();
    let (home, _) = kin.iter().find(|(_, other)| other.name() == app.name())?;
    kin.iter().any(|(folder, other)| folder == home && other.path() != app.path()).then_some(*home)
}

/// Like [`render`], from the folder that [`locate`] finds.
pub(super) fn render_located(files: &Files, app: &Application, cluster: &Cluster) -> Result<Rendered, RenderError> {
    let folder = locate(app, files).ok_or_else(|| RenderError::NoPath(app.path().to_owned()))?;
    render(files, &Application(app.0.edited(|json| json.put("spec.source.path", folder))), cluster.kinds())
}

#[derive(Clone, Default)]
pub(super) struct Survey {
    /// The commit, and each live Application's `spec`, that it was made for.
    revision: Option<Revision>,
    specs: Map<Key, Json>,
    /// The `spec` of each Application that was followed. When one of these is created, there is nothing new to find.
    foreseen: Map<Key, Json>,
    /// The repositories of the Applications that a person applied. The files are from these.
    own_repositories: Set<String>,
    /// Applications whose manifests or cluster are not here.
    elsewhere: Set<Key>,
}

impl Survey {
    pub(super) fn is_elsewhere(&self, app: &Application) -> bool {
        self.elsewhere.contains(app.0.key())
    }

    /// Tells the cluster what the files define, and supplies the kinds, projects and statuses that they do not.
    /// Returns the Applications whose status it has supplied.
    pub fn update(&mut self, changes: &Changes, cluster: &mut Cluster, git: &dyn Repository) -> Vec<Arc<str>> {
        let Some((revision, files)) = git.resolve("").and_then(|id| Some((id.clone(), git.files(&id)?))) else {
            return Vec::new();
        };
        if changes.is_global {
            self.foreseen.clear();
        }
        let mut is_stale = self.revision.replace(revision) != self.revision;
        let mut apps = Vec::new();
        for name in &changes.applications {
            let key = Application::key(name);
            let Some(app) = cluster.get(&key).cloned().map(Application) else {
                is_stale |= self.specs.remove(&key).is_some();
                continue;
            };
            let spec = app.0.at("spec");
            is_stale |= match self.specs.insert(key.clone(), spec.clone()) {
                Some(old) => old != *spec,
                None => is_root(&app) || self.foreseen.get(&key) != Some(spec),
            };
            apps.push(app);
        }
        if is_stale {
            apps = cluster.list(GROUP_KIND, Some(NAMESPACE)).cloned().map(Application).collect();
            self.rebuild(&apps, files, cluster);
        }
        let mut stood_in = Vec::new();
        for app in &apps {
            if self.is_elsewhere(app) {
                stand_in(&app.0, cluster);
                stood_in.push(app.0.key().name.clone());
            } else {
                assume_project(app, cluster);
            }
        }
        stood_in
    }

    fn rebuild(&mut self, live: &[Application], files: &Files, cluster: &mut Cluster) {
        self.own_repositories.extend(live.iter().filter(|app| is_root(app)).map(repository_of));
        let defined = self.follow(live.to_vec(), files, cluster);
        assume_kinds(&defined, cluster);
        let by_key: Map<_, _> = defined.iter().map(|object| (cluster.scoped(object.key()), object.clone())).collect();
        // With an object defined twice, or too many Applications, the result depends on which of them are live.
        if by_key.len() < defined.len() || self.foreseen.len() >= MAX_SURVEYED {
            self.foreseen.clear();
        }
        cluster.expect(by_key);
    }

    /// All that these Applications would deploy, and those that they deploy in turn.
    fn follow(&mut self, mut pending: Vec<Application>, files: &Files, cluster: &Cluster) -> Vec<Object> {
        let mut defined = Vec::new();
        self.foreseen.clear();
        self.elsewhere.clear();
        while let Some(app) = pending.pop().filter(|_| self.foreseen.len() < MAX_SURVEYED) {
            if self.foreseen.contains_key(app.0.key()) {
                continue;
            }
            self.foreseen.insert(app.0.key().clone(), app.0.at("spec").clone());
            let is_near = self.own_repositories.contains(&repository_of(&app))
                && unsimulated::setting_out_of_reach(&app, cluster, true).is_none()
                && clusters::destination_of(&app, cluster) == Destination::Own;
            match is_near.then(|| render_located(files, &app, cluster)) {
                Some(Ok(Rendered { targets, .. })) => {
                    let objects =
                        targets.iter().filter(|target| target.role != Role::Skip).map(|target| &target.object);
                    let children = objects.clone().filter(|object| *object.key() == Application::key(object.name()));
                    pending.splice(..0, children.cloned().map(Application));
                    defined.extend(objects.cloned());
                }
                None | Some(Err(RenderError::NoPath(_) | RenderError::NeedsTool { .. })) if !is_root(&app) => {
                    self.elsewhere.insert(app.0.key().clone());
                }
                _ => {}
            }
        }
        defined
    }
}

fn is_root(app: &Application) -> bool {
    tracking_app(&app.0).is_none() && !app.0.is_owned()
}

fn assume_kinds(defined: &[Object], cluster: &mut Cluster) {
    let crds = defined.iter().filter(|object| object.key().is_crd());
    let own: Set<_> = crds.map(|crd| (crd.text("spec.group"), crd.text("spec.names.kind"))).collect();
    for object in defined.iter().filter(|object| !own.contains(&object.key().group_kind())) {
        cluster.assume_kind(object);
    }
}

/// The project of an Application that a person applied was there before it, even if its own files manage it.
fn assume_project(app: &Application, cluster: &mut Cluster) {
    let key = Project::key(app.project());
    let is_foreign = cluster.get(&key).is_none() && (is_root(app) || cluster.definition_of(&key).is_none());
    if is_foreign && cluster.assume(Assumption::Objects, key.to_string(), app.0.key()) {
        cluster.seed(Project::stock().0.edited(|json| json.put("metadata.name", app.project())));
    }
}

/// Gives an Application or ApplicationSet that cannot be simulated the status of one that has done its work.
pub(super) fn stand_in(object: &Object, cluster: &mut Cluster) {
    let key = object.key();
    if !cluster.assume(Assumption::Applications, key.title(), key) {
        return;
    }
    let status = match key.group_kind() {
        GROUP_KIND => json!({
            "sync": {"status": "Synced"}, "health": {"status": "Healthy"}, "operationState": {"phase": "Succeeded"},
        }),
        _ => json!({"conditions": [{"type": "ResourcesUpToDate", "status": "True"}]}),
    };
    cluster.edit(key, |json| {
        json.put("status", status);
        if object.is_terminating() {
            json.remove_at("metadata.finalizers");
        }
    });
}
