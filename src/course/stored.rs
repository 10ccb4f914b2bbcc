//! Formats that outlive a release. Each is JSON with a `version`, and has a frozen sample under `tests/formats`.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::manifest::Json;

/// The most that a link, a code or a file from someone else may hold, unpacked.
pub const MAX_BYTES: usize = 8_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum StoredError {
    Damaged(String),
    FromNewerRelease,
    CutShort,
    TooLarge,
}

impl fmt::Display for StoredError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged(cause) => write!(f, "is damaged ({cause})"),
            Self::FromNewerRelease => f.write_str("was saved by a newer Wavepool"),
            Self::CutShort => f.write_str(
                "has been cut short or altered, as chat programs do to long text. Ask for it again, or for a file",
            ),
            Self::TooLarge => write!(f, "holds more than {} MB", MAX_BYTES / 1_000_000),
        }
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    #[serde(flatten)]
    value: &'a T,
    version: u64,
}

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    version: Json,
}

pub trait Stored: Serialize + DeserializeOwned {
    const VERSION: u64;

    fn encode(&self) -> String {
        serde_json::to_string(&Versioned { value: self, version: Self::VERSION }).unwrap_or_default()
    }

    fn decode(text: &str) -> Result<Self, StoredError> {
        let damaged = |error: serde_json::Error| StoredError::Damaged(error.to_string());
        let Header { version } = serde_json::from_str(text).map_err(damaged)?;
        match version.as_u64() {
            None => Err(StoredError::Damaged("it has no version".into())),
            Some(version) if version > Self::VERSION => Err(StoredError::FromNewerRelease),
            Some(_) => serde_json::from_str(text).map_err(damaged),
        }
    }
}
