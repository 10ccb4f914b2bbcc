//! A hook whose deletion takes data along.

use crate::argocd::annotations::{
    DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, HELM_HOOK, HOOK, Role, delete_policies,
};
use crate::explain::lint::fix::annotation_path;
use crate::explain::lint::survey::title;
use crate::explain::lint::{Fix, Report, Severity, Survey};

pub(super) fn check(survey: &Survey, report: &mut Report) {
    for target in survey.hooks().filter(|target| !target.object.name().is_empty()) {
        let (Role::Hook { by, .. }, key) = (&target.role, target.object.key()) else { continue };
        let loss = match key.group_kind() {
            ("", "PersistentVolumeClaim") => "its data",
            ("", "Namespace") => "everything in it",
            _ if key.is_crd() => "every resource of its kind",
            _ => continue,
        };
        let when = match delete_policies(&target.object)[..] {
            [DeletePolicy::HookFailed] => "whenever a sync fails",
            [DeletePolicy::BeforeHookCreation, ..] => "at the next sync",
            _ => "when the sync ends",
        };
        let message = format!("{} is a hook, so Argo CD deletes it {when}, and {loss} with it.", title(target));
        // These two are moved ahead of whatever needs them, so they have no need of a phase.
        let fix = (key.is_namespace() || key.is_crd()).then(|| {
            let marks = [HOOK, HELM_HOOK, DELETE_POLICY, HELM_DELETE_POLICY]
                .into_iter()
                .filter(|name| target.object.annotation(name).is_some());
            Fix::set(
                "Make it an ordinary resource".into(),
                target,
                marks.map(|name| (annotation_path(name), None)).collect(),
            )
        });
        report.add(Severity::Warning, target, target.origin.annotation(by), message, fix);
    }
}
