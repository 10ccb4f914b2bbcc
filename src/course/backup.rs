//! The file that carries saved work to another browser.

use serde::{Deserialize, Serialize};

use super::practice::History;
use super::share::secrets_in;
use super::workshop::{Collected, HandIn, WorkshopBundle};
use super::{Draft, ImportListing, Progress, SavedRun, Stored, StoredError, keys};
use crate::argocd::Files;
use crate::collections::{Map, Set};

/// Each map's keys are those of the storage, less their [start](keys).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    pub progress: Map<String, Progress>,
    pub drafts: Map<String, Draft>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<History>,
    /// The learner's name and answers in each workshop.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub sheets: Map<String, HandIn>,
    /// The workshops that were joined.
    #[serde(default, rename = "kits", skip_serializing_if = "Map::is_empty")]
    pub bundles: Map<String, WorkshopBundle>,
    #[serde(default, rename = "sittings", skip_serializing_if = "Map::is_empty")]
    pub runs: Map<String, SavedRun>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub imports: Map<String, ImportListing>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub collected: Map<String, Collected>,
    /// Stored text that could not be read or was replaced, as it was, by its whole key.
    #[serde(default)]
    pub set_aside: Map<String, String>,
}

impl Stored for Backup {
    const VERSION: u64 = 1;
}

impl Backup {
    /// Takes stored keys with their text. Undo histories are left out: they hold what the learner has deleted.
    pub fn of<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut backup = Self::default();
        let mut practice = Map::new();
        for entry @ (key, text) in entries {
            let is_read = take(keys::PROGRESS, entry, &mut backup.progress)
                .or_else(|| take(keys::DRAFT, entry, &mut backup.drafts))
                .or_else(|| take(keys::SHEET, entry, &mut backup.sheets))
                .or_else(|| take(keys::BUNDLE, entry, &mut backup.bundles))
                .or_else(|| take(keys::RUN, entry, &mut backup.runs))
                .or_else(|| take(keys::IMPORT, entry, &mut backup.imports))
                .or_else(|| take(keys::COLLECTED, entry, &mut backup.collected))
                .or_else(|| take(keys::PRACTICE, entry, &mut practice));
            if key.starts_with(keys::SET_ASIDE) || is_read == Some(false) {
                backup.set_aside.insert(key.to_owned(), text.to_owned());
            }
        }
        Self { practice: practice.remove(""), ..backup }
    }

    /// Reads an export, or a download that rescued one value without its key. Files then become the import `id`.
    pub fn read(text: &str, id: &str) -> Result<Self, StoredError> {
        let error = match Self::decode(text) {
            Ok(backup) => return Ok(backup),
            Err(error) => error,
        };
        let mut backup = Self::default();
        if let Ok(draft) = Draft::decode(text) {
            backup.drafts.insert(format!("{}{id}", keys::IMPORTED), draft);
            backup.imports.insert(id.to_owned(), ImportListing { name: "Rescued files".into() });
        } else if let Ok(sheet) = HandIn::decode(text) {
            backup.sheets.insert(sheet.workshop.clone(), sheet);
        } else {
            backup.practice = Some(History::decode(text).map_err(|_| error)?);
        }
        Ok(backup)
    }

    /// Progress, and answers to the course's own exercises. All else may hold the user's manifests, or a class's names.
    #[must_use]
    pub fn without_private_work(&self) -> Self {
        let mut backup = Self { imports: Map::new(), collected: Map::new(), ..self.clone() };
        backup.drafts.retain(|id, _| is_exercise(id));
        backup.runs.retain(|id, _| is_exercise(id));
        backup.set_aside.retain(|key, _| {
            let key = key.trim_start_matches(keys::SET_ASIDE);
            let id = [keys::DRAFT, keys::RUN].iter().find_map(|start| key.strip_prefix(start));
            id.is_some_and(is_exercise) || [keys::PROGRESS, keys::PRACTICE].iter().any(|start| key.starts_with(start))
        });
        backup
    }

    /// The Secrets whose data it holds, in files, in commits and in what was applied.
    pub fn secrets(&self) -> Set<String> {
        let mut secrets: Set<String> = self.drafts.values().flat_map(|draft| secrets_in(&draft.files)).collect();
        for run in self.runs.values() {
            secrets.extend(run.script.secrets());
            secrets.extend(run.earlier_runs().iter().flat_map(|earlier| earlier.script.secrets()));
            secrets.extend(run.unpushed.versions().flat_map(|(name, text)| secrets_in(&Files::from([(name, text)]))));
        }
        if self.set_aside.values().any(|text| text.contains("Secret")) {
            secrets.insert("in a replaced draft".into());
        }
        secrets
    }
}

/// `None` if the key is of another kind, else whether its text could be read.
fn take<T: Stored + Clone>(start: &str, (key, text): (&str, &str), into: &mut Map<String, T>) -> Option<bool> {
    let id = key.strip_prefix(start)?;
    Some(T::decode(text).map(|value| into.insert(id.into(), value)).is_ok())
}

/// Whether a workspace is one in which the course sets a task.
fn is_exercise(id: &str) -> bool {
    let in_workshop = id.strip_prefix("workshop/").and_then(|rest| rest.split_once('/'));
    let id = in_workshop.map_or(id, |(_, rest)| rest);
    ["challenge/", "try/", "lab/", "interview/"].iter().any(|start| id.starts_with(start))
}
