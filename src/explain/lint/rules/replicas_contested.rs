//! `replicas` in Git, for a workload whose autoscaler sets it too.

use crate::argocd::Ignored;
use crate::explain::lint::{LintContext, Report, Severity};
use crate::manifest::views::{HorizontalPodAutoscaler, Workload};
use crate::manifest::{Key, KnownKind};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for &scaler in &context.planned_tasks {
        let object = scaler.object();
        if !object.key().is(KnownKind::HorizontalPodAutoscaler)
            && object.key().group_kind() != ("keda.sh", "ScaledObject")
        {
            continue;
        }
        // KEDA names its target in the same field.
        let autoscaler = HorizontalPodAutoscaler(object);
        let aim = autoscaler.scale_target_ref();
        let group = aim.api_version().rsplit_once('/').map_or("apps", |(group, _)| group);
        let key = Key::new(group, aim.kind().unwrap_or(KnownKind::Deployment.name()), object.namespace(), aim.name());
        let Some(workload) = context.first_task_for(&key) else { continue };
        // An autoscaler leaves a workload at zero alone.
        let Some(replicas) = Workload(workload.object()).replicas().filter(|replicas| *replicas != 0) else { continue };
        if autoscaler.min_replicas().unwrap_or(1) == replicas
            && u64::try_from(replicas) == Ok(autoscaler.max_replicas())
        {
            continue;
        }
        let ignored = Ignored::of(&key, context.app(), context.cluster);
        let is_ignored = ignored.field_managers().any(|manager| manager == "kube-controller-manager")
            || !ignored.strip(workload.object()).is_ok_and(|rest| rest.has(Workload::PATH.replicas));
        let harm = match (is_ignored, context.app().sync_options().has("RespectIgnoreDifferences=true")) {
            (true, true) => continue,
            (true, false) => "`ignoreDifferences` hides that, but without `RespectIgnoreDifferences=true` each sync",
            (false, _) => "Whenever it scales, the app is OutOfSync, and each sync",
        };
        let message = format!("{} sets this field too. {harm} puts it back to {replicas}.", scaler.title());
        report.add(Severity::Warning, workload.target, workload.target.origin.field("spec.replicas"), message, None);
    }
}
