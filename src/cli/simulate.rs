//! `wavepool simulate`.

use super::{Report, input};
use crate::argocd::health::HealthStatus;
use crate::argocd::{OperationPhase, SyncRequest, SyncStatus};
use crate::cluster::{Millis, clock};
use crate::explain::{Board, Line, Timeline, narrate, of_run, troubled_child, why, with_caveats};
use crate::json;
use crate::world::{Ending, Run, Workspace};

pub(super) fn simulate(workspace: &Workspace) -> Result<Report, String> {
    let mut run = Run::starting_from(input::world());
    let (preview, warnings) = input::preview(workspace, run.world())?;
    let app = preview.app.name();
    workspace.sync(&mut run, SyncRequest::default()).map_err(|error| error.to_string())?;
    let ending = run.finish();
    let events = run.events_of_last_sync(app);
    let end = Timeline::new(events, app, &ending).end;
    let mut lines = narrate(events, app);
    lines.retain(|line| line.at <= end);

    let world = run.world_at(end);
    let no_sync = || world.halted().unwrap_or("the sync did not start").to_owned();
    let state = world.argocd.app(app).ok_or_else(no_sync)?;
    let operation = state.operation.as_ref().ok_or_else(no_sync)?;
    let sync = state.comparison.sync;
    let health = state.comparison.health;
    let own = of_run(state, &world.cluster, Some(&ending));
    // Children go on after their parent's sync.
    let last = run.world();
    let child = troubled_child(app, last, Some(&ending))
        .filter(|_| operation.phase == OperationPhase::Succeeded && health == HealthStatus::Healthy);
    let (suspect, cluster, story) = match &child {
        Some((child, story)) => (*child, &last.cluster, story.clone()),
        None => (state, &world.cluster, with_caveats(own, last.argocd.app(app).unwrap_or(state), last)),
    };
    let board = Board::of_run(suspect, cluster);
    let answers = why::culprit(&board, suspect, cluster).map(|card| why::answers(card, suspect, cluster));
    let deadlock = answers.into_iter().flatten().find_map(|answer| Some((answer.deadlock()?, answer.chain)));
    let account = format!("{} {}", story.headline, story.detail);
    let explanation = deadlock.iter().fold(account.clone(), |account, (cycle, _)| format!("{account} {cycle}"));
    let chain = deadlock.map(|(cycle, chain)| format!("{cycle}\n{}", chain.iter().map(cause).collect::<String>()));
    let caveats =
        board.in_order().flat_map(|card| card.caveats.iter().map(|caveat| format!("{}: {caveat}", card.key.title())));
    let caveats: Vec<String> = caveats.collect();

    // A halted run's statuses have not caught up with its last writes.
    let status = match ending {
        Ending::Halted(_) => String::new(),
        _ if child.is_some() => format!(
            "Child application {}: {} and {}.\n",
            suspect.app.name(),
            suspect.comparison.sync,
            suspect.comparison.health
        ),
        _ => format!("Sync status: {sync}. Health: {health}. Last sync: {}.\n", operation.phase),
    };
    let text = format!(
        "{}\n{account}{}\n{}{status}{}",
        lines.iter().map(row).collect::<String>(),
        story.place.map(|place| format!(" ({place})")).unwrap_or_default(),
        chain.unwrap_or_default(),
        caveats.iter().map(|caveat| format!("Note: {caveat}\n")).collect::<String>(),
    );
    let seconds = |at: Millis| at as f64 / 1000.0;
    let json = json!({
        "ending": match ending { Ending::Settled => "settled", Ending::Stuck => "stuck", Ending::Halted(_) => "stopped" },
        "phase": operation.phase.to_string(), "message": operation.message, "sync": sync.to_string(), "health": health.to_string(),
        "seconds": seconds(end), "explanation": explanation, "notes": caveats,
        "events": lines.iter().map(|line| json!({"at": seconds(line.at), "text": line.text})).collect::<Vec<_>>(),
    });
    let has_passed = ending == Ending::Settled
        && operation.phase == OperationPhase::Succeeded
        && health == HealthStatus::Healthy
        && sync != SyncStatus::Unknown
        && child.is_none();
    Ok(Report { text, json, warnings, has_passed })
}

fn cause(link: &why::Link) -> String {
    format!("  {}{}\n", link.text, link.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default())
}

fn row(line: &Line) -> String {
    format!("{:>6}  {}{}\n", clock::stopwatch(line.at), if line.is_milestone { "" } else { "  " }, line.text)
}
