//! The repository's own files, and its command.

use std::path::Path;
use std::process::Command;

use wavepool::course::pack::{Build, Challenge, Part, Task};

pub const COURSE: &str = "public/content/course";
pub const BANK: &str = "public/content/practice";

pub fn file(path: &str) -> Option<String> {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).ok()
}

pub fn part(id: &str, index: usize) -> Part {
    Challenge::read(&file(&format!("{COURSE}/challenges/{id}.yaml")).unwrap()).unwrap().parts.remove(index)
}

pub fn build(part: &Part) -> &Build {
    let Task::Build(build) = &part.task else { panic!("a question") };
    build
}

pub fn wavepool(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_wavepool")).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
