//! JSON trees as kubectl prints them.

use super::Json;

/// Block-style YAML with sorted keys.
pub fn to_yaml(value: &Json) -> String {
    let mut text = String::new();
    write(value, 0, &mut text);
    text
}

/// Writes from where the line stands. Further lines start at `indent`.
fn write(value: &Json, indent: usize, out: &mut String) {
    let margin = |index: usize| " ".repeat(if index == 0 { 0 } else { indent });
    match value {
        Json::Object(fields) if !fields.is_empty() => {
            for (index, (name, field)) in fields.iter().enumerate() {
                out.extend([&margin(index), &scalar(name), ":"]);
                let inner = if field.is_array() { indent } else { indent + 2 };
                let is_block = field.as_array().is_some_and(|items| !items.is_empty())
                    || field.as_object().is_some_and(|fields| !fields.is_empty());
                out.push_str(&if is_block { format!("\n{}", " ".repeat(inner)) } else { " ".to_owned() });
                write(field, inner, out);
            }
        }
        Json::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                out.extend([&margin(index), "- "]);
                write(item, indent + 2, out);
            }
        }
        Json::String(text) if fits_a_block(text) => {
            out.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in text.lines() {
                out.extend([&" ".repeat(if line.is_empty() { 0 } else { indent.max(2) }), line, "\n"]);
            }
        }
        Json::String(text) => out.extend([&scalar(text), "\n"]),
        other => out.extend([&other.to_string(), "\n"]),
    }
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && !text.ends_with(' ')
        && !text.contains(" \n")
        && !text.contains(|c| c != '\n' && needs_escape(c))
}

fn scalar(text: &str) -> String {
    let starts_with_sign = text.starts_with(|c| " !\"#%&'*,>@[]`{|}".contains(c))
        || ["- ", "? ", ": ", "---", "..."].iter().any(|sign| format!("{text} ").starts_with(sign));
    if text.contains(needs_escape) || reads_as_another_type(text) {
        let escape = |c| if needs_escape(c) { format!("\\u{:04X}", c as u32) } else { c.to_string() };
        Json::from(text).to_string().chars().map(escape).collect()
    } else if starts_with_sign || text.ends_with([' ', ':']) || text.contains(": ") || text.contains(" #") {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        text.to_owned()
    }
}

/// By YAML 1.1, which Kubernetes reads.
fn reads_as_another_type(text: &str) -> bool {
    const WORDS: &str = "~ null true false yes no on off y n .inf .nan << =";
    let bare = text.trim_start_matches(['+', '-']).replace('_', "").to_ascii_lowercase();
    let is_numeric = bare.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let is_date = text.get(4..5) == Some("-") && text.bytes().all(|byte| b"0123456789-:.+TZ ".contains(&byte));
    text.is_empty()
        || WORDS.split(' ').any(|word| word == bare)
        || (is_numeric && (is_date || bare.replace(':', "").parse::<f64>().is_ok()))
        || ["0x", "0o", "0b"].iter().any(|base| {
            bare.strip_prefix(base).is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
        })
}
