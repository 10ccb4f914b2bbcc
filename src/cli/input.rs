//! Files, folders and standard input.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::argocd::{Files, SyncRequest};
use crate::cluster::Assumptions;
use crate::explain::problems;
use crate::manifest::MAX_FILE_BYTES;
use crate::world::import::{Import, check_import_size, is_importable};
use crate::world::{Preview, Workspace, World};

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    let failure = |problem: &dyn std::fmt::Display| format!("{}: {problem}", path.display());
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| failure(&error))?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(failure(&format_args!("larger than Wavepool's limit of {} MB", MAX_FILE_BYTES / 1_000_000)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            Err(format!("{}:{line}: not valid UTF-8. Save the file as UTF-8.", path.display()))
        }
    }
}

fn is_manifest(path: &Path) -> bool {
    is_importable(&path.to_string_lossy())
}

/// The manifests in a folder and its subfolders, less hidden ones, by their paths within it.
pub(super) fn read_folder(folder: &Path) -> Result<Files, String> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let (mut files, mut bytes) = (Files::new(), 0);
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_visible) {
        let path = entry.map_err(|error| error.to_string())?.into_path();
        if is_manifest(&path) && path.is_file() {
            let name =
                path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let text = read_text(&path)?;
            bytes += text.len();
            files.insert(name, text.into());
            check_import_size(files.len(), bytes).map_err(|error| format!("{}: {error}", folder.display()))?;
        }
    }
    Ok(files)
}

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
            files.insert(if is_manifest(path) { name } else { name + ".yaml" }, read_text(path)?.into());
        }
    }
    let Import { workspace, notes } = Import::of(files).map_err(|error| format!("{error}."))?;
    notes.iter().for_each(|note| super::complain("note", note));
    Ok(workspace)
}

/// The plan for an empty cluster and the warnings about its files, or why there is none.
pub(super) fn preview(workspace: &Workspace, world: &World) -> Result<(Preview, Vec<String>), String> {
    let preview = workspace.preview(world, SyncRequest::default());
    let messages: Vec<String> = problems(preview.as_ref()).iter().map(ToString::to_string).collect();
    match preview {
        Ok(preview) if !preview.rendered.targets.is_empty() => Ok((preview, messages)),
        _ if messages.is_empty() => Err("found no manifests. Wavepool reads .yaml, .yml and .json files.".into()),
        _ => Err(messages.join("\n")),
    }
}

/// Overwrites nothing.
pub(super) fn write_new(folder: &Path, files: &[(String, String)]) -> Result<(), String> {
    if let Some(taken) = files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(format!("{} already exists. Choose an empty folder.", taken.display()));
    }
    for (name, text) in files {
        let path = folder.join(name);
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, text));
        written.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
