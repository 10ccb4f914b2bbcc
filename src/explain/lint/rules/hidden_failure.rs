//! A script that ends in `echo`, and so succeeds whatever came before.

use crate::cluster::script::hidden_failure;
use crate::explain::lint::context::Container;
use crate::explain::lint::spelling::code;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::Retyping;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        for container in Container::finishing(&target.object) {
            let words = container.words();
            let Some(hidden) = hidden_failure(&words) else { continue };
            let message = format!(
                "If {} fails, the script carries on and still succeeds. Without `set -e` only the last command counts, and that one just prints.",
                code(&hidden.command)
            );
            let flag = container.path_of_word("-c").filter(|_| hidden.is_straight && words.contains(&"-c"));
            let fix = flag.map(|path| {
                let path = path.split(['.', '[', ']']).filter(|step| !step.is_empty()).map(str::to_owned).collect();
                Fix::retype(&target.origin, path, Retyping::Item("-c".into(), "-ec".into()))
                    .labelled("Stop at the first failure".into())
            });
            let place = target.origin.field(&container.path_of_word(&hidden.command).unwrap_or(container.path.clone()));
            report.add(Severity::Warning, target, place, message, fix);
        }
    }
}
