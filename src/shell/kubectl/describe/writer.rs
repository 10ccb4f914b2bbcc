//! The text of a description, with tabs between its columns.

use std::fmt::Display;

use time::format_description::BorrowedFormatItem;
use time::macros::format_description;

use crate::cluster::api::LAST_APPLIED;
use crate::cluster::{Millis, clock};
use crate::manifest::views::ObjectMeta;
use crate::manifest::{Json, Object};
use crate::shell::kubectl::columns::{pairs, plain};

#[derive(Default)]
pub(super) struct Writer {
    pub text: String,
    /// Spaces before each line.
    pub indent: usize,
}

/// `Mon, 05 Jan 2026 09:00:00 +0000`
pub(super) fn date(at: Millis) -> String {
    const FORMAT: &[BorrowedFormatItem] =
        format_description!("[weekday repr:short], [day] [month repr:short] [year] [hour]:[minute]:[second] +0000");
    clock::format(at, FORMAT)
}

impl Writer {
    pub fn line(&mut self, line: &str) {
        self.text.extend([&" ".repeat(self.indent), line, "\n"]);
    }

    /// Further lines of the value stand under its first.
    pub fn field(&mut self, name: &str, value: impl Display) {
        self.line(&format!(
            "{name}:\t{}",
            value.to_string().replace('\n', &format!("\n{}\t", " ".repeat(self.indent)))
        ));
    }

    /// Each entry is a name, `=`, and the path of its value. One that starts with `?` is left out if it has none.
    pub fn copy(&mut self, from: &Json, entries: &str) {
        for (name, path) in entries.split(", ").filter_map(|entry| entry.split_once('=')) {
            if from.has(path) || !name.starts_with('?') {
                self.field(name.trim_start_matches('?'), plain(from.at(path)));
            }
        }
    }

    pub fn time(&mut self, name: &str, timestamp: &str) {
        if let Some(at) = clock::parse_timestamp(timestamp) {
            self.field(name, date(at));
        }
    }

    pub fn nested(&mut self, by: usize, write: impl FnOnce(&mut Self)) {
        self.indent += by;
        write(self);
        self.indent -= by;
    }

    /// A heading with lines under it, or `<none>`.
    pub fn list(&mut self, name: &str, lines: &[String]) {
        if lines.is_empty() {
            return self.field(name, "<none>");
        }
        self.line(&format!("{name}:"));
        self.nested(2, |writer| lines.iter().for_each(|line| writer.line(line)));
    }

    pub fn labels(&mut self, metadata: ObjectMeta) {
        self.field("Labels", pairs(metadata.labels(), "\n"));
    }

    pub fn annotations(&mut self, metadata: ObjectMeta) {
        let shown = metadata.annotations().entries("").filter(|(name, _)| *name != LAST_APPLIED);
        let lines: Vec<String> = shown.map(|(name, value)| format!("{name}: {}", value.text("").trim_end())).collect();
        self.field("Annotations", if lines.is_empty() { "<none>".into() } else { lines.join("\n") });
    }

    pub fn labels_and_annotations(&mut self, object: &Object) {
        self.labels(object.metadata());
        self.annotations(object.metadata());
    }

    pub fn owner(&mut self, object: &Object) {
        if let Some(owner) = object.metadata().owner_references().first() {
            self.field("Controlled By", format!("{}/{}", owner.kind(), owner.name()));
        }
    }
}
