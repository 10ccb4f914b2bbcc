//! The HorizontalPodAutoscaler. It has metrics only once a load has been injected.

use super::condition;
use crate::cluster::{Assumption, Cadence, Cluster, Millis, SECOND};
use crate::json;
use crate::manifest::views::{AnyObject, HorizontalPodAutoscaler, Workload};
use crate::manifest::{Key, KnownKind, Object};

const PERIOD: Millis = 15 * SECOND;
const FOUND_SCALE: (&str, &str) =
    ("SucceededGetScale", "the HPA controller was able to get the target's current scale");

pub(super) fn reconcile(cluster: &mut Cluster, autoscaler: HorizontalPodAutoscaler) {
    let key = autoscaler.key();
    if cluster.conditions.has_metrics_server()
        || cluster.assume(Assumption::Infrastructure, "A metrics server".into(), key)
    {
        return follow_load(cluster, autoscaler);
    }
    keep_within_bounds(cluster, autoscaler);
    if cluster.reached(key, cluster.created_at(key) + PERIOD) {
        fail_to_read_metric(cluster, autoscaler);
    }
}

fn target_of(autoscaler: HorizontalPodAutoscaler) -> Key {
    let reference = autoscaler.scale_target_ref();
    let kind = reference.kind().unwrap_or_default();
    let group = if kind == KnownKind::Rollout.name() { KnownKind::Rollout } else { KnownKind::Deployment }.group();
    Key::new(group, kind, autoscaler.namespace(), reference.name())
}

/// `needed` within the bounds. Scaling a workload to zero switches its autoscaler off.
fn bounded(autoscaler: HorizontalPodAutoscaler, current: u64, needed: u64) -> u64 {
    let least = autoscaler.min_replicas().unwrap_or(1).max(1).cast_unsigned();
    if current == 0 { 0 } else { needed.max(least).min(autoscaler.max_replicas()) }
}

/// That takes no metric.
fn keep_within_bounds(cluster: &mut Cluster, autoscaler: HorizontalPodAutoscaler) {
    let target = target_of(autoscaler);
    cluster.watch(autoscaler.key(), &target);
    let Some(workload) = cluster.get(&target).cloned() else { return };
    let current = Workload(&workload).wanted_replicas().unwrap_or_default();
    let wanted = bounded(autoscaler, current, current);
    let has_scaled = AnyObject(&autoscaler).conditions().exists();
    rescale(cluster, autoscaler.key(), &workload, wanted, if has_scaled { wanted } else { current });
}

fn metric_of(autoscaler: HorizontalPodAutoscaler<'_>) -> &str {
    let metric = autoscaler.metrics().first().map(|metric| metric.resource_name());
    metric.filter(|name| !name.is_empty()).unwrap_or("cpu")
}

fn fail_to_read_metric(cluster: &mut Cluster, autoscaler: HorizontalPodAutoscaler) {
    let metric = metric_of(autoscaler);
    let failure = format!(
        "the HPA was unable to compute the replica count: failed to get {metric} utilization: unable to get metrics \
         for resource {metric}: unable to fetch metrics from resource metrics API: the server could not find the \
         requested resource (get pods.metrics.k8s.io)"
    );
    let conditions = [
        condition(cluster, &autoscaler, "AbleToScale", true, FOUND_SCALE),
        condition(cluster, &autoscaler, "ScalingActive", false, ("FailedGetResourceMetric", &failure)),
    ];
    cluster.emit_warning(autoscaler.key(), "FailedGetResourceMetric", failure);
    cluster.set_status(autoscaler.key(), json!({"conditions": conditions}));
}

fn follow_load(cluster: &mut Cluster, autoscaler: HorizontalPodAutoscaler) {
    let key = autoscaler.key();
    let target = target_of(autoscaler);
    cluster.watch(key, &target);
    if cluster.get(&target).is_none() && cluster.has_or_assumes(&target, key) {
        let able = condition(cluster, &autoscaler, "AbleToScale", true, FOUND_SCALE);
        return cluster.set_status(key, json!({"conditions": [able]}));
    }
    let workload = match cluster.find(&target) {
        Ok(workload) => workload.clone(),
        Err(error) => {
            let failure = format!("the HPA controller was unable to get the target's current scale: {error}");
            if cluster.reached(key, cluster.created_at(key) + PERIOD) {
                let unable = condition(cluster, &autoscaler, "AbleToScale", false, ("FailedGetScale", &failure));
                cluster.set_status(key, json!({"conditions": [unable]}));
            }
            return;
        }
    };
    let current = Workload(&workload).wanted_replicas().unwrap_or_default();
    let needed = cluster.conditions.load_on(&workload).unwrap_or(current);
    let wanted = bounded(autoscaler, current, needed);
    let measured = format!(
        "the HPA was able to successfully calculate a replica count from {} resource utilization (percentage of request)",
        metric_of(autoscaler)
    );
    let conditions = [
        condition(cluster, &autoscaler, "AbleToScale", true, FOUND_SCALE),
        condition(cluster, &autoscaler, "ScalingActive", true, ("ValidMetricFound", &measured)),
    ];
    let last_desired = autoscaler.desired_replicas().unwrap_or(current);
    let desired = rescale(cluster, key, &workload, wanted, last_desired).unwrap_or(last_desired);
    cluster.set_status(key, json!({"currentReplicas": current, "desiredReplicas": desired, "conditions": conditions}));
}

/// Takes a step toward `wanted` if a period has just ended, and returns the new count.
fn rescale(cluster: &mut Cluster, key: &Key, workload: &Object, wanted: u64, last_desired: u64) -> Option<u64> {
    let current = Workload(workload).wanted_replicas().unwrap_or_default();
    if current == wanted {
        cluster.set_mark(key, None);
        return Some(current);
    }
    let noticed = cluster.mark_once(key);
    // If something else keeps resetting the count, scaling it back is a loop, and must not keep the run going.
    let cadence = if last_desired == wanted { Cadence::Recurring } else { Cadence::Once };
    if !cluster.reached_with(key, noticed + PERIOD, cadence) {
        return None;
    }
    cluster.set_mark(key, None);
    // Kubernetes' default policy: at most double, or four more.
    let next = wanted.min(current.saturating_mul(2).max(current.saturating_add(4)));
    cluster.emit_normal(key, "SuccessfulRescale", format!("New size: {next}"));
    cluster.set_as("kube-controller-manager", workload.key(), Workload::PATH.replicas, next.into());
    Some(next)
}
