//! Switches that rewrite an Application's sync policy in its file.

use super::set_in_file;
use crate::argocd::{Application, Files, RESOURCES_FINALIZER};
use crate::collections::Set;
use crate::manifest::{EditError, Json, Place, read_documents};
use crate::world::APPLICATION_FILE;

const OPTIONS: &str = "spec.syncPolicy.syncOptions";
const AUTOMATED: &str = "spec.syncPolicy.automated";
const RETRIES: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    Automated,
    /// A field of `automated`.
    Automation(&'static str),
    Retry,
    /// An entry in the list at a path.
    Listed(&'static str, &'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    pub label: &'static str,
    pub help: &'static str,
    setting: Setting,
}

const fn option(text: &'static str, help: &'static str) -> Switch {
    Switch { label: text, help, setting: Setting::Listed(OPTIONS, text) }
}

impl Switch {
    pub const POLICY: [Self; 6] = [
        Self { label: "Automated", help: "Sync each new commit without being asked", setting: Setting::Automated },
        Self {
            label: "Prune",
            help: "Automated syncs delete what has left Git",
            setting: Setting::Automation("prune"),
        },
        Self {
            label: "Self-heal",
            help: "Undo changes that are made in the cluster",
            setting: Setting::Automation("selfHeal"),
        },
        Self {
            label: "Allow empty",
            help: "Automated syncs may delete everything",
            setting: Setting::Automation("allowEmpty"),
        },
        Self { label: "Retry", help: "Try a failed sync again, with a growing wait", setting: Setting::Retry },
        Self {
            label: "Finalizer",
            help: "Deleting the Application object deletes its resources too",
            setting: Setting::Listed("metadata.finalizers", RESOURCES_FINALIZER),
        },
    ];

    pub const OPTIONS: [Self; 8] = [
        option("CreateNamespace=true", "Create the destination namespace first"),
        option("PruneLast=true", "Prune after every other wave"),
        option("ApplyOutOfSyncOnly=true", "Leave alone what already matches"),
        option("ServerSideApply=true", "Let Kubernetes merge the changes"),
        option("Replace=true", "Replace objects instead of patching them"),
        option("SkipDryRunOnMissingResource=true", "Do not fail early on a kind that is not installed yet"),
        option("RespectIgnoreDifferences=true", "A sync leaves ignored fields as they are"),
        option("FailOnSharedResource=true", "Fail if another application manages an object"),
    ];

    pub fn is_on(self, app: &Application) -> bool {
        match self.setting {
            Setting::Automated => app.automation().is_some(),
            Setting::Automation(field) => app.automation().is_some_and(|policy| policy.flag(field)),
            Setting::Retry => app.retry().is_some_and(|retry| retry.limit != 0),
            Setting::Listed(path, entry) => app.0.texts(path).any(|listed| listed == entry),
        }
    }

    /// Turning on a part of automated sync turns on automated sync.
    pub fn set(self, is_on: bool, app: &Application, files: &mut Files) -> Result<(), EditError> {
        let in_automated = |field: &str| format!("{AUTOMATED}.{field}");
        match (self.setting, is_on) {
            (Setting::Automated, false) => put(files, AUTOMATED, None),
            (Setting::Automated, true) if app.0.has(&in_automated("enabled")) => {
                put(files, &in_automated("enabled"), Some(true.into()))
            }
            (Setting::Automated, true) => {
                ["prune", "selfHeal"].iter().try_for_each(|field| put(files, &in_automated(field), Some(false.into())))
            }
            (Setting::Automation(field), _) => {
                if app.automation().is_none() {
                    Self::POLICY[0].set(true, app, files)?;
                }
                put(files, &in_automated(field), Some(is_on.into()))
            }
            (Setting::Retry, true) => put(files, "spec.syncPolicy.retry.limit", Some(RETRIES.into())),
            (Setting::Retry, false) => put(files, "spec.syncPolicy.retry", None),
            (Setting::Listed(path, entry), _) => {
                let others = app.0.texts(path).filter(|listed| *listed != entry);
                put_list(files, path, &others.chain(is_on.then_some(entry)).collect::<Vec<_>>())
            }
        }
    }
}

/// Makes in the Application's file the change that has turned its live spec from `before` into `after`.
pub fn follow_spec(files: &mut Files, before: &Json, after: &Json) -> Result<(), EditError> {
    follow_field(files, &["spec"], before, after)
}

fn follow_field(files: &mut Files, path: &[&str], before: &Json, after: &Json) -> Result<(), EditError> {
    match (before, after) {
        _ if before == after => Ok(()),
        (Json::Object(old), Json::Object(new)) if !old.is_empty() && !new.is_empty() => {
            let names: Set<&String> = old.keys().chain(new.keys()).collect();
            names
                .into_iter()
                .try_for_each(|name| follow_field(files, &[path, &[name]].concat(), &before[name], &after[name]))
        }
        _ => put_field(files, path, Some(after).filter(|value| !value.is_null())),
    }
}

fn put(files: &mut Files, path: &str, value: Option<Json>) -> Result<(), EditError> {
    put_field(files, &path.split('.').collect::<Vec<_>>(), value.as_ref())
}

fn put_field(files: &mut Files, path: &[&str], value: Option<&Json>) -> Result<(), EditError> {
    let documents = files.get(APPLICATION_FILE).and_then(|text| read_documents(APPLICATION_FILE, text).ok());
    let start = documents.and_then(|documents| Some(documents.first()?.origin.start()));
    let start = start.unwrap_or(Place { file: APPLICATION_FILE.into(), line: 1, column: 1 });
    set_in_file(files, &start, path, value)
}

/// Writes one entry a line, unless the list stands inside braces.
fn put_list(files: &mut Files, path: &str, entries: &[&str]) -> Result<(), EditError> {
    put(files, path, None)?;
    let list = Json::from(entries.to_vec());
    put(files, path, Some(list.clone()).filter(|_| !entries.is_empty()))?;
    let key = path.rsplit('.').next().unwrap_or_default();
    let is_plain = entries.iter().all(|entry| entry.contains(['=', '.']) && !entry.contains([' ', '#', ':', '"']));
    if let Some(text) = files.get_mut(APPLICATION_FILE).filter(|_| is_plain) {
        let unfold = |line: &str| match line
            .trim_end()
            .strip_suffix(&format!("{key}: {list}"))
            .filter(|indent| indent.trim().is_empty())
        {
            Some(indent) => {
                entries.iter().fold(format!("{indent}{key}:\n"), |block, entry| format!("{block}{indent}  - {entry}\n"))
            }
            None => line.to_owned(),
        };
        *text = text.split_inclusive('\n').map(unfold).collect::<String>().into();
    }
    Ok(())
}
