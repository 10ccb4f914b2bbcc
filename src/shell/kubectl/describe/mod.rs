//! `kubectl describe`.

mod others;
mod pod;
mod workloads;
mod writer;

use writer::Writer;

use super::select::{kind_named, listed, nothing_found, select, wanted};
use super::{EVERYWHERE, NAMESPACE, SELECTOR, kube_events};
use crate::cluster::Cluster;
use crate::manifest::views::{ConfigMap, Deployment, Job, PersistentVolumeClaim, Pod, Secret, Service, Workload};
use crate::manifest::{KnownKind, Object};
use crate::shell::command::{Call, Command, Outcome, flag};
use crate::shell::{Output, table};
use crate::world::Run;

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
    // Like kubectl, treat a name that matches no object as a prefix.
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
    let mut writer = Writer::default();
    writer.field("Name", object.name());
    if !object.namespace().is_empty() {
        writer.field("Namespace", object.namespace());
    }
    let mut has_events = call.switch("show-events") != Some(false);
    match object.key().known_kind() {
        Some(KnownKind::Pod) => pod::describe(&mut writer, Pod(object), cluster),
        Some(KnownKind::Job) => workloads::job(&mut writer, Job(object), cluster),
        Some(KnownKind::Deployment) => workloads::deployment(&mut writer, Deployment(object), cluster),
        Some(KnownKind::ReplicaSet | KnownKind::StatefulSet | KnownKind::DaemonSet) => {
            workloads::set(&mut writer, Workload(object), cluster)
        }
        Some(KnownKind::Service) => others::service(&mut writer, Service(object)),
        Some(KnownKind::PersistentVolumeClaim) => others::claim(&mut writer, PersistentVolumeClaim(object), cluster),
        Some(KnownKind::ConfigMap) => others::config_map(&mut writer, ConfigMap(object)),
        Some(KnownKind::Secret) => {
            others::secret(&mut writer, Secret(object));
            has_events = false;
        }
        _ => {
            let (group, kind) = object.key().group_kind();
            others::any(&mut writer, object);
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
        writer.text += &kube_events::section(object.key(), cluster);
    }
    table::align_tabs(&writer.text)
}
