/// Rows as columns that stand `gap` spaces apart.
pub(super) fn align(rows: Vec<Vec<String>>, gap: usize) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + gap - cell.chars().count())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `header` names the columns, separated by commas.
pub(super) fn with_header(header: &str, rows: impl Iterator<Item = Vec<String>>, gap: usize) -> String {
    align([header.split(',').map(str::to_owned).collect()].into_iter().chain(rows).collect(), gap)
}
