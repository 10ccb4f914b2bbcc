//! Fills an ApplicationSet's template with one set of parameters, in either style.

use super::Problem;
use super::go_template::GoTemplate;
use crate::manifest::{Json, JsonExt};

const MAX_TEXT_BYTES: usize = 100_000;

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
        if let Self::Go { is_strict } = self {
            return GoTemplate { text, parameters, is_strict }.fill();
        }
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, tag, after)) = next_tag(rest) {
            filled += before;
            filled += parameters[tag.trim()].as_str().unwrap_or(&format!("{{{{{tag}}}}}"));
            check_length(&filled)?;
            rest = after;
        }
        Ok(filled + rest)
    }
}

/// What comes before the first `{{…}}`, inside it and after it.
pub(super) fn next_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (before, open) = text.split_once("{{")?;
    open.split_once("}}").map(|(tag, after)| (before, tag, after))
}

pub(super) fn check_length(text: &str) -> Result<(), Problem> {
    let too_long =
        || Problem::Unsimulated(format!("a template that gives a value of more than {MAX_TEXT_BYTES} bytes"));
    if text.len() > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(()) }
}

/// What can be part of a DNS name.
pub(super) fn normalized(name: &str) -> String {
    let keep = |letter: char| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '-' };
    name.to_lowercase().chars().map(keep).take(253).collect::<String>().trim_matches(['-', '.']).to_owned()
}
