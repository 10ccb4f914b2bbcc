//! How a pack names an object, and a number.

use std::fmt;

use serde::Deserialize;

use crate::manifest::{Json, Key};

/// `Deployment web` in any namespace, `Deployment shop/web` in one, or `Job seed-*` for every name with that start.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Name {
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl Name {
    pub fn is(&self, key: &Key) -> bool {
        *key.kind == self.kind
            && self.namespace.as_ref().is_none_or(|namespace| *key.namespace == **namespace)
            && self.name.strip_suffix('*').map_or(*key.name == self.name, |start| key.name.starts_with(start))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            [kind, place] if kind.starts_with(char::is_uppercase) => {
                let (namespace, name) = place.split_once('/').map_or((None, place), |(home, name)| (Some(home), name));
                Ok(Self { kind: kind.into(), namespace: namespace.map(str::to_owned), name: name.into() })
            }
            _ => Err(format!("`{text}` is not a kind and a name, such as `Deployment web`")),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let namespace = self.namespace.as_ref().map(|namespace| format!("{namespace}/")).unwrap_or_default();
        match &*self.name {
            "*" if namespace.is_empty() => write!(f, "a {}", self.kind),
            name => write!(f, "{} {namespace}{}", self.kind, name.replace('*', "…")),
        }
    }
}

/// `3`, or a range that includes its ends: `2..4`, `2..` or `..4`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Json")]
pub struct Amount {
    least: u64,
    most: u64,
}

impl Amount {
    pub fn admits(self, number: u64) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl TryFrom<Json> for Amount {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        let text = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        let (least, most) = text.split_once("..").unwrap_or((&text, &text));
        let bound = |text: &str, open: u64| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let bounds = bound(least, 0).zip(bound(most, u64::MAX)).filter(|(least, most)| least <= most);
        let amount = bounds.filter(|_| !text.is_empty()).map(|(least, most)| Self { least, most });
        amount.ok_or_else(|| format!("`{text}` is not a whole number, or a range such as `2..4`, `2..` or `..4`"))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.least, self.most) {
            (least, most) if least == most => write!(f, "{least}"),
            (least, u64::MAX) => write!(f, "at least {least}"),
            (0, most) => write!(f, "at most {most}"),
            (least, most) => write!(f, "{least} to {most}"),
        }
    }
}
