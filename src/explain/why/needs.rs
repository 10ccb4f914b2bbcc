//! Finds what a task cannot do without, and the same sync only applies after it.

use super::{Link, field, has_failed};
use crate::argocd::annotations::Phase;
use crate::argocd::{Operation, Task};
use crate::cluster::Cluster;
use crate::cluster::api::{pod_labels, pod_spec_path, selects_all};
use crate::cluster::node::{ClaimWait, claim_wait, class_of, needs_of};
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
            ClaimWait::Forever => ("gets no volume without its class", source_of(&class_of(claim))?),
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
    absent.or_else(|| {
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

/// The Services that `curl` and `wget` may be given in its containers, each with the field that holds the call.
fn calls(object: &Object) -> Vec<(Key, String)> {
    let Some(path) = pod_spec_path(object.key()) else { return Vec::new() };
    let mut found = Vec::new();
    for (container_path, container) in PodSpec(object.at(path)).containers_with_paths() {
        let script = container.command_line().collect::<Vec<_>>().join(" ");
        let place = format!("{path}.{container_path}.{}", container.script_field());
        for statement in script.split([';', '\n', '|', '&']) {
            let words = statement.split([' ', '"', '\'', '(', ')']);
            let arguments = words.skip_while(|word| !matches!(*word, "curl" | "wget")).skip(1);
            found.extend(arguments.map(|word| (service_at(word, object.namespace()), place.clone())));
        }
    }
    found
}

fn service_at(address: &str, own_namespace: &str) -> Key {
    let host = address.rsplit("://").next().and_then(|rest| rest.split(['/', ':']).next()).unwrap_or_default();
    let mut labels = host.split('.');
    let name = labels.next().unwrap_or_default();
    KnownKind::Service.key(labels.next().unwrap_or(own_namespace), name)
}
