//! A workshop: what an instructor hands out, and what comes back. `docs/teaching.md` is the guide.

mod forms;
mod grade;
mod hand_in;
mod kit;
mod plan;
mod results;
mod sketch;
mod status;
mod yaml;

pub use forms::{CheckForm, TrialForm};
pub use grade::{Column, Grader, Mark, Subject};
pub use hand_in::{Answer, HandIn};
pub use kit::{Agenda, WorkshopBundle};
pub use plan::{Activity, Drills, PLAN_FILE, Plan, Stop};
pub use results::{Learner, Results};
pub use sketch::{ChallengeDraft, Role};
pub use status::{Room, Standing, Status};
