//! Edits that work on what is written and not on its value: they mend text that YAML reads in an unintended way.

use super::edit::File;
use super::outline::{Entry, Mark, Node, Shape};
use super::{EditError, Origin, Place, read_documents};
use crate::collections::Set;

#[derive(Clone, Debug)]
pub enum Retyping {
    /// Gives the field another name.
    Key(String),
    /// Puts the value in quotes as it is written, so that `1.10` and `yes` keep their spelling.
    Quote,
    Unquote,
    /// Replaces one of the comma-separated items of the value, or the whole of a value that has no commas.
    Item(String, String),
}

/// The file's text with the field at `path` retyped. `origin` must come from `text`.
pub fn retype(text: &str, origin: &Origin, path: &[&str], how: &Retyping) -> Result<String, EditError> {
    let file = File::of(text, origin);
    let edit = || {
        let top = (origin.node.start, &origin.node);
        let (key_start, node) = path.iter().try_fold(top, |(_, node), step| node.child(step))?;
        let start = file.offset(node.start);
        let end = file.offset(node.end);
        if let Retyping::Key(new) = how {
            let from = file.offset(key_start);
            let old = path.last()?;
            let at = from + text.get(from..start)?.find(old)?;
            return Some([&text[..at], new, &text[at + old.len()..]].concat());
        }
        // An anchor or a tag would be caught up in the change.
        let is_bare = |written: &&str| matches!(node.shape, Shape::Scalar) && !written.starts_with(['&', '!']);
        let written = text.get(start..end).filter(is_bare)?;
        let new = match how {
            Retyping::Item(old, new) => replace_item(written, old, new)?,
            Retyping::Unquote => written.trim_matches(['"', '\'']).to_owned(),
            _ => format!("\"{written}\""),
        };
        Some([&text[..start], &new, &text[end..]].concat())
    };
    let is_sound = |edited: &String| edited != text && read_documents(&origin.file, edited).is_ok();
    edit().filter(is_sound).ok_or_else(|| EditError(origin.nearest(path.iter().copied())))
}

fn replace_item(written: &str, old: &str, new: &str) -> Option<String> {
    let is_edge = |next: Option<char>| next.is_none_or(|c| c.is_whitespace() || ",\"'".contains(c));
    let stands_alone =
        |at: &usize| is_edge(written[..*at].chars().next_back()) && is_edge(written[at + old.len()..].chars().next());
    let at = written.match_indices(old).map(|(at, _)| at).find(stands_alone)?;
    Some([&written[..at], new, &written[at + old.len()..]].concat())
}

/// The two entries of the key that is repeated at `place`, if the lines of one can simply join those of the other.
fn mergeable<'a>(origin: &'a Origin, place: &Place) -> Option<[&'a Entry; 2]> {
    let block_column = |node: &Node| match &node.shape {
        Shape::Mapping { flow: false, entries } => entries.first().map(|entry| entry.key_start.column),
        _ => None,
    };
    origin.heading().find_map(|parent| {
        let index = parent.entries().iter().position(|entry| origin.place(entry.key_start) == *place)?;
        let second = &parent.entries()[index];
        let first = parent.entries()[..index].iter().rfind(|entry| entry.key == second.key)?;
        let taken: Set<&String> = first.value.entries().iter().map(|entry| &entry.key).collect();
        let are_apart = second.value.entries().iter().all(|entry| !taken.contains(&entry.key));
        (are_apart && block_column(&first.value)? == block_column(&second.value)?).then_some([first, second])
    })
}

pub fn can_merge_repeat(origin: &Origin, place: &Place) -> bool {
    mergeable(origin, place).is_some()
}

/// Moves the lines under a repeated key to the end of those under its first mention.
pub fn merge_repeat(text: &str, origin: &Origin, place: &Place) -> Result<String, EditError> {
    let file = File::of(text, origin);
    let edit = || {
        let [first, second] = mergeable(origin, place)?;
        let first_end = file.line_end(first.value.end);
        let second_end = file.line_end(second.value.end);
        let above = file.line_end(Mark { column: 0, ..second.key_start });
        let key_end = file.line_end(Mark { column: second.key_start.column + 1, ..second.key_start });
        let pieces = [0..first_end, key_end..second_end, first_end..above, second_end..text.len()];
        pieces.into_iter().map(|piece| text.get(piece)).collect::<Option<String>>()
    };
    edit().filter(|edited| read_documents(&origin.file, edited).is_ok()).ok_or_else(|| EditError(place.clone()))
}
