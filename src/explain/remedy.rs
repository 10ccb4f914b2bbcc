use crate::cluster::api::{PatchKind, Propagation};
use crate::cluster::node::DEFAULT_INGRESS_CLASS;
use crate::cluster::rollouts::RolloutCommand;
use crate::json;
use crate::manifest::{Json, Key, KnownKind, Object};
use crate::world::Action;

/// Something that the learner can do about a wait or a failure without editing a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// A Secret or ConfigMap with these keys, or a ServiceAccount.
    CreateOutsideGit(Key, Vec<String>),
    /// A StorageClass or an IngressClass. One with no name stands for the default.
    ProvideClass(Key),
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
            Self::ProvideClass(_) => "This cluster has that class".into(),
            Self::CreateOutsideGit(key, _) => format!("Create the {} outside Git", key.kind),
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
            Self::CreateOutsideGit(key, entries) => {
                let mut json = json!({"apiVersion": "v1", "kind": key.kind, "metadata": {"name": key.name, "namespace": key.namespace}});
                for entry in entries {
                    json.map_mut(if key.is(KnownKind::Secret) { "stringData" } else { "data" })[&entry] =
                        "example".into();
                }
                Action::Create(Object::new(json))
            }
            Self::ProvideClass(key) => Action::Create(Object::new(class(&key))),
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

fn class(key: &Key) -> Json {
    let mut class =
        json!({"apiVersion": format!("{}/v1", key.group), "kind": key.kind, "metadata": {"name": key.name}});
    if key.is(KnownKind::StorageClass) {
        class.put("provisioner", "example.com/disk");
        return class;
    }
    if key.name.is_empty() {
        class.put("metadata.name", "default");
        class.map_mut("metadata.annotations")[DEFAULT_INGRESS_CLASS] = "true".into();
    }
    class.put("spec.controller", "example.com/ingress");
    class
}
