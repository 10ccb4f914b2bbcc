//! An expression's text as tokens.

use std::fmt;

use super::Fault;

const MAX_BYTES: usize = 10_000;
/// Also bounds the depth of the tree, and so the recursion over it.
const MAX_TOKENS: usize = 400;
const WORDS: [&str; 11] =
    ["not", "in", "or", "and", "matches", "contains", "startsWith", "endsWith", "let", "if", "else"];
const PAIRS: [&str; 10] = ["?.", "??", "==", "!=", "<=", ">=", "&&", "||", "**", ".."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Identifier,
    Number,
    String,
    Operator,
    Bracket,
    End,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    pub at: usize,
}

impl Token {
    /// Whether it is this operator or bracket.
    pub fn is(&self, sign: &str) -> bool {
        matches!(self.kind, Kind::Operator | Kind::Bracket) && self.text == sign
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.kind == Kind::End { f.write_str("EOF") } else { write!(f, "{:?}(\"{}\")", self.kind, self.text) }
    }
}

/// The last token is always the end.
pub(super) fn tokens(source: &str) -> Result<Vec<Token>, Fault> {
    if source.len() > MAX_BYTES {
        return Err(Fault::unsimulated(format!("an expression of more than {MAX_BYTES} bytes")));
    }
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let at = source.len() - rest.len();
        if tokens.len() == MAX_TOKENS {
            return Err(Fault::unsimulated(format!("an expression of more than {MAX_TOKENS} words and signs")).at(at));
        }
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.split_once('\n').map_or("", |(_, after)| after)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").ok_or_else(|| Fault::syntax("unclosed comment").at(at))?.1
        } else {
            let (kind, text, length) = next(first, rest).map_err(|fault| fault.at(at))?;
            tokens.push(Token { kind, text, at });
            &rest[length..]
        }
        .trim_start();
    }
    let last_letter = source.trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
    tokens.push(Token { kind: Kind::End, text: String::new(), at: last_letter });
    Ok(tokens)
}

/// The kind, text and length of the token that `rest` starts with.
fn next(first: char, rest: &str) -> Result<(Kind, String, usize), Fault> {
    let is_wordy = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let starts_number = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
    let (kind, length) = match first {
        '"' | '\'' | '`' => return quoted(first, rest),
        _ if starts_number(rest.strip_prefix('.').unwrap_or(rest)) => (Kind::Number, number_length(rest)),
        '(' | ')' | '[' | ']' | '{' | '}' => (Kind::Bracket, 1),
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Kind::Operator, 2),
        _ if "#,:;%+-^&|!=*<>/?.".contains(first) => (Kind::Operator, 1),
        _ if is_wordy(first) => {
            let length = rest.find(|letter| !is_wordy(letter)).unwrap_or(rest.len());
            (if WORDS.contains(&&rest[..length]) { Kind::Operator } else { Kind::Identifier }, length)
        }
        _ => return Err(Fault::syntax(format!("unrecognized character: U+{:04X} '{first}'", u32::from(first)))),
    };
    Ok((kind, rest[..length].into(), length))
}

fn number_length(text: &str) -> usize {
    let belongs = |at: usize, letter: char| match letter {
        '.' => !text[at..].starts_with(".."),
        '+' | '-' => text[..at].ends_with(['e', 'E']),
        _ => letter.is_ascii_alphanumeric() || letter == '_',
    };
    text.char_indices().find(|(at, letter)| !belongs(*at, *letter)).map_or(text.len(), |(at, _)| at)
}

fn quoted(quote: char, rest: &str) -> Result<(Kind, String, usize), Fault> {
    let mut text = String::new();
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        text.push(match letter {
            _ if letter == quote => return Ok((Kind::String, text, at + 1)),
            _ if quote == '`' => letter,
            '\n' => break,
            '\\' => match letters.next().map(|(_, letter)| letter) {
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some(plain) if plain == quote || plain == '\\' => plain,
                Some(code @ ('a' | 'b' | 'f' | 'v' | 'x' | 'u' | 'U' | '0'..='7')) => {
                    return Err(Fault::unsimulated(format!("the escape `\\{code}`")));
                }
                _ => return Err(Fault::syntax("invalid char escape")),
            },
            _ => letter,
        });
    }
    Err(Fault::syntax("literal not terminated"))
}
