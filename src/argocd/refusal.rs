use std::fmt;

use super::{NAMESPACE, RenderError};

/// Why Argo CD's API turns a request down.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoSuchApp,
    AlreadySyncing,
    NotSyncing,
    NoRevision(String),
    Deleting,
    BlockedByWindow,
    RollbackWhileAutomated,
    NoDeployment { app: String, id: u64 },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (code, reason) = match self {
            Self::NoSuchApp => ("PermissionDenied", "permission denied".to_owned()),
            Self::AlreadySyncing => ("FailedPrecondition", "another operation is already in progress".to_owned()),
            Self::NotSyncing => {
                ("InvalidArgument", "Unable to terminate operation. No operation is in progress".to_owned())
            }
            Self::Deleting => ("FailedPrecondition", "application is deleting".to_owned()),
            Self::BlockedByWindow => ("PermissionDenied", "cannot sync: blocked by sync window".to_owned()),
            Self::RollbackWhileAutomated => {
                ("FailedPrecondition", "rollback cannot be initiated when auto-sync is enabled".to_owned())
            }
            Self::NoDeployment { app, id } => {
                ("InvalidArgument", format!("application {NAMESPACE}/{app} does not have deployment with id {id}"))
            }
            Self::NoRevision(name) => (
                "FailedPrecondition",
                format!("error resolving repo revision: {}", RenderError::NoRevision(name.clone())),
            ),
        };
        write!(f, "rpc error: code = {code} desc = {reason}")
    }
}
