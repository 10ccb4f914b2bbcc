//! What `kubectl argo rollouts get rollout` prints.

use crate::cluster::Cluster;
use crate::cluster::node::pod_summary;
use crate::cluster::rollouts::{self, Revision};
use crate::collections::{Map, Set};
use crate::manifest::Object;
use crate::manifest::views::{AnalysisRun, ContainerStatus, MetricResult, Pod, ReplicaSet, Rollout};
use crate::shell::table;

const LABEL_WIDTH: usize = 17;

/// A row, and the rows under it.
struct Node {
    cells: [String; 5],
    children: Vec<Node>,
}

fn marked(status: &str) -> String {
    let icon = match status {
        "Healthy" | "Successful" | "Completed" => "✔",
        "Degraded" | "Failed" | "ReplicaFailure" | "CrashLoopBackOff" => "✖",
        "Paused" => "॥",
        "ScaledDown" => "•",
        "Inconclusive" => "?",
        _ if status.ends_with("Error") || status.ends_with("BackOff") || status.starts_with("Err") => "⚠",
        _ => "◌",
    };
    format!("{icon} {status}")
}

fn node(icon: &str, object: &Object, status: String, info: String, cluster: &Cluster) -> Node {
    let age = table::age(cluster.now() - cluster.created_at(object.key()));
    Node {
        cells: [format!("{icon} {}", object.name()), object.key().kind.to_string(), status, age, info],
        children: Vec::new(),
    }
}

fn tags(revision: &Revision, rollout: Rollout) -> Vec<&'static str> {
    let hash = revision.hash();
    let is_active = rollout.status().active_selector() == hash;
    let tags = [
        (revision.is_stable, "stable"),
        (rollout.is_canary() && revision.is_current && !revision.is_stable, "canary"),
        (is_active, "active"),
        (!is_active && rollout.status().preview_selector() == hash, "preview"),
    ];
    tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag)).collect()
}

pub(super) fn describe(object: &Object, cluster: &Cluster) -> String {
    let rollout = Rollout(object);
    let revisions = rollouts::revisions(cluster, &rollout);
    let runs = rollouts::analysis_runs(cluster, &rollout);
    let mut root = node("⟳", &rollout, marked(rollout.status().phase()), String::new(), cluster);
    let numbers: Set<u64> =
        revisions.iter().map(|revision| revision.number).chain(runs.iter().map(rollouts::revision_of)).collect();
    for number in numbers.into_iter().rev() {
        let sets = revisions.iter().filter(|revision| revision.number == number).map(|one| set(one, rollout, cluster));
        let runs = runs.iter().filter(|run| rollouts::revision_of(run) == number).map(|run| analysis(run, cluster));
        let mut cells: [String; 5] = Default::default();
        cells[0] = format!("# revision:{number}");
        root.children.push(Node { cells, children: sets.chain(runs).collect() });
    }
    let mut rows = Vec::new();
    flatten(root, ("", ""), &mut rows);
    format!(
        "{}\n{}",
        heading(rollout, &revisions),
        table::with_header("NAME,KIND,STATUS,AGE,INFO", rows.into_iter(), 2)
    )
}

fn flatten(mut node: Node, (own, inherited): (&str, &str), rows: &mut Vec<Vec<String>>) {
    node.cells[0].insert_str(0, own);
    rows.push(node.cells.into());
    let count = node.children.len();
    for (place, child) in (1..).zip(node.children) {
        let (branch, trunk) = if place == count { ("└──", "   ") } else { ("├──", "│  ") };
        flatten(child, (&format!("{inherited}{branch}"), &format!("{inherited}{trunk}")), rows);
    }
}

fn heading(rollout: Rollout, revisions: &[Revision]) -> String {
    let counts = rollout.status().counts();
    let mut fields = vec![
        ("Name", rollout.name().to_owned()),
        ("Namespace", rollout.namespace().to_owned()),
        ("Status", marked(rollout.status().phase())),
    ];
    fields.extend(rollout.status().message().map(|message| ("Message", message.to_owned())));
    if rollout.is_canary() {
        let steps = rollouts::steps(rollout).len();
        let canary = revisions.iter().find(|revision| revision.is_current && !revision.is_stable);
        let share = canary.map_or(0, |canary| ReplicaSet(&canary.set).status().available_replicas() * 100);
        let actual = rollouts::current_step(rollout).map_or(100, |_| share / counts.available_replicas().max(1));
        fields.extend([
            ("Strategy", "Canary".to_owned()),
            ("  Step", if steps > 0 { format!("{}/{steps}", rollout.status().step_index()) } else { String::new() }),
            ("  SetWeight", rollouts::set_weight(rollout).to_string()),
            ("  ActualWeight", actual.to_string()),
        ]);
    } else {
        fields.push(("Strategy", "BlueGreen".into()));
    }
    let mut images: Map<&str, Vec<&str>> = Map::new();
    for revision in revisions.iter().filter(|revision| ReplicaSet(&revision.set).status().replicas() > 0) {
        revision.images().for_each(|image| images.get_or_default(image).extend(tags(revision, rollout)));
    }
    for (place, (image, tags)) in images.into_iter().enumerate() {
        let tags = if tags.is_empty() { String::new() } else { format!(" ({})", tags.join(", ")) };
        fields.push((if place == 0 { "Images" } else { "" }, format!("{image}{tags}")));
    }
    fields.extend([
        ("Replicas", String::new()),
        ("  Desired", rollout.replicas().unwrap_or_default().to_string()),
        ("  Current", counts.replicas().to_string()),
        ("  Updated", counts.updated_replicas().to_string()),
        ("  Ready", counts.ready_replicas().to_string()),
        ("  Available", counts.available_replicas().to_string()),
    ]);
    table::fields(&fields, LABEL_WIDTH)
}

fn set(revision: &Revision, rollout: Rollout, cluster: &Cluster) -> Node {
    let set = &revision.set;
    let status = match ReplicaSet(set).replicas() {
        _ if set.condition_holds("ReplicaFailure") => "ReplicaFailure",
        0 => "ScaledDown",
        wanted if ReplicaSet(set).status().available_replicas() < wanted => "Progressing",
        _ => "Healthy",
    };
    let delay = revision.kept_until.map(|at| format!("delay:{}", table::age(at.saturating_sub(cluster.now()))));
    let info = tags(revision, rollout).into_iter().chain(delay.as_deref()).collect::<Vec<_>>().join(",");
    let children = cluster.pods_under(set).iter().map(|own| pod(own, cluster)).collect();
    Node { children, ..node("⧉", set, marked(status), info, cluster) }
}

fn pod(pod: &Object, cluster: &Cluster) -> Node {
    let containers = || Pod(pod).status().container_statuses();
    let ready = containers().filter(|container| container.ready()).count();
    let restarts: u64 = containers().map(ContainerStatus::restart_count).sum();
    let restarts = if restarts > 0 { format!(",restarts:{restarts}") } else { String::new() };
    let status = match pod_summary(pod) {
        running if running == "Running" => format!("✔ {running}"),
        other => marked(&other),
    };
    node("□", pod, status, format!("ready:{ready}/{}{restarts}", Pod(pod).spec().containers().len()), cluster)
}

fn analysis(run: &Object, cluster: &Cluster) -> Node {
    let tally = |icon: &str, count: fn(MetricResult) -> u64| {
        let count: u64 = AnalysisRun(run).status().metric_results().map(count).sum();
        (count > 0).then(|| format!("{icon} {count}"))
    };
    let tallies = [
        tally("✔", |result| result.successful()),
        tally("✖", |result| result.failed()),
        tally("?", |result| result.inconclusive()),
        tally("⚠", |result| result.error()),
    ];
    let info = tallies.into_iter().flatten().collect::<Vec<_>>().join(",");
    let job = |job: &Object| {
        let ended =
            [("Complete", "Successful"), ("Failed", "Failed")].into_iter().find(|(kind, _)| job.condition_holds(kind));
        node("⊞", job, marked(ended.map_or("Running", |(_, phase)| phase)), String::new(), cluster)
    };
    let children = cluster.children_of(run).iter().map(job).collect();
    Node { children, ..node("α", run, marked(AnalysisRun(run).status().phase()), info, cluster) }
}
