//! The API server's rules, and what kubectl does on top of them.

mod apply;
mod defaults;
mod error;
mod fields;
mod immutable;
mod kinds;
pub mod labels;
mod merge;
mod quantity;
mod rbac;
mod schema;
mod selector;
mod validation;
mod verbs;

pub use apply::{Applied, ApplyOptions, LAST_APPLIED, Verb, Write, deleted_message, unmanaged_warning};
pub use error::{ApiError, FieldError};
pub use fields::{Flaw, field_names, flaws, invalid_values};
pub(super) use kinds::plural_of;
pub use kinds::{Kind, Kinds, built_in_pod_spec_path, pod_spec_path};
pub use merge::{PatchKind, merge_patch};
pub use schema::unknown_fields;
pub use selector::{selects, selects_all};
pub use validation::MAX_ANNOTATION_BYTES;
pub use verbs::Propagation;
