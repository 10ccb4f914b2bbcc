//! A workspace as a ZIP file, uncompressed. A library for the whole format would outweigh the rest of an import.

use super::SAVED_APPLICATION;
use crate::world::{APPLICATION_FILE, Workspace};

const VERSION: u16 = 20;
const NAMES_ARE_UTF_8: u16 = 0x800;
const FIRST_OF_JANUARY_1980: u16 = 0x21;

pub fn to_zip(workspace: &Workspace) -> Vec<u8> {
    let halves = |values: &[u16]| -> Vec<u8> { values.iter().flat_map(|value| value.to_le_bytes()).collect() };
    let words =
        |values: &[usize]| -> Vec<u8> { values.iter().flat_map(|value| (*value as u32).to_le_bytes()).collect() };
    let mut zip = Vec::new();
    let mut directory = Vec::new();
    for (name, text) in &workspace.files {
        // A shared link can name a file anything, and none may be unpacked outside the folder.
        let steps = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | ".."));
        let name =
            if name == APPLICATION_FILE { SAVED_APPLICATION.into() } else { steps.collect::<Vec<_>>().join("/") };
        let header = [
            halves(&[VERSION, NAMES_ARE_UTF_8, 0, 0, FIRST_OF_JANUARY_1980]),
            words(&[crc32(text.as_bytes()) as usize, text.len(), text.len()]),
            halves(&[name.len() as u16, 0]),
        ]
        .concat();
        let entry: [&[u8]; 6] =
            [b"PK\x01\x02", &halves(&[VERSION]), &header, &[0; 10], &words(&[zip.len()]), name.as_bytes()];
        directory.extend(entry.concat());
        zip.extend([b"PK\x03\x04", &header[..], name.as_bytes(), text.as_bytes()].concat());
    }
    let count = workspace.files.len() as u16;
    let end =
        [b"PK\x05\x06".to_vec(), halves(&[0, 0, count, count]), words(&[directory.len(), zip.len()]), halves(&[0])];
    [zip, directory, end.concat()].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    !bytes.iter().fold(u32::MAX, |crc, byte| (0..8).fold(crc ^ u32::from(*byte), shift))
}
