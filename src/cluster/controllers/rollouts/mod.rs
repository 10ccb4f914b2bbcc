//! Argo Rollouts v1.9.1: the controllers of Rollouts and AnalysisRuns. `docs/rollouts.md` says what is simulated.

mod analysis;
mod assessment;
mod blue_green;
mod canary;
mod causes;
mod commands;
mod conditions;
mod limits;
mod pass;
mod pauses;
mod providers;
mod rollout;
mod runs;

mod resources;
mod services;
mod sets;
mod spec;
mod status;
mod templates;
mod validation;
mod weights;

pub(in crate::cluster) use causes::Causes;
pub use causes::{invalid_spec, lacked_result};
pub use commands::{RolloutCommand, apply_command};
pub use conditions::progress_deadline;
pub use limits::unsimulated;
pub use providers::{judge, metric_value, set_metric, value_in};
pub use resources::{Revision, analysis_runs, revision_of, revisions, selected_revision, services_of};
pub use spec::{PauseReason, Purpose, Step, current_step, pause_end, pause_reason, set_weight, steps};
pub use templates::{analyses_of, templates_for};

use crate::cluster::{Cluster, ClusterEvent};
use crate::manifest::views::{AnalysisRun, Rollout};
use crate::manifest::{Key, KnownKind, Object};

/// An event in the course of an update.
#[derive(Clone, Debug, PartialEq)]
pub enum RolloutEvent {
    Started {
        revision: u64,
    },
    /// `number` counts from 1.
    StepDone {
        number: usize,
        of: usize,
    },
    Paused,
    Measured {
        metric: String,
        phase: &'static str,
        value: Option<f64>,
    },
    Switched {
        service: String,
        revision: u64,
    },
    ScaledDown {
        revision: u64,
    },
    Aborted,
    Retried,
    /// The revision has become the stable one.
    Promoted {
        revision: u64,
    },
}

pub(super) fn reconcile(cluster: &mut Cluster, object: &Object) {
    match KnownKind::named(&object.key().kind) {
        Some(KnownKind::Rollout) => rollout::reconcile(cluster, Rollout(object)),
        Some(KnownKind::AnalysisRun) => analysis::reconcile(cluster, AnalysisRun(object)),
        Some(KnownKind::Service) => services::release(cluster, object),
        Some(KnownKind::Experiment) => halt(cluster, object.key(), "is an experiment"),
        _ => {}
    }
}

/// `what` completes a sentence about the object.
fn halt(cluster: &mut Cluster, key: &Key, what: &str) {
    cluster.overrun = Some(format!("{} {what}, which Wavepool does not simulate.", cluster.root_of(key).title()));
}

fn announce(cluster: &mut Cluster, key: &Key, what: RolloutEvent) {
    cluster.outbox.push(ClusterEvent::Rollout { root: cluster.root_of(key), what });
}
