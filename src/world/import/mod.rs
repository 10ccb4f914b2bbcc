//! Makes a workspace of somebody's own files. The page and the command both go through this.

mod archive;
mod root;
mod templates;
mod text;
mod upload;

pub use archive::{from_zip, to_zip};
pub use templates::Template;
pub use text::{InvalidText, decode_text};

use super::{APPLICATION_FILE, Workspace};
use crate::argocd::Files;
use crate::manifest::{Document, MAX_FILE_BYTES, MAX_OBJECTS, Object, read_documents, to_yaml};

/// What the Application is called in a download. An import knows it again by this name.
pub const SAVED_APPLICATION: &str = "wavepool-application.yaml";
const MAX_IMPORT_BYTES: usize = MAX_FILE_BYTES;
const MAX_IMPORT_FILES: usize = 20_000;
/// A client-side apply copies the object into an annotation, and those can hold this much.
const CLIENT_SIDE_BYTES: usize = 262_144;
const SERVER_SIDE: &str = "ServerSideApply=true";

pub struct Import {
    pub workspace: Workspace,
    /// What was decided about the files, for their owner to check.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportError {
    TooLarge,
    TooManyFiles,
    TooManyObjects,
    NoManifests,
    NoObjects,
    BadArchive(String),
    EndingInCapitals(String),
    /// All that there is must be rendered first.
    Unrendered(Vec<Template>),
}

impl std::fmt::Display for ImportError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::TooLarge => {
                write!(f, "the files hold more than Wavepool's limit of {} MB", MAX_IMPORT_BYTES / 1_000_000)
            }
            Self::TooManyFiles => write!(f, "there are more than Wavepool's limit of {MAX_IMPORT_FILES} files"),
            Self::TooManyObjects => write!(f, "the files hold more than Wavepool's limit of {MAX_OBJECTS} objects"),
            Self::NoManifests => f.write_str("found no manifests. Wavepool reads .yaml, .yml and .json files"),
            Self::NoObjects => f.write_str("found no manifests. A manifest has an `apiVersion` and a `kind`"),
            Self::BadArchive(cause) => {
                write!(f, "the archive cannot be read ({cause}). Unpack it, and bring the folder")
            }
            Self::EndingInCapitals(name) => write!(f, "Argo CD skips {name}, as it reads only endings in lower case"),
            Self::Unrendered(templates) => {
                let lines: Vec<String> = templates.iter().map(Template::advice).collect();
                f.write_str(lines.join("\n").trim_end_matches('.'))
            }
        }
    }
}

/// Whether a file that was found in a folder is of any use to an import.
/// One whose ending is in capitals is, as its owner must be told that Argo CD skips it.
pub fn is_importable(name: &str) -> bool {
    is_read(name) || is_read(&name.to_lowercase())
}

fn is_read(name: &str) -> bool {
    [".yaml", ".yml", ".json", ".jsonnet", "Kustomization"].iter().any(|ending| name.ends_with(ending))
}

/// Call before the files are read, with their number and size so far.
pub fn check_import_size(files: usize, bytes: usize) -> Result<(), ImportError> {
    match (files > MAX_IMPORT_FILES, bytes > MAX_IMPORT_BYTES) {
        (true, _) => Err(ImportError::TooManyFiles),
        (_, true) => Err(ImportError::TooLarge),
        _ => Ok(()),
    }
}

impl Import {
    /// A file that cannot be read is kept, so that the plan can show the place.
    pub fn of(mut files: Files) -> Result<Self, ImportError> {
        check_import_size(files.len(), files.values().map(|text| text.len()).sum())?;
        let skipped: Vec<String> = files.keys().filter(|name| is_importable(name) && !is_read(name)).cloned().collect();
        files.retain(|name, _| !skipped.contains(name));
        if let Some(name) = skipped.first().filter(|_| files.is_empty()) {
            return Err(ImportError::EndingInCapitals(name.clone()));
        }
        let templates = templates::take_from(&mut files);
        // Counting lines is far quicker than parsing. The second start is an item of a `List`, as kubectl prints it.
        let count = |start| files.values().flat_map(|text| text.lines()).filter(|line| line.starts_with(start)).count();
        if count("kind:").max(count("- apiVersion:")) > MAX_OBJECTS {
            return Err(ImportError::TooManyObjects);
        }
        let documents = documents_in(&files);
        if documents.len() > MAX_OBJECTS {
            return Err(ImportError::TooManyObjects);
        }
        let is_deployed = |document: &Document| !root::is_application(&document.object);
        let has_more = documents.iter().any(is_deployed) || files.iter().any(|(name, text)| is_broken(name, text));
        if !templates.is_empty() && !has_more && documents.len() <= 1 {
            return Err(ImportError::Unrendered(templates));
        } else if files.values().all(|text| text.trim().is_empty()) {
            return Err(ImportError::NoManifests);
        }
        let mut notes: Vec<String> = templates.iter().map(|one| format!("Left out: {}", one.advice())).collect();
        notes.extend(skipped.into_iter().map(|name| format!("Left out: {}.", ImportError::EndingInCapitals(name))));
        let application = match root::take_from(&mut files, &documents, &mut notes) {
            Some(text) => text,
            None => stand_in_application(&files, &documents, &mut notes),
        };
        files.insert(APPLICATION_FILE.into(), application.into());
        Ok(Self { workspace: Workspace { files }, notes })
    }
}

fn documents_in(files: &Files) -> Vec<Document> {
    let documents = files.iter().flat_map(|(name, text)| read_documents(name, text).unwrap_or_default());
    documents.flat_map(Document::into_items).filter(|document| !document.object.key().kind.is_empty()).collect()
}

fn is_broken(name: &str, text: &str) -> bool {
    text.contains("apiVersion") && read_documents(name, text).is_err()
}

/// The user's own Application is not among the files, so like all else that they lack it is taken to work.
fn stand_in_application(files: &Files, documents: &[Document], notes: &mut Vec<String>) -> String {
    let mut text = Workspace::application_text(".");
    if let Some((folder, repository)) = root::folder_of_applications(files, documents) {
        notes.push(format!("The Applications in {} are synced as an app of apps.", root::describe(folder)));
        let source = crate::json!({"repoURL": repository, "path": root::as_path(folder)});
        text = to_yaml(&Workspace::application().0.edited(|json| json.put("spec.source", source)));
    }
    let is_oversized = |document: &&Document| {
        files.get(&**document.origin.file()).is_some_and(|text| text.len() > CLIENT_SIDE_BYTES / 2)
            && !is_applied_on_server(&document.object)
            && document.object.json().to_string().len() > CLIENT_SIDE_BYTES
    };
    if let Some(Document { object, origin }) = documents.iter().find(is_oversized) {
        notes.push(format!(
            "{}: {} is too large for a client-side apply, so the Application here has `{SERVER_SIDE}`. Yours needs it too.",
            origin.start(),
            object.key().title()
        ));
        let indent = text.lines().last().and_then(|line| line.split_once('-')).map_or("", |(indent, _)| indent);
        text = format!("{text}{indent}- {SERVER_SIDE}\n");
    }
    text
}

fn is_applied_on_server(object: &Object) -> bool {
    use crate::argocd::annotations::{SYNC_OPTIONS, has_value};
    [SERVER_SIDE, "Replace=true"].iter().any(|option| has_value(object, SYNC_OPTIONS, option))
}
