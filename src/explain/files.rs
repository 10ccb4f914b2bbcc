//! Finds objects in files and edits them there, whichever Application would sync them.

use crate::argocd::Files;
use crate::manifest::{Document, EditError, Json, Place, read_documents, set_field};

/// Every object in the files that can be read, with the items of a `List` in its place.
pub fn manifests_in(files: &Files) -> Vec<Document> {
    let readable =
        files.iter().filter(|(name, _)| [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending)));
    readable.flat_map(|(name, text)| objects_in(name, text)).collect()
}

fn objects_in(name: &str, text: &str) -> Vec<Document> {
    let documents = read_documents(name, text).unwrap_or_default().into_iter();
    documents.flat_map(Document::into_items).filter(|document| !document.object.key().kind.is_empty()).collect()
}

/// Sets or removes one field of the object that starts at `start`. An edit never moves its own object's start.
pub fn set_in_file(files: &mut Files, start: &Place, path: &[&str], value: Option<&Json>) -> Result<(), EditError> {
    let text = files.get_mut(&*start.file).ok_or_else(|| EditError(start.clone()))?;
    let found = objects_in(&start.file, text).into_iter().find(|document| document.origin.start() == *start);
    *text = set_field(text, &found.ok_or_else(|| EditError(start.clone()))?.origin, path, value)?.into();
    Ok(())
}
