//! Argo Rollouts in a learner's terms.

mod conditions;
mod gauge;
mod progress;
mod words;

pub(super) use conditions::condition_problems;
pub use gauge::{Gauge, Scale};
pub use progress::{Lane, Progress};
pub(super) use words::{of_rollout_event, why_not_healthy};
