//! Events as lines of text.

use super::{Tone, rollout, slot_name};
use crate::argocd::health::HealthStatus;
use crate::argocd::{AppEvent, AppEventKind, Cause, OperationPhase, ResultCode};
use crate::cluster::api::{Verb, Write};
use crate::cluster::{ClusterEvent, Millis};
use crate::manifest::Place;
use crate::world::{Event, EventKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub at: Millis,
    pub tone: Tone,
    pub text: String,
    pub place: Option<Place>,
    /// Whether it opens or closes a step of the sync.
    pub is_milestone: bool,
}

/// The events that are worth a line, of one application and of the cluster.
pub fn narrate(events: &[Event], app: &str) -> Vec<Line> {
    let line = |event: &Event| {
        let (tone, text) = match &event.kind {
            EventKind::App(AppEvent { app: name, what }) if **name == *app => of_app(what)?,
            EventKind::App(_) => return None,
            EventKind::Cluster(what) => of_cluster(what)?,
        };
        let what = if let EventKind::App(AppEvent { what, .. }) = &event.kind { Some(what) } else { None };
        let place = if let Some(AppEventKind::Wrote { place, .. }) = what { place.clone() } else { None };
        let is_milestone = matches!(
            what,
            Some(
                AppEventKind::OperationStarted
                    | AppEventKind::WaveStarted(_)
                    | AppEventKind::OperationEnded { .. }
                    | AppEventKind::Retrying { .. }
                    | AppEventKind::DeletionStarted
                    | AppEventKind::DeletionEnded
            )
        );
        Some(Line { at: event.at, tone, text, place, is_milestone })
    };
    events.iter().filter_map(line).collect()
}

fn of_app(what: &AppEventKind) -> Option<(Tone, String)> {
    Some(match what {
        AppEventKind::OperationStarted => (Tone::Busy, "The sync starts".into()),
        AppEventKind::Retrying { attempt, .. } => {
            (Tone::Warning, format!("The attempt has failed, and retry {attempt} is to follow"))
        }
        AppEventKind::AttemptStarted => (Tone::Busy, "The retry starts".into()),
        AppEventKind::DeletionStarted => (Tone::Busy, "The application’s deletion starts".into()),
        AppEventKind::DeletionEnded => (Tone::Neutral, "The Application is gone".into()),
        AppEventKind::AppStatus { sync, health } => (Tone::Neutral, format!("The application is {sync} and {health}")),
        AppEventKind::Notified(message) => {
            (Tone::Neutral, format!("The trigger {} puts a message in the inbox", message.trigger))
        }
        AppEventKind::NotNotified(complaint) => {
            (Tone::Warning, format!("Notifications: {}", complaint.text.replace('`', "")))
        }
        AppEventKind::WaveStarted(slot) => (Tone::Busy, format!("{}, wave {}", slot.phase, slot.wave)),
        AppEventKind::Wrote { write: Write { verb, key }, cause, .. } => {
            let action = match (verb, cause) {
                (Verb::Create, _) => "is created".into(),
                (Verb::Update, _) => "is updated".into(),
                (_, Cause::Prune) => "is pruned".into(),
                (_, Cause::Policy(policy)) => format!("is deleted ({})", policy.name()),
                (_, Cause::Terminate) => "is deleted, as the sync was terminated".into(),
                (_, Cause::Cascade { .. }) => "is deleted with the application".into(),
                (_, Cause::DeleteHook(_)) => "has failed, and is deleted to be created again".into(),
                (_, Cause::ApplicationSet) => "is deleted, as its ApplicationSet no longer generates it".into(),
                (_, Cause::Wave(_)) => "is deleted, to be created again (Force)".into(),
            };
            (Tone::Neutral, format!("{} {action}", key.title()))
        }
        AppEventKind::TaskChanged { task, status: ResultCode::SyncFailed, message, .. } => {
            (Tone::Bad, format!("{} fails: {}", task.key.title(), message.replace('\n', " ")))
        }
        AppEventKind::TaskChanged { task, status: ResultCode::PruneSkipped, message, .. } => {
            (Tone::Warning, format!("{} is {message}", task.key.title()))
        }
        AppEventKind::TaskChanged { task, slot, phase: Some(phase), message, .. } if phase.is_failure() => {
            (Tone::Bad, format!("{} fails {}: {message}", task.key.title(), slot_name(*slot)))
        }
        AppEventKind::TaskChanged { task, is_hook: true, phase: Some(OperationPhase::Succeeded), .. } => {
            (Tone::Good, format!("{} has succeeded", task.key.title()))
        }
        AppEventKind::ResourceHealth { key, health, is_hook: false }
            if !matches!(health, HealthStatus::Missing | HealthStatus::Progressing) =>
        {
            ((*health).into(), format!("{} is {health}", key.title()))
        }
        AppEventKind::OperationEnded { phase, message } => {
            ((*phase).into(), format!("{phase}: {}", message.replace('\n', " ")))
        }
        _ => return None,
    })
}

fn of_cluster(what: &ClusterEvent) -> Option<(Tone, String)> {
    match what {
        ClusterEvent::PodChanged { pod, state, .. } if state.ends_with("BackOff") || state.ends_with("Error") => {
            Some((Tone::Bad, format!("{}: {state}", pod.title())))
        }
        ClusterEvent::Rollout { root, what } => Some(rollout::of_rollout_event(root, what)),
        _ => None,
    }
}
