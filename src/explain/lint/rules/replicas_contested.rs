//! `replicas` in Git, for a workload whose autoscaler sets it too.

use crate::argocd::Ignored;
use crate::explain::lint::{Report, Severity, Survey};
use crate::manifest::Key;

pub(super) fn check(survey: &Survey, report: &mut Report) {
    for &scaler in &survey.turns {
        let object = scaler.object();
        let aim = scaler.object().at("spec.scaleTargetRef");
        match object.key().group_kind() {
            ("autoscaling", "HorizontalPodAutoscaler") | ("keda.sh", "ScaledObject") => {}
            _ => continue,
        }
        let group = aim.text("apiVersion").rsplit_once('/').map_or("apps", |(group, _)| group);
        let key =
            Key::new(group, aim.at("kind").as_str().unwrap_or("Deployment"), object.namespace(), aim.text("name"));
        let Some(workload) = survey.first_turn(&key) else { continue };
        // An autoscaler leaves a workload at zero alone.
        let Some(replicas) = workload.object().int("spec.replicas").filter(|replicas| *replicas != 0) else { continue };
        if [object.int("spec.minReplicas").or(Some(1)), object.int("spec.maxReplicas")] == [Some(replicas); 2] {
            continue;
        }
        let ignored = Ignored::of(&key, survey.app(), survey.cluster);
        let is_ignored = ignored.names_field_managers()
            || !ignored.strip(workload.object()).is_ok_and(|rest| rest.has("spec.replicas"));
        let harm = match (is_ignored, survey.app().sync_options().has("RespectIgnoreDifferences=true")) {
            (true, true) => continue,
            (true, false) => "`ignoreDifferences` hides that, but without `RespectIgnoreDifferences=true` each sync",
            (false, _) => "Whenever it scales, the app is OutOfSync, and each sync",
        };
        let message = format!("{} sets this field too. {harm} puts it back to {replicas}.", scaler.title());
        report.add(Severity::Warning, workload.target, workload.target.origin.field("spec.replicas"), message, None);
    }
}
