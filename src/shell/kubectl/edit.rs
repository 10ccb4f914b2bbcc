//! `kubectl edit`.

use super::select::objects;
use super::{NAMESPACE, attempt, error};
use crate::cluster::api::PatchKind;
use crate::manifest::{Json, read_documents, to_yaml};
use crate::shell::command::{Call, Command, Outcome};
use crate::shell::{Editing, Output, Progress};
use crate::world::{Action, Run};

pub(super) const EDIT: Command = Command::new(
    ("edit", "KIND NAME"),
    "Change an object in an editor",
    &[NAMESPACE],
    "field-manager= filename,f= kustomize,k= output,o= output-patch recursive,R save-config subresource= validate",
    edit,
);

fn edit(call: &Call, run: &mut Run) -> Outcome {
    match &objects(call, &call.arguments, &run.world().cluster)?[..] {
        [only] => Ok(Progress::Edit(Editing {
            title: only.key().kubectl_name(),
            text: to_yaml(only),
            original: only.clone(),
        })),
        _ => Err(Output::not_simulated("editing several objects at once")),
    }
}

impl Editing {
    /// Sends only what was changed, as the object may have moved on meanwhile. After a failure, the editor should stay
    /// open.
    pub fn save(&self, edited: &str, run: &mut Run) -> Output {
        let documents = match read_documents(&self.title, edited) {
            Ok(documents) => documents,
            Err(problem) => return error(format!("error parsing {problem}")),
        };
        let new = match &documents[..] {
            [] => return Output::failing(0, "Edit cancelled, saved file was empty."),
            [only] if only.object == self.original => return Output::failing(0, "Edit cancelled, no changes made."),
            [only] if only.object.key() == self.original.key() => &only.object,
            _ => return error("At least one of apiVersion, kind and name was changed"),
        };
        if let Some(field) = run
            .world()
            .cluster
            .unknown_fields(new)
            .into_iter()
            .find(|field| !run.world().cluster.unknown_fields(&self.original).contains(field))
        {
            return error(format!("{} is invalid: strict decoding error: unknown field \"{field}\"", self.title));
        }
        let action =
            Action::Patch { key: new.key().clone(), patch: changes(&self.original, new), kind: PatchKind::Merge };
        attempt(run, action, "", |_| format!("{} edited", self.title))
    }
}

/// The merge patch from `old` to `new`.
fn changes(old: &Json, new: &Json) -> Json {
    let (Json::Object(old_fields), Json::Object(new_fields)) = (old, new) else { return new.clone() };
    let changed = old_fields.keys().chain(new_fields.keys()).filter(|name| old[name] != new[name]);
    changed.map(|name| (name, changes(&old[name], &new[name]))).collect()
}
