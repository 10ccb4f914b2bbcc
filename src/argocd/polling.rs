//! When a controller next looks at Git.

use crate::cluster::{Cadence, Millis};

/// Asks for another turn at a time.
pub(super) type Wake<'a> = &'a mut dyn FnMut(Millis, Cadence);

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
