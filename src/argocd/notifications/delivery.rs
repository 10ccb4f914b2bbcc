//! Templates and a destination to a message.

use super::config::{Config, Fields};
use super::subscriptions::Destination;
use super::{Message, NotificationError};
use crate::interpreters::ErrorKind;
use crate::manifest::Json;

const MAX_TEMPLATES: usize = 10;

fn failed(text: String) -> NotificationError {
    NotificationError { text, is_unsimulated: false }
}

fn unsimulated(text: String) -> NotificationError {
    NotificationError { text, is_unsimulated: true }
}

pub(super) fn write(
    trigger: &str,
    templates: &[String],
    Destination { service: name, recipient }: &Destination,
    variables: &mut Json,
    config: &Config,
) -> Result<Message, NotificationError> {
    let service =
        config.services.get(name).ok_or_else(|| failed(format!("notification service '{name}' is not supported")))?;
    if templates.len() > MAX_TEMPLATES {
        return Err(unsimulated(format!("more than {MAX_TEMPLATES} templates in one message are not simulated")));
    }
    let find = |name: &String| {
        config.templates.get_key_value(name).ok_or_else(|| failed(format!("template '{name}' is not supported")))
    };
    let templates: Vec<(&String, &Fields)> = templates.iter().map(find).collect::<Result<_, _>>()?;
    variables.put("serviceType", name.as_str());
    variables.put("recipient", recipient.as_str());
    // Of several templates, the last that gives any text wins.
    let fill = |path: &str| {
        let mut texts = templates.iter().rev().map(|(name, fields)| filled(name, fields, path, variables));
        texts.find(|text| !text.as_ref().is_ok_and(String::is_empty)).unwrap_or(Ok(String::new()))
    };
    let has =
        |section: &str| templates.iter().flat_map(|(_, fields)| fields.keys()).any(|key| key.starts_with(section));
    let mut message = Message {
        trigger: trigger.into(),
        service: name.clone(),
        to: recipient.clone(),
        method: String::new(),
        subject: String::new(),
        body: fill("message")?,
        omitted: None,
    };
    match service.kind.as_str() {
        // `$name` stands for a value in a Secret.
        "webhook" if !service.url.contains("://") && !service.url.starts_with('$') => {
            return Err(failed(format!("the service '{name}' needs a `url` that starts with https://")));
        }
        "webhook" => {
            message.to = service.url.clone();
            message.method = "GET".into();
            if has(&format!("webhook.{name}.")) {
                let [method, path, body] = ["method", "path", "body"].map(|end| fill(&format!("webhook.{name}.{end}")));
                message.body = body?;
                message.method = Some(method?).filter(|method| !method.is_empty()).unwrap_or(message.method);
                if let Some(path) = Some(path?).filter(|path| !path.is_empty()) {
                    message.to = format!("{}/{}", service.url.trim_end_matches('/'), path.trim_start_matches('/'));
                }
            }
        }
        "email" => {
            message.subject = fill("email.subject")?;
            message.body = Some(fill("email.body")?).filter(|body| !body.is_empty()).unwrap_or(message.body);
        }
        kind => message.omitted = has(&format!("{kind}.")).then(|| kind.into()),
    }
    Ok(message)
}

fn filled(name: &str, fields: &Fields, path: &str, variables: &Json) -> Result<String, NotificationError> {
    match fields.get(path) {
        None => Ok(String::new()),
        Some(Err(cause)) => Err(unsimulated(format!("in `template.{name}`, {cause}"))),
        Some(Ok(template)) => template.fill(variables, false).map_err(|error| NotificationError {
            text: format!("in `{path}` of `template.{name}`, {error}"),
            is_unsimulated: error.kind == ErrorKind::Unsimulated,
        }),
    }
}
