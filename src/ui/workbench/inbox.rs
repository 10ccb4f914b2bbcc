//! What Argo CD Notifications would have sent so far, and what its controller would have logged.

use leptos::prelude::*;

use crate::argocd::notifications::{Message, NotificationError};
use crate::argocd::{AppEvent, AppEventKind};
use crate::cluster::{Millis, clock};
use crate::session::Mode;
use crate::ui::icon::Icon;
use crate::ui::session::SessionState;
use crate::ui::widgets::prose;
use crate::world::{Event, EventKind};

const MAX_ROWS: usize = 200;

fn is_mail(event: &&Event) -> bool {
    matches!(
        event.kind,
        EventKind::App(AppEvent { what: AppEventKind::Notified(_) | AppEventKind::NotNotified(_), .. })
    )
}

#[component]
pub fn Inbox() -> impl IntoView {
    let session = SessionState::get();
    let player = session.player;
    let all =
        Memo::new(move |_| player.playback.read().run.events().iter().filter(is_mail).cloned().collect::<Vec<_>>());
    let count = Memo::new(move |_| {
        let now = if session.mode.get() == Mode::Run { player.frame.get() } else { Millis::MAX };
        all.read().partition_point(|event| event.at <= now)
    });
    let start = Memo::new(move |_| player.playback.read().timeline.start);
    let shown = move || all.get().into_iter().take(count.get()).enumerate().rev().take(MAX_ROWS).collect::<Vec<_>>();
    let row = move |(_, event): (usize, Event)| {
        let is_earlier = move || event.at < start.get();
        let time = move || event.at.checked_sub(start.get()).map_or("earlier".into(), clock::stopwatch);
        let content = match &event.kind {
            EventKind::App(AppEvent { app, what: AppEventKind::Notified(sent) }) => message(app, sent),
            EventKind::App(AppEvent { app, what: AppEventKind::NotNotified(logged) }) => complaint(app, logged),
            _ => ().into_any(),
        };
        view! {
            <li class:earlier=is_earlier>
                <time>{time}</time>
                {content}
            </li>
        }
    };
    let empty = || {
        let text = "No messages yet. One needs a trigger, a template and a service in `argocd-notifications-cm`, and a \
                    subscription.";
        view! {
            <p class="empty">
                <span>{prose(text)}</span>
            </p>
        }
    };
    view! {
        <div class="inbox" tabindex="0" role="group" aria-label="Inbox">
            <p class="caveat">
                {Icon::Info.view()}<span>"Nothing is ever sent. This is what Argo CD would send, newest first."</span>
            </p>
            <Show when=move || { count.get() > 0 } fallback=empty>
                <ol>
                    <For each=shown key=|(index, event)| format!("{index} {event:?}") children=row />
                </ol>
            </Show>
        </div>
    }
}

fn message(app: &str, message: &Message) -> AnyView {
    let Message { trigger, service, to, method, subject, body, omitted } = message.clone();
    let body = match body.trim_end() {
        "" => view! { <span class="muted">"(no text)"</span> }.into_any(),
        text => text.to_owned().into_any(),
    };
    view! {
        <div class="letter">
            <p class="envelope">
                <span>
                    <strong>{service}</strong>
                    " "
                    {method}
                    " "
                    {to}
                </span>
                <span>{prose(&format!("trigger `{trigger}`, app `{app}`"))}</span>
            </p>
            {(!subject.is_empty())
                .then(|| {
                    view! {
                        <p>
                            <strong>{subject}</strong>
                        </p>
                    }
                })}
            <p class="letter-body">{body}</p>
            {omitted
                .map(|kind| {
                    view! {
                        <p class="envelope">
                            <span>{prose(&format!("The template’s `{kind}` section is not simulated."))}</span>
                        </p>
                    }
                })}
        </div>
    }
    .into_any()
}

fn complaint(app: &str, complaint: &NotificationError) -> AnyView {
    let heading = if complaint.is_unsimulated { "Wavepool cannot tell" } else { "In the controller’s log" };
    view! {
        <div class="letter complaint">
            <p class="envelope">
                <strong>{Icon::Alert.view()}{heading}</strong>
                <span>{prose(&format!("app `{app}`"))}</span>
            </p>
            <p>{prose(&complaint.text)}</p>
        </div>
    }
    .into_any()
}
