//! The challenge that is being written.

use leptos::prelude::*;

use super::authoring::AuthoringState;
use crate::course::pack::Listing;
use crate::course::workshop::ChallengeDraft;

#[derive(Clone, Copy)]
pub struct ChallengeFormState {
    pub authoring: AuthoringState,
    pub challenge_draft: Memo<ChallengeDraft>,
}

impl ChallengeFormState {
    fn changed(self, change: impl FnOnce(&mut ChallengeDraft)) -> ChallengeDraft {
        let mut challenge_draft = self.challenge_draft.get_untracked();
        change(&mut challenge_draft);
        challenge_draft
    }

    pub fn change(self, change: impl FnOnce(&mut ChallengeDraft)) {
        self.authoring.save(self.changed(change).bundle);
    }

    pub fn change_with_undo(self, description: &str, change: impl FnOnce(&mut ChallengeDraft)) {
        self.authoring.save_with_undo(description, self.changed(change).bundle);
    }

    pub fn listing(self) -> Option<Listing> {
        self.challenge_draft
            .with(|challenge_draft| challenge_draft.bundle.index().ok()?.find(&challenge_draft.id).cloned())
    }
}
