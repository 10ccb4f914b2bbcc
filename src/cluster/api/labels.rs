//! Label selectors as they are typed after `-l`.

use crate::manifest::Object;

/// Understands `a=b`, `a!=b`, `a`, `!a`, `a in (b,c)` and `a notin (b,c)`, separated by commas.
pub fn selects(selector: &str, object: &Object) -> bool {
    let mut is_in_brackets = false;
    let mut rules = selector.split(|c| {
        is_in_brackets = c == '(' || (is_in_brackets && c != ')');
        c == ',' && !is_in_brackets
    });
    rules.all(|rule| obeys(object, rule.trim()))
}

fn obeys(object: &Object, rule: &str) -> bool {
    let label = |name: &str| object.metadata().labels()[name.trim()].as_str();
    for (sign, is_wanted) in [(" notin ", false), (" in ", true), ("!=", false), ("==", true), ("=", true)] {
        if let Some((name, values)) = rule.split_once(sign) {
            let mut values = values.trim_matches([' ', '(', ')']).split(',');
            return values.any(|value| label(name) == Some(value.trim())) == is_wanted;
        }
    }
    rule.is_empty() || rule.strip_prefix('!').map_or(label(rule).is_some(), |name| label(name).is_none())
}
