//! What a command prints, and its exit code.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    /// Wavepool's own words, which the real tool would not print.
    pub notes: String,
}

impl Output {
    pub(super) fn printing(stdout: impl Into<String>) -> Self {
        Self { stdout: as_lines(stdout.into()), ..Self::default() }
    }

    pub(super) fn failing(exit: i32, stderr: impl Into<String>) -> Self {
        Self { exit, stderr: as_lines(stderr.into()), ..Self::default() }
    }

    pub(super) fn not_simulated(what: &str) -> Self {
        Self::failing(1, "").noting(&format!("Wavepool does not simulate {what}."))
    }

    pub(super) fn noting(mut self, note: &str) -> Self {
        self.notes += &as_lines(note.to_owned());
        self
    }

    /// Notes the known word that is nearest to `typed`, if one is near.
    pub(super) fn suggesting(self, typed: &str, known: Vec<&str>, prefix: &str) -> Self {
        let near = known
            .into_iter()
            .filter(|word| word.len().abs_diff(typed.len()) <= 2)
            .map(|word| (strsim::osa_distance(word, typed), word));
        match near.min().filter(|(distance, _)| *distance <= typed.len().div_ceil(3).min(2)) {
            Some((_, word)) => self.noting(&format!("Did you mean `{prefix}{word}`?")),
            None => self,
        }
    }

    /// Adds what came next. A failing exit code is kept.
    pub fn append(&mut self, next: Self) {
        self.exit = self.exit.max(next.exit);
        self.stdout += &next.stdout;
        self.stderr += &next.stderr;
        self.notes += &next.notes;
    }
}

fn as_lines(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
