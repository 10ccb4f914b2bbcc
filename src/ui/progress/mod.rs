//! What a learner has done, as this browser keeps it.

mod backup;
mod history_store;
mod restore;
mod tracker;

pub use backup::{BackupButtons, BackupReminder};
pub use history_store::{HistoryStore, now};
pub use tracker::Tracker;
