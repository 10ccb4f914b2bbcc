//! What has happened so far.

use leptos::prelude::*;

use crate::cluster::clock;
use crate::explain::Line;
use crate::session::Mode;
use crate::ui::browser;
use crate::ui::session::SessionState;
use crate::ui::widgets::tone_name;

const MAX_ROWS: usize = 1000;

#[component]
pub fn EventLog() -> impl IntoView {
    let session = SessionState::get();
    let player = session.player;
    let count = Memo::new(move |_| {
        let now = if session.mode.get() == Mode::Run { player.frame.get() } else { u64::MAX };
        player.playback.read().lines.partition_point(|line| line.at <= now)
    });
    let row = move |line: &Line| {
        let time = clock::stopwatch(line.at - player.playback.read_untracked().timeline.start);
        view! {
            <li class:milestone=line.is_milestone data-tone=tone_name(line.tone)>
                <time>{time}</time>
                <span>{line.text.clone()}</span>
            </li>
        }
    };
    let rows = move || {
        player
            .playback
            .get()
            .lines
            .iter()
            .take(count.get())
            .skip(count.get().saturating_sub(MAX_ROWS))
            .map(row)
            .collect_view()
    };
    Effect::watch(
        move || count.get(),
        |_, _, _| browser::with_element(".log", |log| log.set_scroll_top(log.scroll_height())),
        true,
    );
    view! {
        <Show
            when=move || player.has_run.get()
            fallback=|| view! { <p class="empty">"Each step of a sync is listed here as it happens."</p> }
        >
            <ol class="log" tabindex="0" aria-label="What happened">
                {rows}
            </ol>
        </Show>
    }
}
