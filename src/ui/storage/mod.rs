//! Saved work. `docs/storage.md` has the keys and the formats.
//!
//! Pages read and write a copy in memory, at once. The [`store`] takes each change on to IndexedDB.

mod database;
mod journal;
mod migration;
mod persistence;
pub mod preferences;
mod slot;
mod store;

pub use persistence::is_persistent;
pub use slot::Slot;
pub use store::{entries, get, keys, load, report_to, set, set_aside, with_loaded};

/// Must end before any page is shown.
pub async fn open() {
    store::open().await;
    migration::take_over_local_storage();
}
