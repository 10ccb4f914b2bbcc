//! A template's text to a tree.

use super::{Error, ErrorKind, functions};
use crate::manifest::Json;

/// Keeps the recursion into blocks and brackets within the stack.
const MAX_NESTING: usize = 30;

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Text(String),
    Action(Pipeline),
    Block { keyword: Keyword, head: Pipeline, body: Vec<Piece>, otherwise: Vec<Piece> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Keyword {
    If,
    With,
    Range,
}

#[derive(Clone, Debug)]
pub(super) struct Pipeline {
    pub line: usize,
    pub source: String,
    /// The variables before `:=` or `=`.
    pub targets: Vec<String>,
    pub declares: bool,
    pub commands: Vec<Vec<Operand>>,
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub start: Start,
    pub fields: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Start {
    Dot,
    Variable(String),
    Literal(Json),
    Function(String),
    Brackets(Pipeline),
}

/// What ends a list of pieces.
enum Closer {
    End,
    /// The parser stands just after the word.
    Else,
    Eof,
}

pub(super) fn parse(text: &str) -> Result<Vec<Piece>, Error> {
    let mut parser = Parser { rest: text, line: 1, depth: 0, variables: vec!["$".into()] };
    match parser.pieces()? {
        (pieces, Closer::Eof) => Ok(pieces),
        (_, Closer::End) => Err(parser.malformed("unexpected {{end}}")),
        (_, Closer::Else) => Err(parser.malformed("unexpected {{else}}")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    depth: usize,
    variables: Vec<String>,
}

fn is_wordy(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Parser<'a> {
    fn malformed(&self, message: impl Into<String>) -> Error {
        Error { kind: ErrorKind::Syntax, message: message.into(), line: self.line }
    }

    fn unsimulated(&self, feature: impl Into<String>) -> Error {
        Error { kind: ErrorKind::Unsimulated, ..self.malformed(feature) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()))
    }

    fn skip(&mut self, sign: &str) -> bool {
        let is_there = self.rest.starts_with(sign);
        self.take(if is_there { sign.len() } else { 0 });
        is_there
    }

    fn skip_blanks(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Takes the next word, if it is one of these.
    fn keyword(&mut self, words: &[&str]) -> Option<&'a str> {
        self.skip_blanks();
        let word = self.rest.split(|letter| !is_wordy(letter)).next().filter(|word| words.contains(word))?;
        Some(self.take(word.len()))
    }

    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.unsimulated(format!("a template more than {MAX_NESTING} deep")));
        }
        Ok(())
    }

    fn close_action(&mut self) -> Result<(), Error> {
        self.skip_blanks();
        if self.skip("-}}") {
            self.skip_blanks();
        } else if !self.skip("}}") {
            return Err(self.unexpected());
        }
        Ok(())
    }

    fn unexpected(&self) -> Error {
        match self.rest.chars().next() {
            Some(letter) => self.malformed(format!("unexpected \"{letter}\" in operand")),
            None => self.malformed("unclosed action"),
        }
    }

    fn pieces(&mut self) -> Result<(Vec<Piece>, Closer), Error> {
        let mut pieces = Vec::new();
        loop {
            let text = self.take(self.rest.find("{{").unwrap_or(self.rest.len()));
            let has_action = self.skip("{{");
            let trims = ["- ", "-\n", "-\t"].iter().any(|mark| self.skip(mark));
            pieces.push(Piece::Text(if trims { text.trim_end() } else { text }.into()));
            if !has_action {
                return Ok((pieces, Closer::Eof));
            } else if self.skip("/*") {
                self.take(self.rest.find("*/").ok_or_else(|| self.malformed("unclosed comment"))? + 2);
                self.close_action()?;
                continue;
            }
            let words = ["if", "with", "range", "else", "end", "define", "block", "template", "break", "continue"];
            pieces.push(match self.keyword(&words) {
                Some("end") => return self.close_action().map(|()| (pieces, Closer::End)),
                Some("else") => return Ok((pieces, Closer::Else)),
                Some("if") => self.block(Keyword::If)?,
                Some("with") => self.block(Keyword::With)?,
                Some("range") => self.block(Keyword::Range)?,
                Some(other) => return Err(self.unsimulated(format!("the template action `{other}`"))),
                None => Piece::Action(self.action()?),
            });
        }
    }

    fn action(&mut self) -> Result<Pipeline, Error> {
        let pipeline = self.pipeline()?;
        self.close_action().map(|()| pipeline)
    }

    fn block(&mut self, keyword: Keyword) -> Result<Piece, Error> {
        self.descend()?;
        let outer = self.variables.len();
        let head = self.action()?;
        let inner = self.variables.len();
        let (body, closer) = self.pieces()?;
        self.variables.truncate(inner);
        let (otherwise, closer) = match closer {
            Closer::Else => match self.keyword(&["if", "with"]) {
                Some(word) => (vec![self.block(if word == "if" { Keyword::If } else { Keyword::With })?], Closer::End),
                None => self.close_action().and_then(|()| self.pieces())?,
            },
            other => (Vec::new(), other),
        };
        self.variables.truncate(outer);
        self.depth -= 1;
        match closer {
            Closer::End => Ok(Piece::Block { keyword, head, body, otherwise }),
            Closer::Else => Err(self.malformed("expected end; found {{else}}")),
            Closer::Eof => Err(self.malformed("unexpected EOF")),
        }
    }

    fn pipeline(&mut self) -> Result<Pipeline, Error> {
        self.skip_blanks();
        let start = self.rest;
        let line = self.line;
        let (targets, declares) = self.targets();
        if declares {
            self.variables.extend(targets.iter().cloned());
        }
        let mut commands = Vec::new();
        let mut command = Vec::new();
        loop {
            self.skip_blanks();
            let is_over = ["}}", "-}}", ")"].iter().any(|end| self.rest.starts_with(end));
            if !is_over && !self.skip("|") {
                command.push(self.operand()?);
                continue;
            } else if command.is_empty() {
                return Err(self.malformed("missing value for command"));
            }
            commands.push(std::mem::take(&mut command));
            if is_over {
                let source = start[..start.len() - self.rest.len()].trim_end().into();
                return Ok(Pipeline { line, source, targets, declares, commands });
            }
        }
    }

    /// `$one :=`, `$one, $other :=` or `$one =`, if the pipeline starts so. Says whether they are declared.
    fn targets(&mut self) -> (Vec<String>, bool) {
        let before = (self.rest, self.line);
        let mut targets = Vec::new();
        while targets.len() < 2 && self.skip("$") {
            targets.push(format!("${}", self.take_while(is_wordy)));
            self.skip_blanks();
            let declares = self.skip(":=");
            if declares || self.skip("=") {
                return (targets, declares);
            } else if !self.skip(",") {
                break;
            }
            self.skip_blanks();
        }
        (self.rest, self.line) = before;
        (Vec::new(), false)
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        let start = match self.rest.chars().next() {
            Some('.') if self.rest[1..].starts_with(is_wordy) => Start::Dot,
            Some('.') if self.skip(".") => Start::Dot,
            Some('$') if self.skip("$") => {
                let name = format!("${}", self.take_while(is_wordy));
                if !self.variables.contains(&name) {
                    return Err(self.malformed(format!("undefined variable \"{name}\"")));
                }
                Start::Variable(name)
            }
            Some('(') if self.skip("(") => {
                self.descend()?;
                let inside = self.pipeline()?;
                self.depth -= 1;
                self.skip(")")
                    .then_some(Start::Brackets(inside))
                    .ok_or_else(|| self.malformed("unclosed left paren"))?
            }
            Some(quote @ ('"' | '`')) => Start::Literal(self.quoted(quote)?),
            Some('\'') => return Err(self.unsimulated("a character in single quotes, where text needs double ones")),
            Some('0'..='9' | '-') => {
                let number = self.take_while(|letter| is_wordy(letter) || matches!(letter, '.' | '-' | '+'));
                Start::Literal(
                    serde_json::from_str(number).map_err(|_| self.unsimulated(format!("the number `{number}`")))?,
                )
            }
            Some(letter) if is_wordy(letter) => match self.take_while(is_wordy) {
                "nil" => Start::Literal(Json::Null),
                word @ ("true" | "false") => Start::Literal((word == "true").into()),
                name if functions::exists(name) => Start::Function(name.into()),
                name => return Err(self.malformed(format!("function \"{name}\" not defined"))),
            },
            _ => return Err(self.unexpected()),
        };
        let mut fields = Vec::new();
        while self.rest.strip_prefix('.').is_some_and(|after| after.starts_with(is_wordy)) {
            self.take(1);
            fields.push(self.take_while(is_wordy).to_owned());
        }
        match self.rest.chars().next() {
            Some(letter) if !letter.is_whitespace() && !"|)}".contains(letter) => {
                Err(self.malformed(format!("bad character U+{:04X} '{letter}'", u32::from(letter))))
            }
            _ => Ok(Operand { start, fields }),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Json, Error> {
        let mut is_escaped = false;
        let end = self.rest[1..].find(|letter| {
            let ends = !is_escaped && (letter == quote || (quote == '"' && letter == '\n'));
            is_escaped = !is_escaped && quote == '"' && letter == '\\';
            ends
        });
        let end = end.filter(|end| self.rest[end + 1..].starts_with(quote));
        let literal = self.take(end.ok_or_else(|| self.malformed("unterminated quoted string"))? + 2);
        if quote == '`' {
            return Ok(literal.trim_matches('`').into());
        }
        serde_json::from_str(literal).map_err(|_| self.unsimulated(format!("the string {literal}")))
    }
}
