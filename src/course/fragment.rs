//! Pieces of a manifest, as tutorials print them. Pasted as they are, they repeat a key and erase what it held.

use crate::argocd::Files;
use crate::explain::{manifests_in, set_in_file, subject_of};
use crate::manifest::{Document, EditError, Json, Key, Place, read_documents};

const MAX_BYTES: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    pub pieces: Vec<Piece>,
    /// The objects that a piece can be merged into.
    pub candidates: Vec<Key>,
    /// The files before the paste.
    before: Files,
}

/// Fields for one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub fields: Vec<(Vec<String>, Json)>,
    /// The index of a candidate: the one that a comment names, or else the one that was pasted into.
    pub target: usize,
}

impl Fragment {
    /// `None` if the text is no fragment, or if it landed just where it belongs.
    pub fn recognise(pasted: &str, at: &Place, before: &Files, after: &Files) -> Option<Self> {
        let manifests = manifests_in(before);
        let in_file = || manifests.iter().enumerate().filter(|(_, manifest)| *manifest.origin.file() == at.file);
        let under_cursor =
            in_file().rfind(|(_, manifest)| manifest.origin.start().line <= at.line).or(in_file().next());
        let under_cursor = under_cursor.map(|(index, _)| index).or((!manifests.is_empty()).then_some(0))?;
        let piece = |(comment, body): (String, String)| {
            Some(Piece { fields: fields_of(&body)?, target: named_by(&comment, &manifests).unwrap_or(under_cursor) })
        };
        let pieces: Vec<Piece> =
            (pasted.len() <= MAX_BYTES).then(|| sections(pasted))?.into_iter().map(piece).collect::<Option<_>>()?;
        let candidates = manifests.iter().map(|manifest| subject_of(&manifest.object)).collect();
        let fragment = Self { pieces, candidates, before: before.clone() };
        let objects =
            |files: &Files| manifests_in(files).into_iter().map(|manifest| manifest.object).collect::<Vec<_>>();
        let is_in_place =
            fragment.merged().is_ok_and(|merged| objects(&merged) == objects(after)) && !has_repeated_keys(after, at);
        (!fragment.pieces.is_empty() && !is_in_place).then_some(fragment)
    }

    /// The files as they were before the paste, with each piece merged into its object.
    pub fn merged(&self) -> Result<Files, EditError> {
        let mut files = self.before.clone();
        for (target, (path, value)) in
            self.pieces.iter().flat_map(|piece| piece.fields.iter().map(|field| (piece.target, field)))
        {
            if let Some(manifest) = manifests_in(&files).get(target) {
                set_in_file(
                    &mut files,
                    &manifest.origin.start(),
                    &path.iter().map(String::as_str).collect::<Vec<_>>(),
                    Some(value),
                )?;
            }
        }
        Ok(files)
    }
}

impl Piece {
    /// `hook: PreSync, sync-wave: "-1"`
    pub fn summary(&self) -> String {
        let field = |(path, value): &(Vec<String>, Json)| {
            let name = path.last().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
            format!(
                "`{name}: {}`",
                value
                    .as_str()
                    .filter(|text| text.starts_with(char::is_alphabetic))
                    .map_or(value.to_string(), str::to_owned)
            )
        };
        self.fields.iter().map(field).collect::<Vec<_>>().join(", ")
    }
}

fn has_repeated_keys(files: &Files, at: &Place) -> bool {
    manifests_in(files)
        .iter()
        .any(|manifest| *manifest.origin.file() == at.file && !manifest.origin.repeated_keys().is_empty())
}

/// Splits at each comment that is not indented, as such comments say which object the next lines are for.
fn sections(text: &str) -> Vec<(String, String)> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("```"));
    let margin = lines().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or_default();
    let mut sections = vec![(String::new(), String::new())];
    for line in lines().map(|line| &line[margin..]) {
        if line.starts_with('#') && sections.last().is_some_and(|(_, body)| !body.is_empty()) {
            sections.push(Default::default());
        }
        if let Some((comment, body)) = sections.last_mut() {
            *(if line.starts_with('#') { comment } else { body }) += &format!("{line}\n");
        }
    }
    sections.retain(|(_, body)| !body.is_empty());
    sections
}

fn fields_of(body: &str) -> Option<Vec<(Vec<String>, Json)>> {
    let documents = read_documents("", body).ok()?;
    let [Document { object, .. }] = &documents[..] else { return None };
    let keys = || object.entries("").map(|(key, _)| key.as_str());
    let prefix: &[&str] = match keys().next()? {
        _ if keys().all(|key| matches!(key, "metadata" | "spec")) => &[],
        _ if keys().eq(["annotations"]) => &["metadata"],
        _ if keys().all(|key| key.starts_with("argocd.argoproj.io/") || key.starts_with("helm.sh/")) => {
            &["metadata", "annotations"]
        }
        _ => return None,
    };
    let mut fields = Vec::new();
    leaves(prefix.iter().map(|step| (*step).to_owned()).collect(), object, &mut fields);
    (!fields.is_empty()).then_some(fields)
}

fn leaves(path: Vec<String>, value: &Json, fields: &mut Vec<(Vec<String>, Json)>) {
    match value {
        Json::Object(map) => {
            map.iter().for_each(|(key, inner)| leaves([&path[..], std::slice::from_ref(key)].concat(), inner, fields))
        }
        Json::Null => {}
        _ => fields.push((path, value.clone())),
    }
}

/// The object that a comment such as `# migration Job` or `# the CRD` fits better than any other.
fn named_by(comment: &str, manifests: &[Document]) -> Option<usize> {
    const STEM: usize = 6;
    let comment = comment.to_lowercase();
    let words: Vec<&str> = comment.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let fit = |manifest: &Document| {
        let key = subject_of(&manifest.object);
        let is_custom =
            manifests.iter().any(|crd| crd.object.key().is_crd() && crd.object.text("spec.group") == &*key.group);
        let is_kind = words.contains(&&*key.kind.to_lowercase())
            || (key.is_crd() && words.contains(&"crd"))
            || (comment.contains("custom resource") && (is_custom || key.group.ends_with("example.com")));
        let same_stem = |part: &str| words.iter().any(|word| word.chars().take(STEM).eq(part.chars().take(STEM)));
        2 * usize::from(is_kind) + usize::from(key.name.split(['-', '.']).any(same_stem))
    };
    let best = manifests.iter().map(fit).max().filter(|best| *best > 0)?;
    let mut fitting = manifests.iter().enumerate().filter(|(_, manifest)| fit(manifest) == best);
    fitting.next().filter(|_| fitting.next().is_none()).map(|(index, _)| index)
}
