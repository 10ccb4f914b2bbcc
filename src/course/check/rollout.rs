//! The condition on how a Rollout stands.

use super::snapshot::{Finding, TrialSnapshot};
use super::state::has_words;
use crate::cluster::rollouts::{self, Revision};
use crate::course::pack::RolloutFacts;
use crate::explain::counted;
use crate::manifest::{Key, Object};

impl TrialSnapshot<'_> {
    pub(super) fn rollout_is(&self, facts: &RolloutFacts) -> Finding {
        let Some(rollout) = self.live(&facts.of).first().copied() else { return self.missing(&facts.of) };
        self.all_of(&facts.of.to_string(), self.facts_of_rollout(rollout, facts))
    }

    /// For each fact that is asked about: whether it holds, and how it is.
    fn facts_of_rollout(&self, rollout: &Object, facts: &RolloutFacts) -> Vec<(bool, String)> {
        let cluster = &self.world.cluster;
        let status = rollout.at("status");
        let revisions = rollouts::revisions(cluster, rollout);
        let phase = status.text("phase");
        let step = status.count("currentStepIndex");
        let is_aborted = status.flag("abort");
        let runs = rollouts::analysis_runs(cluster, rollout);
        let analysis = runs.last().map_or("None", |run| run.text("status.phase"));
        let uses = |revision: &Revision, image: &str| revision.images().any(|own| own == image);
        let simple = [
            facts.phase.map(|word| (format!("{word:?}") == phase, format!("is {phase}"))),
            facts.message.as_ref().map(|words| {
                (
                    has_words(status.text("message"), words),
                    format!("says “{}”", status.text("message").replace('`', "'")),
                )
            }),
            facts.step.map(|wanted| (wanted.admits(step), format!("has done {step} of its steps"))),
            facts
                .aborted
                .map(|wanted| (wanted == is_aborted, format!("is {}aborted", if is_aborted { "" } else { "not " }))),
            facts.analysis.map(|word| {
                let clause = if runs.is_empty() {
                    "has run no analysis".into()
                } else {
                    format!("shows its last analysis as {analysis}")
                };
                (format!("{word:?}") == analysis, clause)
            }),
        ];
        let pods = facts.pods.iter().map(|(image, wanted)| {
            let sets = revisions.iter().filter(|revision| uses(revision, image));
            let ready: u64 = sets.map(|revision| revision.set.count("status.readyReplicas")).sum();
            (wanted.admits(ready), format!("has {} of `{image}`", counted(ready as usize, "ready pod")))
        });
        let services = facts.services.iter().map(|(name, image)| {
            let selected =
                rollouts::selected_revision(cluster, &Key::core("Service", rollout.namespace(), name), &revisions);
            let target = selected
                .and_then(|revision| revision.images().next())
                .map_or("no revision".into(), |own| format!("`{own}`"));
            (selected.is_some_and(|revision| uses(revision, image)), format!("points Service {name} at {target}"))
        });
        simple.into_iter().flatten().chain(pods).chain(services).collect()
    }
}
