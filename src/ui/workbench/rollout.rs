//! A Rollout's steps, pods, traffic and analysis, with the controls that act on it.

use leptos::prelude::*;

use crate::cluster::rollouts::RolloutCommand;
use crate::explain::{Gauge, Lane, Progress, Scale, Tone};
use crate::manifest::{Json, Key};
use crate::session::Intent;
use crate::ui::session::SessionState;
use crate::ui::widgets::{aria, prose, status, tone_name};
use crate::world::Action;

const MAX_ROLLOUTS: usize = 8;
const MAX_STEPS: usize = 40;
const MAX_PODS: usize = 20;
const COMMANDS: [(RolloutCommand, &str, &str); 4] = [
    (RolloutCommand::Promote, "Promote", "End the pause, or skip this step"),
    (RolloutCommand::PromoteFull, "Promote fully", "Skip every step and analysis that is left"),
    (RolloutCommand::Abort, "Abort", "Go back to the stable pods"),
    (RolloutCommand::Retry, "Retry", "Start the aborted update again"),
];

/// Every Rollout in the cluster.
pub fn all() -> AnyView {
    let session = SessionState::get();
    let keys = Memo::new(move |_| {
        let world = session.world.get();
        let keys = world.cluster.objects().map(|object| object.key()).filter(|key| key.is_rollout());
        keys.take(MAX_ROLLOUTS).cloned().collect::<Vec<_>>()
    });
    view! {
        <div class="rollouts">
            {move || keys.read().is_empty().then(absence)}
            {move || keys.get().into_iter().map(|key| panel(key, true)).collect_view()}
        </div>
    }
    .into_any()
}

pub fn one(key: Key) -> AnyView {
    let session = SessionState::get();
    let own = key.clone();
    let is_live = Memo::new(move |_| session.world.get().cluster.get(&own).is_some());
    view! { <div class="rollouts">{move || if is_live.get() { panel(key.clone(), false) } else { absence() }}</div> }
        .into_any()
}

fn absence() -> AnyView {
    view! { <p class="empty">"Once a Rollout is in the cluster, its steps, pods and traffic show here."</p> }.into_any()
}

fn panel(key: Key, has_title: bool) -> AnyView {
    let session = SessionState::get();
    let title = key.title();
    let key = StoredValue::new(key);
    let progress = Memo::new(move |_| {
        let cluster = &session.world.get().cluster;
        cluster.get(&key.read_value()).map(|rollout| Progress::of(rollout, cluster)).unwrap_or_default()
    });
    // The parts change apart, so that a measurement does not take the slider from under the pointer.
    let steps = Memo::new(move |_| progress.with(|all| (all.steps.clone(), all.current)));
    let lanes = Memo::new(move |_| progress.read().lanes.clone());
    let metrics = Memo::new(move |_| progress.read().gauges.iter().map(|one| one.metric.clone()).collect::<Vec<_>>());
    let step_list = move || {
        let (steps, current) = steps.get();
        let step = |(index, (tone, name)): (usize, (Tone, String))| {
            let name = if tone == Tone::Neutral { name.into_any() } else { status(tone, &name) };
            view! {
                <li data-tone=tone_name(tone) aria-current=(current == Some(index)).then_some("step")>
                    {name}
                </li>
            }
        };
        let first = current.unwrap_or_default().saturating_sub(MAX_STEPS - 1);
        steps.into_iter().enumerate().skip(first).take(MAX_STEPS).map(step).collect_view()
    };
    let button = move |(command, label, effect): (RolloutCommand, &'static str, &'static str)| {
        let is_of_use = move || progress.read().commands.contains(&command);
        let send_command = move |_| {
            if untrack(is_of_use) {
                session.send(Intent::Act(Action::RolloutCommand { rollout: key.get_value(), command }));
            }
        };
        // A button that is really disabled would drop the keyboard's focus.
        view! {
            <button class="button small" title=effect aria-disabled=move || aria(!is_of_use()) on:click=send_command>
                {label}
            </button>
        }
    };
    let note = move || match progress.with(|all| (all.is_updating, all.is_canary)) {
        (false, _) => "The steps run when the pod template changes. A first deploy skips them.",
        (true, true) => "With no traffic router, traffic follows the count of ready pods.",
        (true, false) => "Users reach only the pods that the active Service selects.",
    };
    let gauges = move || {
        let one = |(index, metric): (usize, Json)| {
            gauge(metric, Memo::new(move |_| progress.read().gauges.get(index).cloned()))
        };
        metrics.get().into_iter().enumerate().map(one).collect_view()
    };
    view! {
        <section class="rollout" aria-label=title.clone()>
            <div class="rollout-head">
                {has_title.then(|| view! { <h2>{title.clone()}</h2> })}
                <ol class="rollout-steps" aria-label="Steps of an update">
                    {step_list}
                </ol>
                {(session.config(|config| config.has_cluster_controls))
                    .then(|| view! { <div class="rollout-commands">{COMMANDS.map(button)}</div> })}
            </div>
            <div class="rollout-body">
                <div>
                    <h3>"Pods and traffic"</h3>
                    <ul class="lanes">{move || lanes.get().into_iter().map(lane).collect_view()}</ul>
                    <p class="muted">{note}</p>
                </div>
                {gauges}
            </div>
        </section>
    }
    .into_any()
}

fn lane(Lane { images, role, is_new, pods, share, services }: Lane) -> AnyView {
    let ready = format!("{} of {} pods ready", pods.iter().filter(|tone| **tone == Tone::Good).count(), pods.len());
    let dots = pods.iter().take(MAX_PODS).map(|tone| view! { <i data-tone=tone_name(*tone)></i> }).collect_view();
    let services = (!services.is_empty()).then(|| format!(" · Service {}", services.join(", ")));
    view! {
        <li class:new=is_new>
            <span class="lane-name">
                <code>{images}</code>
                " "
                <span class="muted">{role}{services}</span>
            </span>
            <span class="pods" role="img" aria-label=ready.clone() title=ready.clone()>
                {dots}
            </span>
            <span class="lane-bar" style=("--share", format!("{share}%"))></span>
            <strong>{format!("{share}%")}<span class="visually-hidden">" of the traffic"</span></strong>
        </li>
    }
    .into_any()
}

fn gauge(metric: Json, gauge: Memo<Option<Gauge>>) -> AnyView {
    let verdict = move || gauge.get()?.verdict.map(|(tone, word)| status(tone, &word));
    let measurements = move || {
        let all = gauge.get().map(|gauge| gauge.measurements).unwrap_or_default();
        let item = |(tone, text): (Tone, String)| view! { <li>{status(tone, &text)}</li> };
        match all.is_empty() {
            true => view! { <li class="muted">"No measurements of this revision."</li> }.into_any(),
            false => all.into_iter().rev().take(MAX_PODS).rev().map(item).collect_view().into_any(),
        }
    };
    let rule = |(verb, field): (&str, &str)| {
        metric.has(field).then(|| format!("{verb} if `{}`. ", metric.text(field).replace('`', "'")))
    };
    let rules = match metric.has("provider.job") {
        true => "Passes if its Job succeeds.".to_owned(),
        false => [("Passes", "successCondition"), ("Fails", "failureCondition")].into_iter().filter_map(rule).collect(),
    };
    let value = Memo::new(move |_| gauge.read().as_ref()?.value);
    let name = metric.text("name").to_owned();
    let slider = metric.has("provider.prometheus").then(|| slider(&metric, value));
    view! {
        <div class="gauge">
            <h3>{format!("Analysis: {name}")}{verdict}</h3>
            {slider}
            <p>{prose(&rules)}</p>
            <ol class="measurements" aria-label="Measurements">
                {measurements}
            </ol>
        </div>
    }
    .into_any()
}

/// What Prometheus answers, on a track that shows which values would pass.
fn slider(metric: &Json, value: Memo<Option<f64>>) -> AnyView {
    let session = SessionState::get();
    let Scale { max, step, tones } = Scale::of(metric);
    let query = metric.text("provider.prometheus.query").to_owned();
    let is_fixed = !session.config(|config| config.has_cluster_controls);
    let label = format!("What Prometheus answers for {}", metric.text("name"));
    let title = query.clone();
    let dragged = RwSignal::new(None::<f64>);
    let shown = move || dragged.get().or(value.get());
    let set = move |event: leptos::ev::Event| {
        session.send(Intent::Tamper(Action::SetMetric {
            query: query.clone(),
            value: event_target_value(&event).parse().ok(),
        }));
        dragged.set(None);
    };
    let zone = |zone: &[Tone]| view! { <i data-tone=tone_name(zone[0]) style=("flex", zone.len().to_string())></i> };
    let zones = tones.chunk_by(|one, next| one == next).map(zone).collect_view();
    let reading = move || shown().map_or("no data".into(), |value| value.to_string());
    let warning = move || {
        (!is_fixed && shown().is_none())
            .then(|| view! { <p class="caution">"Move the slider to give Prometheus a value to answer with."</p> })
    };
    view! {
        <div class="slider" class:unset=move || shown().is_none()>
            <span class="muted" title=title>
                "Prometheus says"
            </span>
            <span class="slider-track">
                <span aria-hidden="true">{zones}</span>
                <input
                    type="range"
                    min="0"
                    max=max.to_string()
                    step=step.to_string()
                    aria-label=label
                    aria-valuetext=reading
                    disabled=is_fixed
                    prop:value=move || shown().unwrap_or_default()
                    on:input=move |event| dragged.set(event_target_value(&event).parse().ok())
                    on:change=set
                />
            </span>
            <strong>{reading}</strong>
        </div>
        {warning}
    }
    .into_any()
}
