//! An annotation whose name is nearly one that steers a sync.

use super::MAX_IN_ONE_OBJECT;
use super::misplaced_annotation::STEERING;
use crate::argocd::annotations::{COMPARE_OPTIONS, IGNORE_HEALTH, TRACKING_ID, values};
use crate::explain::lint::fix::annotation_path;
use crate::explain::lint::spelling::{code, did_you_mean, nearest};
use crate::explain::lint::{Fix, IGNORE, LintContext, Report, Severity, rule_ids};
use crate::manifest::Retyping;

/// Prefixes that people write for `argocd.argoproj.io`.
const SHORTENED: [&str; 6] = ["", "argocd", "argocd.io", "argoproj.io", "argocd.argoproj", "argo.argoproj.io"];

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        let names = target.object.metadata().annotations().entries("").map(|(name, _)| name);
        for (name, meant) in names.filter_map(|name| Some((name, meant_by(name)?))).take(MAX_IN_ONE_OBJECT) {
            let message = format!("Argo CD does not know {}, and ignores it.{}", code(name), did_you_mean(Some(meant)));
            let rename = || Fix::retype(&target.origin, annotation_path(name), Retyping::Key(meant.into()));
            let fix = target.object.annotation(meant).is_none().then(rename);
            report.add(Severity::Warning, target, target.origin.annotation(name), message, fix);
        }
        if let Some(id) = values(&target.object, IGNORE).find(|id| rule_ids().all(|known| known != *id)) {
            let meant = nearest(id, rule_ids());
            let message = format!("Wavepool has no rule called {}.{}", code(id), did_you_mean(meant));
            let fix = meant.map(|meant| Fix::respell(target, IGNORE, id, meant));
            report.add(Severity::Warning, target, target.origin.annotation(IGNORE), message, fix);
        }
    }
}

fn meant_by(name: &str) -> Option<&'static str> {
    let known = || STEERING.into_iter().chain([COMPARE_OPTIONS, IGNORE_HEALTH]);
    if name == TRACKING_ID || known().any(|known| known == name) {
        return None;
    }
    let (prefix, word) = name.rsplit_once('/').unwrap_or(("", name));
    let owner = match prefix {
        // Without a prefix, the other names are too common to be sure that Argo CD's annotation was meant.
        "" if !word.starts_with("sync") => return None,
        _ if SHORTENED.contains(&prefix) => "argocd.argoproj.io",
        _ => nearest(prefix, ["argocd.argoproj.io", "helm.sh"])?,
    };
    let word = match (owner, word) {
        ("helm.sh", "weight") => "hook-weight",
        ("argocd.argoproj.io", "wave" | "hook-weight" | "hook-wave" | "sync-weight") => "sync-wave",
        ("argocd.argoproj.io", "sync-hook" | "phase" | "sync-phase") => "hook",
        (_, "delete-policy" | "hook-deletion-policy" | "hook-delete-policies") => "hook-delete-policy",
        _ => word,
    };
    let word = nearest(word, known().filter_map(|known| known.strip_prefix(owner)?.strip_prefix('/')))?;
    known().find(|known| known.split_once('/') == Some((owner, word)))
}
