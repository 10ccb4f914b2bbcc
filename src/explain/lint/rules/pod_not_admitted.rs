//! A workload whose pods a quota, a limit range, Pod Security or an absent PriorityClass will refuse.

use crate::cluster::api::{ApiError, ApplyOptions};
use crate::explain::lint::{LintContext, Report, Severity};
use crate::json;
use crate::manifest::{KnownKind, Object};

const POLICIES: [KnownKind; 4] =
    [KnownKind::Namespace, KnownKind::ResourceQuota, KnownKind::LimitRange, KnownKind::PriorityClass];

/// It offers one pod of each workload to a copy of the cluster that has the policies of that wave.
pub(super) fn check(context: &LintContext, report: &mut Report) {
    let is_policy = |object: &Object| POLICIES.iter().any(|kind| object.key().is(*kind));
    let has_rules =
        |object: &Object| is_policy(object) && (!object.key().is_namespace() || object.has("metadata.labels"));
    if !context.planned_tasks.iter().any(|planned| has_rules(planned.object())) {
        return;
    }
    let mut cluster = context.cluster.clone();
    for wave in context.waves() {
        for policy in wave.iter().map(|planned| planned.object()).filter(|object| is_policy(object)) {
            if !policy.key().is_namespace() && !policy.namespace().is_empty() {
                cluster.ensure_namespace(policy.namespace());
            }
            cluster.apply(policy, ApplyOptions::default()).ok();
        }
        for user in wave.iter().filter(|planned| planned.waits_for_a_pod() && !context.is_live(planned.object().key()))
        {
            let Some((path, spec)) = user.pod_spec() else { continue };
            let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": "pod-", "namespace": user.object().namespace()}, "spec": spec.0});
            pod.remove_at("spec.serviceAccountName");
            let mut trial = cluster.clone();
            trial.ensure_namespace(user.object().namespace());
            let later_class = KnownKind::PriorityClass.key(user.object().namespace(), spec.priority_class_name());
            let (policy, why) = match (trial.create(&Object::new(pod)), context.first_task_for(&later_class)) {
                (_, Some(class)) if class.slot > user.slot => (later_class, "it is applied later".to_owned()),
                (Err(ApiError::Forbidden { policy, why, .. }), _) if !policy.is(KnownKind::PriorityClass) => {
                    (*policy, format!("`{why}`"))
                }
                _ => continue,
            };
            let message = format!("No pod of {} is admitted, because of {}: {why}.", user.title(), policy.title());
            let place = user.target.origin.field(&format!("{path}.containers[0]"));
            report.add(Severity::error_if(user.is_sure_of_a_pod()), user.target, place, message, None);
        }
    }
}
