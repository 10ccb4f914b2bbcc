//! `argocd-notifications-cm`, read and compiled.

use crate::collections::Map;
use crate::interpreters::ErrorKind;
use crate::interpreters::expression::Expression;
use crate::interpreters::template::Template;
use crate::manifest::{Document, Json, Object, read_documents};

const SERVICE_TYPES: &str = "alertmanager awssqs email gcppubsub github googlechat grafana mattermost nats newrelic \
    opsgenie pagerduty pagerdutyv2 pushover rocketchat slack teams teams-workflows telegram webex webhook";

/// Something wrong in the ConfigMap, or beyond Wavepool.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    /// The key under `data`.
    pub key: String,
    /// The line of that key's value, from 1.
    pub line: usize,
    pub message: String,
    /// If so, the real controller sends nothing for any application.
    pub is_fatal: bool,
}

pub fn flaws(config_map: &Object) -> Vec<Flaw> {
    Config::read(config_map).flaws
}

/// `Err` says what is not simulated.
pub(super) type Compiled<T> = Result<T, String>;

#[derive(Clone)]
pub(super) struct Condition {
    pub source: String,
    pub when: Compiled<Expression>,
    pub once_per: Option<Compiled<Expression>>,
    pub send: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Service {
    pub kind: String,
    pub url: String,
}

/// Each text of a template, by its path.
pub(super) type Fields = Map<String, Compiled<Template>>;

#[derive(Default)]
pub(super) struct Config {
    pub services: Map<String, Service>,
    pub triggers: Map<String, Vec<Condition>>,
    pub templates: Map<String, Fields>,
    /// `context`, `subscriptions`, `defaultTriggers` and `defaultTriggers.SERVICE`.
    pub settings: Map<String, Json>,
    pub flaws: Vec<Flaw>,
}

impl Config {
    pub fn read(config_map: &Object) -> Self {
        let mut config = Self::default();
        for (key, text) in config_map.entries("data") {
            let (section, name) = key.split_once('.').unwrap_or((key, ""));
            let mut entry = Entry { key, text: text.text(""), document: None, flaws: &mut config.flaws };
            match (section, name) {
                ("trigger", _) => {
                    config.triggers.insert(name.into(), entry.conditions());
                }
                ("template", _) => {
                    config.templates.insert(name.into(), entry.fields());
                }
                ("service", _) => config.services.extend(entry.service(name)),
                ("context" | "subscriptions", "") | ("defaultTriggers", _) => {
                    config.settings.insert(key.clone(), entry.read(section != "context"));
                }
                _ => {}
            }
        }
        config
    }
}

/// One key of the ConfigMap, whose value is YAML again.
struct Entry<'a> {
    key: &'a str,
    text: &'a str,
    document: Option<Document>,
    flaws: &'a mut Vec<Flaw>,
}

impl Entry<'_> {
    fn report(&mut self, line: usize, message: String, is_fatal: bool) {
        self.flaws.push(Flaw { key: self.key.into(), line, message, is_fatal });
    }

    /// Where the text at `path` starts.
    fn line_of(&self, path: &str) -> usize {
        let line = self.document.as_ref().map_or(1, |document| document.origin.field(path).line);
        let written = self.text.lines().nth(line - 1).unwrap_or_default();
        line + usize::from(written.trim_end().trim_end_matches(['-', '+']).ends_with(['|', '>']))
    }

    fn read(&mut self, is_list: bool) -> Json {
        match read_documents(self.key, self.text) {
            Ok(documents) => self.document = documents.into_iter().next(),
            Err(error) => self.report(error.place.line, format!("not valid YAML: {}", error.problem), true),
        }
        let value = self.document.as_ref().map(|document| document.object.json().clone()).unwrap_or_default();
        if is_list && !value.is_null() && !value.is_array() {
            self.report(1, "it must be a list, with `- ` before each item".into(), true);
        } else if !is_list && !value.is_null() && !value.is_object() {
            self.report(1, "it must hold `name: value` pairs".into(), true);
        }
        value
    }

    fn service(&mut self, ending: &str) -> Option<(String, Service)> {
        let (kind, name) = ending.split_once('.').unwrap_or((ending, ending));
        let problem = if name.contains('.') || name.is_empty() {
            format!("invalid service key; expected 'service.<type>(.<name>)' but got '{}'", self.key)
        } else if !SERVICE_TYPES.split(' ').any(|known| known == kind) {
            format!("service type '{kind}' is not supported")
        } else {
            return Some((name.into(), Service { kind: kind.into(), url: self.read(false).text("url").into() }));
        };
        self.report(0, problem, true);
        None
    }

    fn conditions(&mut self) -> Vec<Condition> {
        let list = self.read(true);
        let condition = |(index, one): (usize, &Json)| {
            if !one.is_object() || (one.has("send") && !one.at("send").is_array()) {
                let message = "a condition needs `when`, and a list under `send`, as in `send: [my-template]`";
                self.report(self.line_of(&format!("{index}.send")), message.into(), true);
            }
            // The library reads `when: true` as text too.
            let text = |field: &str| match one.at(field) {
                Json::Bool(flag) => Some(flag.to_string()),
                other => other.as_str().filter(|text| !text.is_empty()).map(str::to_owned),
            };
            let source = text("when").unwrap_or_default();
            Condition {
                when: self.expression(index, "when", if source.is_empty() { "false" } else { &source }),
                once_per: text("oncePer").map(|source| self.expression(index, "oncePer", &source)),
                send: one.texts("send").map(str::to_owned).collect(),
                source,
            }
        };
        list.list("").iter().enumerate().map(condition).collect()
    }

    fn expression(&mut self, index: usize, field: &str, source: &str) -> Compiled<Expression> {
        Expression::parse(source).map_err(|error| {
            let line = self.line_of(&format!("{index}.{field}")) + error.line - 1;
            self.report(line, format!("in `{field}`, {error}"), error.kind == ErrorKind::Syntax);
            error.to_string()
        })
    }

    fn fields(&mut self) -> Fields {
        let value = self.read(false);
        let mut fields = Fields::new();
        let mut pending = vec![(String::new(), &value)];
        while let Some((path, value)) = pending.pop() {
            let below = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
            if ["message", "subject", "body", "path"].iter().any(|name| path.rsplit('.').next() == Some(name))
                && (value.is_object() || value.is_array())
            {
                let message = format!("`{path}` must be text. A value that starts with `{{` or `[` needs quotes");
                self.report(self.line_of(&path), message, true);
                continue;
            }
            pending.extend(value.entries("").map(|(name, value)| (below(name), value)));
            fields.extend(value.as_str().map(|text| (path.clone(), self.template(&path, text))));
        }
        fields
    }

    fn template(&mut self, path: &str, text: &str) -> Compiled<Template> {
        let parsed = Template::parse(text).map_err(|error| {
            let is_fatal = error.kind == ErrorKind::Syntax;
            let cause = if is_fatal { error.message.clone() } else { error.to_string() };
            self.report(self.line_of(path) + error.line - 1, format!("in `{path}`, {cause}"), is_fatal);
            cause
        });
        if text.contains(".secrets.") { Err("`.secrets` is not simulated".into()) } else { parsed }
    }
}
