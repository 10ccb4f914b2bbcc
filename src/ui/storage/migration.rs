//! The first release kept all work in `localStorage`.
//!
//! It is copied and not moved: every copy of the site on one origin shared it, so each of them needs it.

use super::{preferences, store};

/// Followed by a key, it holds a digest of the text that was copied. Work that is deleted later thus stays deleted.
const COPIED: &str = "copied.";

pub fn take_over_local_storage() {
    let known = store::keys();
    for (key, text) in preferences::local_entries(preferences::PREFIX) {
        let marker = format!("{COPIED}{key}");
        let digest = sha1_smol::Sha1::from(&text).digest().to_string();
        if preferences::ALL.contains(&&*key) || store::get(&marker).as_deref() == Some(&digest) {
            continue;
        }
        if !known.contains(&key) {
            store::set(&key, Some(text.into()));
        } else if store::get(&key).as_deref() != Some(&text) {
            // A tab of the old release has written since the last copy.
            store::set_aside(&key, text.into());
        }
        store::set(&marker, Some(digest.into()));
    }
}
