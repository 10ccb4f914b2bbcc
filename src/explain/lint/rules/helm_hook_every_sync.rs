//! A Helm hook for installs alone or upgrades alone. Argo CD cannot tell the two apart.

use crate::argocd::annotations::{HELM_HOOK, Phase, Role, has_value};
use crate::explain::lint::context::{runs_to_an_end, title};
use crate::explain::lint::{LintContext, Report, Severity};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context
        .hooks()
        .filter(|target| matches!(target.role, Role::Hook { by: HELM_HOOK, .. }) && runs_to_an_end(&target.object))
    {
        for phase in [Phase::PreSync, Phase::PostSync] {
            let &[install, upgrade] = phase.helm_names() else { continue };
            let (severity, message) = match [install, upgrade].map(|name| has_value(&target.object, HELM_HOOK, name)) {
                [true, false] => (
                    Severity::Warning,
                    format!(
                        "Helm runs `{install}` once. To Argo CD it means {phase}, so {} runs again at every sync.",
                        title(target)
                    ),
                ),
                [false, true] => (
                    Severity::Note,
                    format!(
                        "Helm skips `{upgrade}` on a first install. To Argo CD it means {phase}, so {} runs then too.",
                        title(target)
                    ),
                ),
                _ => continue,
            };
            report.add(severity, target, target.origin.annotation(HELM_HOOK), message, None);
        }
    }
}
