use std::fmt;

use serde::Deserialize;

use crate::manifest::Key;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub id: String,
    pub text: String,
    /// Shown only after a pass, and not needed for one.
    #[serde(default)]
    pub bonus: bool,
    /// Whether one check that holds is enough.
    #[serde(default)]
    pub any: bool,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Check {
    /// The ids of the trials in which it must hold.
    #[serde(rename = "in")]
    pub trials: Vec<String>,
    #[serde(rename = "expect")]
    pub condition: Condition,
    /// Otherwise a sync that never ends fails the check, whatever the condition.
    #[serde(default)]
    pub may_hang: bool,
    /// Added to the account of what happened instead.
    #[serde(default)]
    pub advice: String,
}

/// Each is about the trial's last sync, and what follows it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    /// The sync succeeds, and the application ends Synced and Healthy.
    Succeeds,
    /// The sync fails within this many seconds.
    FailsWithin(u32),
    Happens(Moment),
    Never(Moment),
    /// Both happen, and the second never comes before the first.
    Order(Moment, Moment),
    /// The first is applied in an earlier wave or phase than the second.
    EarlierWave(Name, Name),
    /// It is in the cluster at the end, as an ordinary resource of an application.
    Managed(Name),
    /// Whatever ran this program has gone by the end.
    CleanedUp(String),
    /// A pod that ran this program is still there at the end, with its logs.
    Kept(String),
}

/// `Deployment web` in any namespace, or `Deployment shop/web` in one.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Name {
    kind: String,
    name: String,
}

impl Name {
    pub fn is(&self, key: &Key) -> bool {
        let (namespace, name) = self.name.split_once('/').unwrap_or((&key.namespace, &self.name));
        *key.kind == self.kind && *key.name == *name && *key.namespace == *namespace
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            [kind, name] => Ok(Self { kind: kind.into(), name: name.into() }),
            _ => Err(format!("`{text}` is not a kind and a name, such as `Deployment web`")),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

/// Something that happens at a time, written as a phrase: `migrate-db starts`, `Deployment web is applied`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Moment {
    Starts(String),
    Finishes(String),
    /// Argo CD gets as far as handing it to Kubernetes, whatever Kubernetes says.
    Tried(Name),
    Applied(Name),
    Healthy(Name),
    Deleted(Name),
    /// An operator has acted on it.
    Reconciled(Name),
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (subject, verb) = text.rsplit_once(" is ").or_else(|| text.rsplit_once(' ')).unwrap_or_default();
        let name = || Name::try_from(subject.to_owned());
        Ok(match verb {
            "starts" => Self::Starts(subject.into()),
            "finishes" => Self::Finishes(subject.into()),
            "tried" => Self::Tried(name()?),
            "applied" => Self::Applied(name()?),
            "Healthy" => Self::Healthy(name()?),
            "deleted" => Self::Deleted(name()?),
            "reconciled" => Self::Reconciled(name()?),
            _ => {
                return Err(format!(
                    "`{text}` must end in starts, finishes, or is tried, applied, Healthy, deleted or reconciled"
                ));
            }
        })
    }
}
