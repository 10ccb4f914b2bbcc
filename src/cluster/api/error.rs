//! Refusals, in the words that kubectl prints.

use std::fmt;

use crate::manifest::{Json, Key, Object};

/// Stands for the temporary file that kubectl is handed.
const FILE: &str = "<file>";

#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    pub path: String,
    pub detail: String,
}

impl FieldError {
    pub(in crate::cluster) fn new(path: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { path: path.into(), detail: detail.into() }
    }

    pub(in crate::cluster) fn invalid(path: impl Into<String>, value: &Json, why: &str) -> Self {
        Self::new(path, format!("Invalid value: {value}: {why}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ApiError {
    UnknownKind(Object),
    NoName {
        object: Object,
        plural: String,
    },
    NoNamespace(String),
    NoServiceAccount {
        pod: String,
        account: Key,
    },
    NotFound {
        key: Key,
        plural: String,
    },
    AlreadyExists {
        key: Key,
        plural: String,
    },
    NamespaceTerminating {
        key: Key,
        plural: String,
    },
    /// A value of the wrong type. `error.detail` is the decoder's message.
    Malformed {
        kind: String,
        version: String,
        error: FieldError,
    },
    /// Server-side apply refuses the unknown fields that other writes drop.
    Undeclared {
        object: Object,
        field: String,
    },
    Invalid {
        key: Key,
        errors: Vec<FieldError>,
    },
    /// By admission. `policy` is the object whose rule it is, or that is lacking.
    Forbidden {
        key: Key,
        plural: String,
        why: String,
        policy: Box<Key>,
    },
    DeniedByWebhook,
    /// Another error, met while `doing` something to an existing object.
    While {
        doing: &'static str,
        error: Box<ApiError>,
    },
}

impl ApiError {
    pub(super) fn during(self, doing: &'static str) -> Self {
        Self::While { doing, error: Box::new(self) }
    }

    /// The error itself, without what was being done.
    pub fn root(&self) -> &Self {
        if let Self::While { error, .. } = self { error.root() } else { self }
    }

    /// The field at fault.
    pub fn field(&self) -> &str {
        match self.root() {
            Self::UnknownKind(_) => "apiVersion",
            Self::NoName { .. } => "metadata",
            Self::NoNamespace(_) | Self::NamespaceTerminating { .. } => "metadata.namespace",
            Self::NoServiceAccount { .. } => "spec.serviceAccountName",
            Self::Malformed { error, .. } => &error.path,
            Self::Undeclared { field, .. } => field,
            Self::Invalid { errors, .. } => errors.first().map_or("", |error| &error.path),
            Self::Forbidden { .. } => "spec",
            _ => "metadata.name",
        }
    }

    /// The word in `Error from server (…)`.
    pub fn reason(&self) -> &'static str {
        match self.root() {
            Self::NoNamespace(_) | Self::NotFound { .. } => "NotFound",
            Self::AlreadyExists { .. } => "AlreadyExists",
            Self::NoServiceAccount { .. }
            | Self::NamespaceTerminating { .. }
            | Self::Forbidden { .. }
            | Self::DeniedByWebhook => "Forbidden",
            Self::Invalid { .. } => "Invalid",
            _ => "BadRequest",
        }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownKind(object) => write!(
                f,
                "resource mapping not found for name: \"{}\" namespace: \"{}\" from \"{FILE}\": no matches for kind \
                 \"{}\" in version \"{}\"\nensure CRDs are installed first",
                object.name(),
                object.namespace(),
                object.key().kind,
                object.api_version(),
            ),
            Self::NoName { object, .. } if object.has("metadata.generateName") => {
                write!(f, "from {}: cannot use generate name with apply", object.metadata().generate_name())
            }
            Self::NoName { object, plural } => write!(
                f,
                "error when retrieving current configuration of:\nResource: \"{api}, Resource={plural}\", \
                 GroupVersionKind: \"{api}, Kind={}\"\nName: \"\", Namespace: \"{}\"\nfrom server for: \"{FILE}\": \
                 resource name may not be empty",
                object.key().kind,
                object.namespace(),
                api = format_args!("{}/{}", object.key().group, object.version()),
            ),
            Self::NoNamespace(name) => write!(f, "namespaces \"{name}\" not found"),
            Self::NoServiceAccount { pod, account: Key { namespace, name, .. } } => write!(
                f,
                "pods \"{pod}\" is forbidden: error looking up service account {namespace}/{name}: serviceaccount \
                 \"{name}\" not found"
            ),
            Self::NotFound { key, plural } => write!(f, "{} \"{}\" not found", key.in_group(plural), key.name),
            Self::AlreadyExists { key, plural } => {
                write!(f, "{} \"{}\" already exists", key.in_group(plural), key.name)
            }
            Self::NamespaceTerminating { key, plural } => write!(
                f,
                "{} \"{}\" is forbidden: unable to create new content in namespace {} because it is being terminated",
                key.in_group(plural),
                key.name,
                key.namespace
            ),
            Self::Malformed { kind, version, error } => {
                write!(f, "{kind} in version \"{version}\" cannot be handled as a {kind}: {}", error.detail)
            }
            Self::Undeclared { object, field } => write!(
                f,
                "failed to create typed patch object ({}/{}; {}/{}, Kind={}): .{field}: field not declared in schema",
                object.namespace(),
                object.name(),
                object.key().group,
                object.version(),
                object.key().kind,
            ),
            Self::Invalid { key, errors } => {
                let all = errors.iter().map(|error| format!("{}: {}", error.path, error.detail)).collect::<Vec<_>>();
                let (open, close) = if all.len() > 1 { ("[", "]") } else { ("", "") };
                write!(f, "{} \"{}\" is invalid: {open}{}{close}", key.in_group(&key.kind), key.name, all.join(", "))
            }
            Self::Forbidden { key, plural, why, .. } => {
                write!(f, "{} \"{}\" is forbidden: {why}", key.in_group(plural), key.name)
            }
            Self::DeniedByWebhook => {
                f.write_str("admission webhook \"policy.example.com\" denied the request: changes are frozen")
            }
            Self::While { doing, error } => write!(f, "error when {doing} \"{FILE}\": {error}"),
        }
    }
}
