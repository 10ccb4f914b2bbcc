//! A file's bytes to its text.

/// The bytes are not valid in their encoding.
#[derive(Debug, PartialEq)]
pub struct InvalidText {
    /// Where the first bad byte is, counted from 1.
    pub line: usize,
}

/// Reads UTF-8, or UTF-16 if a byte order mark says so. PowerShell writes the output of `helm template` as UTF-16.
pub fn decode_text(bytes: &[u8]) -> Result<String, InvalidText> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        let good_lines = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        return Err(InvalidText { line: good_lines + 1 });
    }
    Ok(text.into_owned())
}
