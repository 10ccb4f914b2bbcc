//! The ways to delete an Application.

use super::{Action, ActionError, Run};
use crate::argocd::{Application, RESOURCES_FINALIZER};
use crate::cluster::api::{PatchKind, Propagation};
use crate::json;

impl Run {
    /// Argo CD's API adds or removes the resources finalizer first. With `None` it stays as it is, as with kubectl.
    pub fn delete_application(&mut self, name: &str, cascades: Option<bool>) -> Result<(), ActionError> {
        let key = Application::key(name);
        if let Some((cascades, live)) = cascades.zip(self.world().cluster.get(&key)) {
            let others = live.texts("metadata.finalizers").filter(|name| !name.starts_with(RESOURCES_FINALIZER));
            let finalizers: Vec<&str> = others.chain(cascades.then_some(RESOURCES_FINALIZER)).collect();
            let patch = json!({"metadata": {"finalizers": finalizers}});
            self.act(Action::Patch { key: key.clone(), patch, kind: PatchKind::Merge })?;
        }
        self.act(Action::Delete { key, propagation: Propagation::Background }).map(drop)
    }
}
