//! Sorted collections that are cheap to copy and small to download. `docs/architecture.md` says why they are not `std`'s.

mod map;
mod order;
mod set;

pub use map::Map;
pub use order::Order;
pub use set::Set;
