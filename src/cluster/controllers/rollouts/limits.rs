//! What Wavepool cannot follow of Argo Rollouts.

use super::providers::unsimulated_provider;
use super::spec::{self, Step};
use crate::manifest::views::{AnalysisTemplate, Rollout};
use crate::manifest::{KnownKind, Object};

/// A field without which nothing true can be said of the Rollout.
pub(super) fn out_of_reach(rollout: Rollout) -> Option<&'static str> {
    let fields = ["spec.workloadRef", "spec.strategy.canary.trafficRouting", "spec.strategy.canary.pingPong"];
    fields.into_iter().find(|path| rollout.has(path))
}

/// What is not simulated of one of Argo Rollouts' objects, a sentence each.
pub fn unsimulated(object: &Object) -> Vec<String> {
    let rollout = Rollout(object);
    let stops = |what: &str, when: &str| format!("Not simulated: {what}. The simulation stops {when}.");
    let mut notes = Vec::from_iter(out_of_reach(rollout).map(|path| stops(&format!("`{path}`"), "when it is applied")));
    notes.extend(object.key().is(KnownKind::Experiment).then(|| stops("experiments", "when it is applied")));
    let steps = spec::steps(rollout).into_iter().filter_map(|step| match step {
        Step::Other(name @ ("experiment" | "plugin")) => {
            Some(stops(&format!("the `{name}` step"), "when an update gets there"))
        }
        _ => None,
    });
    let providers = AnalysisTemplate(object).metrics().filter_map(unsimulated_provider);
    notes.extend(
        steps.chain(providers.map(|name| stops(&format!("the `{name}` provider"), "at its first measurement"))),
    );
    let fields = ["antiAffinity", "canaryMetadata", "stableMetadata", "activeMetadata", "previewMetadata"];
    let ignored = fields.into_iter().filter(|field| rollout.canary().0.has(field) || rollout.blue_green().0.has(field));
    notes.extend(ignored.map(|field| format!("Not simulated: `{field}`.")));
    notes.dedup();
    notes
}
