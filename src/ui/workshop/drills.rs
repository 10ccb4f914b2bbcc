//! A fixed set of drills. The first answer to each is the one that counts.

use leptos::prelude::*;

use super::{Visit, onward};
use crate::course::workshop::Drills;

pub fn page(_visit: Visit, _drills: Drills, title: String) -> AnyView {
    view! { <main class="course drill-set"><h1>{title}</h1>{onward()}</main> }.into_any()
}
