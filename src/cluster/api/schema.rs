//! Decodes an object as the API server does: unknown fields are dropped and wrong types refused.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use super::{ApiError, FieldError, Quantity, custom};
use crate::cluster::Cluster;
use crate::collections::Map;
use crate::json;
use crate::manifest::{Json, Object};

const KUBERNETES: &str = include_str!("schema.txt");
const ARGO_CD: &str = include_str!("argocd_schema.txt");

type Fields = Map<&'static str, &'static str>;

/// Each structure's name, and its fields as they are written.
fn lines(
    text: &'static str,
) -> impl Iterator<Item = (&'static str, impl Iterator<Item = (&'static str, &'static str)>)> {
    let split = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    split.map(|(name, fields)| (name, fields.split(' ').filter_map(|field| field.split_once(':'))))
}

pub(super) static STRUCTURES: LazyLock<Map<&str, Fields>> = LazyLock::new(|| {
    let unmarked = |(name, of): (&'static str, &'static str)| (name.trim_start_matches('!'), of);
    lines(KUBERNETES).chain(lines(ARGO_CD)).map(|(name, fields)| (name, fields.map(unmarked).collect())).collect()
});

/// A type in the notation of `schema.txt`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Type(pub &'static str);

impl Type {
    pub(super) const ANY: Self = Self("any");

    pub fn of(object: &Object) -> Self {
        Self::of_kind(object.key().group_kind(), object.version())
    }

    pub fn of_kind((group, kind): (&str, &str), version: &str) -> Self {
        let is_described = match group {
            "" | "apps" | "batch" | "policy" | "networking.k8s.io" | "rbac.authorization.k8s.io" => true,
            "scheduling.k8s.io" | "storage.k8s.io" => true,
            "autoscaling" => version == "v2",
            _ => false,
        };
        STRUCTURES.get_key_value(kind).filter(|_| is_described).map_or(Self::ANY, |(name, _)| Self(name))
    }

    pub fn field(self, name: &str) -> Self {
        STRUCTURES.get(self.0).and_then(|fields| fields.get(name)).map_or(Self::ANY, |found| Self(found))
    }

    /// The key by which a list is merged: empty for a set, `None` for a list that is replaced.
    pub(super) fn merge_key(self) -> Option<&'static str> {
        self.0.split_once('@').map(|(_, key)| key)
    }

    pub fn item(self) -> Self {
        let bare = self.0.split('@').next().unwrap_or_default();
        bare.strip_prefix(['[', '{']).and_then(|rest| rest.strip_suffix([']', '}'])).map_or(Self::ANY, Self)
    }

    /// As a CRD would state it.
    pub fn as_openapi(self) -> Json {
        let Some((_, fields)) = lines(ARGO_CD).find(|(name, _)| *name == self.0) else {
            return match self.0 {
                "string" => json!({"type": "string"}),
                "bool" => json!({"type": "boolean"}),
                "int64" => json!({"type": "integer"}),
                name if name.starts_with('[') => json!({"type": "array", "items": self.item().as_openapi()}),
                _ => json!({"x-kubernetes-preserve-unknown-fields": true}),
            };
        };
        let fields: Vec<_> = fields.collect();
        let required: Vec<&str> = fields.iter().filter_map(|(name, _)| name.strip_prefix('!')).collect();
        let properties: Json =
            fields.iter().map(|(name, of)| (name.trim_start_matches('!'), Self(of).as_openapi())).collect();
        json!({"type": "object", "required": required, "properties": properties})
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
    let mut decoder = Decoder::default();
    let outcome = match (Type::of(object), object.get("metadata")) {
        (Type::ANY, Some(metadata)) => decoder
            .visit_part(Step::Field("metadata"), metadata, Type("ObjectMeta"), "ObjectMeta")
            .map(|changed| changed.map(|metadata| object.edited(|json| json["metadata"] = metadata).json().clone())),
        (whole, _) => decoder.visit(object, whole, ""),
    };
    let kind = &object.key().kind;
    let version = object.version();
    let changed =
        outcome.map_err(|error| ApiError::Malformed { kind: kind.to_string(), version: version.into(), error })?;
    Ok((changed.unwrap_or_else(|| object.json().clone()), decoder.unknown))
}

impl Cluster {
    /// Fields that the API server would silently drop.
    pub fn unknown_fields(&self, object: &Object) -> Vec<String> {
        let Ok((mut json, mut unknown)) = decode(object) else { return Vec::new() };
        if let Some(schema) = self.kinds.serving(object).and_then(|kind| kind.schema_of(object)) {
            unknown.extend(custom::prune_and_default(schema, &mut json));
        }
        unknown
    }
}

enum Step<'a> {
    Field(&'a str),
    Key(&'a str),
    Index(usize),
}

/// What a value becomes, or `None` if it stays as it is, and so stays shared.
type Decoded = Result<Option<Json>, FieldError>;

#[derive(Default)]
struct Decoder<'a> {
    path: Vec<Step<'a>>,
    unknown: Vec<String>,
}

impl<'a> Decoder<'a> {
    fn visit(&mut self, value: &'a Json, expected: Type, structure: &str) -> Decoded {
        let mut changed = None;
        match (expected.0, value) {
            ("any", _) | ("string" | "intOrString", Json::String(_)) | ("bool", Json::Bool(_)) => {}
            ("string" | "bytes", Json::Null) => changed = Some("".into()),
            (_, Json::Null) => {}
            ("int64", Json::Number(number)) if number.is_i64() => {}
            ("int32" | "intOrString", Json::Number(n)) if n.as_i64().is_some_and(|n| i32::try_from(n).is_ok()) => {}
            ("bytes", Json::String(text)) => self.check_base64(text)?,
            ("quantity", _) => changed = Some(self.quantity(value)?).filter(|canonical| canonical != value),
            (name, Json::Array(items)) if name.starts_with('[') => {
                for (index, item) in items.iter().enumerate() {
                    if let Some(new) = self.visit_part(Step::Index(index), item, expected.item(), structure)?
                        && let Json::Array(items) = changed.get_or_insert_with(|| value.clone())
                    {
                        items[index] = new;
                    }
                }
            }
            (name, Json::Object(map)) if name.starts_with('{') => {
                for (key, item) in map {
                    if let Some(new) = self.visit_part(Step::Key(key), item, expected.item(), structure)? {
                        changed.get_or_insert_with(|| value.clone())[key] = new;
                    }
                }
            }
            (name, Json::Object(map)) => {
                let fields = STRUCTURES.get(name).ok_or_else(|| self.mismatch(value, expected, structure))?;
                changed = self.visit_fields(map, fields, name)?;
            }
            _ => return Err(self.mismatch(value, expected, structure)),
        }
        Ok(changed)
    }

    fn visit_fields(&mut self, map: &'a Map<String, Json>, fields: &Fields, structure: &str) -> Decoded {
        let mut changed = None;
        let mut unknown = self.unknown.len();
        for (field, item) in map {
            let expected = fields.get(field.as_str());
            if expected.is_none() {
                // Its own fields are listed before those of its parts.
                let dot = if self.path.is_empty() { "" } else { "." };
                self.unknown.insert(unknown, format!("{}{dot}{field}", self.dotted_path()));
                unknown += 1;
            }
            let Some(expected) = expected.filter(|_| !item.is_null()) else {
                changed.get_or_insert_with(|| map.clone()).remove(field);
                continue;
            };
            if let Some(new) = self.visit_part(Step::Field(field), item, Type(expected), structure)? {
                changed.get_or_insert_with(|| map.clone()).insert(field.clone(), new);
            }
        }
        Ok(changed.map(Json::Object))
    }

    fn visit_part(&mut self, step: Step<'a>, value: &'a Json, expected: Type, structure: &str) -> Decoded {
        self.path.push(step);
        let changed = self.visit(value, expected, structure)?;
        self.path.pop();
        Ok(changed)
    }

    fn dotted_path(&self) -> String {
        let step = |step: &Step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Key(key) => format!("[{key}]"),
            Step::Index(index) => format!("[{index}]"),
        };
        self.path.iter().map(step).collect::<String>().trim_start_matches('.').to_owned()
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
        let fields: Vec<&str> =
            self.path.iter().filter_map(|step| if let Step::Field(name) = step { Some(*name) } else { None }).collect();
        let field = fields.join(".");
        let wanted = expected.go_name();
        let detail =
            format!("json: cannot unmarshal {found} into Go struct field {structure}.{field} of type {wanted}");
        FieldError::new(self.dotted_path(), detail)
    }

    fn check_base64(&self, text: &str) -> Result<(), FieldError> {
        let Err(error) = decode_bytes(text) else { return Ok(()) };
        let offset = if let base64::DecodeError::InvalidByte(offset, _) = error { offset } else { text.len() / 4 * 4 };
        Err(FieldError::new(self.dotted_path(), format!("illegal base64 data at input byte {offset}")))
    }

    fn quantity(&self, value: &Json) -> Result<Json, FieldError> {
        let rule = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
        Quantity::of(value)
            .map(|quantity| quantity.to_string().into())
            .ok_or_else(|| FieldError::new(self.dotted_path(), rule))
    }
}

/// Like Go's decoder, it passes over line ends and stray bits in the last character.
pub fn decode_bytes(encoded: &str) -> Result<Vec<u8>, base64::DecodeError> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::PAD.with_decode_allow_trailing_bits(true));
    LENIENT.decode(encoded.replace(['\r', '\n'], ""))
}
