//! When a controller next looks at Git.

use super::app_state::Wake;
use crate::cluster::{Cadence, Millis};

/// Whether a poll that would find something new is due. If it is yet to come, this asks to be woken for it.
pub(super) fn is_due(polled: &mut Millis, interval: Option<Millis>, has_news: bool, now: Millis, wake: Wake) -> bool {
    let Some(interval) = interval else { return false };
    if !has_news {
        // Polls that find nothing new need no timer.
        *polled += (now - *polled) / interval * interval;
        return false;
    }
    let due = *polled + (now - *polled).div_ceil(interval).max(1) * interval;
    if due > now {
        wake(due, Cadence::Once);
    }
    due <= now
}
