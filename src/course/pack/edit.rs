use serde::Deserialize;

use super::{FieldPath, Name};
use crate::argocd::Files;
use crate::cluster::api::merge_patch;
use crate::collections::Map;
use crate::explain::{manifests_in, set_in_file, subject_of};
use crate::manifest::{Json, read_documents, to_yaml};
use crate::world::{APPLICATION_FILE, Workspace};

/// A change to files, from which a solution, a test answer or the next commit is made.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Edit {
    /// Sets annotations on an object. Null removes one.
    Annotate { object: Name, with: Map<String, Option<String>> },
    /// Sets a field of an object. Null removes it.
    Set { object: Name, path: FieldPath, to: Json },
    /// Replaces the first occurrence of a text in a file.
    Replace { file: String, text: String, with: String },
    /// Writes whole files. Null deletes one.
    Files(Map<String, Option<String>>),
    /// A merge patch for the Application.
    Application(Json),
}

pub fn edited(files: &Files, edits: &[Edit]) -> Result<Files, String> {
    let mut files = files.clone();
    for edit in edits {
        match edit {
            Edit::Annotate { object, with } => {
                for (name, value) in with {
                    let value = value.clone().map_or(Json::Null, Json::from);
                    set(&mut files, object, &["metadata", "annotations", name], &value)?;
                }
            }
            Edit::Set { object, path, to } => {
                set(&mut files, object, &path.0.iter().map(String::as_str).collect::<Vec<_>>(), to)?;
            }
            Edit::Replace { file, text, with } => {
                let old = files
                    .get(file)
                    .filter(|old| old.contains(text))
                    .ok_or_else(|| format!("{file} does not contain `{text}`"))?;
                files.insert(file.clone(), old.replacen(text, with, 1).into());
            }
            Edit::Files(changes) => {
                files.retain(|name, _| !changes.contains_key(name));
                files.extend(changes.iter().filter_map(|(name, text)| Some((name.clone(), text.as_deref()?.into()))));
            }
            Edit::Application(patch) => patch_application(&mut files, patch),
        }
    }
    Ok(files)
}

fn set(files: &mut Files, object: &Name, path: &[&str], value: &Json) -> Result<(), String> {
    let own = files.get(APPLICATION_FILE).and_then(|text| read_documents(APPLICATION_FILE, text).ok());
    let found = manifests_in(files).into_iter().chain(own.into_iter().flatten());
    let found = { found }.find(|manifest| object.is(&subject_of(&manifest.object)));
    let place = found.ok_or_else(|| format!("no file defines {object}"))?.origin.start();
    set_in_file(files, &place, path, Some(value).filter(|value| !value.is_null())).map_err(|error| error.to_string())
}

/// The files with an Application: their own or else the usual one for `path`, changed by a merge patch.
pub fn with_application(mut files: Files, path: Option<&str>, patch: &Json) -> Files {
    files.get_or_insert_with(APPLICATION_FILE.into(), || Workspace::application_text(path.unwrap_or(".")).into());
    patch_application(&mut files, patch);
    files
}

fn patch_application(files: &mut Files, patch: &Json) {
    if let Some(app) = (Workspace { files: files.clone() }).own_application().ok().filter(|_| !patch.is_null()) {
        let patched = app.0.edited(|json| merge_patch(json, patch));
        files.insert(APPLICATION_FILE.into(), to_yaml(patched.json()).into());
    }
}
