//! Decodes an object as the API server does: unknown fields are dropped and wrong types refused.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{ApiError, FieldError, quantity};
use crate::manifest::{Json, Object};

type Fields = BTreeMap<&'static str, &'static str>;

pub(super) static STRUCTURES: LazyLock<BTreeMap<&str, Fields>> = LazyLock::new(|| {
    let lines = include_str!("schema.txt").lines().filter(|line| !line.starts_with('#'));
    let fields = |fields: &'static str| fields.split(' ').filter_map(|field| field.split_once(':')).collect();
    lines.filter_map(|line| line.split_once(' ')).map(|(name, rest)| (name, fields(rest))).collect()
});

/// A type in the notation of `schema.txt`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Type(pub &'static str);

impl Type {
    pub const ANY: Self = Self("any");

    pub fn of(object: &Object) -> Self {
        Self::of_kind(object.key().group_kind(), object.version())
    }

    pub fn of_kind((group, kind): (&str, &str), version: &str) -> Self {
        let is_described = match group {
            "" | "apps" | "batch" | "policy" | "networking.k8s.io" | "rbac.authorization.k8s.io" => true,
            "autoscaling" => version == "v2",
            _ => false,
        };
        STRUCTURES.get_key_value(kind).filter(|_| is_described).map_or(Self::ANY, |(name, _)| Self(name))
    }

    pub fn field(self, name: &str) -> Self {
        STRUCTURES.get(self.0).and_then(|fields| fields.get(name)).map_or(Self::ANY, |found| Self(found))
    }

    /// The key by which a list is merged: empty for a set, `None` for a list that is replaced.
    pub fn merge_key(self) -> Option<&'static str> {
        self.0.split_once('@').map(|(_, key)| key)
    }

    pub fn item(self) -> Self {
        let bare = self.0.split('@').next().unwrap_or_default();
        bare.strip_prefix(['[', '{']).and_then(|rest| rest.strip_suffix([']', '}'])).map_or(Self::ANY, Self)
    }

    fn go_name(self) -> String {
        match self.0 {
            name if name.starts_with('[') => format!("[]{}", self.item().go_name()),
            name if name.starts_with('{') => format!("map[string]{}", self.item().go_name()),
            name if STRUCTURES.contains_key(name) => format!("v1.{name}"),
            "intOrString" => "int32".into(),
            "bytes" => "[]uint8".into(),
            name => name.into(),
        }
    }
}

/// The object as it would be stored, and the paths of the fields that were dropped.
pub(super) fn decode(object: &Object) -> Result<(Json, Vec<String>), ApiError> {
    let mut json = object.json().clone();
    let mut decoder = Decoder::default();
    let outcome = match (Type::of(object), json.get_mut("metadata")) {
        (Type::ANY, Some(metadata)) => {
            decoder.path.push("metadata".into());
            decoder.visit(metadata, Type("ObjectMeta"), "ObjectMeta")
        }
        (whole, _) => decoder.visit(&mut json, whole, ""),
    };
    let (kind, version) = (&object.key().kind, object.version());
    outcome.map_err(|error| ApiError::Malformed { kind: kind.to_string(), version: version.into(), error })?;
    Ok((json, decoder.unknown))
}

/// Fields that the API server would drop without a word.
pub fn unknown_fields(object: &Object) -> Vec<String> {
    decode(object).map(|(_, unknown)| unknown).unwrap_or_default()
}

#[derive(Default)]
struct Decoder {
    /// Field names, and list indexes or map keys in brackets.
    path: Vec<String>,
    unknown: Vec<String>,
}

impl Decoder {
    fn visit(&mut self, value: &mut Json, expected: Type, structure: &str) -> Result<(), FieldError> {
        match (expected.0, &mut *value) {
            ("any", _) | ("string" | "intOrString", Json::String(_)) | ("bool", Json::Bool(_)) => {}
            ("string" | "bytes", Json::Null) => *value = "".into(),
            (_, Json::Null) => {}
            ("int64", Json::Number(number)) if number.is_i64() => {}
            ("int32" | "intOrString", Json::Number(n)) if n.as_i64().is_some_and(|n| i32::try_from(n).is_ok()) => {}
            ("bytes", Json::String(text)) => self.check_base64(text)?,
            ("quantity", _) => *value = self.quantity(value)?,
            (name, Json::Array(items)) if name.starts_with('[') => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit_part(format!("[{index}]"), item, expected.item(), structure)?;
                }
            }
            (name, Json::Object(map)) if name.starts_with('{') => {
                for (key, item) in map {
                    self.visit_part(format!("[{key}]"), item, expected.item(), structure)?;
                }
            }
            (name, Json::Object(map)) if STRUCTURES.contains_key(name) => {
                let fields = &STRUCTURES[name];
                let unknown = map.keys().filter(|field| !fields.contains_key(field.as_str()));
                let prefix = if self.path.is_empty() { String::new() } else { self.dotted_path() + "." };
                self.unknown.extend(unknown.map(|field| format!("{prefix}{field}")));
                map.retain(|field, item| fields.contains_key(field.as_str()) && !item.is_null());
                for (field, item) in map {
                    self.visit_part(field.clone(), item, expected.field(field), name)?;
                }
            }
            _ => return Err(self.mismatch(value, expected, structure)),
        }
        Ok(())
    }

    fn visit_part(
        &mut self,
        step: String,
        value: &mut Json,
        expected: Type,
        structure: &str,
    ) -> Result<(), FieldError> {
        self.path.push(step);
        self.visit(value, expected, structure)?;
        self.path.pop();
        Ok(())
    }

    fn dotted_path(&self) -> String {
        self.path.join(".").replace(".[", "[")
    }

    fn mismatch(&self, value: &Json, expected: Type, structure: &str) -> FieldError {
        let found = match value {
            Json::Number(number) if expected.0.starts_with("int") => format!("number {number}"),
            Json::Number(_) => "number".into(),
            Json::Bool(_) => "bool".into(),
            Json::String(_) => "string".into(),
            Json::Array(_) => "array".into(),
            _ => "object".into(),
        };
        let fields: Vec<&str> = self.path.iter().map(String::as_str).filter(|step| !step.starts_with('[')).collect();
        let (field, wanted) = (fields.join("."), expected.go_name());
        let detail =
            format!("json: cannot unmarshal {found} into Go struct field {structure}.{field} of type {wanted}");
        FieldError::new(self.dotted_path(), detail)
    }

    fn check_base64(&self, text: &str) -> Result<(), FieldError> {
        let Err(error) = BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")) else { return Ok(()) };
        let offset = if let base64::DecodeError::InvalidByte(offset, _) = error { offset } else { text.len() / 4 * 4 };
        Err(FieldError::new(self.dotted_path(), format!("illegal base64 data at input byte {offset}")))
    }

    fn quantity(&self, value: &Json) -> Result<Json, FieldError> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let rule = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
        quantity::canonical(text.trim()).map(Json::from).ok_or_else(|| FieldError::new(self.dotted_path(), rule))
    }
}
