//! Custom resources against the OpenAPI schema of their CRD. Rules in CEL are not evaluated.

use regex_lite::RegexBuilder;

use super::FieldError;
use crate::manifest::Json;

/// Every resource may have these, whatever its schema says.
const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
const MAX_ERRORS: usize = 100;

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

/// The schema of one field of a map, if the map may have it.
fn of_field<'a>(schema: &'a Json, name: &str) -> Option<&'a Json> {
    schema["properties"].get(name).or(schema.get("additionalProperties").filter(|others| **others != false))
}

/// Drops the fields that the schema does not know and fills in its defaults. Gives the paths that it has dropped.
pub(super) fn prune_and_default(schema: &Json, object: &mut Json) -> Vec<String> {
    let mut dropped = Vec::new();
    conform(schema, object, "", &mut dropped);
    dropped
}

fn conform(schema: &Json, value: &mut Json, path: &str, dropped: &mut Vec<String>) {
    match value {
        Json::Array(items) if schema.has("items") => {
            for (index, item) in items.iter_mut().enumerate() {
                conform(&schema["items"], item, &format!("{path}[{index}]"), dropped);
            }
        }
        Json::Object(fields) if schema["type"] == "object" => {
            let is_resource = path.is_empty() || schema["x-kubernetes-embedded-resource"] == true;
            let keeps_unknown = schema["x-kubernetes-preserve-unknown-fields"] == true;
            for (name, property) in schema.entries("properties").filter(|(_, property)| property.has("default")) {
                fields.get_or_insert_with(name.clone(), || property["default"].clone());
            }
            for name in fields.keys().cloned().collect::<Vec<_>>() {
                match (of_field(schema, &name), fields.get_mut(&name)) {
                    _ if is_resource && ENVELOPE.contains(&&*name) => {}
                    (Some(schema), Some(field)) => conform(schema, field, &join(path, &name), dropped),
                    _ if keeps_unknown => {}
                    _ => {
                        fields.remove(&name);
                        dropped.push(join(path, &name));
                    }
                }
            }
        }
        _ => {}
    }
}

/// A field that is null is as good as absent.
pub(super) fn drop_nulls(value: &mut Json) {
    fn has_null(value: &Json) -> bool {
        value.entries("").any(|(_, field)| field.is_null() || has_null(field)) || value.list("").iter().any(has_null)
    }
    // Looking first leaves all else shared with the manifest.
    if !has_null(value) {
        return;
    }
    match value {
        Json::Array(items) => items.iter_mut().for_each(drop_nulls),
        Json::Object(fields) => fields.retain(|_, field| !field.is_null()),
        _ => {}
    }
    for (_, field) in value.entries_mut("") {
        drop_nulls(field);
    }
}

pub(super) fn validate(schema: &Json, object: &Json) -> Vec<FieldError> {
    let mut errors = Vec::new();
    check(schema, object, "", &mut errors);
    errors.truncate(MAX_ERRORS);
    errors
}

fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Number(number) if number.is_i64() => "integer",
        Json::Number(_) => "number",
        Json::Bool(_) => "boolean",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}

fn check(schema: &Json, value: &Json, path: &str, errors: &mut Vec<FieldError>) {
    let found = type_of(value);
    let wanted = if schema["x-kubernetes-int-or-string"] == true { "integer,string" } else { schema.text("type") };
    let fits = wanted.is_empty() || wanted.contains(found) || (wanted, found) == ("number", "integer");
    if !(fits || value.is_null() && schema.flag("nullable")) {
        let why = format!("{path} in body must be of type {wanted}: \"{found}\"");
        return errors.push(FieldError::invalid(path, &found.into(), &why));
    }
    errors.extend(broken_bounds(schema, value, path).map(|detail| FieldError::new(path, detail)));
    for (index, item) in value.list("").iter().enumerate() {
        check(&schema["items"], item, &format!("{path}[{index}]"), errors);
    }
    for (name, field) in value.entries("").filter(|(name, _)| !path.is_empty() || *name != "metadata") {
        if let Some(schema) = of_field(schema, name) {
            check(schema, field, &join(path, name), errors);
        }
    }
    let absent = schema.texts("required").filter(|name| value.is_object() && value[*name].is_null());
    errors.extend(absent.map(|name| FieldError::new(join(path, name), "Required value")));
}

fn broken_bounds(schema: &Json, value: &Json, path: &str) -> Option<String> {
    let invalid =
        |shown: &dyn std::fmt::Display, rule: String| format!("Invalid value: {shown}: {path} in body should {rule}");
    let allowed = schema.list("enum");
    if !allowed.is_empty() && !allowed.contains(value) {
        let quoted = |one: &Json| if one.is_string() { one.to_string() } else { format!("\"{one}\"") };
        let allowed: Vec<String> = allowed.iter().map(quoted).collect();
        return Some(format!("Unsupported value: {value}: supported values: {}", allowed.join(", ")));
    }
    let is_past = |bound: &str, size: f64, is_upper: bool, is_exclusive: bool| {
        schema[bound]
            .as_f64()
            .filter(|limit| (is_exclusive && size == *limit) || if is_upper { size > *limit } else { size < *limit })
    };
    match value {
        Json::Number(number) => [("minimum", "exclusiveMinimum", "greater"), ("maximum", "exclusiveMaximum", "less")]
            .into_iter()
            .find_map(|(bound, exclusive, side)| {
                let is_exclusive = schema.flag(exclusive);
                let limit = is_past(bound, number.as_f64()?, bound == "maximum", is_exclusive)?;
                Some(invalid(
                    value,
                    format!("be {side} than {}{limit}", if is_exclusive { "" } else { "or equal to " }),
                ))
            }),
        Json::String(text) => {
            let length = text.chars().count() as f64;
            let pattern = schema["pattern"].as_str().filter(|pattern| {
                RegexBuilder::new(pattern).size_limit(200_000).build().is_ok_and(|regex| !regex.is_match(text))
            });
            is_past("maxLength", length, true, false)
                .map(|limit| format!("Too long: may not be more than {limit} bytes"))
                .or_else(|| {
                    is_past("minLength", length, false, false)
                        .map(|limit| invalid(value, format!("be at least {limit} chars long")))
                })
                .or_else(|| pattern.map(|pattern| invalid(value, format!("match '{pattern}'"))))
        }
        Json::Array(items) => {
            let count = items.len();
            is_past("maxItems", count as f64, true, false)
                .map(|limit| format!("Too many: {count}: must have at most {limit} items"))
                .or_else(|| {
                    is_past("minItems", count as f64, false, false)
                        .map(|limit| invalid(&count, format!("have at least {limit} items")))
                })
        }
        _ => None,
    }
}
