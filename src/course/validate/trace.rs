//! A run as text, for an author.

use crate::argocd::{AppEvent, AppEventKind};
use crate::cluster::{ClusterEvent, Millis, clock};
use crate::course::check::{TrialRun, Verdict};
use crate::explain::narrate;
use crate::shell::Output;
use crate::world::{Event, EventKind};

pub(super) fn of_output(line: &str, output: &Output) -> String {
    let printed = [&*output.stdout, &output.stderr, &output.notes].concat();
    let status = if output.exit == 0 { String::new() } else { format!("        | (exit {})\n", output.exit) };
    format!(
        "$ {}\n{}{status}",
        line.trim(),
        printed.lines().map(|line| format!("        | {line}\n")).collect::<String>()
    )
}

fn lines_of(event: &Event, usual: &str) -> Vec<String> {
    match &event.kind {
        EventKind::Cluster(ClusterEvent::ProgramStarted { program, .. }) => vec![format!("  {program} starts")],
        EventKind::Cluster(ClusterEvent::ProgramEnded { program, exit, .. }) => {
            vec![format!("  {program} exits {exit}")]
        }
        EventKind::App(AppEvent { what: AppEventKind::Notified(message), .. }) => {
            vec![format!("  message of {} to {}: {}", message.trigger, message.to, message.body.trim())]
        }
        kind => {
            let app = if let EventKind::App(event) = kind { &event.app } else { usual };
            let owner = if app == usual { String::new() } else { format!("[{app}] ") };
            let lines = narrate(std::slice::from_ref(event), app).into_iter();
            lines.map(|line| format!("{}{owner}{}", if line.is_milestone { "" } else { "  " }, line.text)).collect()
        }
    }
}

/// Times count from where conditions start to look, so those of the setup are negative.
pub(super) fn of_trial(trial: &TrialRun) -> String {
    let typed = trial.transcript.iter().map(|typed| (typed.at, of_output(&typed.line, &typed.output)));
    let end = trial.end();
    let events = trial.run.events().iter().take_while(|event| event.at <= end);
    let told = events.flat_map(|event| lines_of(event, &trial.app).into_iter().map(|line| (event.at, line + "\n")));
    let mut rows: Vec<(Millis, String)> = typed.chain(told).collect();
    rows.sort_by_key(|(at, _)| *at);
    let row = |(at, text): (Millis, String)| {
        let time = format!("{}{}", if at < trial.start { "-" } else { "" }, clock::stopwatch(at.abs_diff(trial.start)));
        format!("{time:>6}  {text}")
    };
    let statuses = trial.run.world().argocd.apps().map(|state| {
        let last = state.operation.as_ref().map(|operation| format!("{}: {}", operation.phase, operation.message));
        let conditions: String = state.conditions().map(|(kind, message)| format!(" [{kind}: {message}]")).collect();
        let name = state.app.name();
        let comparison = &state.comparison;
        format!(
            "{name}: {}, {}, {}{conditions}\n",
            comparison.sync,
            comparison.health,
            last.as_deref().unwrap_or("no sync")
        )
    });
    rows.into_iter().map(row).chain([format!("Ending: {:?}\n", trial.ending)]).chain(statuses).collect()
}

/// The goals that were missed.
pub(super) fn of_verdict(verdict: &Verdict) -> String {
    let missed = verdict.goals.iter().filter_map(|goal| Some(format!("{}: {}", goal.id, goal.miss.as_ref()?.account)));
    let all: Vec<String> = verdict.problems.iter().map(ToString::to_string).chain(missed).collect();
    if all.is_empty() { "no goal was missed".into() } else { all.join(" / ") }
}
