//! The notifications controller: it watches each Application, and writes a message when a trigger starts to hold.
//!
//! Nothing is sent. A message is an event, and so is each complaint that the real controller would log.

mod config;
mod delivery;
mod evaluation;
mod subscriptions;

use std::sync::Arc;

use config::Config;
pub use config::{Flaw, flaws};
use evaluation::TriggerEvaluation;

use super::polling::Wake;
use super::status::StatusVersion;
use super::{AppEventKind, AppState, NAMESPACE, Project};
use crate::cluster::clock::MINUTE;
use crate::cluster::{Cadence, Cluster, Millis};
use crate::collections::{Map, Set};
use crate::json;
use crate::manifest::{Key, Object};

pub const CONFIG_MAP: &str = "argocd-notifications-cm";
/// How often the controller looks at an Application that has not changed.
const RESYNC: Millis = MINUTE;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub trigger: String,
    pub service: String,
    /// The recipient, or a webhook's URL.
    pub to: String,
    /// Empty but for a webhook.
    pub method: String,
    /// Empty but for an email.
    pub subject: String,
    pub body: String,
    /// The template's section for this kind of service, which Wavepool leaves out.
    pub omitted: Option<String>,
}

/// Why a message that may have been due was not sent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NotificationError {
    pub text: String,
    /// If so, the real controller may well have sent it.
    pub is_unsimulated: bool,
}

pub(super) fn install(cluster: &mut Cluster) {
    let metadata = json!({"name": CONFIG_MAP, "namespace": NAMESPACE});
    cluster.seed(Object::new(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})));
}

pub fn is_configuration(key: &Key) -> bool {
    key.group_kind() == ("", "ConfigMap") && *key.name == *CONFIG_MAP
}

#[derive(Clone, Default)]
pub(super) struct Notifier {
    /// With the ConfigMap that it was read from.
    config: Option<(Object, Arc<Config>)>,
    watched: Map<Arc<str>, LastSeen>,
    written_bytes: usize,
}

/// What the controller last saw of an Application.
#[derive(Clone)]
struct LastSeen {
    at: Millis,
    app: Object,
    status: StatusVersion,
    /// The ConfigMap and the project. A change to these wakes nothing, and waits for the resync.
    surroundings: [Option<Object>; 2],
    reads_clock: bool,
    /// The real log repeats these at every evaluation. Only the first becomes an event.
    complaints: Set<NotificationError>,
}

impl Notifier {
    pub fn complaints(&self) -> impl Iterator<Item = &NotificationError> + Clone {
        self.watched.values().flat_map(|seen| &seen.complaints)
    }

    /// Call it whenever the status may have changed. Says whether it changed the cluster.
    pub fn observe(
        &mut self,
        state: &AppState,
        cluster: &mut Cluster,
        log: &mut Vec<AppEventKind>,
        wake: Wake,
    ) -> bool {
        let source = cluster.get(&Key::core("ConfigMap", NAMESPACE, CONFIG_MAP)).filter(|found| found.has("data"));
        source.cloned().is_some_and(|source| self.evaluate_if_due(source, state, cluster, log, wake))
    }

    fn evaluate_if_due(
        &mut self,
        source: Object,
        state: &AppState,
        cluster: &mut Cluster,
        log: &mut Vec<AppEventKind>,
        wake: Wake,
    ) -> bool {
        let Some(app) = state.live(cluster).cloned() else { return false };
        let name = app.key().name.clone();
        let now = cluster.now();
        let status = state.status_version();
        let surroundings = [Some(source.clone()), Project::of(&state.app, cluster).map(|project| project.0.clone())];
        let last = self.watched.get(&name).filter(|last| last.app.uid() == app.uid());
        if let Some(last) = last.filter(|last| last.status == status && last.app.is_same(&app)) {
            let is_stale = last.surroundings != surroundings;
            let resync = now.max(last.at + 1).next_multiple_of(RESYNC);
            if !is_stale && !last.reads_clock {
                return false;
            } else if resync > now {
                wake(resync, if is_stale { Cadence::Once } else { Cadence::Recurring });
                return false;
            }
        }
        let known = self.config.take().filter(|(known, _)| *known == source);
        let config = known.map_or_else(|| Arc::new(Config::read(&source)), |(_, config)| config);
        self.config = Some((source, config.clone()));

        let mut evaluation =
            TriggerEvaluation::new(&config, state.as_written(&app), surroundings[1].as_ref(), now, self.written_bytes);
        evaluation.run_triggers(&app);
        let is_new = |complaint: &&NotificationError| last.is_none_or(|last| !last.complaints.contains(complaint));
        log.extend(evaluation.complaints.iter().filter(is_new).cloned().map(AppEventKind::NotNotified));
        log.extend(evaluation.messages.drain(..).map(|message| AppEventKind::Notified(Arc::new(message))));
        let before = cluster.revision();
        evaluation.remember(&app, cluster);
        if evaluation.reads_clock {
            wake((now + 1).next_multiple_of(RESYNC), Cadence::Recurring);
        }
        let TriggerEvaluation { reads_clock, complaints, written_bytes, .. } = evaluation;
        self.written_bytes = written_bytes;
        self.watched.insert(name, LastSeen { at: now, app, status, surroundings, reads_clock, complaints });
        cluster.revision() != before
    }
}
