//! The course, which is built into the command.

use include_dir::{Dir, include_dir};

static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/public/content/course");

pub(super) fn read<T>(path: &str, parse: fn(&str) -> Result<T, String>) -> Result<T, String> {
    let text = COURSE.get_file(path).and_then(|file| file.contents_utf8()).ok_or("the file is missing".to_owned());
    text.and_then(parse).map_err(|problem| format!("{path}: {problem}"))
}
