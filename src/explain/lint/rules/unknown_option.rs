//! A sync option that Argo CD does not know, or does not read in that place.

use crate::argocd::annotations::{SYNC_OPTIONS, values};
use crate::explain::lint::fix::{annotation_path, steps};
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::Retyping;

const MAX_IN_ONE_APPLICATION: usize = 50;
const SWITCH: &[&str] = &["true", "false"];
const GUARD: &[&str] = &["true", "false", "confirm"];

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Application,
    Object,
    Both,
}

const OPTIONS: [(&str, &[&str], Scope); 14] = [
    ("ApplyOutOfSyncOnly", SWITCH, Scope::Application),
    ("ClientSideApplyMigration", SWITCH, Scope::Application),
    ("CreateNamespace", SWITCH, Scope::Application),
    ("Delete", GUARD, Scope::Both),
    ("FailOnSharedResource", SWITCH, Scope::Application),
    ("Force", SWITCH, Scope::Object),
    ("Prune", GUARD, Scope::Both),
    ("PruneLast", SWITCH, Scope::Both),
    ("PrunePropagationPolicy", &["foreground", "background", "orphan"], Scope::Application),
    ("Replace", SWITCH, Scope::Both),
    ("RespectIgnoreDifferences", SWITCH, Scope::Application),
    ("ServerSideApply", SWITCH, Scope::Both),
    ("SkipDryRunOnMissingResource", SWITCH, Scope::Both),
    ("Validate", SWITCH, Scope::Both),
];

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        let own =
            values(&target.object, SYNC_OPTIONS).find_map(|option| Some((option, fault_in(option, Scope::Object)?)));
        let mut faults = Vec::from_iter(own.map(|fault| (annotation_path(SYNC_OPTIONS), fault)));
        let list = match target.object.key().group_kind() {
            ("argoproj.io", "Application") => Some("spec.syncPolicy.syncOptions"),
            ("argoproj.io", "ApplicationSet") => Some("spec.template.spec.syncPolicy.syncOptions"),
            _ => None,
        };
        if let Some(list) = list {
            for (index, option) in target.object.list(list).iter().enumerate().take(MAX_IN_ONE_APPLICATION) {
                let path = list.split('.').map(str::to_owned).chain([index.to_string()]).collect();
                let option = option.as_str().filter(|option| !option.contains("{{"));
                faults.extend(option.and_then(|option| Some((path, (option, fault_in(option, Scope::Application)?)))));
            }
        }
        for (path, (option, (message, meant))) in faults {
            let place = target.origin.nearest(steps(&path).into_iter());
            let fix = meant.map(|meant| Fix::retype(&target.origin, path, Retyping::Item(option.into(), meant)));
            report.add(Severity::Warning, target, place, message, fix);
        }
    }
}

/// The message, and the option that was probably meant.
fn fault_in(option: &str, scope: Scope) -> Option<(String, Option<String>)> {
    let (name, value) = option.split_once(['=', ':']).unwrap_or((option, ""));
    let near = nearest(name, OPTIONS.map(|(name, ..)| name))
        .and_then(|near| OPTIONS.into_iter().find(|(name, ..)| *name == near));
    let meant =
        near.and_then(|(name, choices, _)| Some(format!("{name}={}", nearest(value, choices.iter().copied())?)));
    if meant.as_deref() != Some(option) {
        let message =
            format!("{} is not a sync option, so Argo CD ignores it.{}", code(option), did_you_mean(meant.as_deref()));
        return Some((message, meant));
    }
    let home = match near?.2 {
        own if own == scope || value == "false" => return None,
        Scope::Both => return None,
        Scope::Application => "the Application's `spec.syncPolicy.syncOptions`",
        Scope::Object => "an object's own `sync-options` annotation",
    };
    Some((format!("`{option}` does nothing here. Argo CD reads it only in {home}."), None))
}
