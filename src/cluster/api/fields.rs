//! Questions about a manifest's fields that need no cluster. Unlike a write, these go on past the first fault.

use std::borrow::Cow;

use super::schema::{self, STRUCTURES, Type};
use super::{ApiError, FieldError, custom, defaults, validation};
use crate::manifest::{Json, Object};

const MAX_VIOLATIONS: usize = 20;

/// A path has keys, and the indexes of lists.
pub enum SchemaViolation<'a> {
    /// `known` are the names that could stand there, and `beside` is the map that holds it.
    Unknown {
        path: Vec<String>,
        known: Vec<&'static str>,
        beside: &'a Json,
    },
    Mistyped {
        path: Vec<String>,
        wanted: &'static str,
        found: &'a Json,
    },
}

fn described((group, kind): (&str, &str), version: &str) -> Type {
    let of_argocd =
        ["Application", "ApplicationSet", "AppProject"].into_iter().find(|name| (group, kind) == ("argoproj.io", name));
    of_argocd.map_or_else(|| Type::of_kind((group, kind), version), Type)
}

/// The first few. Of a kind that is not described, only the metadata is looked at.
pub fn schema_violations(object: &Object) -> Vec<SchemaViolation<'_>> {
    let mut found = Vec::new();
    match described(object.key().group_kind(), object.version()) {
        Type::ANY => visit(object.at("metadata"), Type("ObjectMeta"), &mut vec!["metadata".into()], &mut found),
        whole => visit(object, whole, &mut Vec::new(), &mut found),
    }
    found.truncate(MAX_VIOLATIONS);
    found
}

fn visit<'a>(value: &'a Json, expected: Type, path: &mut Vec<Cow<'a, str>>, found: &mut Vec<SchemaViolation<'a>>) {
    let mut descend = |step: Cow<'a, str>, value: &'a Json, expected: Type, found: &mut Vec<SchemaViolation<'a>>| {
        path.push(step);
        visit(value, expected, path, found);
        path.pop();
    };
    match (expected.0, value) {
        _ if found.len() >= MAX_VIOLATIONS => {}
        ("any", _) | (_, Json::Null) | ("bool", Json::Bool(_)) | ("quantity", Json::Number(_)) => {}
        ("string" | "intOrString" | "bytes" | "quantity", Json::String(_)) => {}
        ("int32" | "int64" | "intOrString", Json::Number(number)) if number.is_i64() => {}
        (name, Json::Array(items)) if name.starts_with('[') => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| descend(index.to_string().into(), item, expected.item(), found));
        }
        (name, Json::Object(map)) if name.starts_with('{') => {
            map.iter().for_each(|(key, item)| descend(key.into(), item, expected.item(), found));
        }
        (name, Json::Object(map)) if STRUCTURES.contains_key(name) => {
            let Some(fields) = STRUCTURES.get(name) else { return };
            let type_of = |key: &str| fields.get(key).map_or(Type::ANY, |name| Type(name));
            map.iter().for_each(|(key, item)| descend(key.into(), item, type_of(key), found));
            for key in map.keys().filter(|key| !fields.contains_key(key.as_str())).take(MAX_VIOLATIONS) {
                let path = path.iter().map(Cow::to_string).chain([key.clone()]).collect();
                found.push(SchemaViolation::Unknown { path, known: fields.keys().copied().collect(), beside: value });
            }
        }
        _ => found.push(SchemaViolation::Mistyped {
            path: path.iter().map(Cow::to_string).collect(),
            wanted: in_words(expected),
            found: value,
        }),
    }
}

fn in_words(of: Type) -> &'static str {
    match of.0 {
        "string" | "bytes" => "text",
        "int32" | "int64" => "a whole number",
        "intOrString" => "a whole number or text",
        "bool" => "true or false",
        "quantity" => "a quantity",
        "any" => "",
        name if name.starts_with('[') => "a list",
        _ => "a map",
    }
}

/// The fields that can stand under these keys, each with what it holds. The keys pass through lists.
pub fn field_names<'a>(
    api_version: &str,
    kind: &str,
    keys: impl Iterator<Item = &'a str>,
) -> Vec<(&'static str, &'static str)> {
    let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
    let parent = keys.enumerate().fold(described((group, kind), version), |parent, (depth, key)| {
        let field = if (depth, key) == (0, "metadata") { Type("ObjectMeta") } else { parent.field(key) };
        if field.0.starts_with('[') { field.item() } else { field }
    });
    STRUCTURES.get(parent.0).into_iter().flatten().map(|(name, of)| (*name, in_words(Type(of)))).collect()
}

/// Why the API server would refuse to create this in any cluster that has Argo CD.
pub fn invalid_values(object: &Object) -> Vec<FieldError> {
    let mut json = match schema::decode(object) {
        Ok((json, _)) => json,
        Err(ApiError::Malformed { error, .. }) => return vec![error],
        Err(_) => return Vec::new(),
    };
    defaults::fill(object.key(), &mut json);
    defaults::fill_new(object.key(), &mut json, 0);
    let mut errors = validation::validate(object.key(), &json);
    let whole = described(object.key().group_kind(), object.version());
    if whole != Type::of(object) {
        custom::drop_nulls(&mut json);
        errors.extend(custom::validate(&whole.as_openapi(), &json));
    }
    errors
}
