use leptos::prelude::*;

use crate::explain::board_as_svg;
use crate::session::Session;
use crate::ui::browser;
use crate::ui::session::SessionState;

/// The board as it is on the screen.
#[component]
pub fn PictureDialog() -> impl IntoView {
    let session = SessionState::get();
    let svg = untrack(|| board_as_svg(&session.board.get(), &session.peek(Session::story)));
    let source = format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(&svg)));
    view! {
        <div class="share">
            <div class="picture" tabindex="0" role="group" aria-label="Preview">
                <img src=source alt="The board" />
            </div>
            <button
                class="button primary"
                on:click=move |_| browser::download("wavepool-board.svg", &svg).unwrap_or_default()
            >
                "Download the SVG"
            </button>
        </div>
    }
}
