//! Argo Rollouts in a learner's terms. A release build fetches this module on demand.

mod conditions;
mod gauge;
mod progress;
mod words;

pub(super) use conditions::condition_problems;
pub use gauge::{Gauge, Scale};
pub use progress::{Lane, Progress};
pub(super) use words::{of_milestone, why_not_healthy};
