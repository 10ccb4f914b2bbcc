//! The commands by which a script reaches the cluster.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::http;
use crate::cluster::api::ApiError;
use crate::cluster::script::{Host, Reply};
use crate::cluster::{Cluster, ClusterEvent};
use crate::manifest::{Json, JsonExt, Key, Object};

const MAX_CREATED_BY_SCRIPTS: usize = 1000;

pub(super) struct Tools<'a> {
    pub cluster: &'a mut Cluster,
    pub pod: &'a Object,
    pub container: &'a Json,
}

impl Host for Tools<'_> {
    fn variable(&self, name: &str) -> Option<String> {
        if name == "HOSTNAME" {
            return Some(self.pod.name().to_owned());
        }
        let read = |kind: &str, source: &Json, key: &str| {
            data_of(self.cluster.get(&Key::core(kind, self.pod.namespace(), source.text("name")))?, key)
        };
        let Some(variable) = self.container.list("env").iter().rfind(|variable| variable.text("name") == name) else {
            return self.container.list("envFrom").iter().rev().find_map(|from| {
                let key = name.strip_prefix(from.text("prefix"))?;
                read("ConfigMap", from.at("configMapRef"), key).or_else(|| read("Secret", from.at("secretRef"), key))
            });
        };
        let keyed = |kind: &str, path: &str| read(kind, variable.at(path), variable.at(path).text("key"));
        if !variable.has("valueFrom") {
            return Some(variable.text("value").to_owned());
        }
        let field = variable.text("valueFrom.fieldRef.fieldPath");
        keyed("ConfigMap", "valueFrom.configMapKeyRef")
            .or_else(|| keyed("Secret", "valueFrom.secretKeyRef"))
            .or_else(|| self.pod.at(field).as_str().map(str::to_owned))
    }

    fn run(&mut self, command: &str, arguments: &[&str], attempt: u32) -> Option<Reply> {
        if let Some(program) = self.cluster.conditions.programs.get(command).cloned() {
            let root = self.cluster.root_of(self.pod.key());
            self.cluster.outbox.push(ClusterEvent::ProgramStarted { program: command.to_owned(), root });
            return Some(Reply { takes: program.takes, exit: program.exit, ..Reply::printing(program.prints) });
        }
        match command {
            "kubectl" => self.kubectl(arguments),
            "curl" | "wget" => http::fetch(self.cluster, self.pod.namespace(), command, arguments, attempt),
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

impl Tools<'_> {
    /// The kubelet replaces `$(NAME)` in `command` and `args` before any shell sees them.
    pub fn expand_references(&self, word: &str) -> String {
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

    fn count_creation(&mut self) {
        self.cluster.created_by_scripts += 1;
        if self.cluster.created_by_scripts > MAX_CREATED_BY_SCRIPTS {
            self.cluster.overrun =
                Some(format!("Wavepool lets scripts create up to {MAX_CREATED_BY_SCRIPTS} objects."));
        }
    }

    fn kubectl(&mut self, arguments: &[&str]) -> Option<Reply> {
        let (mut words, mut namespace, mut data) = (Vec::new(), self.pod.namespace(), json!({}));
        let mut rest = arguments.iter().copied();
        while let Some(word) = rest.next() {
            let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            match flag {
                "-n" | "--namespace" => namespace = attached.or_else(|| rest.next())?,
                "-o" | "--output" => drop(attached.or_else(|| rest.next())),
                "--from-literal" => {
                    let (key, value) = attached.or_else(|| rest.next())?.split_once('=')?;
                    data[key] = value.into();
                }
                _ if flag.starts_with('-') => return None,
                _ => words.extend(word.split('/')),
            }
        }
        let refusal = |error: ApiError| Reply::failing(1, format!("Error from server ({}): {error}", error.reason()));
        match words[..] {
            ["get", kind, name] => Some(match self.cluster.kinds().named(kind) {
                Some(kind) => self.cluster.find(&kind.key(namespace, name)).map_or_else(refusal, |_| Reply::opaque()),
                None => Reply::failing(1, format!("error: the server doesn't have a resource type \"{kind}\"")),
            }),
            ["create", "configmap" | "cm", name] => {
                let metadata = json!({"name": name, "namespace": namespace});
                let map =
                    Object::new(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}));
                Some(match self.cluster.create(&map) {
                    Ok(key) => {
                        self.count_creation();
                        Reply::printing(format!("{} created", key.kubectl_name()))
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
    let text = source.at("data")[key].as_str()?;
    if &*source.key().kind == "Secret" {
        String::from_utf8(BASE64_STANDARD.decode(text).ok()?).ok()
    } else {
        Some(text.into())
    }
}
