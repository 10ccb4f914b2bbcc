//! `kubectl rollout` and `kubectl wait`.

use super::change::merge;
use super::select::objects;
use super::{NAMESPACE, SELECTOR, TIMEOUT, WRITE_FLAGS, attempt, error, joined, timed_out};
use crate::cluster::{SECOND, clock};
use crate::json;
use crate::manifest::Object;
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, Poll, Watch};
use crate::world::{Action, Run, World};

pub(super) const STATUS: Command = Command::new(
    ("rollout status", "KIND/NAME"),
    "Wait for a rollout to finish",
    &[NAMESPACE, TIMEOUT, &[flag("watch,w", "--watch=false does not wait")]],
    "filename,f= kustomize,k= recursive,R revision= selector,l=",
    status,
);

pub(super) const RESTART: Command =
    Command::new(("rollout restart", "KIND/NAME"), "Replace a workload's pods", &[NAMESPACE], WRITE_FLAGS, change);
pub(super) const PAUSE: Command = Command { path: "rollout pause", summary: "Pause a Deployment", ..RESTART };
pub(super) const RESUME: Command =
    Command { path: "rollout resume", summary: "Let a paused Deployment go on", ..RESTART };

pub(super) const UNDO: Command = Command::new(
    ("rollout undo", "KIND/NAME"),
    "Go back to a Deployment's last template",
    &[NAMESPACE],
    "dry-run filename,f= output,o= selector,l= to-revision=",
    change,
);

pub(super) const WAIT: Command = Command::new(
    ("wait", "KIND/NAME"),
    "Wait for a condition, or for a deletion",
    &[
        NAMESPACE,
        SELECTOR,
        TIMEOUT,
        &[flag("for=", "condition=NAME or delete"), flag("all", "Every object of the kind")],
    ],
    "all-namespaces,A field-selector= filename,f= local output,o= recursive,R",
    wait,
);

fn status(call: &Call, run: &mut Run) -> Outcome {
    let [object] = &objects(call, &call.arguments, &run.world().cluster)?[..] else {
        return Err(Output::not_simulated("following several rollouts at once"));
    };
    let key = object.key().clone();
    let is_watching = call.switch("watch") != Some(false);
    let mut last = String::new();
    let check = move |world: &World, is_late: bool| {
        let Some(object) = world.cluster.get(&key) else { return Poll::done(error("object has been deleted")) };
        let line = match progress(object) {
            Ok(line) => line,
            Err(failure) => return Poll::done(failure),
        };
        let is_done = !line.starts_with("Waiting") || !is_watching;
        let news = Output::printing(if std::mem::replace(&mut last, line) == last { "" } else { &last });
        if is_late && !is_done { Poll::done(timed_out()).after(news) } else { Poll { output: news, is_done } }
    };
    Ok(Watch::until(call.deadline(run.world().now())?, Box::new(check)))
}

fn progress(object: &Object) -> Result<String, Output> {
    let name = object.name();
    let wanted = object.count("spec.replicas");
    let count = |field| object.at("status").count(field);
    let is_rolling = object.text("spec.updateStrategy.type") == "RollingUpdate";
    Ok(match object.key().group_kind() {
        ("apps", "Deployment") => {
            let updated = count("updatedReplicas");
            let waiting = format!("Waiting for deployment \"{name}\" rollout to finish");
            if object.condition("Progressing").is_some_and(|one| one.text("reason") == "ProgressDeadlineExceeded") {
                return Err(error(format!("deployment \"{name}\" exceeded its progress deadline")));
            } else if updated < wanted {
                format!("{waiting}: {updated} out of {wanted} new replicas have been updated...")
            } else if count("replicas") > updated {
                format!("{waiting}: {} old replicas are pending termination...", count("replicas") - updated)
            } else if count("availableReplicas") < updated {
                format!("{waiting}: {} of {updated} updated replicas are available...", count("availableReplicas"))
            } else {
                format!("deployment \"{name}\" successfully rolled out")
            }
        }
        ("apps", "StatefulSet" | "DaemonSet") if !is_rolling => {
            return Err(error("rollout status is only available for RollingUpdate strategy type"));
        }
        ("apps", "StatefulSet") => {
            let updated = count("updatedReplicas");
            let due = wanted.saturating_sub(object.count("spec.updateStrategy.rollingUpdate.partition"));
            if count("readyReplicas") < wanted {
                format!("Waiting for {} pods to be ready...", wanted - count("readyReplicas"))
            } else if updated < due {
                format!(
                    "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
                )
            } else {
                format!("partitioned roll out complete: {updated} new pods have been updated...")
            }
        }
        ("apps", "DaemonSet") => {
            let due = count("desiredNumberScheduled");
            let waiting = format!("Waiting for daemon set \"{name}\" rollout to finish");
            if count("updatedNumberScheduled") < due {
                format!("{waiting}: {} out of {due} new pods have been updated...", count("updatedNumberScheduled"))
            } else if count("numberAvailable") < due {
                format!("{waiting}: {} of {due} updated pods are available...", count("numberAvailable"))
            } else {
                format!("daemon set \"{name}\" successfully rolled out")
            }
        }
        _ => {
            return Err(error(format!(
                "no status viewer has been implemented for {}",
                object.key().in_group(&object.key().kind)
            )));
        }
    })
}

fn change(call: &Call, run: &mut Run) -> Outcome {
    let objects = objects(call, &call.arguments, &run.world().cluster)?;
    let change_one = |object: &Object| match (call.command.path.trim_start_matches("rollout "), &*object.key().kind) {
        ("restart", "Deployment" | "StatefulSet" | "DaemonSet") => {
            let stamp = json!({"kubectl.kubernetes.io/restartedAt": clock::timestamp(run.world().now())});
            merge(run, object, json!({"spec": {"template": {"metadata": {"annotations": stamp}}}}), "restarted")
        }
        ("pause", "Deployment") => merge(run, object, json!({"spec": {"paused": true}}), "paused"),
        ("resume", "Deployment") => merge(run, object, json!({"spec": {"paused": null}}), "resumed"),
        ("undo", "Deployment") => undo(object, run),
        (verb, kind) => Output::not_simulated(&format!("`kubectl rollout {verb}` of a {kind}")),
    };
    Ok(joined(objects.iter().map(change_one)).into())
}

fn undo(deployment: &Object, run: &mut Run) -> Output {
    let mut sets = run.world().cluster.children_of(deployment);
    sets.sort_by_cached_key(|set| {
        set.annotation("deployment.kubernetes.io/revision").and_then(|text| text.parse::<u64>().ok())
    });
    let Some(previous) = sets.iter().nth_back(1) else {
        return error(format!("no rollout history found for deployment \"{}\"", deployment.name()));
    };
    let reverted = deployment.edited(|json| {
        json.put("spec.template", previous.at("spec.template").clone());
        json.remove_at("spec.template.metadata.labels.pod-template-hash");
    });
    attempt(run, Action::Replace(reverted), "", |_| format!("{} rolled back", deployment.key().kubectl_name()))
}

fn wait(call: &Call, run: &mut Run) -> Outcome {
    let goal = call.value("for").ok_or_else(|| error("unrecognized condition: \"\""))?;
    let condition = match goal.strip_prefix("condition=") {
        Some(condition) => Some(condition.split_once('=').unwrap_or((condition, "true"))),
        None if goal == "delete" => None,
        None => return Err(Output::not_simulated(&format!("`--for={goal}`"))),
    };
    let condition = condition.map(|(kind, status)| (kind.to_owned(), status.to_owned()));
    let mut left = match objects(call, &call.arguments, &run.world().cluster) {
        Err(absent) if condition.is_none() && absent.stderr.contains("(NotFound)") => Vec::new(),
        Ok(none) if condition.is_some() && none.is_empty() => return Err(error("no matching resources found")),
        found => found?,
    };
    let check = move |world: &World, is_late: bool| {
        let is_met = |old: &mut Object| match (world.cluster.get(old.key()), &condition) {
            (Some(now), Some((kind, status))) => now.list("status.conditions").iter().any(|one| {
                one.text("type").eq_ignore_ascii_case(kind) && one.text("status").eq_ignore_ascii_case(status)
            }),
            (now, None) => now.is_none_or(|now| now.uid() != old.uid()),
            (None, Some(_)) => false,
        };
        let met: String =
            left.extract_if(.., is_met).map(|object| object.key().kubectl_name() + " condition met\n").collect();
        let plural =
            |object: &Object| world.cluster.kinds().get(object.key().group_kind()).map_or("", |kind| &kind.plural);
        match left.first() {
            Some(late) if is_late => {
                let failure = error(format!("timed out waiting for the condition on {}/{}", plural(late), late.name()));
                Poll::done(failure).after(Output::printing(met))
            }
            _ => Poll { is_done: left.is_empty(), ..Poll::streaming(met) },
        }
    };
    Ok(Watch::until(Some(run.world().now() + call.duration("timeout")?.unwrap_or(30 * SECOND)), Box::new(check)))
}
