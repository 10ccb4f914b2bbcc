//! Fills a parsed template with data.

use super::functions::{self, is_true, printed};
use super::parse::{Keyword, Operand, Piece, Pipeline, Start};
use super::{Error, ErrorKind, MAX_TEXT_BYTES};
use crate::manifest::Json;

const MAX_STEPS: usize = 200_000;

pub(super) fn fill(pieces: &[Piece], data: &Json, is_strict: bool) -> Result<String, Error> {
    let mut filler = Renderer { data, is_strict, variables: Vec::new(), filled: String::new(), steps: 0, line: 1 };
    filler.pieces(pieces, data).map(|()| filler.filled)
}

struct Renderer<'a> {
    data: &'a Json,
    is_strict: bool,
    variables: Vec<(&'a str, Json)>,
    filled: String,
    steps: usize,
    line: usize,
}

impl<'a> Renderer<'a> {
    fn error(&self, kind: ErrorKind, message: String) -> Error {
        Error { kind, message, line: self.line }
    }

    fn failed(&self, at: &str, cause: &str) -> Error {
        self.error(ErrorKind::Failed, format!("executing \"\" at <{at}>: {cause}"))
    }

    fn unsimulated(&self, pipeline: &Pipeline) -> Error {
        self.error(ErrorKind::Unsimulated, format!("the template action `{{{{ {} }}}}`", pipeline.source))
    }

    /// Each value costs steps in proportion to its size, which bounds both time and memory.
    fn spend(&mut self, value: &Json) -> Result<(), Error> {
        self.steps += value.weight();
        let excess = if self.filled.len().max(value.text("").len()) > MAX_TEXT_BYTES {
            format!("gives a value of more than {MAX_TEXT_BYTES} bytes")
        } else if self.steps > MAX_STEPS {
            format!("takes more than {MAX_STEPS} steps")
        } else {
            return Ok(());
        };
        Err(self.error(ErrorKind::Unsimulated, format!("a template that {excess}")))
    }

    fn pieces(&mut self, pieces: &'a [Piece], dot: &Json) -> Result<(), Error> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.filled += text,
                Piece::Action(pipeline) => match self.value_of(pipeline, dot)? {
                    value if !pipeline.targets.is_empty() => self.bind(pipeline, &[value]),
                    Json::Null => self.filled += "<no value>",
                    value => self.filled += &printed(&value),
                },
                Piece::Block { keyword, head, body, otherwise } => {
                    let outer = self.variables.len();
                    let value = self.value_of(head, dot)?;
                    if *keyword == Keyword::Range && is_true(&value) {
                        self.range(head, &value, body)?;
                    } else {
                        self.bind(head, std::slice::from_ref(&value));
                        match (is_true(&value), keyword) {
                            (true, Keyword::With) => self.pieces(body, &value)?,
                            (true, _) => self.pieces(body, dot)?,
                            (false, _) => self.pieces(otherwise, dot)?,
                        }
                    }
                    self.variables.truncate(outer);
                }
            }
            self.spend(&Json::Null)?;
        }
        Ok(())
    }

    fn range(&mut self, head: &'a Pipeline, over: &Json, body: &'a [Piece]) -> Result<(), Error> {
        let items: Vec<(Json, &Json)> = match over {
            Json::Array(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
            Json::Object(fields) => fields.iter().map(|(name, item)| (name.as_str().into(), item)).collect(),
            Json::Number(_) => return Err(self.unsimulated(head)),
            _ => return Err(self.failed(&head.source, &format!("range can't iterate over {}", printed(over)))),
        };
        for (key, item) in items {
            let outer = self.variables.len();
            self.bind(head, &[key, item.clone()]);
            self.pieces(body, item)?;
            self.variables.truncate(outer);
        }
        Ok(())
    }

    /// The last variable takes the last value.
    fn bind(&mut self, pipeline: &'a Pipeline, values: &[Json]) {
        for (name, value) in pipeline.targets.iter().rev().zip(values.iter().rev()) {
            match self.variables.iter_mut().rfind(|(known, _)| known == name).filter(|_| !pipeline.declares) {
                Some((_, old)) => old.clone_from(value),
                None => self.variables.push((name, value.clone())),
            }
        }
    }

    fn value_of(&mut self, pipeline: &Pipeline, dot: &Json) -> Result<Json, Error> {
        self.line = pipeline.line;
        let mut piped = None;
        for command in &pipeline.commands {
            let value = match (&command[..], piped.take()) {
                ([Operand { start: Start::Function(name), fields }, arguments @ ..], last) if fields.is_empty() => {
                    self.call(name, arguments, last, pipeline, dot)?
                }
                ([only], None) => self.operand(only, pipeline, dot)?,
                _ => return Err(self.unsimulated(pipeline)),
            };
            self.spend(&value)?;
            piped = Some(value);
        }
        Ok(piped.unwrap_or_default())
    }

    fn call(
        &mut self,
        name: &str,
        operands: &[Operand],
        piped: Option<Json>,
        pipeline: &Pipeline,
        dot: &Json,
    ) -> Result<Json, Error> {
        let mut arguments = Vec::new();
        for operand in operands {
            let value = self.operand(operand, pipeline, dot)?;
            self.spend(&value)?;
            // `and` and `or` short-circuit.
            if name == if is_true(&value) { "or" } else { "and" } {
                return Ok(value);
            }
            arguments.push(value);
        }
        arguments.extend(piped);
        functions::call(name, &arguments).ok_or_else(|| self.unsimulated(pipeline))
    }

    fn operand(&mut self, operand: &Operand, pipeline: &Pipeline, dot: &Json) -> Result<Json, Error> {
        let inside;
        let mut value = match &operand.start {
            Start::Dot => dot,
            Start::Literal(value) => value,
            Start::Variable(name) => {
                self.variables.iter().rfind(|(known, _)| known == name).map_or(self.data, |(_, value)| value)
            }
            Start::Brackets(pipeline) if pipeline.targets.is_empty() => {
                inside = self.value_of(pipeline, dot)?;
                &inside
            }
            _ => return Err(self.unsimulated(pipeline)),
        };
        for name in &operand.fields {
            let failed = |cause: String| self.failed(&format!(".{}", operand.fields.join(".")), &cause);
            value = match value.get(name) {
                Some(found) => found,
                None if !value.is_object() && !value.is_null() => {
                    return Err(failed(format!("can't evaluate field {name} in type interface {{}}")));
                }
                None if self.is_strict => return Err(failed(format!("map has no entry for key \"{name}\""))),
                None => &Json::Null,
            };
        }
        Ok(value.clone())
    }
}
