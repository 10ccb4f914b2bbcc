//! Guesses at what was meant, and quotes what was written.

/// The one known word that `typed` is close to. Capitals and dashes do not count.
pub(super) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let bare = |word: &str| word.replace(['-', '_', ' '], "").to_lowercase();
    let typed = bare(typed);
    let allowed = (typed.len() / 4).min(2);
    let distance = |word: &'a str| {
        let spelt = Some(bare(word)).filter(|spelt| spelt.len().abs_diff(typed.len()) <= allowed)?;
        Some((strsim::osa_distance(&spelt, &typed), word)).filter(|(distance, _)| *distance <= allowed)
    };
    let mut near: Vec<(usize, &str)> = known.into_iter().filter_map(distance).collect();
    near.sort();
    match near[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => near.first().map(|(_, word)| *word),
    }
}

pub(super) fn did_you_mean(word: Option<&str>) -> String {
    word.map(|word| format!(" Did you mean `{word}`?")).unwrap_or_default()
}

/// A user's text as code in a sentence.
pub(super) fn code(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("`{}{}`", shown.replace('`', "'"), if shown.len() < text.len() { "…" } else { "" })
}
