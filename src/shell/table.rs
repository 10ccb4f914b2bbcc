//! Text in columns.

use crate::cluster::{Millis, SECOND};

/// Rows as columns that stand `gap` spaces apart.
pub(super) fn align(rows: Vec<Vec<String>>, gap: usize) -> String {
    align_growing(rows, &mut Vec::new(), gap)
}

/// Like [`align`], for rows that follow earlier ones, whose `widths` can only grow.
pub(super) fn align_growing(rows: Vec<Vec<String>>, widths: &mut Vec<usize>, gap: usize) -> String {
    for row in &rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&*widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + gap - cell.chars().count())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `header` names the columns, separated by commas.
pub(super) fn with_header(header: &str, rows: impl Iterator<Item = Vec<String>>, gap: usize) -> String {
    align([header.split(',').map(str::to_owned).collect()].into_iter().chain(rows).collect(), gap)
}

/// Lines up tabs as Go's `tabwriter` does: a column is as wide as the neighbouring lines that also have it need.
pub(super) fn align_tabs(text: &str) -> String {
    const MAX_COLUMNS: usize = 16;
    let mut rows: Vec<Vec<String>> =
        text.lines().map(|line| line.splitn(MAX_COLUMNS, '\t').map(str::to_owned).collect()).collect();
    for column in 0..MAX_COLUMNS {
        let has_it = |row: &Vec<String>| row.len() > column + 1;
        for block in rows.chunk_by_mut(|one, next| has_it(one) && has_it(next)).filter(|block| has_it(&block[0])) {
            let width = block.iter().map(|row| row[column].chars().count()).max().unwrap_or_default() + 2;
            for cell in block.iter_mut().map(|row| &mut row[column]) {
                *cell += &" ".repeat(width - cell.chars().count());
            }
        }
    }
    rows.iter().map(|row| row.concat().trim_end().to_owned() + "\n").collect()
}

/// A line for each name, with its value at column `width`.
pub(super) fn fields(fields: &[(&str, String)], width: usize) -> String {
    let line = |(name, value): &(&str, String)| {
        let label = if name.is_empty() { String::new() } else { format!("{name}:") };
        format!("{label:<width$}{value}").trim_end().to_owned() + "\n"
    };
    fields.iter().map(line).collect()
}

pub(super) fn or_none(text: impl Into<String>) -> String {
    Some(text.into()).filter(|text| !text.is_empty()).unwrap_or_else(|| "<none>".into())
}

/// A length of time as kubectl's AGE column shows it.
pub(super) fn age(elapsed: Millis) -> String {
    match elapsed / SECOND {
        seconds @ ..120 => format!("{seconds}s"),
        seconds @ ..600 if seconds % 60 > 0 => format!("{}m{}s", seconds / 60, seconds % 60),
        seconds @ ..10_800 => format!("{}m", seconds / 60),
        seconds @ ..28_800 if seconds / 60 % 60 > 0 => format!("{}h{}m", seconds / 3600, seconds / 60 % 60),
        seconds @ ..172_800 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}

/// A length of time as Go prints one: `5s`, `3m0s` or `1h0m5s`.
pub(super) fn go_duration(elapsed: Millis) -> String {
    let total = elapsed / SECOND;
    match (total / 3600, total / 60 % 60, total % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m{seconds}s"),
        (hours, minutes, seconds) => format!("{hours}h{minutes}m{seconds}s"),
    }
}
