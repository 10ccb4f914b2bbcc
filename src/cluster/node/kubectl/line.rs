//! A `kubectl` command line in a script, and the rights that it takes.

use crate::cluster::Cluster;
use crate::cluster::api::{Access, Kind};
use crate::manifest::Key;

/// By their long names, each with its short one.
const WITH_VALUE: [(&str, &str); 10] = [
    ("namespace", "n"),
    ("output", "o"),
    ("selector", "l"),
    ("filename", "f"),
    ("patch", "p"),
    ("for", ""),
    ("timeout", ""),
    ("from-literal", ""),
    ("type", ""),
    ("replicas", ""),
];

#[derive(Default)]
pub(super) struct Line<'a> {
    /// `deploy/web` counts as two.
    pub words: Vec<&'a str>,
    pub flags: Vec<(&'a str, &'a str)>,
    pub namespace: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(arguments: &[&'a str], own_namespace: &'a str) -> Self {
        let mut line = Self::default();
        let mut rest = arguments.iter().copied();
        while let Some(word) = rest.next() {
            let Some(flag) = word.strip_prefix("--").or(word.strip_prefix('-')) else {
                line.words.extend(word.split('/'));
                continue;
            };
            let (name, attached) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            line.flags.push(match WITH_VALUE.iter().find(|(long, short)| name == *long || name == *short) {
                Some((long, _)) => (long, attached.or_else(|| rest.next()).unwrap_or_default()),
                None => (name, attached.unwrap_or("true")),
            });
        }
        line.namespace = line.flag("namespace").unwrap_or(own_namespace);
        line
    }

    pub fn flag(&self, name: &str) -> Option<&'a str> {
        self.flags.iter().rfind(|(other, _)| *other == name).map(|(_, value)| *value)
    }

    pub fn has_only(&self, known: &[&str]) -> bool {
        self.flags.iter().all(|(name, _)| *name == "namespace" || known.contains(name))
    }

    /// The word for the kind that it is about, and the object's name unless it is about several.
    pub fn subject(&self) -> Option<(&'a str, Option<&'a str>)> {
        match self.words[..] {
            ["create", "secret", _, name] => Some(("secret", Some(name))),
            ["rollout" | "set", _, kind, ref rest @ ..] | [_, kind, ref rest @ ..] => {
                Some((kind, rest.first().copied()))
            }
            _ => None,
        }
    }

    pub fn access(&self, verb: &'static str, account: &Key, kind: &Kind, name: &str) -> Access {
        Access { account: account.clone(), verb, resource: kind.plural.clone(), object: kind.key(self.namespace, name) }
    }

    /// The first requests that it makes, as far as its words tell.
    pub fn accesses(&self, account: &Key, cluster: &Cluster) -> Vec<Access> {
        let Some((kind, name)) = self.subject().filter(|_| self.flag("dry-run").is_none()) else { return Vec::new() };
        let Some(kind) = cluster.kinds().named(kind) else { return Vec::new() };
        let read = if name.is_some() { "get" } else { "list" };
        let verbs: &[&'static str] = match self.words[..] {
            ["get" | "describe" | "wait", ..] | ["rollout", "status", ..] => &[read],
            ["create", ..] => return vec![self.access("create", account, kind, "")],
            ["delete", ..] if name.is_some() => &["delete"],
            ["delete", ..] => &["list", "delete"],
            ["patch" | "label" | "annotate" | "set", ..] | ["rollout", "restart", ..] => &[read, "patch"],
            ["scale", ..] => &[read],
            _ => &[],
        };
        verbs.iter().map(|verb| self.access(verb, account, kind, name.unwrap_or_default())).collect()
    }
}

/// What `kubectl` with these arguments asks of the API server, when `account` runs it.
pub fn accesses_in(arguments: &[&str], account: &Key, cluster: &Cluster) -> Vec<Access> {
    Line::parse(arguments, &account.namespace).accesses(account, cluster)
}
