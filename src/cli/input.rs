//! The manifests that `plan`, `simulate` and `lint` are given.

use std::path::{Path, PathBuf};

use super::disk::{is_manifest, read_folder, read_text};
use crate::argocd::{Files, SyncRequest};
use crate::cluster::Assumptions;
use crate::explain::problems;
use crate::world::import::Import;
use crate::world::{Preview, Workspace, World};

/// The start of a run on the user's own files.
pub(super) fn world() -> World {
    World::assuming(Some(Assumptions::default()))
}

/// Says on standard error what was decided about the files.
pub(super) fn read_workspace(paths: &[PathBuf]) -> Result<Workspace, String> {
    let name_of = |path: &Path| path.strip_prefix(".").unwrap_or(path).display().to_string();
    let mut files = Files::new();
    for path in paths {
        if path.is_dir() {
            files.extend(read_folder(path)?.into_iter().map(|(name, text)| (name_of(&path.join(name)), text)));
        } else {
            // Argo CD goes by a file's ending, but a file that was asked for is meant to be read.
            let name = if path == Path::new("-") { "stdin".to_owned() } else { name_of(path) };
            files.insert(
                if is_manifest(path) && !name.ends_with(char::is_uppercase) { name } else { name + ".yaml" },
                read_text(path)?.into(),
            );
        }
    }
    let Import { workspace, notes } = Import::of(files).map_err(|error| format!("{error}."))?;
    notes.iter().for_each(|note| super::complain("note", note));
    Ok(workspace)
}

/// The plan for an empty cluster and the warnings about its files, or why there is none.
pub(super) fn preview(workspace: &Workspace, world: &World) -> Result<(Preview, Vec<String>), String> {
    let preview = workspace.preview(world, SyncRequest::default());
    let messages: Vec<String> = problems(&workspace.files, preview.as_ref()).iter().map(ToString::to_string).collect();
    match preview {
        Ok(preview) if !preview.rendered.targets.is_empty() => Ok((preview, messages)),
        _ if messages.is_empty() => Err("found no manifests. Wavepool reads .yaml, .yml and .json files.".into()),
        _ => Err(messages.join("\n")),
    }
}
