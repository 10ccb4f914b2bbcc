//! What an expression computes with. It is JSON, and also times, durations and floats that are not numbers.

use std::borrow::Cow;
use std::rc::Rc;

use super::Fault;
use crate::collections::Map;
use crate::manifest::Json;

pub(super) const NANOSECONDS: i64 = 1_000_000_000;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Rc<[Value<'a>]>),
    Map(&'a Map<String, Json>),
    /// Nanoseconds since 1970.
    Time(i64),
    /// Nanoseconds.
    Duration(i64),
    /// The helpers under `time`, `strings` or `repo`.
    Helpers(&'a str),
}

impl<'a> From<&'a Json> for Value<'a> {
    fn from(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => number.as_i64().map_or(Self::Float(number.as_f64().unwrap_or(f64::NAN)), Self::Int),
            Json::String(text) => Self::Text(text.into()),
            Json::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Json::Object(fields) => Self::Map(fields),
        }
    }
}

impl<'a> Value<'a> {
    /// A metric's result, in which every number is a float.
    pub fn measured(json: &'a Json) -> Self {
        match json {
            Json::Array(items) => Self::List(items.iter().map(Self::measured).collect()),
            Json::String(text) if text == "NaN" => Self::Float(f64::NAN),
            Json::String(text) if text == "+Inf" => Self::Float(f64::INFINITY),
            Json::String(text) if text == "-Inf" => Self::Float(f64::NEG_INFINITY),
            other => other.as_f64().map_or_else(|| other.into(), Self::Float),
        }
    }

    pub fn float(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// What making, copying or reading it through costs, in steps.
    pub fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 8,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(fields) => fields.values().map(Json::weight).sum(),
            _ => 0,
        }
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nil, Self::Nil) => true,
            (Self::Bool(one), Self::Bool(other)) => one == other,
            (Self::Text(one), Self::Text(other)) => one == other,
            (Self::Map(one), Self::Map(other)) => one == other,
            (Self::List(one), Self::List(other)) => {
                one.len() == other.len() && one.iter().zip(other.iter()).all(|(one, other)| one.equals(other))
            }
            (Self::Int(one), Self::Int(other))
            | (Self::Time(one), Self::Time(other))
            | (Self::Duration(one), Self::Duration(other)) => one == other,
            _ => self.float().is_some() && self.float() == other.float(),
        }
    }

    /// As Go's `%T` prints it.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "<nil>",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float64",
            Self::Text(_) => "string",
            Self::List(items) if items.iter().all(|item| matches!(item, Self::Float(_))) => "[]float64",
            Self::List(_) => "[]interface {}",
            Self::Map(_) | Self::Helpers(_) => "map[string]interface {}",
            Self::Time(_) => "time.Time",
            Self::Duration(_) => "time.Duration",
        }
    }

    pub fn truth(&self) -> Result<bool, Fault> {
        match self {
            Self::Bool(flag) => Ok(*flag),
            Self::Nil => Err(Fault::failed("interface conversion: interface {} is nil, not bool")),
            _ => Err(Fault::failed(format!("interface conversion: interface {{}} is {}, not bool", self.type_name()))),
        }
    }

    pub fn to_json(&self) -> Result<Json, Fault> {
        Ok(match self {
            Self::Nil => Json::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) if number.is_finite() => (*number).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect::<Result<_, _>>()?,
            Self::Map(fields) => (*fields).clone().into(),
            _ => return Err(Fault::unsimulated(format!("this {} as an expression's value", self.type_name()))),
        })
    }
}
