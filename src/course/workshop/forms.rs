//! The trials and checks that an author can choose without writing YAML.

use serde_yaml::Value;

use super::yaml::parsed;

/// A kind of trial that a form offers. `$` stands for an object.
pub struct TrialForm(pub &'static str, pub &'static str, pub &'static [&'static str]);

/// A kind of check that a form offers. `$1` and `$2` stand for what it is asked about.
pub struct CheckForm {
    pub label: &'static str,
    pub(super) pattern: &'static str,
    /// Whether its blanks are moments, as opposed to objects.
    pub(super) takes_moments: bool,
}

impl TrialForm {
    pub const ALL: [Self; 6] = [
        Self("First sync", "[sync]", &[]),
        Self("A second sync", "[sync, sync]", &[]),
        Self("$ fails", "[fault: {fail: $}, sync]", &["Job"]),
        Self("$ hangs", "[fault: {hang: $}, sync]", &["Job"]),
        Self("$ is slow to start", "[fault: {slow: {of: $, seconds: 60}}, sync]", &["Deployment", "StatefulSet"]),
        Self("$ is never ready", "[fault: {unready: $}, sync]", &["Deployment", "StatefulSet"]),
    ];
}

impl CheckForm {
    pub const ALL: [Self; 9] = [
        Self { label: "The sync succeeds, and all is Healthy", pattern: "succeeds", takes_moments: false },
        Self { label: "One thing happens before another", pattern: "order: [$1, $2]", takes_moments: true },
        Self {
            label: "One object is in an earlier wave than another",
            pattern: "earlierWave: [$1, $2]",
            takes_moments: false,
        },
        Self { label: "Something happens", pattern: "happens: $1", takes_moments: true },
        Self { label: "Something never happens", pattern: "never: $1", takes_moments: true },
        Self { label: "An object is there at the end", pattern: "exists: $1", takes_moments: false },
        Self { label: "An object is gone at the end", pattern: "absent: $1", takes_moments: false },
        Self { label: "An object is an ordinary resource, not a hook", pattern: "managed: $1", takes_moments: false },
        Self { label: "The sync fails within three minutes", pattern: "failsWithin: 180", takes_moments: false },
    ];

    pub fn blanks(&self) -> usize {
        self.pattern.matches('$').count()
    }

    pub(super) fn filled(&self, words: &[String]) -> Value {
        let quoted = |word: &String| crate::manifest::Json::from(&**word).to_string();
        parsed(
            &(1..).zip(words).fold(self.pattern.to_owned(), |text, (number, word)| {
                text.replace(&format!("${number}"), &quoted(word))
            }),
        )
    }
}
