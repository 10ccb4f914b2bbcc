//! Argo Rollouts v1.9.1: the controllers of Rollouts and AnalysisRuns. `docs/rollouts.md` says what is simulated.
//!
//! A release build fetches this module on demand, so nothing in it may run in a cluster that has no Rollout.

mod analysis;
mod assessment;
mod blue_green;
mod canary;
mod commands;
mod conditions;
mod limits;
mod pass;
mod pauses;
mod providers;
mod rollout;
mod runs;
mod schema;
mod services;
mod sets;
mod spec;
mod status;
mod survey;
mod templates;
mod validation;
mod weights;

use crate::cluster::{Cluster, ClusterEvent};
use crate::manifest::{Key, Object};
pub use commands::{RolloutCommand, apply_command};
pub use conditions::progress_deadline;
pub use limits::unsimulated;
pub use providers::{judge, metric_value, set_metric, value_in};
pub(in crate::cluster) use schema::schema_errors;
pub use spec::{BLUE_GREEN, Purpose, Step, current_step, pause_end, set_weight, steps};
pub use survey::{Revision, analysis_runs, revision_of, revisions, selected_revision, services_of};
pub use templates::{analyses_of, templates_for};

/// A turn in the course of an update.
#[derive(Clone, Debug, PartialEq)]
pub enum Milestone {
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
    match &*object.key().kind {
        "Rollout" => rollout::reconcile(cluster, object),
        "AnalysisRun" => analysis::reconcile(cluster, object),
        "Service" => services::release(cluster, object),
        "Experiment" => halt(cluster, object.key(), "is an experiment"),
        _ => {}
    }
}

/// `what` completes a sentence about the object.
fn halt(cluster: &mut Cluster, key: &Key, what: &str) {
    cluster.overrun = Some(format!("{} {what}, which Wavepool does not simulate.", cluster.root_of(key).title()));
}

fn announce(cluster: &mut Cluster, key: &Key, what: Milestone) {
    cluster.outbox.push(ClusterEvent::Rollout { root: cluster.root_of(key), what });
}
