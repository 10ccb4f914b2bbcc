//! The imports in this browser. Each is a workspace of its own.

use crate::collections::Set;
use crate::course::keys::{DRAFT, IMPORT, IMPORTED};
use crate::course::{Draft, ImportListing, Stored};
use crate::ui::route::Route;
use crate::ui::{browser, storage};

/// Sets an import apart from an example, in a route.
const IN_ROUTE: &str = "import-";

#[derive(Clone, PartialEq)]
pub struct ImportId(String);

impl ImportId {
    /// From what follows `#/playground/`.
    pub fn in_route(part: &str) -> Option<Self> {
        part.strip_prefix(IN_ROUTE).map(|id| Self(id.to_owned()))
    }

    pub fn route_part(&self) -> String {
        format!("{IN_ROUTE}{}", self.0)
    }

    pub fn route(&self) -> Route {
        Route::Playground(Some(self.route_part()))
    }

    pub fn workspace(&self) -> String {
        format!("{IMPORTED}{}", self.0)
    }

    /// By name. A rescued draft may have come without its listing.
    pub fn all() -> Vec<Self> {
        let draft = format!("{DRAFT}{IMPORTED}");
        let keys = storage::keys();
        let ids: Set<&str> =
            keys.iter().filter_map(|key| key.strip_prefix(IMPORT).or(key.strip_prefix(&draft))).collect();
        let by_name: Set<_> = ids.into_iter().map(|id| (Self(id.into()).name().to_lowercase(), id)).collect();
        by_name.into_iter().map(|(_, id)| Self(id.into())).collect()
    }

    /// A name that is taken gets a number.
    pub fn add(name: &str, draft: &Draft) -> Self {
        let taken: Set<String> = Self::all().iter().map(Self::name).collect();
        let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        let import = Self(browser::random_id());
        import.rename(candidates.find(|name| !taken.contains(name)).unwrap_or_default());
        storage::set(&format!("{DRAFT}{}", import.workspace()), Some(draft.encode().into()));
        import
    }

    pub fn name(&self) -> String {
        let listing = storage::get(&self.listing_key()).and_then(|text| ImportListing::decode(&text).ok());
        listing.map_or_else(|| "Imported files".into(), |listing| listing.name)
    }

    pub fn rename(&self, name: String) {
        storage::set(&self.listing_key(), Some(ImportListing { name }.encode().into()));
    }

    /// With its run, its undo history and any copy that was set aside.
    pub fn delete(&self) {
        let workspace = self.workspace();
        for key in storage::keys().iter().filter(|key| key.contains(&workspace) || **key == self.listing_key()) {
            storage::set(key, None);
        }
    }

    fn listing_key(&self) -> String {
        format!("{IMPORT}{}", self.0)
    }
}
