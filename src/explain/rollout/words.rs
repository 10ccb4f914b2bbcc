//! Why a Rollout is not Healthy, and its events as lines of text.

use crate::cluster::Cluster;
use crate::cluster::rollouts::{self, PauseReason, Purpose, RolloutEvent, Step};
use crate::explain::reason::Reason;
use crate::explain::{Remedy, Tone, counted, duration};
use crate::manifest::views::{AnalysisRun, Metric, MetricResult, Rollout};
use crate::manifest::{Key, Object};

pub(super) fn tone_of(phase: &str) -> Tone {
    match phase {
        "Successful" => Tone::Good,
        "Failed" | "Error" => Tone::Bad,
        "Inconclusive" => Tone::Warning,
        _ => Tone::Busy,
    }
}

pub(in crate::explain) fn of_rollout_event(root: &Key, what: &RolloutEvent) -> (Tone, String) {
    let name = root.title();
    match what {
        RolloutEvent::Started { revision } => (Tone::Busy, format!("{name} starts its update to revision {revision}")),
        RolloutEvent::StepDone { number, of } => (Tone::Neutral, format!("{name} has done step {number} of {of}")),
        RolloutEvent::Paused => (Tone::Paused, format!("{name} pauses")),
        RolloutEvent::Measured { metric, phase, value } => {
            let value = value.map(|value| format!(" at {value}")).unwrap_or_default();
            (tone_of(phase), format!("{name} measures {metric}{value}: {phase}"))
        }
        RolloutEvent::Switched { service, revision } => {
            (Tone::Busy, format!("Service {service} now sends its traffic to revision {revision}"))
        }
        RolloutEvent::ScaledDown { revision } => {
            (Tone::Neutral, format!("{name} removes the pods of revision {revision}"))
        }
        RolloutEvent::Aborted => (Tone::Bad, format!("{name} is aborted")),
        RolloutEvent::Retried => (Tone::Busy, format!("{name} tries its update again")),
        RolloutEvent::Promoted { revision } => {
            (Tone::Good, format!("Revision {revision} of {name} is now the stable one"))
        }
    }
}

/// `pods` is what its pods have to say.
pub(in crate::explain) fn why_not_healthy(rollout: Rollout, cluster: &Cluster, pods: Reason) -> Reason {
    let until = |at: u64| duration(at.saturating_sub(cluster.now()));
    if let Some(invalid) = rollouts::invalid_spec(cluster, rollout.key()) {
        let flaw = format!("{}: {}", invalid.path, invalid.detail);
        // The controller leaves `canary` out of the path of a step.
        let field = invalid.path.replace("strategy.steps", "strategy.canary.steps");
        return Reason::fault(format!("Argo Rollouts calls its spec invalid: “{}”.", flaw.replace('`', "'")), &field);
    }
    if rollout.status().abort() && !rollout.status().is_fully_promoted() {
        return aborted(rollout, cluster);
    }
    if rollout.status().phase() == "Paused" {
        return paused(rollout, until);
    }
    if let Some(run) =
        current_runs(rollout, cluster).find(|run| AnalysisRun(run).status().phase() == "Running" && !pods.is_fault)
    {
        let is_in_the_way = Purpose::of(&run) != Some(Purpose::Background);
        if is_in_the_way {
            return analysing(rollout, AnalysisRun(&run), cluster);
        }
    }
    let deadline = rollouts::progress_deadline(rollout).filter(|_| pods.is_fault).map(|at| {
        let has_passed = rollout.status().phase() == "Degraded";
        match rollout.progress_deadline_abort() {
            _ if has_passed => {
                "Its progress deadline has passed. Without `progressDeadlineAbort`, that aborts nothing.".into()
            }
            true => format!("It aborts at its progress deadline, in {}.", until(at)),
            false => format!("It turns Degraded at its progress deadline, in {}.", until(at)),
        }
    });
    pods.and(deadline)
}

fn current_runs<'a>(rollout: Rollout<'a>, cluster: &Cluster) -> impl Iterator<Item = Object> + 'a {
    let names = Purpose::ALL.map(|purpose| purpose.run_in(rollout.status()).name());
    rollouts::analysis_runs(cluster, &rollout).into_iter().filter(move |run| names.contains(&run.name()))
}

fn step_field(rollout: Rollout) -> String {
    match rollouts::current_step(rollout) {
        Some(_) => format!("spec.strategy.canary.steps[{}]", rollout.status().step_index()),
        None => "spec.strategy".into(),
    }
}

fn step_name(rollout: Rollout) -> String {
    format!("step {} of {}", rollout.status().step_index() + 1, rollouts::steps(rollout).len())
}

fn paused(rollout: Rollout, until: impl Fn(u64) -> String) -> Reason {
    let field = step_field(rollout);
    let end = rollouts::pause_end(rollout);
    let (text, field) = match rollouts::pause_reason(rollout) {
        Some(PauseReason::CanaryStep) => {
            let weight = rollouts::set_weight(rollout);
            (format!("It is paused at {}, with the weight at {weight}%.", step_name(rollout)), &*field)
        }
        Some(PauseReason::BlueGreen) => (
            "Its new pods are ready, and the active Service still points at the old ones.".into(),
            Rollout::PATH.blue_green,
        ),
        Some(PauseReason::InconclusiveAnalysis) => {
            ("Its analysis was inconclusive, so a person must decide.".into(), &*field)
        }
        None => ("Someone has paused it.".into(), Rollout::PATH.paused),
    };
    match end.filter(|_| !rollout.paused()) {
        Some(end) => Reason::delay(format!("{text} It goes on in {}.", until(end)), field),
        None => Reason {
            remedy: Some(Remedy::Promote(rollout.key().clone())),
            ..Reason::delay(format!("{text} It waits until someone promotes it."), field)
        },
    }
}

/// The metrics of a run that have been measured, each with its result.
fn results(run: AnalysisRun<'_>) -> impl Iterator<Item = (Metric<'_>, MetricResult<'_>)> {
    run.metrics().filter_map(move |metric| {
        Some((metric, run.status().metric_results().find(|result| result.name() == metric.name())?))
    })
}

/// What is wrong with the latest measurement, if anything.
fn measurement_problem(run: AnalysisRun, metric: Metric, result: MetricResult, cluster: &Cluster) -> Option<String> {
    let name = metric.name();
    let last = result.measurements().next_back()?;
    let query = metric.prometheus_query();
    match (last.phase(), rollouts::value_in(last)) {
        ("Error", _)
            if rollouts::lacked_result(cluster, run.key(), name)
                && rollouts::metric_value(cluster, query).is_none() =>
        {
            Some(format!("Prometheus has no data for the metric `{name}`"))
        }
        ("Error", _) => Some(format!("the metric `{name}` gives the error “{}”", last.message().replace('`', "'"))),
        ("Failed", Some(value)) => Some(format!("the metric `{name}` failed at {value}")),
        ("Failed", None) if metric.job().is_some() => Some(format!("the Job of the metric `{name}` failed")),
        ("Failed", None) => Some(format!("the metric `{name}` failed, with no data")),
        _ => None,
    }
}

fn analysing(rollout: Rollout, run: AnalysisRun, cluster: &Cluster) -> Reason {
    let lead = match rollouts::current_step(rollout) {
        Some(Step::Analysis(_)) => format!("It is running the analysis of {}", step_name(rollout)),
        _ if Purpose::of(&run) == Some(Purpose::PrePromotion) => {
            "It is running the analysis that comes before the switch".into()
        }
        _ => "It is running the analysis that comes after the switch".into(),
    };
    let taken = results(run).map(|(_, result)| result.count()).sum::<u64>() as usize;
    match results(run).find_map(|(metric, result)| measurement_problem(run, metric, result, cluster)) {
        Some(problem) => Reason::fault(format!("{lead}, and {problem}."), &step_field(rollout)),
        None if taken == 0 => Reason::delay(format!("{lead}."), &step_field(rollout)),
        None => Reason::delay(format!("{lead}, with {} so far.", counted(taken, "measurement")), &step_field(rollout)),
    }
}

fn aborted(rollout: Rollout, cluster: &Cluster) -> Reason {
    let cause = current_runs(rollout, cluster)
        .filter(|run| tone_of(AnalysisRun(run).status().phase()) == Tone::Bad)
        .find_map(|run| {
            let run = AnalysisRun(&run);
            let found = results(run).find_map(|(metric, result)| measurement_problem(run, metric, result, cluster));
            found.or_else(|| {
                Some(format!("its analysis says “{}”", run.status().message().unwrap_or_default().replace('`', "'")))
            })
        });
    let lead = cause.map_or("Its update was aborted".into(), |cause| format!("It aborted its update because {cause}"));
    let text = format!(
        "{lead}. The traffic goes back to the old pods, but Git still holds the new version. Revert the commit, or retry."
    );
    Reason::fault(text, "spec.template.spec.containers[0].image")
}
