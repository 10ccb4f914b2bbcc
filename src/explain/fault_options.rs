//! Ways to break a running application on purpose.

use super::{duration, subject_of};
use crate::argocd::Rendered;
use crate::argocd::annotations::{Phase, Role, wave_of};
use crate::cluster::api::{PatchKind, Propagation, pod_spec_path};
use crate::cluster::node::images_of;
use crate::cluster::{Cluster, Fault, Millis, ProbeFault, SECOND, ScriptFault};
use crate::collections::Set;
use crate::json;
use crate::manifest::views::{ConfigMap, Workload};
use crate::manifest::{Key, KnownKind, Object};
use crate::world::Action;

const SLOW_START: Millis = 45 * SECOND;
const WEBHOOK_OUTAGE: Millis = 20 * SECOND;
const EXTRA_REPLICAS: u64 = 3;

/// One kind of fault, and each object that it could be injected into.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultOption {
    pub title: &'static str,
    pub effect: String,
    pub choices: Vec<(String, Action)>,
}

pub fn fault_options(rendered: &Rendered, cluster: &Cluster) -> Vec<FaultOption> {
    let mut targets = rendered.targets.clone();
    targets.sort_by_cached_key(|target| {
        let phase = if let Role::Hook { phases, .. } = &target.role { phases.first().copied() } else { None };
        (phase.unwrap_or(Phase::Sync), wave_of(&target.object).0)
    });
    let kind = |title, effect: &str, choice: &dyn Fn(&Object) -> Vec<(String, Action)>| {
        let mut seen = Set::new();
        let choices = targets
            .iter()
            .flat_map(|target| choice(&target.object))
            .filter(|(label, _)| seen.insert(label.clone()))
            .collect();
        FaultOption { title, effect: effect.to_owned(), choices }
    };
    let on = |kinds: &'static [KnownKind], fault: fn(Key) -> Fault| {
        move |object: &Object| {
            let workload = Some(subject_of(object)).filter(|key| kinds.iter().any(|kind| key.has_kind_name_of(*kind)));
            Vec::from_iter(workload.map(|workload| (workload.title(), Action::Inject(fault(workload)))))
        }
    };
    let jobs = &[KnownKind::Job][..];
    let servers = &[KnownKind::Deployment, KnownKind::StatefulSet, KnownKind::DaemonSet, KnownKind::Rollout][..];
    let live = |object: &Object| cluster.get(&cluster.scoped(object.key())).cloned();
    let slow = format!("Its pods become ready {} after they start.", duration(SLOW_START));
    let outage = format!("For the next {}, Kubernetes refuses every write.", duration(WEBHOOK_OUTAGE));
    vec![
        kind(
            "A Job fails",
            "Its script exits 1, each time it runs.",
            &on(jobs, |workload| Fault::Script { workload, outcome: Some(ScriptFault::Fail) }),
        ),
        kind(
            "A Job hangs",
            "Its script never ends.",
            &on(jobs, |workload| Fault::Script { workload, outcome: Some(ScriptFault::Hang) }),
        ),
        kind("An image does not exist", "New pods cannot pull it.", &|object| {
            let images = pod_spec_path(object.key()).into_iter().flat_map(|path| images_of(object.at(path)));
            images
                .map(|image| (image.to_owned(), Action::SetImageMissing { image: image.to_owned(), missing: true }))
                .collect()
        }),
        kind(
            "A probe is slow",
            &slow,
            &on(servers, |workload| Fault::Probe { workload, outcome: Some(ProbeFault::Slow(SLOW_START)) }),
        ),
        kind(
            "A probe fails",
            "Its pods are never ready.",
            &on(servers, |workload| Fault::Probe { workload, outcome: Some(ProbeFault::Never) }),
        ),
        kind("Someone edits by hand", "The live object changes, and Git does not.", &|object| {
            Vec::from_iter(live(object).and_then(|live| hand_edit(&live)))
        }),
        kind("Someone deletes an object", "It goes from the cluster, and stays in Git.", &|object| {
            let delete =
                |key: &Key| (key.title(), Action::Delete { key: key.clone(), propagation: Propagation::Background });
            Vec::from_iter(live(object).filter(|live| !Role::of(live).is_hook()).map(|live| delete(live.key())))
        }),
        FaultOption {
            title: "A webhook rejects for a while",
            effect: outage,
            choices: vec![(String::new(), Action::Inject(Fault::RejectWrites { length: WEBHOOK_OUTAGE }))],
        },
    ]
}

fn hand_edit(live: &Object) -> Option<(String, Action)> {
    let title = live.key().title();
    let key = live.key().clone();
    let (label, patch) = match (Workload(live).wanted_replicas(), ConfigMap(live).data().entries("").next()) {
        (Some(now), _) => {
            let replicas = now + EXTRA_REPLICAS;
            (format!("Scale {title} to {replicas}"), json!({"spec": {"replicas": replicas}}))
        }
        (_, Some((name, _))) if key.has_kind_name_of(KnownKind::ConfigMap) => {
            (format!("Change {title}"), json!({"data": {name: "edited by hand"}}))
        }
        _ => return None,
    };
    Some((label, Action::Patch { key, patch, kind: PatchKind::Merge }))
}

/// What is broken on purpose at this moment, each with the action that mends it.
pub fn standing_faults(cluster: &Cluster) -> Vec<(String, Action)> {
    let fault = |fault: &Fault| {
        let (text, lifted) = match fault.clone() {
            Fault::Script { workload, outcome } => {
                let verb = if outcome == Some(ScriptFault::Hang) { "hangs" } else { "fails" };
                (format!("{} {verb}", workload.title()), Fault::Script { workload, outcome: None })
            }
            Fault::Probe { workload, outcome } => {
                let state = if outcome == Some(ProbeFault::Never) { "never ready" } else { "slow to be ready" };
                (format!("{} is {state}", workload.title()), Fault::Probe { workload, outcome: None })
            }
            Fault::RejectWrites { .. } => ("A webhook rejects writes".into(), Fault::RejectWrites { length: 0 }),
            Fault::Load { .. } => return None,
        };
        Some((text, Action::Inject(lifted)))
    };
    let image = |image: &String| {
        (format!("{image} does not exist"), Action::SetImageMissing { image: image.clone(), missing: false })
    };
    cluster.conditions.faults().filter_map(fault).chain(cluster.conditions.withheld().iter().map(image)).collect()
}
