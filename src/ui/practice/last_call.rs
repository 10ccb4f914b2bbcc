//! When an interview ends, whatever is half done on the page is handed in first.

use leptos::prelude::*;

/// Not a `Callback`, as it may outlive the view that has made it.
pub type Then = Box<dyn FnOnce()>;

/// The open turn's way to hand itself in. It calls back once it has.
type HandIn = Callback<Then>;

#[derive(Clone, Copy)]
pub struct LastCall(StoredValue<Option<HandIn>>);

impl LastCall {
    pub fn provide() -> Self {
        let last_call = Self(StoredValue::new(None));
        provide_context(last_call);
        last_call
    }

    /// It holds for as long as the view that has made `hand_in`.
    pub fn answer_with(self, hand_in: HandIn) {
        self.0.set_value(Some(hand_in));
    }

    pub fn call(self, then: impl Fn() + Copy + 'static) {
        if self.0.get_value().and_then(|hand_in| hand_in.try_run(Box::new(then))).is_none() {
            then();
        }
    }
}
