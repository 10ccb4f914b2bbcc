//! A hook whose deletion takes data along.

use crate::argocd::annotations::{
    DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, HELM_HOOK, HOOK, Role, delete_policies,
};
use crate::explain::lint::context::title;
use crate::explain::lint::fix::annotation_path;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::KnownKind;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.hooks().filter(|target| !target.object.name().is_empty()) {
        let Role::Hook { by, .. } = &target.role else { continue };
        let key = target.object.key();
        let loss = match key.known_kind() {
            Some(KnownKind::PersistentVolumeClaim) => "its data",
            Some(KnownKind::Namespace) => "everything in it",
            Some(KnownKind::CustomResourceDefinition) => "every resource of its kind",
            _ => continue,
        };
        let when = match delete_policies(&target.object)[..] {
            [DeletePolicy::HookFailed] => "whenever a sync fails",
            [DeletePolicy::BeforeHookCreation, ..] => "at the next sync",
            _ => "when the sync ends",
        };
        let message = format!("{} is a hook, so Argo CD deletes it {when}, and {loss} with it.", title(target));
        // Argo CD applies a Namespace or a CRD before whatever needs it, so neither has to be a hook.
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
