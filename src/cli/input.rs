//! Files, folders and standard input.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::argocd::SyncRequest;
use crate::explain::problems;
use crate::manifest::MAX_FILE_BYTES;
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

/// Folders are read with their subfolders, less hidden ones.
pub(super) fn read_workspace(paths: &[PathBuf]) -> Result<Workspace, String> {
    let is_manifest = |path: &Path| {
        path.extension().is_some_and(|ending| ["yaml", "yml", "json", "jsonnet"].iter().any(|known| ending == *known))
    };
    let name_of = |path: &Path| path.strip_prefix(".").unwrap_or(path).display().to_string();
    let mut workspace = Workspace::default();
    for path in paths {
        if !path.is_dir() {
            // Argo CD goes by a file's ending, but a file that was asked for is meant to be read.
            let name = if path == Path::new("-") { "stdin".to_owned() } else { name_of(path) };
            workspace.files.insert(if is_manifest(path) { name } else { name + ".yaml" }, read_text(path)?.into());
            continue;
        }
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).into_iter().filter_entry(is_visible) {
            let path = entry.map_err(|error| error.to_string())?.into_path();
            if is_manifest(&path) && path.is_file() {
                workspace.files.insert(name_of(&path), read_text(&path)?.into());
            }
        }
    }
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
