//! Fills an ApplicationSet's template with one set of parameters, in either style.

use super::Problem;
use crate::manifest::{Json, JsonExt};

const MAX_TEXT_BYTES: usize = 100_000;
const NO_VALUE: &str = "<no value>";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// `{{path.basename}}`: a name among flat parameters. One that is not there stays as it is written.
    Plain,
    /// `{{.path.basename}}`. `is_strict` is the option `missingkey=error`.
    Go { is_strict: bool },
}

impl Style {
    pub fn of(spec: &Json) -> Self {
        let is_strict = spec.texts("goTemplateOptions").any(|option| option == "missingkey=error");
        if spec.flag("goTemplate") { Self::Go { is_strict } } else { Self::Plain }
    }

    pub fn fill(self, template: &Json, parameters: &Json) -> Result<Json, Problem> {
        Ok(match template {
            Json::String(text) => self.fill_text(text, parameters)?.into(),
            Json::Array(items) => items.iter().map(|item| self.fill(item, parameters)).collect::<Result<_, _>>()?,
            Json::Object(fields) => {
                let field = |(name, value): (&String, _)| {
                    Ok((self.fill_text(name, parameters)?, self.fill(value, parameters)?))
                };
                fields.iter().map(field).collect::<Result<_, Problem>>()?
            }
            other => other.clone(),
        })
    }

    fn fill_text(self, text: &str, parameters: &Json) -> Result<String, Problem> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, (tag, after))) =
            rest.split_once("{{").and_then(|(before, open)| Some((before, open.split_once("}}")?)))
        {
            filled += before;
            rest = after;
            match self {
                Self::Plain => filled += parameters[tag.trim()].as_str().unwrap_or(&format!("{{{{{tag}}}}}")),
                Self::Go { is_strict } => {
                    let (trims_before, trims_after) = (tag.strip_prefix("- "), tag.strip_suffix(" -"));
                    if trims_before.is_some() {
                        filled.truncate(filled.trim_end().len());
                    }
                    rest = if trims_after.is_some() { after.trim_start() } else { after };
                    let tag = trims_before.unwrap_or(tag);
                    let action = Action { text, parameters, is_strict };
                    filled += &printed(&action.evaluate(tag.strip_suffix(" -").unwrap_or(tag))?)
                        .ok_or_else(|| unsimulated(tag))?;
                }
            }
            if filled.len() > MAX_TEXT_BYTES {
                return Err(too_long());
            }
        }
        if self != Self::Plain && rest.contains("{{") {
            return Err(Problem::Template(format!("failed to parse template {text}: template: :1: unclosed action")));
        }
        Ok(filled + rest)
    }
}

fn printed(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Null => Some(NO_VALUE.into()),
        Json::Array(_) | Json::Object(_) => None,
        other => Some(other.to_string()),
    }
}

fn unsimulated(tag: &str) -> Problem {
    Problem::Unsimulated(format!("the template action `{{{{{tag}}}}}`"))
}

fn too_long() -> Problem {
    Problem::Unsimulated(format!("a template that gives a value of more than {MAX_TEXT_BYTES} bytes"))
}

/// What can be part of a DNS name.
pub(super) fn normalized(name: &str) -> String {
    let keep = |letter: char| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '-' };
    name.to_lowercase().chars().map(keep).take(253).collect::<String>().trim_matches(['-', '.']).to_owned()
}

/// The part of Go's templates that names are usually made with: fields, literals and a pipeline of simple functions.
struct Action<'a> {
    text: &'a str,
    parameters: &'a Json,
    is_strict: bool,
}

impl Action<'_> {
    fn evaluate(&self, tag: &str) -> Result<Json, Problem> {
        let mut piped = None;
        for command in words(tag).split(|word| *word == "|") {
            let (first, rest) = command.split_first().ok_or_else(|| unsimulated(tag))?;
            let value = if rest.is_empty() && piped.is_none() {
                self.operand(first, tag)?
            } else {
                let mut arguments = rest.iter().map(|word| self.operand(word, tag)).collect::<Result<Vec<_>, _>>()?;
                arguments.extend(piped);
                call(first, &arguments).ok_or_else(|| unsimulated(tag))?
            };
            if value.text("").len() > MAX_TEXT_BYTES {
                return Err(too_long());
            }
            piped = Some(value);
        }
        Ok(piped.unwrap_or_default())
    }

    fn operand(&self, word: &str, tag: &str) -> Result<Json, Problem> {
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

/// Splits at spaces and around `|`, but not inside quotes.
fn words(tag: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), tag.trim_start());
    while !rest.is_empty() {
        let end = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map(|end| end + 2),
            None => rest.find(|letter: char| letter.is_whitespace() || letter == '|').map(|end| end.max(1)),
        };
        let (word, tail) = rest.split_at(end.unwrap_or(rest.len()));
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
        ("default", [usual, value]) => {
            if value.is_null() || value == "" || value == 0 || value == false { usual } else { value }.clone()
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
