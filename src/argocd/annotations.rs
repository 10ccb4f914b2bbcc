//! What an object's annotations tell Argo CD.

use std::fmt;

use crate::manifest::Object;

pub const SYNC_WAVE: &str = "argocd.argoproj.io/sync-wave";
pub const HOOK: &str = "argocd.argoproj.io/hook";
pub const DELETE_POLICY: &str = "argocd.argoproj.io/hook-delete-policy";
pub const SYNC_OPTIONS: &str = "argocd.argoproj.io/sync-options";
pub const COMPARE_OPTIONS: &str = "argocd.argoproj.io/compare-options";
pub const IGNORE_HEALTH: &str = "argocd.argoproj.io/ignore-healthcheck";
pub const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
/// On an Application: asks for a refresh, and is removed once that is done.
pub const REFRESH: &str = "argocd.argoproj.io/refresh";
/// On an Application: confirms the prunes and deletions that began no later than this time.
pub const DELETION_APPROVED: &str = "argocd.argoproj.io/deletion-approved";
pub const HELM_HOOK: &str = "helm.sh/hook";
pub const HELM_WEIGHT: &str = "helm.sh/hook-weight";
pub const HELM_DELETE_POLICY: &str = "helm.sh/hook-delete-policy";
/// Keeps a hook from vanishing before Argo CD has seen how it ended.
pub const HOOK_FINALIZER: &str = "argocd.argoproj.io/hook-finalizer";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeleteHook {
    PreDelete,
    PostDelete,
}

impl DeleteHook {
    pub const ALL: [Self; 2] = [Self::PreDelete, Self::PostDelete];

    pub fn name(self) -> &'static str {
        DELETE_HOOKS[self as usize]
    }

    /// A hook of a sync phase can be a delete hook as well.
    pub fn marks(self, object: &Object) -> bool {
        has_value(object, HOOK, self.name()) || has_value(object, HELM_HOOK, HELM_DELETE_HOOKS[self as usize])
    }

    /// Holds the Application until these hooks have run.
    pub(super) fn finalizer(self) -> &'static str {
        ["pre-delete-finalizer.argocd.argoproj.io", "post-delete-finalizer.argocd.argoproj.io"][self as usize]
    }

    /// Holds it until their delete policies have been applied.
    pub(super) fn clean_up_finalizer(self) -> &'static str {
        ["pre-delete-finalizer.argocd.argoproj.io/cleanup", "post-delete-finalizer.argocd.argoproj.io/cleanup"]
            [self as usize]
    }
}

const DELETE_HOOKS: [&str; 2] = ["PreDelete", "PostDelete"];
const HELM_DELETE_HOOKS: [&str; 2] = ["pre-delete", "post-delete"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    PreSync,
    Sync,
    PostSync,
    SyncFail,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::PreSync, Self::Sync, Self::PostSync, Self::SyncFail];

    pub fn name(self) -> &'static str {
        ["PreSync", "Sync", "PostSync", "SyncFail"][self as usize]
    }

    pub fn helm_names(self) -> &'static [&'static str] {
        match self {
            Self::PreSync => &["pre-install", "pre-upgrade"],
            Self::PostSync => &["post-install", "post-upgrade"],
            Self::Sync | Self::SyncFail => &[],
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeletePolicy {
    BeforeHookCreation,
    HookSucceeded,
    HookFailed,
}

impl DeletePolicy {
    pub const ALL: [Self; 3] = [Self::BeforeHookCreation, Self::HookSucceeded, Self::HookFailed];

    pub fn name(self) -> &'static str {
        ["BeforeHookCreation", "HookSucceeded", "HookFailed"][self as usize]
    }

    pub fn helm_name(self) -> &'static str {
        ["before-hook-creation", "hook-succeeded", "hook-failed"][self as usize]
    }
}

/// The part that an object plays in a sync.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Resource,
    /// `by` is the annotation that decided the phases.
    Hook {
        phases: Vec<Phase>,
        by: &'static str,
    },
    /// Compared with the cluster, but never applied.
    Skip,
    /// Runs only when the Application is deleted.
    DeleteHook {
        by: &'static str,
    },
    /// A hook with no value that Argo CD knows. It is dropped without a word.
    Dropped {
        by: &'static str,
    },
}

impl Role {
    pub fn of(object: &Object) -> Self {
        let named = |annotation: &str, names: &[&str]| values(object, annotation).any(|value| names.contains(&value));
        let own: Vec<_> = Phase::ALL.into_iter().filter(|phase| named(HOOK, &[phase.name()])).collect();
        let helm: Vec<_> = Phase::ALL.into_iter().filter(|phase| named(HELM_HOOK, phase.helm_names())).collect();
        if !own.is_empty() {
            Self::Hook { phases: own, by: HOOK }
        } else if named(HOOK, &DELETE_HOOKS) {
            Self::DeleteHook { by: HOOK }
        } else if named(HOOK, &["Skip"]) {
            Self::Skip
        } else if !helm.is_empty() {
            Self::Hook { phases: helm, by: HELM_HOOK }
        } else if named(HELM_HOOK, &HELM_DELETE_HOOKS) {
            Self::DeleteHook { by: HELM_HOOK }
        } else if object.annotation(HOOK).is_some() {
            Self::Dropped { by: HOOK }
        } else if object.annotation(HELM_HOOK).is_some_and(|value| value != "crd-install") {
            Self::Dropped { by: HELM_HOOK }
        } else {
            Self::Resource
        }
    }

    /// Hooks of every sort are left out of the sync status and of the application's health.
    pub fn is_hook(&self) -> bool {
        !matches!(self, Self::Resource | Self::Skip)
    }
}

/// The wave, and the annotation that set it. A value that is no integer is passed over.
pub fn wave_of(object: &Object) -> (i64, Option<&'static str>) {
    let read = |annotation: &'static str| Some((object.annotation(annotation)?.parse().ok()?, Some(annotation)));
    read(SYNC_WAVE).or_else(|| read(HELM_WEIGHT)).unwrap_or((0, None))
}

/// The policies that the annotations name. With none, a hook has `BeforeHookCreation`.
pub fn named_delete_policies(object: &Object) -> Vec<DeletePolicy> {
    let is_named = |policy: &DeletePolicy| {
        has_value(object, DELETE_POLICY, policy.name()) || has_value(object, HELM_DELETE_POLICY, policy.helm_name())
    };
    DeletePolicy::ALL.into_iter().filter(is_named).collect()
}

pub fn delete_policies(object: &Object) -> Vec<DeletePolicy> {
    let named = named_delete_policies(object);
    if named.is_empty() { vec![DeletePolicy::BeforeHookCreation] } else { named }
}

/// The items of a comma-separated annotation.
pub fn values<'a>(object: &'a Object, annotation: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    object.annotation(annotation).unwrap_or_default().split(',').map(str::trim).filter(|value| !value.is_empty())
}

pub fn has_value(object: &Object, annotation: &str, wanted: &str) -> bool {
    values(object, annotation).any(|value| value == wanted)
}
