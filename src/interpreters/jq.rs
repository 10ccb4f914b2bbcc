//! jq, by jaq. The forms that can go on for ever are refused beforehand, and the rest runs on [`fuel`].

use std::fmt::{self, Write};

use jaq_core::load::lex::{StrPart, Tok, Token};
use jaq_core::load::{Arena, File, Lexer, Loader};
use jaq_core::{Compiler, Ctx, Vars, data, native};
use jaq_json::Val;

use super::InterpreterError::{self, Failed, Refused};
use super::fuel;
use crate::manifest::Json;

/// These two keep the parser's recursion within the stack.
const MAX_FILTER_BYTES: usize = 1000;
const MAX_BRACKETS: usize = 60;
const MAX_OUTPUT_BYTES: usize = 4_000_000;
const MAX_OUTPUTS: usize = 50_000;
/// `*` repeats a string, and each step of `reduce` can double its result.
const UNBOUNDED: &str = "def repeat while until range recurse combinations reduce foreach * *=";
const OUTSIDE_WORLD: &str = "now env localtime strflocaltime input inputs halt halt_error import include";

pub(super) fn run(filter: &str, input: &Json) -> Result<Vec<Json>, InterpreterError> {
    if filter.len() > MAX_FILTER_BYTES || filter.matches(['(', '[', '{']).count() > MAX_BRACKETS {
        return Err(Refused(format!(
            "Wavepool runs jq filters of up to {MAX_FILTER_BYTES} characters and {MAX_BRACKETS} brackets."
        )));
    }
    let syntax_error = || Failed(format!("syntax error in {filter}"));
    let tokens = Lexer::new(filter).lex().map_err(|_| syntax_error())?;
    if let Some(word) = tokens.iter().find_map(refused_word) {
        return Err(Refused(format!("Wavepool does not simulate `{word}` in jq.")));
    }
    let code = format!("{} {}", fuel::PRELUDE, if tokens.is_empty() { ".".into() } else { fuel::metered(&tokens) });
    let arena = Arena::default();
    let definitions = jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs());
    let modules = Loader::new(definitions).load(&arena, File { code: &*code, path: () }).map_err(|_| syntax_error())?;
    let pay = native::run::<data::JustLut<Val>>(("_pay", native::v(0), |cv| {
        native::bome(Ok(Val::Bool(fuel::pay_for(&cv.1))))
    }));
    let functions = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs()).chain([pay]);
    let compiled = Compiler::default().with_funs(functions).compile(modules).map_err(|errors| {
        let name = errors.iter().flat_map(|(_, undefined)| undefined).next().map_or("", |(name, _)| name);
        Failed(format!("{name} is not defined"))
    })?;

    let input =
        jaq_json::read::parse_single(input.to_string().as_bytes()).map_err(|error| Failed(error.to_string()))?;
    let context = Ctx::<data::JustLut<Val>>::new(&compiled.lut, Vars::new([]));
    let mut outputs = Vec::new();
    let mut printed = Bounded::default();
    fuel::fill();
    for output in compiled.id.run((context, input)).take_while(|_| !fuel::is_spent()) {
        let start = printed.0.len();
        let (is_error, written) = match output.map_err(|exception| exception.get_err().ok()) {
            Ok(value) => (false, write!(printed, "{value}")),
            Err(error) => (true, error.map_or(Ok(()), |error| write!(printed, "{error}"))),
        };
        if written.is_err() || outputs.len() == MAX_OUTPUTS {
            return Err(Refused("This jq filter gives more output than Wavepool allows.".into()));
        } else if is_error {
            return Err(Failed(printed.0.split_off(start)));
        }
        // jq prints null for a number that JSON cannot hold.
        outputs.push(serde_json::from_str(&printed.0[start..]).unwrap_or_default());
    }
    if fuel::is_spent() {
        return Err(Refused("This jq filter passes Wavepool's limit on time and memory.".into()));
    }
    Ok(outputs)
}

fn refused_word<'a>(Token(text, kind): &Token<&'a str>) -> Option<&'a str> {
    match kind {
        Tok::Block(tokens) => tokens.iter().find_map(refused_word),
        Tok::Str(parts) => parts.iter().find_map(|part| match part {
            StrPart::Term(token) => refused_word(token),
            _ => None,
        }),
        _ => UNBOUNDED.split(' ').chain(OUTSIDE_WORLD.split(' ')).any(|word| word == *text).then_some(*text),
    }
}

/// Values share their parts, so a small one can print without end.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_OUTPUT_BYTES { Err(fmt::Error) } else { self.0.write_str(text) }
    }
}
