//! `kubectl events`.

use super::kube_events::{age, all, level};
use super::select::{kind_named, nothing_found};
use super::{EVERYWHERE, NAMESPACE, namespace};
use crate::cluster::KubeEvent;
use crate::manifest::Key;
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::Run;

pub(super) const EVENTS: Command = Command::new(
    ("events", ""),
    "List events, oldest first",
    &[NAMESPACE, EVERYWHERE, &[flag("for=", "Only those of KIND/NAME"), flag("types=", "Normal or Warning")]],
    "chunk-size= no-headers output,o= watch,w",
    events,
);

fn events(call: &Call, run: &mut Run) -> Outcome {
    let cluster = &run.world().cluster;
    let is_everywhere = call.is_on("all-namespaces");
    let mut all = all(cluster, (!is_everywhere).then(|| namespace(call)));
    if let Some(subject) = call.value("for") {
        let (kind, name) =
            subject.split_once('/').ok_or_else(|| super::error("--for must be in resource/name form"))?;
        let kind = kind_named(kind, cluster)?;
        all.retain(|(key, _)| key.group_kind() == kind.group_kind() && &*key.name == name);
    }
    all.retain(|(_, event)| {
        call.value("types").is_none_or(|types| types.split(',').any(|one| one.eq_ignore_ascii_case(level(event))))
    });
    if all.is_empty() {
        let nothing = nothing_found(call, std::slice::from_ref(kind_named("events", cluster)?));
        return Ok(Output { stderr: nothing.stderr.replace("resources", "events"), ..nothing }.into());
    }
    all.sort_by_key(|(_, event)| event.at);
    let row = |(key, event): (&Key, &KubeEvent)| {
        let subject = format!("{}/{}", key.kind, key.name);
        let row = [
            key.namespace.to_string(),
            age(event, cluster),
            level(event).into(),
            event.reason.into(),
            subject,
            event.message.clone(),
        ];
        row[usize::from(!is_everywhere)..].to_vec()
    };
    let header = format!("{}LAST SEEN,TYPE,REASON,OBJECT,MESSAGE", if is_everywhere { "NAMESPACE," } else { "" });
    Ok(Output::printing(table::with_header(&header, all.into_iter().map(row), 3)).into())
}
