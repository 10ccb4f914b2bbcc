//! A workspace as a ZIP file, uncompressed. The same workspace always gives the same bytes.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::SAVED_APPLICATION;
use crate::collections::Set;
use crate::world::{APPLICATION_FILE, Workspace};

pub fn to_zip(workspace: &Workspace) -> Vec<u8> {
    // Writing to memory fails only for a name of over 64 kB, which no file system would take.
    write_archive(workspace).unwrap_or_default()
}

fn write_archive(workspace: &Workspace) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::DEFAULT);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut names = Set::new();
    for (path, text) in &workspace.files {
        let mut name = entry_name(path);
        // Two paths can come to the same name, which an archive may hold only once.
        while !names.insert(name.clone()) {
            name.insert(name.rfind('/').map_or(0, |slash| slash + 1), '_');
        }
        archive.start_file(name, options)?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A shared link can name a file anything, and none may be unpacked outside the folder.
fn entry_name(path: &str) -> String {
    if path == APPLICATION_FILE {
        return SAVED_APPLICATION.to_owned();
    }
    let steps: Vec<&str> = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..")).collect();
    steps.join("/")
}
