//! One YAML document to a JSON value and its outline.

use std::sync::Arc;

use libyaml_safer::{Event, EventData, MappingStyle, Parser, ScalarStyle};

use super::outline::{Entry, Mark, Node, Shape};
use super::{Json, ReadErrorKind, scalar};
use crate::collections::Map;

const MAX_DEPTH: usize = 200;
/// Roughly the bytes that anchors and aliases may copy in one document.
const MAX_ALIAS_WEIGHT: usize = 8_000_000;
const NODE_WEIGHT: usize = 32;

#[derive(Debug)]
pub(super) struct Fault {
    pub mark: Mark,
    pub kind: ReadErrorKind,
    pub problem: String,
}

type Parsed = (Json, Arc<Node>);

/// `text` must end in a newline.
pub(super) fn parse(text: &str) -> Result<Parsed, Fault> {
    reject_control_characters(text)?;
    reject_tag_before_comma(text)?;
    reject_hidden_documents(text)?;
    let mut builder = Builder::new(text);
    loop {
        let event = builder.next()?;
        match event.data {
            EventData::StreamStart { .. } | EventData::DocumentStart { .. } => {}
            EventData::StreamEnd => return Ok(Parsed::default()),
            _ => return builder.node(event, 0),
        }
    }
}

/// The parser would report these by byte offset alone.
fn reject_control_characters(text: &str) -> Result<(), Fault> {
    let is_banned = |c: char| (c.is_control() && !"\t\n\r\u{85}".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let Some(offset) = text.find(is_banned) else { return Ok(()) };
    let mark = Mark { line: text[..offset].matches('\n').count(), column: 0 };
    Err(syntax(mark, "control characters are not allowed"))
}

/// Documents are split at line feeds, so one after a bare carriage return would be silently lost.
fn reject_hidden_documents(text: &str) -> Result<(), Fault> {
    let Some(offset) = text.find("\r---") else { return Ok(()) };
    let mark = Mark { line: text[..offset].matches('\n').count(), column: 0 };
    Err(syntax(mark, "lines must end in LF or CRLF, not in a carriage return alone"))
}

/// The parser panics at `[!tag, x]`, so a text that may hold one is first parsed with a space before each comma.
fn reject_tag_before_comma(text: &str) -> Result<(), Fault> {
    if !text.split_ascii_whitespace().any(|word| word.split_once('!').is_some_and(|(_, rest)| rest.contains(','))) {
        return Ok(());
    }
    let spaced = text.replace(',', " ,");
    let mut builder = Builder::new(&spaced);
    loop {
        let event = builder.next()?;
        match event.data {
            EventData::Scalar { tag: Some(_), value, style: ScalarStyle::Plain, .. } if value.is_empty() => {
                return Err(syntax(mark_of(event.start_mark), "a tag needs a value"));
            }
            EventData::StreamEnd => return Ok(()),
            _ => {}
        }
    }
}

fn syntax(mark: Mark, problem: impl Into<String>) -> Fault {
    Fault { mark, kind: ReadErrorKind::Syntax, problem: problem.into() }
}

fn limit(mark: Mark, problem: String) -> Fault {
    Fault { mark, kind: ReadErrorKind::Limit, problem }
}

fn mark_of(mark: libyaml_safer::Mark) -> Mark {
    Mark { line: mark.line as usize, column: mark.column as usize }
}

struct Anchored {
    value: Json,
    weight: usize,
    height: usize,
}

struct Builder<'a> {
    parser: Parser<&'a [u8]>,
    anchors: Map<String, Arc<Anchored>>,
    weight: usize,
    copied: usize,
    deepest: usize,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str) -> Self {
        let mut parser = Parser::new();
        parser.set_input(text.as_bytes());
        Self { parser, anchors: Map::new(), weight: 0, copied: 0, deepest: 0 }
    }

    fn next(&mut self) -> Result<Event, Fault> {
        self.parser.parse().map_err(|error| {
            // These are noticed late; the mistake is where the construct began.
            let began = matches!(error.problem(), "could not find expected ':'" | "found unexpected end of stream")
                || error.problem().starts_with("did not find expected ','");
            let mark = if began { error.context_mark() } else { error.problem_mark() };
            syntax(mark.map(mark_of).unwrap_or_default(), error.problem())
        })
    }

    fn node(&mut self, event: Event, depth: usize) -> Result<Parsed, Fault> {
        let start = mark_of(event.start_mark);
        let mut end = mark_of(event.end_mark);
        let weight_before = self.weight;
        let deepest_before = std::mem::take(&mut self.deepest);
        self.weight += NODE_WEIGHT;
        self.descend(depth, start)?;
        let (anchor, value, shape) = match event.data {
            EventData::Scalar { anchor, tag, value, style, .. } => {
                self.weight += value.len();
                (anchor, scalar_value(value, tag.as_deref(), style, start)?, Shape::Scalar)
            }
            EventData::Alias { anchor } => (None, self.alias(&anchor, depth, start)?, Shape::Alias),
            EventData::SequenceStart { anchor, .. } => {
                let (values, items) = self.sequence(depth, &mut end)?;
                (anchor, Json::Array(values), Shape::Sequence(items))
            }
            EventData::MappingStart { anchor, style, .. } => {
                let (map, entries) = self.mapping(depth, &mut end)?;
                (anchor, Json::Object(map), Shape::Mapping { flow: style == MappingStyle::Flow, entries })
            }
            _ => return Err(syntax(start, "did not find expected node content")),
        };
        if let Some(anchor) = anchor {
            let weight = self.weight - weight_before;
            self.copy(weight, start)?;
            let anchored = Anchored { value: value.clone(), weight, height: self.deepest - depth };
            self.anchors.insert(anchor, Arc::new(anchored));
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok((value, Arc::new(Node { start, end, shape })))
    }

    fn descend(&mut self, depth: usize, at: Mark) -> Result<(), Fault> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH { Err(limit(at, format!("nested more than {MAX_DEPTH} levels deep"))) } else { Ok(()) }
    }

    fn copy(&mut self, weight: usize, at: Mark) -> Result<(), Fault> {
        self.copied += weight;
        if self.copied > MAX_ALIAS_WEIGHT {
            return Err(limit(at, format!("aliases expand to more than {} MB", MAX_ALIAS_WEIGHT / 1_000_000)));
        }
        Ok(())
    }

    fn alias(&mut self, anchor: &str, depth: usize, at: Mark) -> Result<Json, Fault> {
        let found = self.anchors.get(anchor).cloned();
        let found = found.ok_or_else(|| syntax(at, format!("unknown anchor '{anchor}' referenced")))?;
        self.weight += found.weight;
        self.copy(found.weight, at)?;
        self.descend(depth + found.height, at)?;
        Ok(found.value.clone())
    }

    fn sequence(&mut self, depth: usize, end: &mut Mark) -> Result<(Vec<Json>, Vec<Arc<Node>>), Fault> {
        let mut values = Vec::new();
        let mut items = Vec::new();
        loop {
            let event = self.next()?;
            if event.data == EventData::SequenceEnd {
                close(end, &event);
                return Ok((values, items));
            }
            let (value, item) = self.node(event, depth + 1)?;
            *end = item.end;
            values.push(value);
            items.push(item);
        }
    }

    fn mapping(&mut self, depth: usize, end: &mut Mark) -> Result<(Map<String, Json>, Vec<Entry>), Fault> {
        let mut map = Map::new();
        let mut entries = Vec::new();
        loop {
            let event = self.next()?;
            if event.data == EventData::MappingEnd {
                close(end, &event);
                return Ok((map, entries));
            }
            let is_merge =
                matches!(&event.data, EventData::Scalar { value, style: ScalarStyle::Plain, .. } if value == "<<");
            let (key, key_node) = self.node(event, depth + 1)?;
            let key = match key {
                Json::String(text) => text,
                Json::Bool(_) | Json::Number(_) => key.to_string(),
                _ => return Err(syntax(key_node.start, "invalid map key")),
            };
            let event = self.next()?;
            let (value, node) = self.node(event, depth + 1)?;
            if is_merge {
                merge_into(&mut map, value, node.start)?;
            } else {
                map.insert(key.clone(), value);
            }
            *end = node.end;
            entries.push(Entry { key, key_start: key_node.start, value: node });
        }
    }
}

/// A flow collection ends at its bracket; a block one at its last value, not at the next token.
fn close(end: &mut Mark, event: &Event) {
    if event.start_mark != event.end_mark {
        *end = mark_of(event.end_mark);
    }
}

/// `<<` overrides the keys above it, and of several merged maps the first wins.
fn merge_into(map: &mut Map<String, Json>, merged: Json, at: Mark) -> Result<(), Fault> {
    let sources = if let Json::Array(sources) = merged { sources } else { vec![merged] };
    for source in sources.into_iter().rev() {
        let Json::Object(source) = source else {
            return Err(syntax(at, "map merge requires map or sequence of maps as the value"));
        };
        map.extend(source);
    }
    Ok(())
}

fn scalar_value(text: String, tag: Option<&str>, style: ScalarStyle, at: Mark) -> Result<Json, Fault> {
    let is_resolved = match tag.map(|tag| tag.trim_start_matches("tag:yaml.org,2002:")) {
        None => style == ScalarStyle::Plain,
        Some(tag) => matches!(tag, "int" | "float" | "bool" | "null"),
    };
    if !is_resolved {
        return Ok(text.into());
    }
    scalar::resolve(&text).ok_or_else(|| syntax(at, format!("{text} is a number that JSON cannot hold")))
}
