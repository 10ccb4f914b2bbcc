//! Why a Rollout is not Healthy, and its milestones as lines of text.

use crate::cluster::Cluster;
use crate::cluster::rollouts::{self, Milestone, Purpose, Step};
use crate::explain::reason::Reason;
use crate::explain::{Remedy, Tone, counted, duration};
use crate::manifest::{Json, Key, Object};

pub(super) fn tone_of(phase: &str) -> Tone {
    match phase {
        "Successful" => Tone::Good,
        "Failed" | "Error" => Tone::Bad,
        "Inconclusive" => Tone::Warning,
        _ => Tone::Busy,
    }
}

pub(in crate::explain) fn of_milestone(root: &Key, what: &Milestone) -> (Tone, String) {
    let name = root.title();
    match what {
        Milestone::Started { revision } => (Tone::Busy, format!("{name} starts its update to revision {revision}")),
        Milestone::StepDone { number, of } => (Tone::Neutral, format!("{name} has done step {number} of {of}")),
        Milestone::Paused => (Tone::Paused, format!("{name} pauses")),
        Milestone::Measured { metric, phase, value } => {
            let value = value.map(|value| format!(" at {value}")).unwrap_or_default();
            (tone_of(phase), format!("{name} measures {metric}{value}: {phase}"))
        }
        Milestone::Switched { service, revision } => {
            (Tone::Busy, format!("Service {service} now sends its traffic to revision {revision}"))
        }
        Milestone::ScaledDown { revision } => {
            (Tone::Neutral, format!("{name} removes the pods of revision {revision}"))
        }
        Milestone::Aborted => (Tone::Bad, format!("{name} is aborted")),
        Milestone::Retried => (Tone::Busy, format!("{name} tries its update again")),
        Milestone::Promoted { revision } => {
            (Tone::Good, format!("Revision {revision} of {name} is now the stable one"))
        }
    }
}

/// `pods` is what its pods have to say.
pub(in crate::explain) fn why_not_healthy(rollout: &Object, cluster: &Cluster, pods: Reason) -> Reason {
    let until = |at: u64| duration(at.saturating_sub(cluster.now()));
    if let Some(invalid) = rollout.condition("InvalidSpec") {
        let flaw = invalid.text("message").split_once(" is invalid: ").map_or("", |(_, flaw)| flaw);
        let field = flaw.split(':').next().unwrap_or_default().replace("strategy.steps", "strategy.canary.steps");
        return Reason::fault(format!("Argo Rollouts calls its spec invalid: “{}”.", flaw.replace('`', "'")), &field);
    }
    if rollout.flag("status.abort") && rollout.at("status.stableRS") != rollout.at("status.currentPodHash") {
        return aborted(rollout, cluster);
    }
    if rollout.text("status.phase") == "Paused" {
        return paused(rollout, &until);
    }
    if let Some(run) =
        current_runs(rollout, cluster).find(|run| run.text("status.phase") == "Running" && !pods.is_fault)
    {
        let is_in_the_way = run.text("metadata.labels.rollout-type") != Purpose::Background.label();
        if is_in_the_way {
            return analysing(rollout, &run, cluster);
        }
    }
    let deadline = rollouts::progress_deadline(rollout).filter(|_| pods.is_fault).map(|at| {
        let has_passed = rollout.text("status.phase") == "Degraded";
        match rollout.flag("spec.progressDeadlineAbort") {
            _ if has_passed => {
                "Its progress deadline has passed. Without `progressDeadlineAbort`, that aborts nothing.".into()
            }
            true => format!("It aborts at its progress deadline, in {}.", until(at)),
            false => format!("It turns Degraded at its progress deadline, in {}.", until(at)),
        }
    });
    pods.and(deadline)
}

fn current_runs<'a>(rollout: &'a Object, cluster: &Cluster) -> impl Iterator<Item = Object> + 'a {
    let names = Purpose::ALL.map(|purpose| rollout.at("status").at(purpose.status_path()).text("name"));
    rollouts::analysis_runs(cluster, rollout).into_iter().filter(move |run| names.contains(&run.name()))
}

fn step_field(rollout: &Object) -> String {
    match rollouts::current_step(rollout) {
        Some(_) => format!("spec.strategy.canary.steps[{}]", rollout.count("status.currentStepIndex")),
        None => "spec.strategy".into(),
    }
}

fn step_name(rollout: &Object) -> String {
    format!("step {} of {}", rollout.count("status.currentStepIndex") + 1, rollouts::steps(rollout).len())
}

fn paused(rollout: &Object, until: &dyn Fn(u64) -> String) -> Reason {
    let field = step_field(rollout);
    let end = rollouts::pause_end(rollout);
    let (text, field) = match rollout.text("status.message") {
        "CanaryPauseStep" => {
            let weight = rollouts::set_weight(rollout);
            (format!("It is paused at {}, with the weight at {weight}%.", step_name(rollout)), &*field)
        }
        "BlueGreenPause" => (
            "Its new pods are ready, and the active Service still points at the old ones.".into(),
            "spec.strategy.blueGreen",
        ),
        "InconclusiveAnalysisRun" => ("Its analysis was inconclusive, so a person must decide.".into(), &*field),
        _ => ("Someone has paused it.".into(), "spec.paused"),
    };
    match end.filter(|_| !rollout.flag("spec.paused")) {
        Some(end) => Reason::delay(format!("{text} It goes on in {}.", until(end)), field),
        None => Reason {
            remedy: Some(Remedy::Promote(rollout.key().clone())),
            ..Reason::delay(format!("{text} It waits until someone promotes it."), field)
        },
    }
}

/// The metrics of a run that have been measured, each with its result.
fn results(run: &Object) -> impl Iterator<Item = (&Json, &Json)> {
    run.list("spec.metrics").iter().filter_map(|metric| {
        Some((metric, run.list("status.metricResults").iter().find(|result| result.at("name") == metric.at("name"))?))
    })
}

/// What is wrong with the latest measurement, if anything.
fn complaint(metric: &Json, result: &Json, cluster: &Cluster) -> Option<String> {
    let name = metric.text("name");
    let last = result.list("measurements").last()?;
    let query = metric.text("provider.prometheus.query");
    match (last.text("phase"), rollouts::value_in(last)) {
        ("Error", _)
            if last.text("message").contains("index out of range")
                && rollouts::metric_value(cluster, query).is_none() =>
        {
            Some(format!("Prometheus has no data for the metric `{name}`"))
        }
        ("Error", _) => {
            Some(format!("the metric `{name}` gives the error “{}”", last.text("message").replace('`', "'")))
        }
        ("Failed", Some(value)) => Some(format!("the metric `{name}` failed at {value}")),
        ("Failed", None) if metric.has("provider.job") => Some(format!("the Job of the metric `{name}` failed")),
        ("Failed", None) => Some(format!("the metric `{name}` failed, with no data")),
        _ => None,
    }
}

fn analysing(rollout: &Object, run: &Object, cluster: &Cluster) -> Reason {
    let lead = match rollouts::current_step(rollout) {
        Some(Step::Analysis(_)) => format!("It is running the analysis of {}", step_name(rollout)),
        _ if run.text("metadata.labels.rollout-type") == Purpose::PrePromotion.label() => {
            "It is running the analysis that comes before the switch".into()
        }
        _ => "It is running the analysis that comes after the switch".into(),
    };
    let taken = results(run).map(|(_, result)| result.count("count")).sum::<u64>() as usize;
    match results(run).find_map(|(metric, result)| complaint(metric, result, cluster)) {
        Some(complaint) => Reason::fault(format!("{lead}, and {complaint}."), &step_field(rollout)),
        None if taken == 0 => Reason::delay(format!("{lead}."), &step_field(rollout)),
        None => Reason::delay(format!("{lead}, with {} so far.", counted(taken, "measurement")), &step_field(rollout)),
    }
}

fn aborted(rollout: &Object, cluster: &Cluster) -> Reason {
    let cause =
        current_runs(rollout, cluster).filter(|run| tone_of(run.text("status.phase")) == Tone::Bad).find_map(|run| {
            let found = results(&run).find_map(|(metric, result)| complaint(metric, result, cluster));
            found.or_else(|| Some(format!("its analysis says “{}”", run.text("status.message").replace('`', "'"))))
        });
    let lead = cause.map_or("Its update was aborted".into(), |cause| format!("It aborted its update because {cause}"));
    let text = format!(
        "{lead}. The traffic goes back to the old pods, but Git still holds the new version. Revert the commit, or retry."
    );
    Reason::fault(text, "spec.template.spec.containers[0].image")
}
