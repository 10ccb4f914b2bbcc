//! Fills an ApplicationSet's template with one set of parameters, in either style.

use super::Problem;
use crate::interpreters::ErrorKind;
use crate::interpreters::template::{MAX_TEXT_BYTES, Template};
use crate::manifest::Json;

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
            let filled = Template::parse(text).and_then(|template| template.fill(parameters, is_strict));
            return filled.map_err(|error| match error.kind {
                ErrorKind::Syntax => Problem::Template(format!("failed to parse template {text}: {error}")),
                ErrorKind::Failed => Problem::Template(format!("failed to execute go template {text}: {error}")),
                ErrorKind::Unsimulated => Problem::Unsimulated(error.message),
            });
        }
        let mut filled = String::new();
        let mut rest = text;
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
fn next_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (before, open) = text.split_once("{{")?;
    open.split_once("}}").map(|(tag, after)| (before, tag, after))
}

fn check_length(text: &str) -> Result<(), Problem> {
    let too_long =
        || Problem::Unsimulated(format!("a template that gives a value of more than {MAX_TEXT_BYTES} bytes"));
    if text.len() > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(()) }
}
