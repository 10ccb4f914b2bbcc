//! Sorted collections that are cheap to copy. `docs/architecture.md` says why they are not `std`'s.

mod map;
mod set;

pub use map::Map;
pub use set::Set;
