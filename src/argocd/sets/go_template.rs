//! The part of Go's templates that Applications are usually made with: fields, pipelines of simple functions, and `if`.

use super::Problem;
use super::template::{check_length, next_tag, normalized};
use crate::manifest::{Json, JsonExt};

const NO_VALUE: &str = "<no value>";
/// Keeps the recursion into brackets within the stack.
const MAX_BRACKETS: usize = 30;

pub(super) struct GoTemplate<'a> {
    pub text: &'a str,
    pub parameters: &'a Json,
    /// The option `missingkey=error`.
    pub is_strict: bool,
}

/// Where an open `if` stands.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Sought,
    Passed,
}

impl GoTemplate<'_> {
    pub fn fill(&self) -> Result<String, Problem> {
        let (mut filled, mut rest, mut open) = (String::new(), self.text, Vec::new());
        while let Some((before, tag, after)) = next_tag(rest) {
            let (before, tag) = tag.strip_prefix("- ").map_or((before, tag), |tag| (before.trim_end(), tag));
            let (after, tag) = tag.strip_suffix(" -").map_or((after, tag), |tag| (after.trim_start(), tag));
            let is_shown = open.last().is_none_or(|branch| *branch == Branch::Taken);
            filled += if is_shown { before } else { "" };
            match (&words(tag)[..], open.last_mut()) {
                _ if tag.matches('(').count() > MAX_BRACKETS => return Err(unsimulated(tag)),
                (["range" | "with" | "define" | "block", ..], _) => return Err(unsimulated(tag)),
                (["if", test @ ..], _) => open.push(if is_shown { self.branch(test, tag)? } else { Branch::Passed }),
                (["else", "if", test @ ..], Some(branch @ Branch::Sought)) => *branch = self.branch(test, tag)?,
                (["else"], Some(branch @ Branch::Sought)) => *branch = Branch::Taken,
                (["else"] | ["else", "if", ..], Some(branch)) => *branch = Branch::Passed,
                (["end"], Some(_)) => drop(open.pop()),
                ([word @ ("else" | "end")], None) => return Err(self.malformed(&format!("unexpected {{{{{word}}}}}"))),
                (words, _) if is_shown => {
                    filled += &printed(&self.evaluate(words, tag)?).ok_or_else(|| unsimulated(tag))?;
                }
                _ => {}
            }
            check_length(&filled)?;
            rest = after;
        }
        if rest.contains("{{") {
            return Err(self.malformed("unclosed action"));
        }
        if open.is_empty() { Ok(filled + rest) } else { Err(self.malformed("unexpected EOF")) }
    }

    fn malformed(&self, problem: &str) -> Problem {
        Problem::Template(format!("failed to parse template {}: template: :1: {problem}", self.text))
    }

    fn branch(&self, test: &[&str], tag: &str) -> Result<Branch, Problem> {
        Ok(if is_true(&self.evaluate(test, tag)?) { Branch::Taken } else { Branch::Sought })
    }

    fn evaluate(&self, pipeline: &[&str], tag: &str) -> Result<Json, Problem> {
        let mut piped = None;
        for command in pipeline.split(|word| *word == "|") {
            let value = match (command, piped.take()) {
                ([], _) => return Err(unsimulated(tag)),
                ([only], None) => self.operand(only, tag)?,
                // These two stop at the operand that decides.
                ([function @ ("and" | "or"), first, rest @ ..], None) => {
                    rest.iter().try_fold(self.operand(first, tag)?, |value, word| {
                        if is_true(&value) == (*function == "or") { Ok(value) } else { self.operand(word, tag) }
                    })?
                }
                ([function, rest @ ..], last) => {
                    let arguments = rest.iter().map(|word| self.operand(word, tag)).chain(last.map(Ok));
                    call(function, &arguments.collect::<Result<Vec<_>, _>>()?).ok_or_else(|| unsimulated(tag))?
                }
            };
            check_length(value.text(""))?;
            piped = Some(value);
        }
        Ok(piped.unwrap_or_default())
    }

    fn operand(&self, word: &str, tag: &str) -> Result<Json, Problem> {
        if let Some(inside) = word.strip_prefix('(').and_then(|word| word.strip_suffix(')')) {
            return self.evaluate(&words(inside), tag);
        }
        let Some(path) = word.strip_prefix('.') else {
            return serde_json::from_str(word).map_err(|_| unsimulated(tag));
        };
        if !path.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '.' | '_')) {
            return Err(unsimulated(tag));
        }
        path.split('.').filter(|name| !name.is_empty()).try_fold(self.parameters, |value, name| match value.get(name) {
            None if self.is_strict => Err(Problem::Template(format!(
                "failed to execute go template {}: template: executing \"\" at <{word}>: map has no entry for key \"{name}\"",
                self.text
            ))),
            found => Ok(found.unwrap_or(&Json::Null)),
        }).cloned()
    }
}

fn unsimulated(tag: &str) -> Problem {
    Problem::Unsimulated(format!("the template action `{{{{{tag}}}}}`"))
}

fn printed(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Null => Some(NO_VALUE.into()),
        Json::Array(_) | Json::Object(_) => None,
        other => Some(other.to_string()),
    }
}

fn is_true(value: &Json) -> bool {
    match value {
        Json::Array(items) => !items.is_empty(),
        Json::Object(fields) => !fields.is_empty(),
        _ => !(value.is_null() || value == "" || value == 0 || value == false),
    }
}

/// Splits at spaces and around `|`, but not inside quotes or brackets.
fn words(tag: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), tag.trim_start());
    while !rest.is_empty() {
        let (mut is_quoted, mut depth) = (false, 0);
        let end = rest.find(|letter: char| {
            is_quoted ^= letter == '"';
            depth += if is_quoted { 0 } else { i32::from(letter == '(') - i32::from(letter == ')') };
            !is_quoted && depth == 0 && (letter.is_whitespace() || letter == '|')
        });
        let (word, tail) = rest.split_at(end.map_or(rest.len(), |end| end.max(1)));
        words.push(word);
        rest = tail.trim_start();
    }
    words
}

fn call(function: &str, arguments: &[Json]) -> Option<Json> {
    use serde_json::Value::String as Text;
    Some(match (function, arguments) {
        ("index", [value, steps @ ..]) => {
            let child = |value: &Json, step: &Json| match step {
                Text(name) => Some(value[name].clone()),
                other => value.get(usize::try_from(other.as_u64()?).ok()?).cloned(),
            };
            steps.iter().try_fold(value.clone(), |value, step| child(&value, step))?
        }
        ("default", [usual, value]) => if is_true(value) { value } else { usual }.clone(),
        ("not", [value]) => (!is_true(value)).into(),
        // Go refuses to compare some types with others.
        (
            "eq" | "ne",
            [one @ (Text(_) | Json::Null), other @ Text(_)] | [one @ Json::Bool(_), other @ Json::Bool(_)],
        ) => ((one == other) == (function == "eq")).into(),
        ("hasPrefix", [Text(start), Text(text)]) => text.starts_with(start).into(),
        ("hasSuffix", [Text(end), Text(text)]) => text.ends_with(end).into(),
        ("contains", [Text(part), Text(text)]) => text.contains(part).into(),
        ("printf", [Text(layout), values @ ..])
            if [layout.matches('%').count(), layout.matches("%s").count()] == [values.len(); 2] =>
        {
            let ends = values.iter().map(Json::as_str).chain([Some("")]);
            let pieces = layout.split("%s").zip(ends).map(|(start, end)| Some([start, end?].concat()));
            pieces.collect::<Option<String>>()?.into()
        }
        ("lower", [Text(text)]) => text.to_lowercase().into(),
        ("upper", [Text(text)]) => text.to_uppercase().into(),
        ("normalize", [Text(text)]) => normalized(text).into(),
        ("trim", [Text(text)]) => text.trim().into(),
        ("toString", [value]) if !value.is_null() => printed(value)?.into(),
        ("trimPrefix", [Text(start), Text(text)]) => text.strip_prefix(start).unwrap_or(text).into(),
        ("trimSuffix", [Text(end), Text(text)]) => text.strip_suffix(end).unwrap_or(text).into(),
        ("trunc", [count, Text(text)]) => {
            text.chars().take(count.as_u64()?.try_into().ok()?).collect::<String>().into()
        }
        ("replace", [Text(old), Text(new), Text(text)]) if new.len() <= 100 => text.replace(old, new).into(),
        _ => return None,
    })
}
