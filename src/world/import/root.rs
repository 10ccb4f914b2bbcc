//! Finds the Application that the rest of the files belong to.

use super::SAVED_APPLICATION;
use crate::argocd::annotations::{HOOK, SYNC_WAVE};
use crate::argocd::imported_repo::{folder_of, is_within, locate, top_of};
use crate::argocd::{Application, Files, IN_CLUSTER};
use crate::collections::Set;
use crate::json;
use crate::manifest::{Document, Object, read_documents, to_yaml};

/// The controller refuses more Applications than this, so no root is looked for among them.
const MAX_APPLICATIONS: usize = 300;

/// An Application among the files, and the folder that it syncs if that is among them too.
struct Candidate<'a> {
    document: &'a Document,
    app: Application,
    folder: Option<&'a str>,
}

impl Candidate<'_> {
    fn file(&self) -> &str {
        self.document.origin.file()
    }

    fn syncs(&self, file: &str) -> bool {
        let recurses = self.app.source().flag("directory.recurse");
        self.folder.is_some_and(|folder| folder_of(file) == folder || (recurses && is_within(file, folder)))
    }
}

pub(super) fn is_application(object: &Object) -> bool {
    object.key().is_application() && !object.name().is_empty()
}

/// What is applied by hand along with an Application, or is another one.
fn is_companion(object: &Object) -> bool {
    let labels = object.at("metadata.labels");
    matches!(&*object.key().kind, "Application" | "ApplicationSet" | "AppProject" | "Namespace")
        || !labels["argocd.argoproj.io/secret-type"].is_null()
}

pub(super) fn as_path(folder: &str) -> &str {
    if folder.is_empty() { "." } else { folder }
}

pub(super) fn describe(folder: &str) -> String {
    if folder.is_empty() { "the top folder".into() } else { format!("{folder}/") }
}

fn candidates<'a>(files: &'a Files, documents: &'a [Document]) -> Vec<Candidate<'a>> {
    let applications = documents.iter().filter(|document| is_application(&document.object));
    let candidate = |document: &'a Document| {
        let sources = document.object.list("spec.sources");
        let first = sources.iter().find(|source| source.has("path") || source.has("chart"));
        let app = Application(document.object.edited(|json| {
            if let Some(source) = first {
                json.put("spec.source", source.clone());
            }
        }));
        Candidate { folder: locate(&app, files), document, app }
    };
    if applications.clone().count() > MAX_APPLICATIONS { Vec::new() } else { applications.map(candidate).collect() }
}

/// Those whose folder is here, and that are not themselves deployed with other manifests.
fn tops<'c, 'a>(all: &'c [Candidate<'a>], documents: &[Document]) -> Vec<&'c Candidate<'a>> {
    let is_top = |one: &&Candidate| {
        let others = || documents.iter().filter(|other| other.origin.start() != one.document.origin.start());
        let is_beside = |other: &Document| folder_of(other.origin.file()) == folder_of(one.file());
        let stands_with_manifests = others().any(|other| is_beside(other) && !is_companion(&other.object));
        let has_parent = all.iter().any(|other| !std::ptr::eq(other, *one) && other.syncs(one.file()));
        !has_parent
            && others().any(|other| one.syncs(other.origin.file()))
            && (one.syncs(one.file()) || !stands_with_manifests)
    };
    all.iter().filter(is_top).collect()
}

/// The folder and the repository of several Applications that stand side by side, each for a part of the files.
pub(super) fn folder_of_applications<'a>(files: &'a Files, documents: &'a [Document]) -> Option<(&'a str, String)> {
    let all = candidates(files, documents);
    let tops = tops(&all, documents);
    let folders: Set<&str> = tops.iter().map(|one| folder_of(one.document.origin.file())).collect();
    let repository = tops.first()?.app.source().text("repoURL").to_owned();
    folders.first().filter(|_| tops.len() > 1 && folders.len() == 1).map(|folder| (*folder, repository))
}

/// The text of the Application for the rest. Its manifest leaves the files, unless it manages itself as it is.
pub(super) fn take_from(files: &mut Files, documents: &[Document], notes: &mut Vec<String>) -> Option<String> {
    let before = files.clone();
    let all = candidates(&before, documents);
    let saved = all.iter().find(|one| one.file().rsplit('/').next() == Some(SAVED_APPLICATION));
    let root = match (saved, &tops(&all, documents)[..], &all[..]) {
        (Some(root), ..) | (_, &[root], _) => root,
        (_, [], [only]) if only.folder.is_none() && is_for_rendered_output(only, documents) => only,
        _ => return None,
    };
    let Document { object, origin } = root.document;
    let text = before.get(root.file())?;
    let (first, last) = origin.lines();
    let rest = without_lines(text, first, last);
    let count = |text: &str| read_documents(root.file(), text).ok().map(|found| found.len());
    let is_alone = count(text) == Some(1) && !read_documents(root.file(), text).ok()?[0].object.has("items");
    // One in a `List` cannot be taken out of it.
    if !is_alone && count(&rest)? + 1 != count(text)? {
        return None;
    }

    let top = top_of(before.keys().map(String::as_str));
    let adapted = adapt(root, top);
    let is_unchanged = adapted == *object;
    if is_unchanged && root.syncs(root.file()) && saved.is_none() && is_alone {
        notes.push(format!("Application {} in {} gives the settings, and manages itself.", object.name(), root.file()));
    } else {
        notes.push(format!("Application {} in {} gives the settings.", object.name(), root.file()));
        if is_alone {
            files.remove(root.file())
        } else {
            files.insert(root.file().to_owned(), rest.into())
        };
    }
    let reached = |file: &str| root.folder.is_none() || file == root.file() || all.iter().any(|one| one.syncs(file));
    let unread: Set<&str> = documents.iter().map(|one| &**one.origin.file()).filter(|file| !reached(file)).collect();
    // What an ApplicationSet reaches shows only in a run.
    let has_set = documents.iter().any(|one| &*one.object.key().kind == "ApplicationSet");
    if let Some(file) = unread.first().filter(|_| !has_set) {
        let more = if unread.len() > 1 { format!(" and {} more files", unread.len() - 1) } else { String::new() };
        notes.push(format!("No Application here syncs {file}{more}."));
    }
    let own_lines = text.lines().take(last).skip(first - 1).flat_map(|line| [line, "\n"]);
    Some(if is_unchanged && !root.file().ends_with(".json") { own_lines.collect() } else { to_yaml(&adapted) })
}

/// A single Application beside other manifests deploys them, whatever its path, unless it is itself ordered among them.
fn is_for_rendered_output(only: &Candidate, documents: &[Document]) -> bool {
    [SYNC_WAVE, HOOK].iter().all(|name| only.document.object.annotation(name).is_none())
        && documents.iter().any(|document| !is_companion(&document.object))
}

/// As comments, so that the other lines keep their numbers.
fn without_lines(text: &str, first: usize, last: usize) -> String {
    let mark = |(index, line)| [if (first..=last).contains(&(index + 1)) { "# " } else { "" }, line];
    text.split_inclusive('\n').enumerate().flat_map(mark).collect()
}

/// Points it at plain files and the one cluster, and drops what `kubectl get` adds.
fn adapt(root: &Candidate, top: &str) -> Object {
    let source = root.app.source();
    let destination = root.app.0.at("spec.destination");
    root.app.0.edited(|json| {
        let needs_tool = ["chart", "helm", "kustomize", "plugin"].iter().any(|tool| source.has(tool));
        if root.folder.is_none() || needs_tool {
            let repository = source.at("repoURL").as_str().unwrap_or(crate::world::Git::URL);
            let path = as_path(root.folder.unwrap_or(top));
            json.put("spec.source", json!({"repoURL": repository, "path": path, "directory": {"recurse": true}}));
        }
        if destination.text("server") != IN_CLUSTER && destination.text("name") != "in-cluster" {
            json.remove_at("spec.destination.name");
            json.put("spec.destination.server", IN_CLUSTER);
        }
        let dropped =
            "spec.sources spec.sourceHydrator status operation metadata.ownerReferences metadata.managedFields";
        for path in dropped.split(' ') {
            json.remove_at(path);
        }
    })
}
