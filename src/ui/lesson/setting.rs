use leptos::prelude::*;

use crate::course::PartProgress;
use crate::ui::route::Route;

/// What a figure needs from its page.
#[derive(Clone)]
pub struct Setting {
    /// Its draft is stored under this.
    pub key: String,
    pub playground: Route,
    /// Solved once it has been seen, and with the bonus once its try-it is met.
    pub done: Signal<PartProgress>,
    pub record: Callback<PartProgress>,
    /// The key of the one figure of the page whose editor is open.
    pub editing: RwSignal<Option<String>>,
    pub starts_at_once: bool,
}
