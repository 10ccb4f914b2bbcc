//! What there is to learn from, how answers are judged, and what learners keep.

pub mod check;
mod draft;
mod examples;
mod fragment;
mod lab_progress;
pub mod pack;
mod path;
pub mod practice;
mod progress;
mod search;
pub mod share;
mod stored;
mod validate;
pub mod workshop;

pub use draft::{Draft, check_file_name};
pub use examples::{Example, read_examples};
pub use fragment::{Fragment, Piece};
pub use lab_progress::LabProgress;
pub use path::{Stop, next_stop, stops};
pub use progress::{Backup, PartProgress, Progress};
pub use search::{Passage, Target, search};
pub use stored::{Stored, StoredError};
pub use validate::{Validator, validate};
