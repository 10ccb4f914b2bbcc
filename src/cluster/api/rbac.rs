//! `kubectl auth reconcile`, which creates roles and bindings before they are applied.

use super::{ApiError, Applied, ApplyOptions, Propagation, Verb, Write};
use crate::cluster::Cluster;
use crate::manifest::{Json, Object};

impl Cluster {
    pub fn reconcile_rbac(&mut self, object: &Object, options: ApplyOptions) -> Result<Applied, ApiError> {
        let key = self.scoped(object.key());
        let mut applied =
            Applied { message: format!("{} reconciled", key.kubectl_name()), warning: None, writes: vec![] };
        let live = self.get(&key).cloned();
        if options.dry_run
            || key.name.is_empty()
            || live.as_ref().is_some_and(|live| live.at("roleRef") == object.at("roleRef"))
        {
            return Ok(applied);
        }
        if live.is_some() {
            self.delete(&key, Propagation::Background)?;
            applied.writes.push(Write { verb: Verb::Delete, key: key.clone() });
        }
        self.create(object)?;
        applied.writes.push(Write { verb: Verb::Create, key });
        let added = |what: &str, lines: Vec<String>| {
            if lines.is_empty() {
                String::new()
            } else {
                format!("\n\tmissing {what} added:\n\t\t{}", lines.join("\n\t\t"))
            }
        };
        applied.message += &format!(
            ". reconciliation required {}{}{}",
            if live.is_some() { "recreate" } else { "create" },
            added("rules", object.list("rules").iter().map(rule).collect()),
            added("subjects", object.list("subjects").iter().map(subject).collect()),
        );
        Ok(applied)
    }
}

fn rule(rule: &Json) -> String {
    let joined = |field| rule.texts(field).collect::<Vec<_>>().join(" ");
    format!(
        "{{Verbs:[{}] APIGroups:[{}] Resources:[{}] ResourceNames:[{}] NonResourceURLs:[{}]}}",
        joined("verbs"),
        joined("apiGroups"),
        joined("resources"),
        joined("resourceNames"),
        joined("nonResourceURLs")
    )
}

fn subject(subject: &Json) -> String {
    let kind = subject.text("kind");
    let group = subject.text("apiGroup");
    let name = subject.text("name");
    let namespace = subject.text("namespace");
    format!("{{Kind:{kind} APIGroup:{group} Name:{name} Namespace:{namespace}}}")
}
