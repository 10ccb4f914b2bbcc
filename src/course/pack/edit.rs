use std::collections::BTreeMap;

use serde::Deserialize;

use super::Name;
use crate::argocd::Files;
use crate::explain::{manifests_in, set_in_file};
use crate::manifest::Json;

/// A change to the starter files, from which a solution or a test answer is made.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Edit {
    /// Sets annotations on an object. Null removes one.
    Annotate { object: Name, with: BTreeMap<String, Option<String>> },
    /// Replaces the first occurrence of a text in a file.
    Replace { file: String, text: String, with: String },
    /// Writes whole files. Null deletes one.
    Files(BTreeMap<String, Option<String>>),
}

pub fn edited(files: &Files, edits: &[Edit]) -> Result<Files, String> {
    let mut files = files.clone();
    for edit in edits {
        match edit {
            Edit::Annotate { object, with } => {
                for (name, value) in with {
                    let found = manifests_in(&files).into_iter().find(|manifest| object.is(manifest.object.key()));
                    let place = found.ok_or_else(|| format!("no file defines {object}"))?.origin.start();
                    let path = ["metadata", "annotations", name];
                    set_in_file(&mut files, &place, &path, value.clone().map(Json::from).as_ref())
                        .map_err(|error| error.to_string())?;
                }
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
        }
    }
    Ok(files)
}
