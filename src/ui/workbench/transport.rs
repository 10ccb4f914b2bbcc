//! The player's buttons.

use leptos::prelude::*;

use super::bench::{Bench, Mode};
use crate::cluster::clock;
use crate::explain::duration;
use crate::ui::icon::Icon;
use crate::ui::widgets::IconButton;

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

#[component]
pub fn Transport() -> impl IntoView {
    let bench = Bench::get();
    let player = bench.player;
    let showing_run = move |act: fn(super::player::Player)| {
        move |_| {
            bench.set_mode(Mode::Run);
            act(player);
        }
    };
    let since_start = move |at: u64| clock::stopwatch(at.saturating_sub(player.playback.read().timeline.start));
    let idle = Memo::new(move |_| {
        player.playback.read().timeline.squeeze_around(player.time.get()).map(|(from, to)| to - from)
    });
    let skipping = move || {
        let length = idle.get().filter(|_| player.is_playing.get())?;
        Some(
            view! { <span class="skipping">{Icon::FastForward.view()}{format!("Fast-forwarding {}", duration(length))}</span> },
        )
    };
    let speed = move |speed: f64| view! { <option value=speed.to_string() selected=speed == player.speed.get_untracked()>{format!("{speed}×")}</option> };
    view! {
        <div class="transport">
            <IconButton icon=Icon::Start label="Go to the start" on:click=showing_run(|player| player.seek(0)) />
            <IconButton icon=Icon::StepBack label="Step back" on:click=showing_run(|player| player.step(false)) />
            <PlayButton />
            <IconButton icon=Icon::StepForward label="Step forward" on:click=showing_run(|player| player.step(true)) />
            <IconButton icon=Icon::End label="Jump to the end" on:click=showing_run(|player| player.seek(u64::MAX)) />
            <span class="clock">{move || since_start(player.frame.get())}</span>
            {skipping}
            <label class="speed">
                <span>"Speed"</span>
                <select aria-label="Speed" on:change=move |event| player.speed.set(event_target_value(&event).parse().unwrap_or(1.0))>
                    {SPEEDS.map(speed)}
                </select>
            </label>
        </div>
    }
}

#[component]
pub fn PlayButton() -> impl IntoView {
    let bench = Bench::get();
    let player = bench.player;
    let look = Memo::new(move |_| match (player.is_playing.get(), player.is_at_end()) {
        (true, _) => (Icon::Pause, "Pause"),
        (false, true) => (Icon::Replay, "Replay"),
        (false, false) => (Icon::Play, "Play"),
    });
    let press = move |_| {
        bench.set_mode(Mode::Run);
        if player.is_playing.get() {
            return player.pause();
        }
        if player.is_at_end() {
            player.seek(0);
        }
        player.play();
    };
    view! { <button class="button play-button" on:click=press>{move || look.get().0.view()}{move || look.get().1}</button> }
}
