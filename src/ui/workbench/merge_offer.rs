//! The offer to merge a pasted fragment into its resource.

use leptos::prelude::*;

use crate::course::{Fragment, Piece};
use crate::manifest::Key;
use crate::ui::notices::Notices;
use crate::ui::session::SessionState;
use crate::ui::widgets::prose;

#[component]
pub fn MergeOffer(offer: RwSignal<Option<Fragment>>) -> impl IntoView {
    let session = SessionState::get();
    let notices = Notices::get();
    let merge = move |_| {
        let Some(fragment) = offer.try_update(Option::take).flatten() else { return };
        match fragment.merged() {
            Ok(files) => session.update(|session| {
                session.edit_with_undo("The fragment is merged.".into(), |draft| draft.files = files)
            }),
            Err(error) => notices.say(error.to_string()),
        }
    };
    let row = move |candidates: &[Key], index: usize, piece: &Piece| {
        let choose = move |event| {
            let target = event_target_value(&event).parse().unwrap_or_default();
            // The list already shows the choice, and drawing it again would take the focus away.
            offer
                .update_untracked(|offer| offer.iter_mut().for_each(|fragment| fragment.pieces[index].target = target));
        };
        let option = |(other, key): (usize, &Key)| {
            view! {
                <option value=other selected=other == piece.target>
                    {key.title()}
                </option>
            }
        };
        view! {
            <label>
                <span>{prose(&piece.summary())}" into"</span>
                <select on:change=choose>{candidates.iter().enumerate().map(option).collect_view()}</select>
            </label>
        }
    };
    move || {
        offer.get().map(|Fragment { pieces, candidates, .. }| {
            view! {
                <div class="merge-offer" data-tone="busy" role="group" aria-label="Pasted fragment">
                    <p role="alert">
                        <strong>"That is a piece of a manifest."</strong>
                        " As pasted, it can erase fields. Merge it instead?"
                    </p>
                    {pieces.iter().enumerate().map(|(index, piece)| row(&candidates, index, piece)).collect_view()}
                    <div>
                        <button class="button primary small" on:click=merge>
                            "Merge"
                        </button>
                        <button class="button quiet small" on:click=move |_| offer.set(None)>
                            "Leave it as pasted"
                        </button>
                    </div>
                </div>
            }
        })
    }
}
