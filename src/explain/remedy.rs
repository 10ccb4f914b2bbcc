use crate::cluster::api::{PatchKind, Propagation};
use crate::cluster::rollouts::RolloutCommand;
use crate::json;
use crate::manifest::{Key, Object};
use crate::world::Action;

/// Something that the learner can do about a wait or a failure without editing a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// An empty Secret, ConfigMap or ServiceAccount.
    CreateOutsideGit(Key),
    RestoreImage(String),
    ConfirmPruning,
    ConfirmDeletion,
    Refresh,
    Promote(Key),
    RemoveFinalizers(Key),
    /// A hook that an earlier sync left behind.
    Delete(Key),
}

impl Remedy {
    pub fn label(&self) -> String {
        match self {
            Self::CreateOutsideGit(key) => format!("Create the {} outside Git", key.kind),
            Self::RestoreImage(_) => "Push the image".into(),
            Self::ConfirmPruning => "Confirm the prune".into(),
            Self::ConfirmDeletion => "Confirm the deletion".into(),
            Self::Refresh => "Refresh".into(),
            Self::Promote(key) => format!("Promote {}", key.name),
            Self::RemoveFinalizers(_) => "Remove the finalizer".into(),
            Self::Delete(key) => format!("Delete the old {}", key.kind),
        }
    }

    pub fn action(&self, app: String) -> Action {
        match self.clone() {
            Self::CreateOutsideGit(key) => {
                let metadata = json!({"name": key.name, "namespace": key.namespace});
                Action::Create(Object::new(json!({"apiVersion": "v1", "kind": key.kind, "metadata": metadata})))
            }
            Self::RestoreImage(image) => Action::SetImageMissing { image, missing: false },
            Self::ConfirmPruning | Self::ConfirmDeletion => Action::ConfirmPruning { app },
            Self::Refresh => Action::Refresh { app },
            Self::Promote(rollout) => Action::RolloutCommand { rollout, command: RolloutCommand::Promote },
            Self::RemoveFinalizers(key) => {
                Action::Patch { key, patch: json!({"metadata": {"finalizers": null}}), kind: PatchKind::Merge }
            }
            Self::Delete(key) => Action::Delete { key, propagation: Propagation::Background },
        }
    }
}
