//! The repo server: a folder of files to the objects that an Application wants.

use std::fmt;
use std::sync::Arc;

use super::annotations::{DeleteHook, Role, TRACKING_ID};
use super::{Application, glob, imported_repo};
use crate::cluster::Cluster;
use crate::cluster::api::Kinds;
use crate::collections::Map;
use crate::manifest::{
    Document, Json, Key, MAX_OBJECTS, Object, Origin, Place, ReadError, ReadErrorKind, read_documents,
};

/// Path to text.
pub type Files = Map<String, Arc<str>>;
/// A commit id.
pub type Revision = Arc<str>;

const SKIP_MARKER: &str = "+argocd:skip-file-rendering";

pub trait Repository {
    /// A branch, `HEAD` or a commit id. Empty means `HEAD`.
    fn resolve(&self, reference: &str) -> Option<Revision>;
    fn files(&self, revision: &str) -> Option<&Files>;
}

/// An object as Argo CD applies it: with a namespace and its tracking annotation.
#[derive(Debug)]
pub struct Target {
    pub object: Object,
    pub origin: Origin,
    pub role: Role,
}

#[derive(Debug, Default)]
pub struct Rendered {
    pub targets: Vec<Arc<Target>>,
    /// Files that Argo CD passes over without a word, as they do not look like manifests.
    pub passed_over: Vec<RenderError>,
    /// The sorts of delete hook that are among the targets.
    pub(super) delete_hooks: Vec<DeleteHook>,
}

pub(super) type Rendering = Arc<Result<Rendered, RenderError>>;

#[derive(Clone, Debug, PartialEq)]
pub enum RenderError {
    NoRevision(String),
    NoPath(String),
    Unreadable(ReadError),
    NotAnObject {
        place: Place,
        found: Json,
    },
    NoKind {
        place: Place,
        found: Json,
    },
    SeveralInJson(Place),
    AnnotationNotText {
        place: Place,
        object: Object,
        name: String,
    },
    /// Wavepool reads plain manifests only.
    NeedsTool {
        file: String,
        tool: &'static str,
        command: &'static str,
    },
    TooMany,
}

/// Like [`render`], but in a run on imported files the Application's folder is looked for.
pub fn render_for(files: &Files, app: &Application, cluster: &Cluster) -> Result<Rendered, RenderError> {
    match cluster.assumptions() {
        Some(_) => imported_repo::render_located(files, app, cluster),
        None => render(files, app, cluster.kinds()),
    }
}

pub fn render(files: &Files, app: &Application, kinds: &Kinds) -> Result<Rendered, RenderError> {
    let folder = app.path().trim_start_matches("./").trim_matches(['/', '.']);
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    // The command names files as they were given, so a path may start with `/` or `../`.
    let inside = files
        .iter()
        .filter_map(|(path, text)| Some((path, path.trim_start_matches(['/', '.']).strip_prefix(&prefix)?, text)));
    let inside: Vec<_> = inside.collect();
    if inside.is_empty() && !folder.is_empty() {
        return Err(RenderError::NoPath(app.path().to_owned()));
    }
    let mut read: Vec<_> = inside
        .into_iter()
        .filter(|(_, name, _)| app.source().flag("directory.recurse") || !name.contains('/'))
        .collect();
    let [include, exclude] = ["directory.include", "directory.exclude"].map(|path| app.source().text(path));
    read.retain(|(_, name, _)| (include.is_empty() || glob::matches(include, name)) && !glob::matches(exclude, name));
    read.sort_by(|one, other| one.0.split('/').cmp(other.0.split('/')));
    read.iter().try_for_each(|(path, _, _)| refuse_templates(path))?;

    let mut rendered = Rendered::default();
    for (path, _, text) in read {
        if ![".yaml", ".yml", ".json"].iter().any(|ending| path.ends_with(ending)) || text.contains(SKIP_MARKER) {
            continue;
        }
        match objects_in(path, text) {
            Ok(documents) => {
                for document in documents.into_iter().flat_map(Document::into_items) {
                    if rendered.targets.len() == MAX_OBJECTS {
                        return Err(RenderError::TooMany);
                    }
                    rendered.targets.push(Arc::new(target(document, app, kinds)?));
                }
            }
            Err((error, true)) => return Err(error),
            Err((error, false)) => rendered.passed_over.push(error),
        }
    }
    let hooks = || rendered.targets.iter().filter(|target| target.role.is_hook());
    rendered.delete_hooks =
        DeleteHook::ALL.into_iter().filter(|hook| hooks().any(|target| hook.marks(&target.object))).collect();
    Ok(rendered)
}

fn refuse_templates(path: &str) -> Result<(), RenderError> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let (tool, command) = match name {
        "Chart.yaml" => ("Helm", "helm template ."),
        "kustomization.yaml" | "kustomization.yml" | "Kustomization" => ("Kustomize", "kubectl kustomize ."),
        _ if name.ends_with(".jsonnet") => ("Jsonnet", "jsonnet FILE"),
        _ => return Ok(()),
    };
    Err(RenderError::NeedsTool { file: path.to_owned(), tool, command })
}

/// An error comes with whether it counts: it does only in a file that looks like a manifest.
fn objects_in(path: &str, text: &str) -> Result<Vec<Document>, (RenderError, bool)> {
    let is_json = path.ends_with(".json");
    let looks_like_manifest = ["apiVersion:", "kind:", "metadata:"].iter().all(|word| text.contains(word));
    let documents = read_documents(path, text).map_err(|error| {
        let counts = is_json || looks_like_manifest || error.objects_before > 0 || error.kind == ReadErrorKind::Limit;
        (RenderError::Unreadable(error), counts)
    })?;
    for (index, Document { object, origin }) in documents.iter().enumerate() {
        let place = origin.start();
        let found = || object.json().clone();
        let error = match object.json() {
            _ if is_json && index > 0 => RenderError::SeveralInJson(place),
            Json::Object(_) if object.key().kind.is_empty() => RenderError::NoKind { place, found: found() },
            Json::Object(_) => continue,
            _ => RenderError::NotAnObject { place, found: found() },
        };
        return Err((error, looks_like_manifest || index > 0));
    }
    Ok(documents)
}

fn target(Document { object, origin }: Document, app: &Application, kinds: &Kinds) -> Result<Target, RenderError> {
    let annotations = object.at("metadata.annotations");
    let is_map = annotations.is_object() || annotations.is_null();
    let odd = annotations
        .entries("")
        .find(|(_, value)| !value.is_string() && !value.is_null())
        .map(|(name, _)| name.as_str());
    if let Some(name) = odd.or((!is_map).then_some("")) {
        return Err(RenderError::AnnotationNotText { place: origin.annotation(name), name: name.to_owned(), object });
    }
    let key = object.key();
    let keeps_own = !key.namespace.is_empty() && kinds.get(key.group_kind()).is_none_or(|kind| kind.namespaced);
    let namespace = if keeps_own { &*key.namespace } else { app.destination() };
    let given = (app.0.key().name.clone(), namespace.to_owned());
    let (object, role) = object.remembering(given, || {
        let tracked = as_tracked(&object, app.name(), namespace);
        (tracked.clone(), Role::of(&tracked))
    });
    Ok(Target { object, origin, role })
}

fn as_tracked(object: &Object, app: &str, namespace: &str) -> Object {
    object.edited(|json| {
        json.put("metadata.namespace", namespace);
        let annotations = json.map_mut("metadata.annotations");
        for (_, value) in annotations.entries_mut("").filter(|(_, value)| value.is_null()) {
            *value = "".into();
        }
        // A CRD is never tracked, so it is never pruned.
        if !object.key().is_crd() {
            let Key { group, kind, name, .. } = object.key();
            annotations[TRACKING_ID] = format!("{app}:{group}/{kind}:{namespace}/{name}").into();
        }
    })
}

impl RenderError {
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::Unreadable(ReadError { place, .. })
            | Self::NotAnObject { place, .. }
            | Self::NoKind { place, .. }
            | Self::SeveralInJson(place)
            | Self::AnnotationNotText { place, .. } => Some(place.clone()),
            Self::NeedsTool { file, .. } => Some(Place { file: file.as_str().into(), line: 1, column: 1 }),
            Self::NoRevision(_) | Self::NoPath(_) | Self::TooMany => None,
        }
    }
}

fn go_type(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "bool",
        Json::Number(number) if number.is_f64() => "float64",
        Json::Number(_) => "int64",
        Json::String(_) => "string",
        Json::Array(_) => "[]interface {}",
        _ => "map[string]interface {}",
    }
}

/// The repo server's own words.
impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const DECODING: &str = "failed to unmarshal manifest: error unmarshaling JSON: while decoding JSON";
        let file =
            self.place().map(|place| place.file.rsplit('/').next().unwrap_or_default().to_owned()).unwrap_or_default();
        let unreadable = format!("rpc error: code = FailedPrecondition desc = Failed to unmarshal \"{file}\"");
        match self {
            Self::NoRevision(name) => {
                write!(f, "rpc error: code = Unknown desc = unable to resolve '{name}' to a commit SHA")
            }
            Self::NoPath(path) => write!(f, "rpc error: code = Unknown desc = {path}: app path does not exist"),
            Self::Unreadable(ReadError { place, problem, .. }) => write!(
                f,
                "{unreadable}: failed to unmarshal manifest: error converting YAML to JSON: yaml: line {}: {problem}",
                place.line
            ),
            Self::NoKind { found, .. } => write!(f, "{unreadable}: {DECODING}: Object 'Kind' is missing in '{found}'"),
            Self::NotAnObject { found, .. } => {
                let found = if found.is_array() {
                    "array"
                } else if found.is_number() {
                    "number"
                } else {
                    go_type(found)
                };
                write!(
                    f,
                    "{unreadable}: {DECODING}: json: cannot unmarshal {found} into Go value of type unstructured.detector"
                )
            }
            Self::SeveralInJson(_) => write!(
                f,
                "rpc error: code = FailedPrecondition desc = Found multiple objects in \"{file}\". Only single objects \
                 are allowed in JSON files."
            ),
            Self::AnnotationNotText { object, name, .. } => {
                let Key { group, kind, namespace, name: own_name } = object.key();
                write!(
                    f,
                    "rpc error: code = Unknown desc = failed to set app instance tracking info on manifest: failed to get \
                     annotations for {group}/{}, Kind={kind} {namespace}/{own_name}: .metadata.annotations accessor error: ",
                    object.version()
                )?;
                match object.at("metadata.annotations") {
                    Json::Object(map) => {
                        let value = map.get(name).unwrap_or(&Json::Null);
                        let found = go_type(value);
                        write!(
                            f,
                            "contains non-string value in the map under key \"{name}\": {value} is of the type {found}, expected string"
                        )
                    }
                    other => write!(f, "{other} is of the type {}, expected map[string]interface{{}}", go_type(other)),
                }
            }
            Self::NeedsTool { tool, .. } => write!(f, "Wavepool does not simulate {tool}"),
            Self::TooMany => write!(f, "Wavepool simulates up to {MAX_OBJECTS} objects in one application"),
        }
    }
}
