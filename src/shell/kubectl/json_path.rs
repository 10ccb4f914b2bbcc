//! kubectl's JSONPath: fields, indexes, `*`, filters, quoted text and `range`.

use crate::manifest::Json;
use crate::shell::Output;

const MAX_WORK: usize = 2_000_000;
const MAX_ACTIONS: usize = 200;

pub(super) fn fill(template: &str, root: &Json) -> Result<String, Output> {
    let mut parts = Vec::new();
    let mut rest = template;
    while let Some((text, tail)) = rest.split_once('{') {
        let unclosed = || super::error(format!("error parsing jsonpath {template}, unclosed action"));
        let (action, tail) = tail.split_once('}').ok_or_else(unclosed)?;
        parts.push((text, action.trim()));
        rest = tail;
    }
    let mut text = String::new();
    let mut work = 0;
    let is_done = parts.len() <= MAX_ACTIONS && write(&parts, root, &mut text, &mut work).is_some();
    if is_done { Ok(text + rest) } else { Err(Output::not_simulated(&format!("the JSONPath `{template}`"))) }
}

/// Each part is some plain text and the action after it.
fn write(mut parts: &[(&str, &str)], root: &Json, out: &mut String, work: &mut usize) -> Option<()> {
    while let Some(((text, action), rest)) = parts.split_first() {
        parts = rest;
        out.push_str(text);
        *work += 1;
        if *work + out.len() > MAX_WORK {
            return None;
        } else if let Some(path) = action.strip_prefix("range ") {
            let mut depth = 1;
            let end = rest.iter().position(|(_, action)| {
                depth += i32::from(action.starts_with("range ")) - i32::from(*action == "end");
                depth == 0
            })?;
            find(path.trim(), root)?.into_iter().try_for_each(|item| write(&rest[..=end], item, out, work))?;
            parts = &rest[end + 1..];
        } else if action.starts_with(['"', '\'']) {
            out.push_str(&action.get(1..action.len() - 1)?.replace("\\n", "\n").replace("\\t", "\t"));
        } else if *action != "end" {
            out.push_str(&shown(&find(action, root)?, " "));
        }
    }
    Some(())
}

pub(super) fn shown(values: &[&Json], separator: &str) -> String {
    let text = |value: &&Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    values.iter().map(text).collect::<Vec<_>>().join(separator)
}

/// `None` for syntax that is not simulated.
pub(super) fn find<'a>(path: &str, root: &'a Json) -> Option<Vec<&'a Json>> {
    let mut rest = path.trim_start_matches(['$', '@', '{']).trim_end_matches('}');
    let mut values = vec![root];
    while !rest.is_empty() {
        let (step, tail) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']')?,
            None if rest.starts_with("..") => return None,
            None => {
                let field = rest.strip_prefix('.').unwrap_or(rest);
                let ends = |(at, _): &(usize, &str)| !field[..*at].ends_with('\\');
                field.split_at(field.match_indices(['.', '[']).find(ends).map_or(field.len(), |(at, _)| at))
            }
        };
        values = values.into_iter().map(|value| take(step, value)).collect::<Option<Vec<_>>>()?.concat();
        rest = tail;
    }
    Some(values)
}

fn take<'a>(step: &str, value: &'a Json) -> Option<Vec<&'a Json>> {
    Some(match (value, step.parse::<isize>()) {
        _ if step.is_empty() => vec![value],
        (Json::Object(fields), _) if step == "*" => fields.values().collect(),
        (Json::Array(items), _) if matches!(step, "*" | ":") => items.iter().collect(),
        (Json::Array(items), Ok(index)) => {
            let start = if index < 0 { items.len() } else { 0 };
            Vec::from_iter(start.checked_add_signed(index).and_then(|index| items.get(index)))
        }
        (Json::Array(items), _) if step.starts_with(['?', '-']) || step.contains([':', ',']) => {
            let test = step.strip_prefix("?(")?.strip_suffix(')').filter(|test| !test.contains(['<', '>']))?;
            let mut kept = Vec::new();
            for item in items {
                let passes = match test.split_once("==").or(test.split_once("!=")) {
                    Some((path, wanted)) => {
                        let is_equal = shown(&find(path.trim(), item)?, " ") == wanted.trim_matches([' ', '"', '\'']);
                        is_equal == test.contains("==")
                    }
                    None => !find(test, item)?.is_empty(),
                };
                kept.extend(passes.then_some(item));
            }
            kept
        }
        _ => Vec::from_iter(value.get(&step.trim_matches(['\'', '"']).replace("\\.", "."))),
    })
}
