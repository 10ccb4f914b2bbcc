use crate::manifest::Json;
use crate::manifest::views::LabelSelector;

/// Whether a `matchLabels` and `matchExpressions` selector picks these labels.
pub fn selects(selector: &Json, labels: &Json) -> bool {
    let selector = LabelSelector(selector);
    selects_all(selector.match_labels(), labels)
        && selector.match_expressions().all(|rule| {
            let value = &labels[rule.key()];
            match rule.operator() {
                "In" => rule.values().list("").contains(value),
                "NotIn" => !rule.values().list("").contains(value),
                "Exists" => !value.is_null(),
                _ => value.is_null(),
            }
        })
}

/// Whether `labels` has every pair in `wanted`.
pub fn selects_all(wanted: &Json, labels: &Json) -> bool {
    wanted.entries("").all(|(name, value)| labels[name] == *value)
}
