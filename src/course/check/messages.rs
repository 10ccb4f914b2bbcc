//! Conditions on what the notifications controller has written.

use super::snapshot::{Finding, TrialSnapshot, found};
use crate::argocd::notifications::Message;
use crate::argocd::{AppEvent, AppEventKind};
use crate::course::pack::Messages;
use crate::world::{Event, EventKind};

const QUOTED_LETTERS: usize = 120;

impl Messages {
    fn admits(&self, app: &str, message: &Message) -> bool {
        let text = format!("{} {}", message.subject, message.body);
        self.app.as_ref().is_none_or(|name| name == app)
            && message.to.contains(&self.to)
            && self.containing.iter().all(|words| text.contains(words))
    }

    /// ` to releases that says “web”`
    fn description(&self) -> String {
        let about = self.app.as_ref().map(|name| format!(" about `{name}`")).unwrap_or_default();
        let to = if self.to.is_empty() { String::new() } else { format!(" to `{}`", self.to) };
        let words = self.containing.join("” and “");
        format!("{about}{to}{}", if words.is_empty() { words } else { format!(" with “{words}”") })
    }
}

fn happening(event: &Event) -> Option<(&str, &AppEventKind)> {
    if let EventKind::App(AppEvent { app, what }) = &event.kind { Some((app, what)) } else { None }
}

fn quoted(message: &Message) -> String {
    let text: String = message.body.trim().chars().take(QUOTED_LETTERS).collect();
    format!("“{}”", text.replace('`', "'").replace('\n', " "))
}

impl TrialSnapshot<'_> {
    pub(super) fn messages(&self, wanted: &Messages) -> Finding {
        let fresh = self.events.iter().rev().filter_map(|event| match happening(event)? {
            (_, AppEventKind::NotNotified(complaint)) => Some(complaint),
            _ => None,
        });
        // A complaint is an event only once, so one from before the start may still stand.
        let mut complaints = self.world.argocd.complaints().chain(fresh);
        if let Some(gap) = complaints.clone().find(|complaint| complaint.is_unsimulated) {
            return self.derailed(format!("Wavepool cannot tell which messages would be sent. {}.", gap.text));
        }
        let all = self.events.iter().filter_map(|event| match happening(event)? {
            (app, AppEventKind::Notified(message)) => Some((event.at, &**message, wanted.admits(app, message))),
            _ => None,
        });
        let (fitting, others): (Vec<_>, Vec<_>) = all.partition(|(.., fits)| *fits);
        let holds = wanted.are.admits(fitting.len() as u64);
        let which = wanted.description();
        let (account, at) = match (&fitting[..], others.last()) {
            ([(at, only, _)], _) => {
                (format!("One message{which} went out, at {}: {}", self.clock(*at), quoted(only)), *at)
            }
            ([.., (at, last, _)], _) => {
                let count = fitting.len();
                let time = self.clock(*at);
                (format!("{count} messages{which} went out, the last at {time}: {}", quoted(last)), *at)
            }
            ([], Some((at, other, _))) => {
                (format!("No message{which} went out. One to `{}` said {}", other.to, quoted(other)), *at)
            }
            ([], None) => {
                let cause = complaints.next().map(|complaint| format!(" The controller logged: {}.", complaint.text));
                (format!("No message{which} went out.{}", cause.unwrap_or_default()), self.at)
            }
        };
        found(holds, account, at)
    }
}
