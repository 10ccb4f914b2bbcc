//! Differences between texts, as `diff` and `git` print them.

use std::ops::Range;

use similar::{DiffTag, TextDiff};

/// The lines of the old text that are replaced, and those of the new one that replace them.
type Hunk = (Range<usize>, Range<usize>);

const CONTEXT: usize = 3;

pub(super) fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    let diff = TextDiff::from_lines(old, new);
    let changes = diff.ops().iter().map(|change| change.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes.map(|(_, from, to)| (from, to)).collect()
}

/// Split as the differ splits them, which is at a lone carriage return too.
fn lines(text: &str) -> Vec<&str> {
    similar::DiffableStr::tokenize_lines(text)
}

fn marked(lines: &[&str], range: Range<usize>, mark: &str) -> String {
    lines.get(range).unwrap_or_default().iter().flat_map(|line| [mark, line.trim_end_matches('\n'), "\n"]).collect()
}

/// The format of `diff` with no options.
pub(super) fn plain(old: &str, new: &str) -> String {
    let old_lines = lines(old);
    let new_lines = lines(new);
    let span = |range: &Range<usize>| {
        if range.len() > 1 { format!("{},{}", range.start + 1, range.end) } else { range.end.to_string() }
    };
    let print = |(from, to): Hunk| {
        let (letter, rule) = match (from.is_empty(), to.is_empty()) {
            (true, _) => ('a', ""),
            (_, true) => ('d', ""),
            _ => ('c', "---\n"),
        };
        let heading = format!("{}{letter}{}", span(&from), span(&to));
        format!("{heading}\n{}{rule}{}", marked(&old_lines, from, "< "), marked(&new_lines, to, "> "))
    };
    hunks(old, new).into_iter().map(print).collect()
}

pub(super) fn unified(old: &str, new: &str) -> String {
    let old_lines = lines(old);
    let new_lines = lines(new);
    let span = |start: usize, length: usize| match length {
        0 => format!("{start},0"),
        1 => (start + 1).to_string(),
        _ => format!("{},{length}", start + 1),
    };
    let mut text = String::new();
    for group in hunks(old, new).chunk_by(|(one, _), (next, _)| next.start <= one.end + 2 * CONTEXT) {
        let (first_old, first_new) = &group[0];
        let lead = first_old.start.min(CONTEXT);
        let start = first_old.start - lead;
        let mut body = String::new();
        let mut at = start;
        let mut growth = 0;
        for (from, to) in group {
            body += &marked(&old_lines, at..from.start, " ");
            body += &(marked(&old_lines, from.clone(), "-") + &marked(&new_lines, to.clone(), "+"));
            at = from.end;
            growth = growth + to.len().cast_signed() - from.len().cast_signed();
        }
        let end = (at + CONTEXT).min(old_lines.len());
        let length = end.saturating_sub(start);
        let new_span = span(first_new.start.saturating_sub(lead), length.saturating_add_signed(growth));
        text += &format!("@@ -{} +{new_span} @@\n{body}{}", span(start, length), marked(&old_lines, at..end, " "));
    }
    text
}

/// `base` with the changes of both sides. `None` if they touch the same lines.
pub(super) fn merged(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for side in [ours, theirs] {
        let side_lines = lines(side);
        edits.extend(hunks(base, side).into_iter().map(|(from, to)| (from, side_lines[to].concat())));
    }
    edits.sort_by_key(|(from, _)| from.start);
    edits.dedup();
    let base_lines = lines(base);
    let mut text = String::new();
    let mut end = None;
    for (from, replacement) in edits {
        if end.is_some_and(|end| from.start <= end) {
            return None;
        }
        text += &(base_lines.get(end.unwrap_or(0)..from.start)?.concat() + &replacement);
        end = Some(from.end);
    }
    Some(text + &base_lines.get(end.unwrap_or(0)..)?.concat())
}
