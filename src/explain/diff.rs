//! Line diffs, for a solution, a commit or a live object.

use similar::{ChangeTag, TextDiff};

use crate::argocd::Files;

const CONTEXT_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Same,
    Removed,
    Added,
    /// Stands for lines that are left out.
    Gap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diff {
    pub title: String,
    pub lines: Vec<(Mark, String)>,
}

impl Diff {
    pub fn new(title: String, old: &str, new: &str) -> Self {
        let diff = TextDiff::from_lines(old, new);
        let mut lines = Vec::new();
        for hunk in diff.grouped_ops(CONTEXT_LINES) {
            lines.extend((!lines.is_empty()).then(|| (Mark::Gap, String::new())));
            lines.extend(hunk.iter().flat_map(|step| diff.iter_changes(step)).map(|change| {
                let mark = match change.tag() {
                    ChangeTag::Equal => Mark::Same,
                    ChangeTag::Delete => Mark::Removed,
                    ChangeTag::Insert => Mark::Added,
                };
                (mark, change.value().trim_end().to_owned())
            }));
        }
        Self { title, lines }
    }

    /// One for each file that differs.
    pub fn of_files(old: &Files, new: &Files) -> Vec<Self> {
        let names: std::collections::BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        let changed = names.into_iter().filter(|name| old.get(*name) != new.get(*name));
        let text = |files: &Files, name: &str| files.get(name).cloned().unwrap_or_default();
        changed.map(|name| Self::new(name.clone(), &text(old, name), &text(new, name))).collect()
    }
}
