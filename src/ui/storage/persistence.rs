//! Asking the browser not to clear the storage, as Safari does after a week away and others when the disk is short.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

thread_local! {
    /// `None` until the browser has been asked.
    static IS_GRANTED: ArcRwSignal<Option<bool>> = ArcRwSignal::new(None);
}

/// Asks once a visit. Firefox puts the question to the user, so it waits until there is something to keep.
pub(super) fn request() {
    let is_granted = IS_GRANTED.with(Clone::clone);
    if is_granted.get_untracked().is_some() {
        return;
    }
    is_granted.set(Some(false));
    if let Ok(answer) = window().navigator().storage().persist() {
        spawn_local(async move {
            is_granted.set(Some(JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())));
        });
    }
}

/// Whether the browser has agreed, now or at an earlier visit.
pub fn is_persistent() -> Signal<bool> {
    let was_granted = RwSignal::new(false);
    if let Ok(answer) = window().navigator().storage().persisted() {
        spawn_local(async move {
            was_granted.try_set(JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy()));
        });
    }
    let is_granted = IS_GRANTED.with(Clone::clone);
    Signal::derive(move || was_granted.get() || is_granted.get() == Some(true))
}
