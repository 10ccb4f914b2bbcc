//! The commands by which a script reaches the cluster.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::http;
use crate::cluster::api::{ApiError, ApplyOptions, Propagation, deleted_message};
use crate::cluster::script::{Host, Reply};
use crate::cluster::{Assumption, Cluster, ClusterEvent, Millis, SECOND};
use crate::json;
use crate::manifest::views::{ConfigMap, Container, CustomResourceDefinition, KeySelector, Pod, Secret};
use crate::manifest::{KnownKind, Object};

const MAX_CREATED_BY_SCRIPTS: usize = 1000;
/// A program that takes this long never ends.
const DAY: Millis = 86_400 * SECOND;

pub(super) struct PodHost<'a> {
    pub cluster: &'a mut Cluster,
    pub pod: Pod<'a>,
    pub container: Container<'a>,
}

impl Host for PodHost<'_> {
    fn variable(&self, name: &str) -> Option<String> {
        if name == "HOSTNAME" {
            return Some(self.pod.name().to_owned());
        }
        let read = |kind: KnownKind, source: &str, key: &str| {
            data_of(self.cluster.get(&kind.key(self.pod.namespace(), source))?, key)
        };
        let Some(variable) = self.container.env().rfind(|variable| variable.name() == name) else {
            return self.container.env_from().rev().find_map(|from| {
                let key = name.strip_prefix(from.prefix())?;
                read(KnownKind::ConfigMap, from.config_map_ref().name(), key)
                    .or_else(|| read(KnownKind::Secret, from.secret_ref().name(), key))
            });
        };
        let keyed = |kind: KnownKind, selector: KeySelector| read(kind, selector.name(), selector.key());
        if !variable.value_from().exists() {
            return Some(variable.value().unwrap_or_default().to_owned());
        }
        let field = variable.value_from().field_path();
        keyed(KnownKind::ConfigMap, variable.value_from().config_map_key_ref())
            .or_else(|| keyed(KnownKind::Secret, variable.value_from().secret_key_ref()))
            .or_else(|| self.pod.at(field).as_str().map(str::to_owned))
    }

    fn run(&mut self, command: &str, arguments: &[&str], input: Option<&str>, attempt: u32) -> Option<Reply> {
        if let Some(program) = self.cluster.conditions.programs.get(command).cloned() {
            let root = self.cluster.root_of(self.pod.key());
            self.cluster.outbox.push(ClusterEvent::ProgramStarted { program: command.to_owned(), root });
            let takes = if program.takes < DAY { program.takes } else { Millis::MAX };
            return Some(Reply { takes, exit: program.exit, ..Reply::printing(program.prints) });
        }
        match command {
            "kubectl" => self.kubectl(arguments),
            "psql" | "mysql" | "sqlite3" => {
                let tables = format!("The tables of the database in {}", self.pod.namespace());
                let has_any_table = self.cluster.assume(Assumption::Objects, tables, self.pod.key());
                let database = self.cluster.databases.get_or_default(self.pod.namespace().to_owned());
                Arc::make_mut(database).has_unknown_tables |= has_any_table;
                Arc::make_mut(database).run(command, arguments, input)
            }
            "flaky" => Some(self.flaky(arguments.first()?.trim_end_matches('%').parse().ok()?)),
            "curl" | "wget" => http::fetch(self.cluster, self.pod.key(), command, arguments, attempt),
            _ => None,
        }
    }

    fn finished(&mut self, command: &str, exit: i32) {
        if self.cluster.conditions.programs.contains_key(command) {
            let root = self.cluster.root_of(self.pod.key());
            self.cluster.outbox.push(ClusterEvent::ProgramEnded { program: command.to_owned(), root, exit });
        }
    }
}

impl PodHost<'_> {
    /// The kubelet replaces `$(NAME)` in `command` and `args` before any shell sees them.
    pub(super) fn expand_references(&self, word: &str) -> String {
        const MAX_BYTES: usize = 1_000_000;
        let mut pieces = word.split("$(");
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let reference = piece.split_once(')').filter(|_| !expanded.ends_with('$') && expanded.len() < MAX_BYTES);
            match reference.and_then(|(name, rest)| Some((self.variable(name)?, rest))) {
                Some((value, rest)) => expanded.extend([value.as_str(), rest]),
                None => expanded.extend(["$(", piece]),
            }
        }
        expanded
    }

    fn flaky(&mut self, percent: u64) -> Reply {
        let seed = self.variable("FLAKY_SEED").unwrap_or_default();
        let fails = self.cluster.draw_percent(&seed) < percent;
        if fails { Reply::failing(1, "flaky: failed this time".into()) } else { Reply::printing(String::new()) }
    }

    fn count_creation(&mut self) {
        self.cluster.created_by_scripts += 1;
        if self.cluster.created_by_scripts > MAX_CREATED_BY_SCRIPTS {
            self.cluster.overrun =
                Some(format!("Wavepool lets scripts create up to {MAX_CREATED_BY_SCRIPTS} objects."));
        }
    }

    /// Whether an object that the cluster lacks is taken to exist, so that nothing is known of a command on it.
    fn is_assumed(&mut self, kind: &str, namespace: &str, name: &str) -> bool {
        let Some(key) = self.cluster.kinds().named(kind).map(|kind| kind.key(namespace, name)) else {
            let word = kind.split('.').next().unwrap_or_default().to_ascii_lowercase();
            let defines = |crd: &Object| {
                crd.key().is_crd() && CustomResourceDefinition(crd).names().0.to_string().contains(&word)
            };
            return !self.cluster.definitions().any(defines)
                && self.cluster.assume(Assumption::Kinds, kind.to_owned(), self.pod.key());
        };
        self.cluster.get(&key).is_none() && self.cluster.has_or_assumes(&key, self.pod.key())
    }

    fn kubectl(&mut self, arguments: &[&str]) -> Option<Reply> {
        let mut words = Vec::new();
        let mut namespace = self.pod.0.namespace();
        let mut data = json!({});
        let mut rest = arguments.iter().copied();
        let mut ignores_absence = false;
        while let Some(word) = rest.next() {
            let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            match flag {
                "-n" | "--namespace" => namespace = attached.or_else(|| rest.next())?,
                "-o" | "--output" => drop(attached.or_else(|| rest.next())),
                "--from-literal" => {
                    let (key, value) = attached.or_else(|| rest.next())?.split_once('=')?;
                    data[key] = value.into();
                }
                "--ignore-not-found" if words.first() == Some(&"delete") => ignores_absence = attached != Some("false"),
                "--wait" => {}
                _ if flag.starts_with('-') => return None,
                _ => words.extend(word.split('/')),
            }
        }
        let refusal = |error: ApiError| Reply::failing(1, format!("Error from server ({}): {error}", error.reason()));
        let no_kind =
            |kind: &str| Reply::failing(1, format!("error: the server doesn't have a resource type \"{kind}\""));
        match words[..] {
            ["get" | "delete", kind, name] if self.is_assumed(kind, namespace, name) => None,
            ["delete", kind, name] => {
                let Some(kind) = self.cluster.kinds().named(kind) else { return Some(no_kind(kind)) };
                let key = kind.key(namespace, name);
                Some(match self.cluster.delete(&key, Propagation::Background) {
                    Ok(()) => Reply::printing(deleted_message(&key)),
                    Err(_) if ignores_absence => Reply::printing(String::new()),
                    Err(error) => refusal(error),
                })
            }
            ["get", kind, name] => Some(match self.cluster.kinds().named(kind) {
                Some(kind) => self.cluster.find(&kind.key(namespace, name)).map_or_else(refusal, |_| Reply::opaque()),
                None => no_kind(kind),
            }),
            ["create", "configmap" | "cm", name] => {
                let metadata = json!({"name": name, "namespace": namespace});
                let map =
                    Object::new(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}));
                Some(match self.cluster.create_as_kubectl(&map, ApplyOptions::default()) {
                    Ok(applied) => {
                        self.count_creation();
                        Reply::printing(applied.message)
                    }
                    Err(error) => Reply::failing(1, format!("error: failed to create configmap: {error}")),
                })
            }
            _ => None,
        }
    }
}

/// One value of a ConfigMap or Secret.
pub(super) fn data_of(source: &Object, key: &str) -> Option<String> {
    if source.key().is(KnownKind::Secret) {
        let encoded = Secret(source).data()[key].as_str()?;
        String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
    } else {
        ConfigMap(source).data()[key].as_str().map(str::to_owned)
    }
}
