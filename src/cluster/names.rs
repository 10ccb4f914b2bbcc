//! Names that look random and are the same in every run.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::Cluster;
use crate::manifest::Json;

const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

fn hash(seed: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    // Twice, as FNV alone barely mixes the last bytes.
    hasher.write(seed.as_bytes());
    hasher.write(&hasher.finish().to_be_bytes());
    hasher.finish()
}

pub fn letters(seed: &str, length: u32) -> String {
    let hash = hash(seed);
    let base = ALPHABET.len() as u64;
    (0..length).map(|place| char::from(ALPHABET[(hash / base.pow(place) % base) as usize])).collect()
}

pub(super) fn template_hash(template: &Json) -> String {
    letters(&template.to_string(), 10)
}

pub fn uid(serial: u64) -> String {
    let hex = format!("{:016x}{:016x}", hash(&format!("{serial}a")), hash(&format!("{serial}b")));
    format!("{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
}

impl Cluster {
    /// The next number from 0 to 99 in the sequence that `seed` names.
    pub(super) fn draw_percent(&mut self, seed: &str) -> u64 {
        // The space keeps this counter apart from those of generated names, which cannot hold one.
        let count = self.generated.get_or_default(format!("seed {seed}"));
        *count += 1;
        hash(&format!("{seed} {count}")) % 100
    }

    /// A name for `generateName`, from the prefix and how often it has been used.
    pub(super) fn generate_name(&mut self, prefix: &str) -> String {
        let count = self.generated.get_or_default(prefix.to_owned());
        *count += 1;
        format!("{}{}", prefix.chars().take(58).collect::<String>(), letters(&format!("{prefix}{count}"), 5))
    }
}
