//! One evaluation of one Application: which triggers hold, and who has not been told yet.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::config::{Compiled, Condition, Config};
use super::subscriptions::{self, Destination, MAX_SUBSCRIPTIONS};
use super::{CONFIG_MAP, Message, NotificationError, delivery};
use crate::cluster::{Cluster, Millis, clock};
use crate::collections::{Map, Set};
use crate::interpreters::ErrorKind;
use crate::interpreters::expression::Expression;
use crate::json;
use crate::manifest::{Json, Object};

/// The annotation in which the controller remembers what it has sent.
const NOTIFIED: &str = "notified.notifications.argoproj.io";
const MAX_REMEMBERED: usize = 100;
const MAX_CONDITIONS: usize = 10;
const MAX_WRITTEN_BYTES: usize = 2_000_000;
/// Each message counts as at least this many bytes, so the limit on bytes also limits their number.
const ENVELOPE_BYTES: usize = 200;

pub(super) struct TriggerEvaluation<'a> {
    config: &'a Config,
    project: Option<&'a Object>,
    variables: Json,
    unix_seconds: u64,
    /// When each message was sent.
    notified: Map<String, u64>,
    pub messages: Vec<Message>,
    pub complaints: Set<NotificationError>,
    pub reads_clock: bool,
    /// In the whole run.
    pub written_bytes: usize,
}

impl<'a> TriggerEvaluation<'a> {
    pub fn new(config: &'a Config, app: Json, project: Option<&'a Object>, now: Millis, written_bytes: usize) -> Self {
        let notified = serde_json::from_str(app.at("metadata.annotations")[NOTIFIED].text("")).unwrap_or_default();
        let mut variables = json!({
            "context": config.settings.get("context").unwrap_or(&json!({})),
            "appProject": project.map_or(&json!({}), Object::json),
        });
        variables["app"] = app;
        let (messages, complaints, reads_clock) = Default::default();
        let unix_seconds = clock::unix_seconds(now);
        Self { config, project, variables, unix_seconds, notified, messages, complaints, reads_clock, written_bytes }
    }

    fn complain(&mut self, text: String, is_unsimulated: bool) {
        self.complaints.insert(NotificationError { text, is_unsimulated });
    }

    pub(super) fn run_triggers(&mut self, app: &Object) {
        let config = self.config;
        if let Some(flaw) = config.flaws.iter().find(|flaw| flaw.is_fatal) {
            let place = format!("`{}`, line {}", flaw.key, flaw.line.max(1));
            return self.complain(format!("`{CONFIG_MAP}` does not load. {place}: {}", flaw.message), false);
        }
        let Some(subscriptions) = subscriptions::of(app, self.project, config) else {
            return self.complain(format!("More than {MAX_SUBSCRIPTIONS} subscriptions are not simulated"), true);
        };
        for (trigger, destinations) in &subscriptions {
            match config.triggers.get(trigger) {
                None => self.complain(format!("trigger '{trigger}' is not configured"), false),
                Some(conditions) if conditions.len() > MAX_CONDITIONS => {
                    self.complain(
                        format!("`{trigger}`: more than {MAX_CONDITIONS} conditions are not simulated"),
                        true,
                    );
                }
                Some(conditions) => {
                    conditions.iter().enumerate().for_each(|(index, one)| self.run(trigger, index, one, destinations));
                }
            }
        }
    }

    fn run(&mut self, trigger: &str, index: usize, condition: &Condition, destinations: &Set<Destination>) {
        let Some(when) = self.evaluate(trigger, "when", &condition.when) else { return };
        let holds = when == Some(true.into());
        let mut prefix = String::new();
        if let Some(once_per) = condition.once_per.as_ref().filter(|_| holds) {
            prefix = match self.evaluate(trigger, "oncePer", once_per) {
                None => return,
                Some(None) => String::new(),
                Some(Some(Json::Null)) => "<nil>".into(),
                Some(Some(value)) => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
            };
            prefix.extend((!prefix.is_empty()).then_some(':'));
        }
        let hash = URL_SAFE_NO_PAD.encode(sha1_smol::Sha1::from(&condition.source).digest().bytes());
        for destination in destinations {
            let key = format!("{prefix}{trigger}:[{index}].{hash}:{}:{}", destination.service, destination.recipient);
            if !holds {
                // A `oncePer` value is part of the key, so that entry is kept when the condition stops holding.
                self.notified.remove(&key);
            } else if !self.notified.contains_key(&key) && self.send(trigger, &condition.send, destination) {
                self.notified.insert(key, self.unix_seconds);
            }
        }
    }

    /// `None` if it is not simulated, and `Some(None)` if it fails.
    fn evaluate(&mut self, trigger: &str, field: &str, expression: &Compiled<Expression>) -> Option<Option<Json>> {
        self.reads_clock |= expression.as_ref().is_ok_and(Expression::reads_clock);
        let unsimulated = match expression.as_ref().map(|one| one.evaluate(&self.variables, self.unix_seconds)) {
            Ok(Ok(value)) => return Some(Some(value)),
            Ok(Err(error)) if error.kind != ErrorKind::Unsimulated => {
                self.complain(format!("`{trigger}`: failed to execute {field} condition: {error}"), false);
                return Some(None);
            }
            Ok(Err(error)) => error.to_string(),
            Err(unsimulated) => unsimulated.clone(),
        };
        self.complain(format!("`{trigger}`: in `{field}`, {unsimulated}"), true);
        None
    }

    /// What fails is not remembered, and so is tried again at the next evaluation.
    fn send(&mut self, trigger: &str, templates: &[String], to: &Destination) -> bool {
        if self.written_bytes > MAX_WRITTEN_BYTES {
            self.complain(
                format!("More than {} MB of messages are not simulated", MAX_WRITTEN_BYTES / 1_000_000),
                true,
            );
            return false;
        }
        match delivery::write(trigger, templates, to, &mut self.variables, self.config) {
            Ok(message) => {
                self.written_bytes += ENVELOPE_BYTES + message.to.len() + message.subject.len() + message.body.len();
                self.messages.push(message);
                true
            }
            Err(NotificationError { text, is_unsimulated }) => {
                self.complain(format!("`{trigger}`: {text}"), is_unsimulated);
                false
            }
        }
    }

    pub fn remember(&mut self, app: &Object, cluster: &mut Cluster) {
        let mut newest: Vec<(String, u64)> = std::mem::take(&mut self.notified).into_iter().collect();
        // Of those sent in the same second, the ones from this evaluation are the newest.
        let known = app.annotation(NOTIFIED).unwrap_or_default();
        newest.sort_by_key(|(key, at)| (std::cmp::Reverse(*at), known.contains(key.as_str())));
        let kept: Json = newest.into_iter().take(MAX_REMEMBERED).collect();
        let text = kept.entries("").next().map(|_| kept.to_string());
        if text.as_deref() == app.annotation(NOTIFIED) {
            return;
        }
        cluster.edit(app.key(), |json| {
            let annotations = json.map_mut("metadata.annotations");
            match text {
                Some(text) => annotations[NOTIFIED] = text.into(),
                None => {
                    if let Some(all) = annotations.as_object_mut() {
                        all.remove(NOTIFIED);
                    }
                }
            }
        });
    }
}
