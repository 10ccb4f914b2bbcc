//! Argo Rollouts in a learner's terms. A release build fetches this module on demand.

mod gauge;
mod progress;
mod words;

pub use gauge::{Gauge, Scale};
pub use progress::{Lane, Progress};
pub(super) use words::{condition_problems, of_milestone, why_not_healthy};
