//! `kubectl describe`.

mod others;
mod pod;
mod sheet;
mod workloads;

use super::select::{kind_named, listed, nothing_found, select, wanted};
use super::{EVERYWHERE, NAMESPACE, SELECTOR, kube_events};
use crate::cluster::Cluster;
use crate::manifest::Object;
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::Run;
use sheet::Sheet;

pub(super) const DESCRIBE: Command = Command::new(
    ("describe", "KIND [NAME...]"),
    "Show an object's details and events",
    &[NAMESPACE, SELECTOR, EVERYWHERE, &[flag("show-events", "--show-events=false leaves them out")]],
    "chunk-size= filename,f= kustomize,k= recursive,R",
    describe,
);

fn describe(call: &Call, run: &mut Run) -> Outcome {
    let cluster = &run.world().cluster;
    let mut selection = select(call, &call.arguments, cluster)?;
    // A name that is not there may be the start of some.
    if let ([(kind, Some(start))], []) = (&wanted(&call.arguments)?[..], &selection.objects[..]) {
        selection.objects = listed(call, kind_named(kind, cluster)?, cluster);
        selection.objects.retain(|object| object.name().starts_with(start));
        selection.absent = if selection.objects.is_empty() { selection.absent } else { Output::default() };
    } else if selection.objects.is_empty() && !selection.is_by_name {
        return Ok(nothing_found(call, &selection.kinds).into());
    }
    let mut output = selection.absent;
    let texts: Vec<String> =
        selection.objects.iter().map(|object| description(call, object, cluster, &mut output.notes)).collect();
    output.stdout = texts.join("\n\n");
    Ok(output.into())
}

fn description(call: &Call, object: &Object, cluster: &Cluster, notes: &mut String) -> String {
    let mut sheet = Sheet::default();
    sheet.field("Name", object.name());
    if !object.namespace().is_empty() {
        sheet.field("Namespace", object.namespace());
    }
    let mut has_events = call.switch("show-events") != Some(false);
    match object.key().group_kind() {
        ("", "Pod") => pod::describe(&mut sheet, object, cluster),
        ("batch", "Job") => workloads::job(&mut sheet, object, cluster),
        ("apps", "Deployment") => workloads::deployment(&mut sheet, object, cluster),
        ("apps", "ReplicaSet" | "StatefulSet" | "DaemonSet") => workloads::set(&mut sheet, object, cluster),
        ("", "Service") => others::service(&mut sheet, object),
        ("", "PersistentVolumeClaim") => others::claim(&mut sheet, object, cluster),
        ("", "ConfigMap") => others::config_map(&mut sheet, object),
        ("", "Secret") => {
            others::secret(&mut sheet, object);
            has_events = false;
        }
        (group, kind) => {
            others::any(&mut sheet, object);
            let note = match cluster.kinds().serving(object).is_some_and(|kind| kind.custom) {
                true => String::new(),
                false if group == "argoproj.io" => {
                    "Wavepool does not simulate the events that Argo CD reports.\n".into()
                }
                false => format!("These are the {kind}'s fields. The real kubectl lays them out in another way.\n"),
            };
            notes.push_str(if notes.contains(&note) { "" } else { &note });
        }
    }
    if has_events {
        sheet.text += &kube_events::section(object.key(), cluster, call.is_replay);
    }
    table::align_tabs(&sheet.text)
}
