//! What there is to learn from, and what learners keep.

mod draft;
mod examples;
mod stored;

pub use draft::{Draft, check_file_name};
pub use examples::{Example, read_examples};
pub use stored::{Stored, StoredError};
