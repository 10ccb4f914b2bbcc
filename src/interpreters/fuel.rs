//! Bounds on a jq filter's time and memory.
//!
//! jaq cannot be interrupted. So each operand of the filter is piped through `_metered`, which pays for every value that
//! passes, by its size. Once the fuel is spent it lets nothing more through, and the whole filter runs dry.

use std::cell::Cell;

use jaq_core::load::lex::{StrPart, Tok, Token};
use jaq_json::Val;

/// In values and bytes.
const FUEL: usize = 20_000_000;
const COST_OF_A_STEP: usize = 100;

/// `join` is the one built-in whose result can be far larger than all that goes into it.
pub const PRELUDE: &str = "def _metered: if _pay then . else empty end; def _join($s): join($s); \
    def join($s): if [.[] | $s] | _pay then _join($s) else empty end;";

const KEYWORDS: [&str; 11] = ["if", "then", "elif", "else", "end", "as", "and", "or", "try", "catch", "label"];

thread_local!(static LEFT: Cell<usize> = const { Cell::new(0) });

pub fn fill() {
    LEFT.set(FUEL);
}

pub fn is_spent() -> bool {
    LEFT.get() == 0
}

/// Says whether there was enough.
pub fn pay_for(value: &Val) -> bool {
    let mut left = LEFT.get().saturating_sub(COST_OF_A_STEP);
    let mut pending = vec![value];
    while let Some(value) = pending.pop().filter(|_| left > 0) {
        let before = pending.len();
        match value {
            Val::TStr(bytes) | Val::BStr(bytes) => left = left.saturating_sub(bytes.len()),
            Val::Arr(items) => pending.extend(items.iter()),
            Val::Obj(fields) => pending.extend(fields.iter().flat_map(|(key, field)| [key, field])),
            _ => {}
        }
        left = left.saturating_sub(4 * (pending.len() - before));
    }
    LEFT.set(left);
    left > 0
}

fn separates(Token(text, kind): &Token<&str>) -> bool {
    match kind {
        Tok::Word => KEYWORDS.contains(text),
        Tok::Sym => !text.starts_with(['.', '?']),
        _ => false,
    }
}

/// The filter's text with its meters.
pub fn metered(tokens: &[Token<&str>]) -> String {
    sequence(tokens, false)
}

fn sequence(tokens: &[Token<&str>], is_object: bool) -> String {
    let mut text = String::new();
    let mut before = "";
    let mut is_key = is_object;
    for piece in tokens.split_inclusive(separates) {
        let (operand, after) = match piece.split_last() {
            Some((last, operand)) if separates(last) => (operand, last.0),
            _ => (piece, ""),
        };
        text += &match before {
            _ if operand.is_empty() => String::new(),
            // Patterns and labels are no expressions.
            "as" | "label" => operand.iter().map(|token| token.0).collect::<Vec<_>>().join(" "),
            _ if is_key || before == "end" => spelt(operand),
            _ => format!("({} | _metered)", spelt(operand)),
        };
        text += &format!(" {after} ");
        before = after;
        is_key = is_object && after == ",";
    }
    text
}

fn spelt(tokens: &[Token<&str>]) -> String {
    let part = |part: &StrPart<&str, Token<&str>>| match part {
        StrPart::Str(text) => (*text).to_owned(),
        StrPart::Char(character) => format!("\\u{:04x}", u32::from(*character)),
        StrPart::Term(term) => format!("\\{}", spelt(std::slice::from_ref(term))),
    };
    let token = |Token(text, kind): &Token<&str>| match kind {
        Tok::Block(inside) => format!("{}{}", &text[..1], sequence(inside, text.starts_with('{')).trim_end()),
        Tok::Str(parts) => format!("\"{}\"", parts.iter().map(part).collect::<String>()),
        Tok::Word | Tok::Fmt => format!("{text} "),
        _ => (*text).to_owned(),
    };
    tokens.iter().map(token).collect()
}
