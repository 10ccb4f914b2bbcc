//! Work that travels to someone else, in a link, a code or a file.

mod code;
mod scene;
mod script;
mod stored_action;

pub use code::{from_code, to_code};
pub use scene::{Scene, secrets_in};
pub use script::Script;

pub use super::stored::MAX_BYTES;
