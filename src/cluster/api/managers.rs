//! Which controller owns which field, as `managedFields` would record it.

use crate::cluster::Cluster;
use crate::manifest::{Json, Key};

#[derive(Clone)]
pub(in crate::cluster) struct ManagedField {
    manager: &'static str,
    /// With dots between its names.
    path: &'static str,
    /// Whoever writes another value takes the field over.
    value: Json,
}

impl Cluster {
    /// A controller's write to a field that the manifest may have too.
    pub(in crate::cluster) fn set_as(&mut self, manager: &'static str, key: &Key, path: &'static str, value: Json) {
        self.edit(key, |json| json.put(path, value.clone()));
        if let Some(stored) = self.objects.get_mut(key) {
            stored.managed_fields.retain(|field| field.path != path);
            stored.managed_fields.push(ManagedField { manager, path, value });
        }
    }

    /// As JSON pointers.
    pub fn fields_managed_by(&self, manager: &str, key: &Key) -> Vec<String> {
        let Some(stored) = self.objects.get(key) else { return Vec::new() };
        let owned = stored
            .managed_fields
            .iter()
            .filter(|field| field.manager == manager && *stored.object.at(field.path) == field.value);
        owned.map(|field| format!("/{}", field.path.replace('.', "/"))).collect()
    }
}
