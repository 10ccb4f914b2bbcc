//! What a web page, a word processor or a terminal does to a manifest that is copied from it.

use super::Problem;
use crate::argocd::Files;
use crate::manifest::Place;

const SPACES: [char; 5] = ['\u{a0}', '\u{2002}', '\u{2003}', '\u{2007}', '\u{202f}'];
const INVISIBLE: [char; 6] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}', '\u{ad}'];
const HYPHENS: [char; 2] = ['\u{2010}', '\u{2011}'];
const DASHES: [char; 7] = ['\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}'];
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
const LINE_SEPARATORS: [char; 3] = ['\u{2028}', '\u{2029}', '\u{85}'];
const HELM_HEADINGS: [&str; 11] = [
    "WARNING:",
    "NAME:",
    "LAST DEPLOYED:",
    "NAMESPACE:",
    "STATUS:",
    "REVISION:",
    "TEST SUITE:",
    "DESCRIPTION:",
    "HOOKS:",
    "MANIFEST:",
    "NOTES:",
];

/// The first thing that is wrong with a file.
pub struct Damage {
    pub problem: Problem,
    /// The file with this, and all else of the sort, put right.
    pub mended: String,
}

/// A line's number, what is wrong there, and the text without that.
type Finding = (usize, String, String);

pub fn damage_in(files: &Files) -> impl Iterator<Item = Damage> {
    files.iter().filter(|(name, text)| !name.ends_with(".json") && text.contains("apiVersion")).filter_map(
        |(name, text)| {
            let (line, message, mut mended) = find(text)?;
            // One paste can have several layers, such as a here-document that is indented.
            for _ in 0..3 {
                let Some((_, _, better)) = find(&mended) else { break };
                mended = better;
            }
            let place = Some(Place { file: name.as_str().into(), line, column: 1 });
            Some(Damage { problem: Problem { place, message, is_error: false }, mended })
        },
    )
}

fn find(text: &str) -> Option<Finding> {
    let text = text.trim_start_matches('\u{feff}');
    line_ends(text).or_else(|| indented(text)).or_else(|| line_by_line(text))
}

fn named(character: char) -> String {
    let name = match character {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a non-breaking space",
        '\u{2011}' => "a non-breaking hyphen",
        '\u{2013}' => "an en dash",
        '\u{2014}' => "an em dash",
        '\u{2212}' => "a minus sign",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{feff}' => "a zero-width space",
        _ if SPACES.contains(&character) => "a wide space",
        _ if DASHES.contains(&character) => "a typographic dash",
        _ if CURLY_QUOTES.contains(&character) => "a curly quote",
        _ if LINE_SEPARATORS.contains(&character) => "a Unicode line separator",
        _ => "a zero-width character",
    };
    format!("{name} (U+{:04X})", u32::from(character))
}

fn line_ends(text: &str) -> Option<Finding> {
    let separator = LINE_SEPARATORS.into_iter().find(|separator| text.contains(*separator))?;
    (text.matches(separator).count() > text.matches('\n').count()).then(|| {
        (1, format!("The lines end in {}, and not in a line break.", named(separator)), text.replace(separator, "\n"))
    })
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// YAML would take all of it for one document.
fn indented(text: &str) -> Option<Finding> {
    let filled = || text.lines().filter(|line| !line.trim().is_empty());
    let width =
        filled().try_fold(usize::MAX, |least, line| Some(least.min(indentation(line))).filter(|least| *least > 0))?;
    let line = text.lines().position(|line| indentation(line) == width && line.trim() == "---")?;
    let message = "Every line is indented, the `---` too, so that separates nothing.";
    let dedented = text.split_inclusive('\n').map(|line| &line[width.min(indentation(line))..]).collect();
    Some((line + 1, message.into(), dedented))
}

/// What stands around the manifests.
#[derive(Default)]
struct Wrapper<'a> {
    /// The word that ends the here-document that is open.
    end_marker: Option<&'a str>,
    is_from_helm: bool,
    is_in_notes: bool,
}

impl<'a> Wrapper<'a> {
    /// For a line that is no part of a manifest: why, and what stands in for it.
    fn take(&mut self, line: &'a str, is_first: bool) -> Option<(&'static str, &'static str)> {
        const HERE_DOCUMENT: &str =
            "This is a shell command with a here-document. Only what stands between its two markers is YAML.";
        const HELM: &str = "This is Helm's own output, and no part of the manifests.";
        if self.end_marker == Some(line.trim()) {
            self.end_marker = None;
            return Some((HERE_DOCUMENT, ""));
        }
        if ["cat ", "kubectl ", "oc "].iter().any(|start| line.trim_start_matches("$ ").starts_with(start))
            && let Some((_, rest)) = line.split_once("<<")
        {
            self.end_marker = rest.split(|c: char| !c.is_alphanumeric() && c != '_').find(|word| !word.is_empty());
            return Some((HERE_DOCUMENT, if is_first { "" } else { "---\n" }));
        }
        if line.starts_with("```") {
            return Some(("This line is a Markdown code fence.", ""));
        }
        let is_heading = HELM_HEADINGS.iter().any(|heading| line.starts_with(heading));
        self.is_from_helm |= is_heading && is_first;
        self.is_in_notes |= self.is_from_helm && line.starts_with("NOTES:");
        (self.is_in_notes || (self.is_from_helm && is_heading)).then_some((HELM, ""))
    }
}

fn line_by_line(text: &str) -> Option<Finding> {
    let mut first = None;
    let mut mended = String::new();
    let mut wrapper = Wrapper::default();
    // The indentation of the key whose block of text is being read. Anything may stand in that.
    let mut block = None;
    let mut is_first = true;
    let mut unchanged_until = 0;
    let mut end = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        let content = line.trim();
        if content.is_empty() || block.is_some_and(|width| indentation(line) > width) {
            continue;
        }
        let header = content
            .split(" #")
            .next()
            .unwrap_or_default()
            .trim_end_matches(['+', '-'])
            .trim_end_matches(|c: char| c.is_ascii_digit());
        block = [" |", " >"].iter().any(|sign| header.ends_with(sign)).then(|| indentation(line));
        let change = match wrapper.take(line, std::mem::take(&mut is_first)) {
            Some((why, replacement)) => Some((why.to_owned(), replacement.to_owned())),
            None if content == "…" || (content == "..." && indentation(line) > 0) => {
                Some(("`...` is where the page left lines out. Fill them in, or remove it.".into(), String::new()))
            }
            None if line.is_ascii() || content.starts_with('#') => None,
            None => characters(line),
        };
        if let Some((why, replacement)) = change {
            first.get_or_insert((index + 1, why));
            mended.extend([&text[unchanged_until..start], &replacement]);
            unchanged_until = end;
        }
    }
    first.map(|(line, why)| (line, why, mended + &text[unchanged_until..]))
}

/// Prose in a value may have any of these characters, so only those in the structure, and in single words, count.
fn characters(line: &str) -> Option<(String, String)> {
    let content = line.trim();
    if content.chars().all(|c| c == '-' || DASHES.contains(&c)) {
        let dash = content.chars().find(|c| *c != '-')?;
        return Some((format!("This is {} where `---` should stand.", named(dash)), "---\n".into()));
    }
    let code = line.split(" #").next().unwrap_or_default();
    let key_end = code
        .match_indices(':')
        .map(|(at, _)| at + 1)
        .find(|at| code[*at..].chars().next().is_none_or(char::is_whitespace));
    let item_end = || {
        code.trim_start()
            .starts_with(|c| c == '-' || DASHES.contains(&c))
            .then(|| code.len() - code.trim_start().chars().skip(1).map(char::len_utf8).sum::<usize>())
    };
    let value = code[key_end.or_else(item_end).unwrap_or(code.len() - code.trim_start().len())..].trim_start();
    let value_start = code.len() - value.len();
    let is_word =
        !value.trim_end().contains(char::is_whitespace) && value.chars().all(|c| c.is_ascii() || !c.is_alphanumeric());
    let first_of_value = value_start + usize::from(value.starts_with(['"', '\'']));
    let is_annotation = code[..value_start].contains("argoproj.io/");
    let plain = |at: usize, c: char| match c {
        _ if at >= code.len() => None,
        _ if SPACES.contains(&c) && at < value_start => Some(" "),
        _ if INVISIBLE.contains(&c) && (at < value_start || (is_word && c != '\u{200d}')) => Some(""),
        _ if DASHES.contains(&c)
            && (at < value_start || (is_word && (at == first_of_value || HYPHENS.contains(&c)))) =>
        {
            Some("-")
        }
        _ if CURLY_QUOTES.contains(&c) && is_annotation => Some("\""),
        _ => None,
    };
    let (_, culprit) = line.char_indices().find(|(at, c)| plain(*at, *c).is_some())?;
    let mended = line.char_indices().map(|(at, c)| plain(at, c).unwrap_or(&line[at..at + c.len_utf8()])).collect();
    Some((format!("This line has {}, which YAML does not read as it looks.", named(culprit)), mended))
}
