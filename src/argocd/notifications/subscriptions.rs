//! Who is to be told of which trigger.

use super::config::Config;
use crate::cluster::api::labels;
use crate::collections::{Map, Set};
use crate::manifest::{Json, Object, read_documents};

const ANNOTATIONS: &str = "notifications.argoproj.io/";
pub(super) const MAX_SUBSCRIPTIONS: usize = 50;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Destination {
    pub service: String,
    pub recipient: String,
}

/// By trigger.
type Subscriptions = Map<String, Set<Destination>>;

/// Those of the ConfigMap, the Application and its project. `None` if there are too many.
pub(super) fn of(app: &Object, project: Option<&Object>, config: &Config) -> Option<Subscriptions> {
    let mut found = Collector { config, subscriptions: Subscriptions::new(), count: 0 };
    for default in config.settings.get("subscriptions").into_iter().flat_map(|list| list.list("")) {
        for recipient in default.texts("recipients").filter(|_| labels::selects(default.text("selector"), app)) {
            let mut parts = recipient.split(':');
            let service = parts.next().unwrap_or_default();
            let recipient = parts.next().unwrap_or_default();
            found.add(found.or_default(default.at("triggers"), None), service, recipient)?;
        }
    }
    for (name, value) in [app].into_iter().chain(project).flat_map(|object| object.entries("metadata.annotations")) {
        found.add_annotation(name.strip_prefix(ANNOTATIONS).unwrap_or_default(), value.text(""))?;
    }
    Some(found.subscriptions)
}

struct Collector<'a> {
    config: &'a Config,
    subscriptions: Subscriptions,
    count: usize,
}

impl<'a> Collector<'a> {
    fn or_default<'b>(&self, triggers: &'b Json, service: Option<&str>) -> &'b Json
    where
        'a: 'b,
    {
        let settings = &self.config.settings;
        let own = service.and_then(|service| settings.get(&format!("defaultTriggers.{service}")));
        own.or(settings.get("defaultTriggers")).filter(|_| triggers.list("").is_empty()).unwrap_or(triggers)
    }

    fn add(&mut self, triggers: &Json, service: &str, recipient: &str) -> Option<()> {
        for trigger in triggers.texts("") {
            let destination = Destination { service: service.into(), recipient: recipient.into() };
            self.count += usize::from(self.subscriptions.get_or_default(trigger.into()).insert(destination));
        }
        (self.count <= MAX_SUBSCRIPTIONS).then_some(())
    }

    fn add_annotation(&mut self, name: &str, value: &str) -> Option<()> {
        if let Some(ending) = name.strip_prefix("subscribe.") {
            let (triggers, service) = match ending.split('.').collect::<Vec<_>>()[..] {
                [trigger, service, ..] => (Json::from([trigger]), service),
                _ => (Json::Null, ending),
            };
            for recipient in value.split(';').map(str::trim).filter(|name| !name.is_empty() || value.is_empty()) {
                self.add(self.or_default(&triggers, Some(service)), service, recipient)?;
            }
        } else if name.starts_with("subscriptions") {
            let documents = read_documents(name, value).unwrap_or_default();
            for subscription in documents.iter().take(1).flat_map(|document| document.object.list("")) {
                for destination in subscription.list("destinations") {
                    let service = destination.text("service");
                    for recipient in destination.texts("recipients") {
                        self.add(self.or_default(subscription.at("trigger"), Some(service)), service, recipient)?;
                    }
                }
            }
        }
        Some(())
    }
}
