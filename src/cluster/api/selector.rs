use crate::manifest::Json;

/// Whether a `matchLabels` and `matchExpressions` selector picks these labels.
pub fn selects(selector: &Json, labels: &Json) -> bool {
    selects_all(selector.at("matchLabels"), labels)
        && selector.list("matchExpressions").iter().all(|rule| {
            let value = &labels[rule.text("key")];
            match rule.text("operator") {
                "In" => rule.list("values").contains(value),
                "NotIn" => !rule.list("values").contains(value),
                "Exists" => !value.is_null(),
                _ => value.is_null(),
            }
        })
}

/// Whether `labels` has every pair in `wanted`.
pub fn selects_all(wanted: &Json, labels: &Json) -> bool {
    wanted.entries("").all(|(name, value)| labels[name] == *value)
}
