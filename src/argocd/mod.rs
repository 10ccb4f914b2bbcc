//! Argo CD: rendering, comparison, health, the plan and the sync operation.

pub mod annotations;
mod app_state;
mod application;
mod automation;
mod compare;
mod controller;
mod events;
pub mod health;
mod operation;
mod plan;
mod render;
mod sync;
mod unsimulated;

pub use app_state::{AppState, HistoryEntry};
pub use application::{Application, IN_CLUSTER, REPOSITORY_URL, Retry, SyncOptions};
pub use compare::{Comparison, Pairing, ResourceStatus, SyncStatus};
pub use controller::{ArgoCd, Refusal};
pub use events::{AppEvent, Cause, Happening};
pub use operation::{Operation, OperationPhase, ResourceFilter, ResultCode, SyncRequest, TaskResult, Wait};
pub use plan::{Move, Plan, Slot, Task, TaskId, kind_rank};
pub use render::{Files, RenderError, Rendered, Repository, Revision, Target, render};
pub use sync::WAVE_PAUSE;

/// The release that is simulated.
pub const VERSION: &str = "v3.5.1";
/// Where Argo CD is installed, and so where Applications live.
pub const NAMESPACE: &str = "argocd";
