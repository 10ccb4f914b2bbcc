//! A bar for each task, and a handle to scrub with.

use leptos::ev;
use leptos::prelude::*;

use crate::cluster::clock;
use crate::explain::{Bar, Episode, Span, Timeline, Tone, duration};
use crate::session::{Intent, Mode};
use crate::ui::session::{PlayerState, SessionState};
use crate::ui::widgets::tone_name;

const MAX_ROWS: usize = 100;

fn percent(timeline: &Timeline, position: f64) -> f64 {
    if timeline.length() > 0.0 { 100.0 * position / timeline.length() } else { 0.0 }
}

fn span_style(timeline: &Timeline, from: u64, to: u64) -> String {
    let [from, to] = [from, to].map(|at| percent(timeline, timeline.position_of(at.min(timeline.end))));
    format!("left:{from:.2}%;width:{:.2}%", to - from)
}

#[component]
pub fn TimelineView(has_rows: bool) -> impl IntoView {
    let session = SessionState::get();
    let player = session.player;
    let scrub = move |event: ev::Event| {
        session.send(Intent::Scrub(event_target_value(&event).parse().unwrap_or_default()));
    };
    let step = move |event: ev::KeyboardEvent| {
        if let key @ ("ArrowLeft" | "ArrowRight") = &*event.key() {
            event.prevent_default();
            session.send(if key == "ArrowRight" { Intent::StepForward } else { Intent::StepBack });
        }
    };
    let squeezes = move || {
        let timeline = &player.playback.get().timeline;
        let squeeze = |&(from, to): &(u64, u64)| {
            view! {
                <span class="squeeze" style=span_style(timeline, from, to)>
                    {duration(to - from)}
                </span>
            }
        };
        timeline.squeezed.iter().map(squeeze).collect_view()
    };
    let rows = move || {
        let timeline = &player.playback.get().timeline;
        let rows = timeline.rows();
        // Of many tasks, those that take time are the ones to see.
        let is_worth_a_row = |bars: &&Vec<&Bar>| {
            rows.len() <= 5 || bars.iter().any(|bar| bar.end != Some(bar.start) || bar.outcome != Tone::Good)
        };
        let of_task = |bars: &Vec<&Bar>| {
            let spans: Vec<Span> = bars.iter().map(|bar| (bar.start, bar.end, bar.outcome)).collect();
            row(player, timeline, bars[0].task.key.title(), &spans)
        };
        let attempts =
            (!timeline.attempts.is_empty()).then(|| row(player, timeline, "Attempts".into(), &timeline.attempts));
        attempts.into_iter().chain(rows.iter().filter(is_worth_a_row).take(MAX_ROWS).map(of_task)).collect_view()
    };
    let playhead = move || format!("{:.2}%", percent(&player.playback.read().timeline, player.position.get()));
    view! {
        <div class="timeline" class:with-rows=has_rows class:idle=move || session.mode.get() == Mode::Plan>
            <div class="scrubber">
                <span class="row-name">{has_rows.then(|| view! { <EpisodePicker /> })}</span>
                <div class="track" style=("--playhead", playhead)>
                    {squeezes}
                    <input
                        type="range"
                        aria-label="Time"
                        step="any"
                        max=move || player.playback.read().timeline.length()
                        prop:value=move || {
                            player.playback.track();
                            player.position.get()
                        }
                        aria-valuetext=move || clock::stopwatch(
                            player.frame.get().saturating_sub(player.playback.read().timeline.start),
                        )
                        on:input=scrub
                        on:keydown=step
                    />
                </div>
            </div>
            {has_rows
                .then(|| {
                    view! {
                        <div class="task-rows">
                            <div class="rows" tabindex="0" role="group" aria-label="How long each task took">
                                {rows}
                            </div>
                            <div class="playhead">
                                <i style=("translate", playhead)></i>
                            </div>
                        </div>
                    }
                })}
        </div>
    }
}

/// How the value of an earlier run's option starts. An episode's is its time.
const EARLIER_RUN: &str = "run ";

/// Goes back to something that was done earlier, in this run or in one that was left.
#[component]
fn EpisodePicker() -> impl IntoView {
    let session = SessionState::get();
    let playback = session.player.playback;
    let episodes = Memo::new(move |_| playback.read().episodes.clone());
    let option = move |(index, episode): (usize, &Episode)| {
        view! {
            <option value=episode.start prop:selected=move || playback.read().episode == index>
                {format!("{}. {}", index + 1, episode.title)}
            </option>
        }
    };
    let earlier: Memo<Vec<String>> =
        session.memo(|session| session.earlier_runs().iter().map(|run| run.title.replace('`', "")).collect());
    let earlier_runs = move || {
        let option = |(index, title): (usize, &String)| view! { <option value=format!("{EARLIER_RUN}{index}")>{format!("Run {}: {title}", index + 1)}</option> };
        let options = earlier.read().iter().enumerate().map(option).collect_view();
        (!earlier.read().is_empty()).then(|| view! { <optgroup label="Earlier runs">{options}</optgroup> })
    };
    let choose = move |event| {
        let value = event_target_value(&event);
        session.send(match value.strip_prefix(EARLIER_RUN) {
            Some(index) => Intent::OpenEarlierRun(index.parse().unwrap_or_default()),
            None => Intent::OpenEpisode(value.parse().unwrap_or_default()),
        });
    };
    let has_choice = Memo::new(move |_| episodes.read().len() > 1 || !earlier.read().is_empty());
    view! {
        <Show when=move || has_choice.get() fallback=move || episodes.read().first().map(|only| only.title)>
            <select aria-label="Part of the run" on:change=choose>
                {move || {
                    episodes
                        .read()
                        .is_empty()
                        .then(|| {
                            view! {
                                <option selected disabled>
                                    "No sync yet"
                                </option>
                            }
                        })
                }}
                {move || episodes.read().iter().enumerate().map(option).collect_view()}
                {earlier_runs}
            </select>
        </Show>
    }
}

fn row(player: PlayerState, timeline: &Timeline, name: String, spans: &[Span]) -> AnyView {
    view! {
        <div class="row">
            <span class="row-name" title=name.clone()>
                {name.clone()}
            </span>
            <div class="track">{spans.iter().map(|one| span(player, timeline, *one)).collect_view()}</div>
        </div>
    }
    .into_any()
}

fn span(player: PlayerState, timeline: &Timeline, (start, end, outcome): Span) -> AnyView {
    let tone = move || match player.frame.get() {
        now if now < start => Tone::Neutral,
        now if end.is_none_or(|end| now < end) => Tone::Busy,
        _ => outcome,
    };
    let length =
        end.map_or("never done".into(), |end| if end == start { "at once".into() } else { duration(end - start) });
    let style = span_style(timeline, start, end.unwrap_or(u64::MAX));
    view! {
        <span
            class="bar"
            role="img"
            title=length.clone()
            aria-label=length
            data-tone=move || tone_name(tone())
            style=style
        ></span>
    }
    .into_any()
}
