//! Files as a browser hands them over: with names that may clash, under a folder that may mean nothing.

use std::sync::Arc;

use super::{Import, ImportError, SAVED_APPLICATION};
use crate::argocd::Files;

impl Import {
    pub fn of_upload(picked: Vec<(String, Arc<str>)>) -> Result<Self, ImportError> {
        let folder = unpacked_folder(&picked).to_owned();
        let mut files = Files::new();
        let mut notes = Vec::new();
        for (path, text) in picked {
            let path = &path[folder.len()..];
            let free = free_path(path, &files);
            if free != path {
                notes.push(format!("Two files are called {path}, so one is now {free}."));
            }
            files.insert(free, text);
        }
        let mut import = Self::of(files)?;
        let looks_like_manifest =
            |text: &Arc<str>| ["apiVersion", "kind:", "\"kind\""].iter().any(|key| text.contains(key));
        let has_own_application = !import.notes.is_empty();
        if !has_own_application && !import.workspace.tracked_files().values().any(looks_like_manifest) {
            return Err(ImportError::NoObjects);
        }
        import.notes.splice(0..0, notes);
        Ok(import)
    }
}

/// The folder that a download was unpacked into, with its `/`. It was no part of the workspace.
fn unpacked_folder(picked: &[(String, Arc<str>)]) -> &str {
    let mut folders = picked.iter().filter_map(|(path, _)| path.strip_suffix(SAVED_APPLICATION));
    let holds_all = |folder: &&str| folder.ends_with('/') && picked.iter().all(|(path, _)| path.starts_with(folder));
    folders.find(holds_all).unwrap_or_default()
}

fn free_path(path: &str, files: &Files) -> String {
    let (stem, ending) = path.rsplit_once('.').unwrap_or((path, "yaml"));
    let mut free = path.to_owned();
    let mut number = 1;
    while files.contains_key(&free) {
        number += 1;
        free = format!("{stem}-{number}.{ending}");
    }
    free
}
