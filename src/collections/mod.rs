//! Sorted collections that are cheap to copy. `docs/architecture.md` says why they are not `std`'s.

mod diff;
mod map;
mod set;

pub use diff::{Change, Derived};
pub use map::Map;
pub use set::Set;
