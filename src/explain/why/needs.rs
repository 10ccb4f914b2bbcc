//! Finds what a task cannot do without, and the same sync only applies after it.

use super::{Link, field, has_failed};
use crate::argocd::annotations::Phase;
use crate::argocd::{Operation, Task};
use crate::cluster::Cluster;
use crate::cluster::api::{ApiError, RbacObjects, pod_labels, pod_spec_path, selects_all};
use crate::cluster::node::{ClaimWait, claim_wait, class_of, needs_of};
use crate::explain::scripts::calls;
use crate::manifest::views::{PersistentVolumeClaim, PodSpec, Service};
use crate::manifest::{Key, KnownKind, Object};

pub(super) struct LateNeed<'a> {
    pub link: Link,
    /// The task that would meet the need.
    pub source: &'a Task,
}

/// It goes by the manifest, as a hook that has timed out may be gone along with its pods.
pub(super) fn late_need<'a>(task: &Task, operation: &'a Operation, cluster: &Cluster) -> Option<LateNeed<'a>> {
    let mut later = operation.tasks_in_order();
    later.retain(|other| {
        other.slot > task.slot
            && other.slot.phase != Phase::SyncFail
            && !other.is_prune
            && !operation.results.contains_key(&other.id())
    });
    let source_of = |key: &Key| {
        let wanted = cluster.maker_of(key).unwrap_or(key);
        let source = later.iter().copied().find(|other| cluster.scoped(other.key()) == *wanted);
        source.filter(|_| cluster.get(key).is_none() && cluster.get(wanted).is_none())
    };
    let found = |text: String, path: &str, source| LateNeed { link: Link::new(text, field(task, path)), source };
    let name = task.key().title();

    if task.key().is(KnownKind::PersistentVolumeClaim) {
        let claim = PersistentVolumeClaim(cluster.get(task.key())?);
        let uses = |other: &&Task| pod_needs(&other.object).any(|(key, _)| key == *task.key());
        let (text, source) = match claim_wait(cluster, claim) {
            ClaimWait::FirstPod => ("binds only once a pod uses it", later.iter().copied().find(uses)?),
            ClaimWait::Volume(volume) => ("binds to no other volume", source_of(&volume?)?),
            ClaimWait::Class => ("gets no volume without its class", source_of(&class_of(claim))?),
            ClaimWait::Provisioner => return None,
        };
        return Some(found(format!("{name} {text}."), "spec.storageClassName", source));
    }
    let absent = pod_needs(&task.object).find_map(|(key, path)| {
        let source = source_of(&key)?;
        let maker = cluster.maker_of(&key).map(|maker| format!(", which is made from {}", maker.title()));
        Some(found(
            format!("No pod of {name} can start without {}{}.", key.title(), maker.unwrap_or_default()),
            &path,
            source,
        ))
    });
    let refused = || {
        let (policy, path) = match cluster.refusal_under(cluster.get(task.key())?)? {
            ApiError::Forbidden { policy, .. } if policy.is(KnownKind::PriorityClass) => {
                (source_of(policy)?, "priorityClassName")
            }
            ApiError::Forbidden { policy, .. } if policy.is(KnownKind::ResourceQuota) => {
                let gives_defaults =
                    |other: &&Task| other.key().is(KnownKind::LimitRange) && other.key().namespace == policy.namespace;
                (later.iter().copied().find(gives_defaults)?, "containers[0]")
            }
            _ => return None,
        };
        let text = format!("No pod of {name} is admitted without {}.", policy.key().title());
        Some(found(text, &format!("{}.{path}", pod_spec_path(task.key())?), policy))
    };
    let denied = || {
        let access = cluster.denial_of(task.key())?;
        let live = RbacObjects::KINDS.iter().flat_map(|kind| cluster.list_of(*kind, None)).collect::<Vec<_>>();
        let of_rbac: Vec<&Task> =
            later.iter().copied().filter(|other| RbacObjects::KINDS.iter().any(|kind| other.key().is(*kind))).collect();
        let allows = |count: &usize| {
            RbacObjects::among(live.iter().copied().chain(of_rbac[..=*count].iter().map(|other| &other.object)))
                .allow(access)
        };
        let source = of_rbac[(0..of_rbac.len()).find(allows)?];
        let text =
            format!("{name} may {} {} only once {} is there.", access.verb, access.resource, source.key().title());
        Some(found(text, &format!("{}.serviceAccountName", pod_spec_path(task.key())?), source))
    };
    absent.or_else(refused).or_else(denied).or_else(|| {
        calls(&task.object).into_iter().find_map(|(service, path)| {
            let source = source_of(&service).or_else(|| {
                let selector = Service(cluster.get(&service)?).selector();
                let backs = |object: &Object| {
                    object.namespace() == &*service.namespace && selects_all(selector, pod_labels(object))
                };
                let has_pod = cluster.list_of(KnownKind::Pod, Some(&service.namespace)).any(backs);
                let is_backend = |other: &&Task| pod_spec_path(other.key()).is_some() && backs(&other.object);
                later.iter().copied().find(is_backend).filter(|_| !has_pod && selector.is_object())
            })?;
            let silence = if *source.key() == service { "does not exist yet" } else { "has no pod yet" };
            let text = format!("{name} calls {}, which {silence}.", service.title());
            is_failing_or_polling(task, operation, cluster).then(|| found(text, &path, source))
        })
    })
}

/// A script that is merely slow may get by without an answer.
fn is_failing_or_polling(task: &Task, operation: &Operation, cluster: &Cluster) -> bool {
    let live = cluster.get(&cluster.scoped(task.key()));
    let is_stuck = |pod: &Object| {
        cluster.pod(pod.key()).is_some_and(|state| {
            state.containers.iter().any(|one| one.is_polling() || one.last_exit.is_some_and(|code| code != 0))
        })
    };
    has_failed(task, operation) || live.is_some_and(|live| cluster.pods_under(live).iter().any(is_stuck))
}

fn pod_needs(object: &Object) -> impl Iterator<Item = (Key, String)> {
    let path = pod_spec_path(object.key());
    let needs = path.map(|path| needs_of(PodSpec(object.at(path)), object.namespace())).unwrap_or_default();
    needs.into_iter().map(move |need| (need.key, format!("{}{}", path.unwrap_or_default(), need.field)))
}
