//! One of Argo CD's annotations, written where Argo CD does not look.

use crate::argocd::annotations::{
    DELETE_POLICY, HELM_DELETE_POLICY, HELM_HOOK, HELM_WEIGHT, HOOK, SYNC_OPTIONS, SYNC_WAVE,
};
use crate::explain::lint::fix::{annotation_path, steps};
use crate::explain::lint::{Fix, LintContext, Report, Severity};

pub(super) const STEERING: [&str; 7] =
    [SYNC_WAVE, HOOK, DELETE_POLICY, SYNC_OPTIONS, HELM_HOOK, HELM_WEIGHT, HELM_DELETE_POLICY];
const WRONG_PLACES: [(&str, &str); 7] = [
    ("metadata.labels", "is a label here"),
    ("metadata", "stands directly under `metadata`"),
    ("spec.template.metadata.annotations", "is on the pod template"),
    ("spec.template.metadata.labels", "is a label of the pod template"),
    ("spec.jobTemplate.metadata.annotations", "is on the Job template"),
    ("spec.jobTemplate.spec.template.metadata.annotations", "is on the pod template"),
    ("spec.annotations", "is under `spec`"),
];

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.manifests() {
        let object = &target.object;
        // A custom kind's template may make objects that Argo CD does read, as an ApplicationSet's does.
        let has_own_templates =
            matches!(&*object.key().group, "apps" | "batch") || object.has("spec.template.spec.containers");
        for (parent, wrongly) in
            WRONG_PLACES.into_iter().filter(|(parent, _)| has_own_templates || parent.starts_with("metadata"))
        {
            // Kustomize copies an object's own annotations to its templates, which does no harm.
            let strays = object
                .entries(parent)
                .filter(|(name, _)| STEERING.contains(&&***name) && object.annotation(name).is_none());
            for (name, value) in strays {
                let path: Vec<String> = parent.split('.').chain([&**name]).map(str::to_owned).collect();
                let place = target.origin.nearest(steps(&path).into_iter());
                let message = format!(
                    "`{name}` {wrongly}, so it does nothing. Argo CD reads it only in the object's own `metadata.annotations`."
                );
                let is_selected = !object.at("spec.selector.matchLabels")[name].is_null();
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let edits = vec![(annotation_path(name), Some(text.into())), (path, None)];
                let fix = (!is_selected).then(|| Fix::set("Move it there".into(), target, edits));
                report.add(Severity::Warning, target, place, message, fix);
            }
        }
    }
}
