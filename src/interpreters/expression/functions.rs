//! The language's own functions, and those that Notifications and Rollouts add.

use super::Fault;
use super::value::NANOSECONDS;
use super::value::Value::{self, Bool, Duration, Float, Helpers, Int, List, Map, Nil, Text, Time};
use crate::manifest::{Json, timestamp};

/// These take a list, and an expression to run on each of its items.
pub(super) const PREDICATES: [&str; 8] = ["all", "any", "none", "one", "count", "filter", "find", "map"];
const MAX_REPLACEMENT_BYTES: usize = 100;

/// The program that runs the expression. Each has its own names, and its own version of the library.
pub(super) enum Host<'a> {
    Notifications { variables: &'a Json, unix_seconds: u64 },
    Rollouts { result: Value<'a> },
}

pub(super) fn invalid_argument(function: &str, argument: &Value) -> Fault {
    Fault::failed(format!("invalid argument for {function} (type {})", argument.type_name()))
}

fn unsimulated(function: &str, arguments: &[Value]) -> Fault {
    let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
    Fault::unsimulated(format!("the function `{function}({})`", types.join(", ")))
}

pub(super) fn call<'a>(name: &str, arguments: &[Value<'a>], host: &Host<'a>) -> Result<Value<'a>, Fault> {
    if let Host::Rollouts { result } = host
        && let Some(outcome) = analysis_helper(name, arguments, result)
    {
        return outcome;
    }
    Ok(match (name, arguments, host) {
        ("len", [List(items)], _) => Int(items.len() as i64),
        ("len", [Map(fields)], _) => Int(fields.len() as i64),
        ("len", [Text(text)], _) => Int(text.chars().count() as i64),
        ("abs", [Int(number)], _) => Int(number.wrapping_abs()),
        ("abs", [Float(number)], _) => Float(number.abs()),
        ("len" | "abs", [other], _) => return Err(invalid_argument(name, other)),
        ("int" | "float", [value @ (Int(_) | Float(_) | Text(_))], _) => {
            converted(value, name == "int").ok_or_else(|| unsimulated(name, arguments))?
        }
        ("string", [Text(text)], _) => Text(text.clone()),
        ("string", [Int(number)], _) => Text(number.to_string().into()),
        ("lower", [Text(text)], _) => Text(text.to_lowercase().into()),
        ("upper", [Text(text)], _) => Text(text.to_uppercase().into()),
        ("trim", [Text(text)], _) => Text(text.trim().to_owned().into()),
        ("hasPrefix", [Text(text), Text(part)], _) => Bool(text.starts_with(part.as_ref())),
        ("hasSuffix", [Text(text), Text(part)], _) => Bool(text.ends_with(part.as_ref())),
        ("first", [List(items)], _) => items.first().cloned().unwrap_or(Nil),
        ("last", [List(items)], _) => items.last().cloned().unwrap_or(Nil),
        // The library's version in Rollouts takes no list here.
        ("max" | "min", [list @ List(_)], Host::Rollouts { .. }) => return Err(invalid_argument(name, list)),
        ("max" | "min", [List(items)], _) => extreme(name, items)?,
        ("max" | "min", items, _) => extreme(name, items)?,
        ("now", [], Host::Notifications { unix_seconds, .. }) => Time(unix_seconds.cast_signed() * NANOSECONDS),
        _ => return Err(unsimulated(name, arguments)),
    })
}

fn analysis_helper<'a>(name: &str, arguments: &[Value<'a>], result: &Value<'a>) -> Option<Result<Value<'a>, Fault>> {
    Some(Ok(match (name, arguments) {
        ("isNaN", [Float(number)]) => Bool(number.is_nan()),
        ("isInf", [Float(number)]) => Bool(number.is_infinite()),
        ("isNaN" | "isInf", [other @ (List(_) | Text(_))]) => {
            let given = other.type_name();
            return Some(Err(Fault::failed(format!("cannot use {given} as argument (type float64) to call {name} "))));
        }
        // These two look at the result, whatever they are given.
        ("isNil", [_]) => Bool(matches!(result, Nil)),
        ("default", [_, usual]) => if matches!(result, Nil) { usual } else { result }.clone(),
        ("asInt" | "asFloat", [value]) => converted(value, name == "asInt")?,
        _ => return None,
    }))
}

fn converted<'a>(value: &Value, is_whole: bool) -> Option<Value<'a>> {
    Some(match (value, is_whole) {
        (Text(text), true) => Int(text.parse().ok()?),
        (Text(text), false) => Float(text.parse().ok()?),
        (Int(number), true) => Int(*number),
        (_, true) => Int(value.float().filter(|number| number.is_finite())? as i64),
        (_, false) => Float(value.float()?),
    })
}

fn extreme<'a>(name: &str, items: &[Value<'a>]) -> Result<Value<'a>, Fault> {
    let mut best = items.first().ok_or_else(|| unsimulated(name, items))?;
    for item in items {
        let (number, so_far) = item.float().zip(best.float()).ok_or_else(|| invalid_argument(name, item))?;
        if if name == "max" { number > so_far } else { number < so_far } {
            best = item;
        }
    }
    Ok(best.clone())
}

pub(super) fn method<'a>(
    on: &Value<'a>,
    name: &str,
    arguments: &[Value<'a>],
    host: &Host<'a>,
) -> Result<Value<'a>, Fault> {
    let in_units = |span: &i64, seconds: i64| Float(*span as f64 / (seconds * NANOSECONDS) as f64);
    Ok(match (on, name, arguments) {
        (Helpers("time"), "Now", []) => call("now", &[], host)?,
        (Helpers("time"), "Parse", [Text(text)]) => Time(parse_time(text)?),
        (Helpers("time"), "Parse", [Nil]) => Time(parse_time("")?),
        (Helpers("strings"), "ToUpper", [_]) => call("upper", arguments, host)?,
        (Helpers("strings"), "ToLower", [_]) => call("lower", arguments, host)?,
        (Helpers("strings"), "ReplaceAll", [Text(text), Text(old), Text(new)])
            if new.len() <= MAX_REPLACEMENT_BYTES =>
        {
            Text(text.replace(old.as_ref(), new).into())
        }
        (Time(time), "Add", [Duration(span)]) => Time(time.saturating_add(*span)),
        (Time(time), "Sub", [Time(other)]) => Duration(time.saturating_sub(*other)),
        (Time(time), "Before", [Time(other)]) => Bool(time < other),
        (Time(time), "After", [Time(other)]) => Bool(time > other),
        (Time(time), "Equal", [Time(other)]) => Bool(time == other),
        (Time(time), "Unix", []) => Int(time.div_euclid(NANOSECONDS)),
        (Time(time), "UTC", []) => Time(*time),
        (Duration(span), "Seconds", []) => in_units(span, 1),
        (Duration(span), "Minutes", []) => in_units(span, 60),
        (Duration(span), "Hours", []) => in_units(span, 3600),
        (Helpers(group), ..) => return Err(unsimulated(&format!("{group}.{name}"), arguments)),
        (Time(_) | Duration(_), ..) => return Err(unsimulated(name, arguments)),
        _ => return Err(Fault::failed(format!("cannot fetch {name} from {}", on.type_name()))),
    })
}

/// RFC 3339 in UTC and whole seconds, which is how Kubernetes writes times.
fn parse_time(text: &str) -> Result<i64, Fault> {
    if !text.starts_with(|letter: char| letter.is_ascii_digit()) {
        let layout = "2006-01-02T15:04:05Z07:00";
        let message = format!("parsing time \"{text}\" as \"{layout}\": cannot parse \"{text}\" as \"2006\"");
        return Err(Fault::failed(message));
    }
    timestamp::parse(text)
        .and_then(|time| time.unix_timestamp().checked_mul(NANOSECONDS))
        .ok_or_else(|| Fault::unsimulated(format!("the time `{text}`")))
}
