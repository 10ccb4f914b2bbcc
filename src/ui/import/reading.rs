//! Files and folders that are dropped or picked, to their text.

use std::sync::Arc;

use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList};

use crate::world::import::{check_import_size, decode_text, from_zip, is_importable};

#[wasm_bindgen]
extern "C" {
    type Item;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Item) -> Option<Entry>;

    type Entry;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, done: &Function, failed: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn listing(this: &Entry) -> Listing;

    type Listing;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn more(this: &Listing, done: &Function, failed: &Function);
}

/// Paths with their text, and a name for the whole.
pub struct Upload {
    pub name: String,
    pub files: Vec<(String, Arc<str>)>,
}

impl Upload {
    pub fn pasted(text: &str) -> Self {
        Self { name: "Pasted manifests".into(), files: vec![("pasted.yaml".into(), text.into())] }
    }
}

/// What was handed over. It must be taken during the event, and can be read later.
pub struct DroppedFiles {
    files: Vec<File>,
    entries: Vec<Entry>,
}

impl DroppedFiles {
    pub fn picked(list: Option<FileList>) -> Self {
        let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        Self { files, entries: Vec::new() }
    }

    pub fn dropped(data: &DataTransfer) -> Self {
        let items = Array::from(&Reflect::get(data, &"items".into()).unwrap_or_else(|_| Array::new().into()));
        let entries: Vec<Entry> = items.iter().filter_map(|item| item.unchecked_into::<Item>().entry()).collect();
        if entries.iter().any(Entry::is_folder) {
            Self { files: Vec::new(), entries }
        } else {
            Self::picked(data.files())
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.entries.is_empty()
    }

    pub async fn read(self) -> Result<Upload, String> {
        let mut found = Found::default();
        let is_alone = self.files.len() == 1;
        for file in self.files {
            let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
            match path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()) {
                name if is_zip(&name) && !name.contains('/') => found.add(name, file)?,
                name if is_alone && [".tgz", ".gz", ".tar"].iter().any(|ending| name.ends_with(ending)) => {
                    return Err(format!("{name} is an archive. Unpack it, and bring the folder"));
                }
                // A file that was brought by itself is meant to be read, whatever it is called.
                name if is_alone && !name.contains('/') && !is_importable(&name) => found.add(name + ".yaml", file)?,
                name if is_importable(&name) && !is_hidden(&name) => found.add(name, file)?,
                _ => {}
            }
        }
        let mut pending = self.entries;
        while let Some(entry) = pending.pop() {
            let name = entry.path().trim_start_matches('/').to_owned();
            if is_hidden(&name) {
                continue;
            } else if entry.is_folder() {
                pending.extend(children(&entry).await.map_err(|_| unreadable(&name))?);
            } else if is_importable(&name) {
                let file = JsFuture::from(Promise::new(&mut |done, failed| entry.file(&done, &failed))).await;
                found.add(name.clone(), file.map_err(|_| unreadable(&name))?.unchecked_into())?;
            }
        }
        let first = found.files.iter().map(|(path, _)| path).min();
        let name = first.and_then(|path| path.split('/').next()).unwrap_or_default().to_owned();
        let mut files = Vec::new();
        for (path, file) in found.files {
            let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| unreadable(&path))?;
            let bytes = Uint8Array::new(&buffer).to_vec();
            let unpacked =
                if is_zip(&path) { from_zip(&bytes).map_err(|error| error.to_string())? } else { vec![(path, bytes)] };
            for (path, bytes) in unpacked {
                let text =
                    decode_text(&bytes).map_err(|_| format!("{path} is not valid UTF-8. Save the file as UTF-8"))?;
                files.push((path, text.into()));
            }
        }
        Ok(Upload { name, files })
    }
}

/// Too much is refused before any of it is read.
#[derive(Default)]
struct Found {
    files: Vec<(String, File)>,
    bytes: usize,
}

impl Found {
    fn add(&mut self, name: String, file: File) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(file.size() as usize);
        self.files.push((name, file));
        check_import_size(self.files.len(), self.bytes).map_err(|error| error.to_string())
    }
}

fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn unreadable(name: &str) -> String {
    format!("the browser could not read {name}")
}

/// The folder that was handed over may itself have any name.
fn is_hidden(path: &str) -> bool {
    path.split('/').skip(1).any(|step| step.starts_with('.'))
}

/// The browser lists a folder a hundred entries at a time.
async fn children(folder: &Entry) -> Result<Vec<Entry>, JsValue> {
    let listing = folder.listing();
    let mut all = Vec::new();
    loop {
        let batch = Array::from(&JsFuture::from(Promise::new(&mut |done, failed| listing.more(&done, &failed))).await?);
        if batch.length() == 0 {
            return Ok(all);
        }
        all.extend(batch.iter().map(JsCast::unchecked_into::<Entry>));
    }
}
