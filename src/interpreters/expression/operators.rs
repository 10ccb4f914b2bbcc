//! The operators that need both of their operands.

use std::cmp::Ordering;

use regex_lite::RegexBuilder;

use super::Fault;
use super::value::Value::{self, Bool, Duration, Float, Int, List, Map, Nil, Text, Time};

const MAX_PATTERN_BYTES: usize = 20_000;

pub(super) fn unary<'a>(sign: &str, operand: Value<'a>) -> Result<Value<'a>, Fault> {
    Ok(match (sign, operand) {
        ("not" | "!", operand) => Bool(!operand.truth()?),
        ("+", operand) => operand,
        (_, Int(number)) => Int(number.wrapping_neg()),
        (_, Float(number)) => Float(-number),
        (_, other) => return Err(Fault::failed(format!("invalid operation: - {}", other.type_name()))),
    })
}

/// `None` if the operator is not defined on these types.
pub(super) fn binary<'a>(sign: &str, left: &Value<'a>, right: &Value<'a>) -> Result<Option<Value<'a>>, Fault> {
    Ok(Some(match (sign, left, right) {
        ("==" | "!=", ..) => Bool(left.equals(right) == (sign == "==")),
        ("<" | "<=" | ">" | ">=", ..) => {
            return Ok(order(left, right).map(|order| {
                Bool(match order {
                    Some(Ordering::Less) => sign.starts_with('<'),
                    Some(Ordering::Greater) => sign.starts_with('>'),
                    Some(Ordering::Equal) => sign.ends_with('='),
                    None => false,
                })
            }));
        }
        ("in", _, List(items)) => Bool(items.iter().any(|item| item.equals(left))),
        ("in", Text(key), Map(fields)) => Bool(fields.contains_key(key.as_ref())),
        ("in", _, Nil) => Bool(false),
        ("in", ..) => return Err(Fault::failed(format!("operator \"in\" not defined on {}", right.type_name()))),
        ("contains", Text(text), Text(part)) => Bool(text.contains(part.as_ref())),
        ("startsWith", Text(text), Text(part)) => Bool(text.starts_with(part.as_ref())),
        ("endsWith", Text(text), Text(part)) => Bool(text.ends_with(part.as_ref())),
        ("matches", Text(text), Text(pattern)) => {
            let regex = RegexBuilder::new(pattern).size_limit(MAX_PATTERN_BYTES).build();
            Bool(regex.map_err(|_| Fault::unsimulated(format!("the pattern `{pattern}`")))?.is_match(text))
        }
        ("contains" | "startsWith" | "endsWith" | "matches", Nil, _)
        | ("contains" | "startsWith" | "endsWith" | "matches", _, Nil) => Bool(false),
        ("+", Text(start), Text(end)) => Text([start.as_ref(), end.as_ref()].concat().into()),
        ("+", Int(one), Int(other)) => Int(one.wrapping_add(*other)),
        ("-", Int(one), Int(other)) => Int(one.wrapping_sub(*other)),
        ("*", Int(one), Int(other)) => Int(one.wrapping_mul(*other)),
        ("%", Int(_), Int(0)) => return Err(Fault::failed("runtime error: integer divide by zero")),
        ("%", Int(one), Int(other)) => Int(one.wrapping_rem(*other)),
        ("+", Time(time), Duration(span)) | ("+", Duration(span), Time(time)) => Time(time.saturating_add(*span)),
        ("-", Time(time), Duration(span)) => Time(time.saturating_sub(*span)),
        ("+", Duration(one), Duration(other)) => Duration(one.wrapping_add(*other)),
        ("-", Time(one), Time(other)) | ("-", Duration(one), Duration(other)) => Duration(one.saturating_sub(*other)),
        ("*", Int(count), Duration(span)) | ("*", Duration(span), Int(count)) => Duration(span.wrapping_mul(*count)),
        ("*", Float(count), Duration(span)) | ("*", Duration(span), Float(count)) => Float(count * *span as f64),
        _ => match (sign, left.float().zip(right.float())) {
            ("+", Some((one, other))) => Float(one + other),
            ("-", Some((one, other))) => Float(one - other),
            ("*", Some((one, other))) => Float(one * other),
            ("/", Some((one, other))) => Float(one / other),
            ("**" | "^", Some((one, other))) => Float(one.powf(other)),
            _ => return Ok(None),
        },
    }))
}

/// `None` for types that have no order, and `Some(None)` for a NaN.
fn order(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Text(one), Text(other)) => Some(one.cmp(other)),
        (Int(one), Int(other)) | (Time(one), Time(other)) | (Duration(one), Duration(other)) => Some(one.cmp(other)),
        _ => left.float()?.partial_cmp(&right.float()?),
    })
}
