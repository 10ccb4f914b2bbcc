//! An ApplicationSet's `status`.

use super::rolling::{self, RollingStatus};
use super::{Problem, SetState};
use crate::argocd::{AppState, NAMESPACE};
use crate::cluster::{Millis, clock};
use crate::json;
use crate::manifest::Json;

impl SetState {
    /// `failure` is the reason and message of the last error in making the applications.
    pub(super) fn status(&self, failure: Option<(&str, String)>, apps: &[&AppState], now: Millis) -> Json {
        let condition = |kind: &str, holds: bool, reason: &str, message: &str| {
            let mut new = json!({
                "type": kind, "status": if holds { "True" } else { "False" }, "reason": reason, "message": message,
            });
            let old =
                self.object.condition(kind).filter(|old| new.entries("").all(|(name, value)| old[name] == *value));
            new["lastTransitionTime"] =
                old.map_or_else(|| clock::timestamp(now).into(), |old| old["lastTransitionTime"].clone());
            new
        };
        let generated = match &*self.generated {
            Err(Problem::Generator(message) | Problem::Template(message)) => {
                condition("ParametersGenerated", false, "ErrorOccurred", message)
            }
            _ => {
                let message = "Successfully generated parameters for all Applications";
                condition("ParametersGenerated", true, "ParametersGenerated", message)
            }
        };
        let (mut conditions, health) = match &failure {
            Some((reason, message)) => (
                vec![
                    condition("ErrorOccurred", true, reason, message),
                    generated,
                    condition("ResourcesUpToDate", false, "ErrorOccurred", message),
                ],
                json!({"status": "Degraded", "message": message}),
            ),
            None => {
                let message = "All applications have been generated successfully";
                let up_to_date = condition("ResourcesUpToDate", true, "ApplicationSetUpToDate", message);
                (vec![generated, up_to_date], json!({"status": "Healthy", "message": message}))
            }
        };
        let mut status = json!({
            "health": health, "resources": apps.iter().map(|state| resource(state)).collect::<Json>(),
            "resourcesCount": apps.len(),
        });
        if !rolling::steps(self.object.at("spec")).is_empty() {
            let unfinished = self.rollout.values().filter(|progress| progress.status != RollingStatus::Healthy);
            conditions.push(match unfinished.filter_map(|progress| progress.step).min() {
                Some(step) => {
                    let message = format!("ApplicationSet is performing rollout of step {}", step + 1);
                    if failure.is_none() {
                        status["health"] = json!({"status": "Progressing", "message": message});
                    }
                    condition("RolloutProgressing", true, "ApplicationSetModified", &message)
                }
                None => {
                    let message = "ApplicationSet Rollout has completed";
                    condition("RolloutProgressing", false, "ApplicationSetRolloutComplete", message)
                }
            });
            status["applicationStatus"] = self.rollout.iter().map(|(name, progress)| progress.describe(name)).collect();
        }
        status.put("conditions", conditions);
        status
    }
}

fn resource(state: &AppState) -> Json {
    json!({
        "group": "argoproj.io", "version": "v1alpha1", "kind": "Application", "namespace": NAMESPACE,
        "name": state.app.name(), "status": state.comparison.sync.to_string(),
        "health": {"status": state.comparison.health.to_string()},
    })
}
