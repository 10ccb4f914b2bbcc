//! The custom kinds for which Argo CD ships a health check. Only their names are known here.

use crate::manifest::Key;

/// A group and its kinds on each line. A star stands for any text.
const TABLE: &str = include_str!("bundled_checks.txt");

pub fn ships_health_check(key: &Key) -> bool {
    let fits = |pattern: &str, name: &str| pattern.strip_prefix('*').map_or(pattern == name, |end| name.ends_with(end));
    key.group.contains('.')
        && TABLE
            .lines()
            .filter_map(|line| line.split_once(' '))
            .any(|(group, kinds)| fits(group, &key.group) && kinds.split(' ').any(|kind| fits(kind, &key.kind)))
}
