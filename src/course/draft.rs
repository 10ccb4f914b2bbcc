use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::cluster::Assumptions;
use crate::collections::{Map, Set};
use crate::world::APPLICATION_FILE;

/// A learner's copy of some files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub files: Map<String, Arc<str>>,
    /// Images that the learner has declared not to exist.
    #[serde(default, skip_serializing_if = "Set::is_empty")]
    pub missing_images: Set<String>,
    /// Set for imported files: their runs assume all that they do not define, except these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assume_all_but: Option<Set<String>>,
}

impl Stored for Draft {
    const VERSION: u64 = 1;
}

impl Draft {
    pub fn of(files: Map<String, Arc<str>>) -> Self {
        Self { files, ..Self::default() }
    }

    pub fn imported(files: Map<String, Arc<str>>) -> Self {
        Self { assume_all_but: Some(Set::new()), ..Self::of(files) }
    }

    pub fn write(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) {
        self.files.insert(name.into(), text.into());
    }

    pub fn assumptions(&self) -> Option<Assumptions> {
        self.assume_all_but.clone().map(|except| Assumptions { except })
    }

    /// The manifests, and then the Application.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let application = self.files.get_key_value(APPLICATION_FILE).map(|(name, _)| name);
        self.files.keys().filter(|name| *name != APPLICATION_FILE).chain(application)
    }
}

/// The name that a file gets when `typed` is entered for it, or why it cannot have it.
pub fn check_file_name(typed: &str) -> Result<String, String> {
    let name = typed.trim();
    let is_plain = |part: &str| {
        !part.is_empty() && !part.starts_with('.') && part.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c))
    };
    if name.len() > 100 || !name.split('/').all(is_plain) {
        return Err("Use up to 100 letters, digits, dashes and dots, as in web.yaml.".into());
    }
    match name.rsplit_once('.') {
        None => Ok(format!("{name}.yaml")),
        Some((_, "yaml" | "yml" | "json")) => Ok(name.to_owned()),
        Some(_) => Err("Argo CD reads only files that end in .yaml, .yml or .json.".into()),
    }
}
