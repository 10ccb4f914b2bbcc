//! Typed views over an object's JSON, so that each path is spelt once: `Deployment(object).replicas()`.
//!
//! A view borrows, and checks nothing. A manifest may be invalid, so a field that is absent or of the wrong type reads
//! as zero, empty or `None`. Views have the names of Kubernetes' own types, and a test holds their paths and types to
//! its schema.

mod field;
mod metadata;
mod networking;
mod pods;
mod policy;
mod rollouts;
mod storage;
mod workloads;

pub use field::{Declaration, List, Texts};
pub use metadata::*;
pub use networking::*;
pub use pods::*;
pub use policy::*;
pub use rollouts::*;
pub use storage::*;
pub use workloads::*;

/// The views of Kubernetes' own kinds. Those of Argo Rollouts have no schema to be held to.
pub const OF_KUBERNETES: &[&[Declaration]] = &[
    metadata::DECLARED,
    networking::DECLARED,
    pods::DECLARED,
    policy::DECLARED,
    storage::DECLARED,
    workloads::DECLARED,
];
