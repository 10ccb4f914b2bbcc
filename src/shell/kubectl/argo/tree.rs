//! What `kubectl argo rollouts get rollout` prints.

use crate::cluster::Cluster;
use crate::cluster::node::pod_summary;
use crate::cluster::rollouts::{self, Revision};
use crate::collections::{Map, Set};
use crate::manifest::Object;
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

fn tags(revision: &Revision, rollout: &Object) -> Vec<&'static str> {
    let hash = revision.set.at("metadata.labels.rollouts-pod-template-hash");
    let is_active = rollout.at("status.blueGreen.activeSelector") == hash;
    let tags = [
        (revision.is_stable, "stable"),
        (rollout.has("spec.strategy.canary") && revision.is_current && !revision.is_stable, "canary"),
        (is_active, "active"),
        (!is_active && rollout.at("status.blueGreen.previewSelector") == hash, "preview"),
    ];
    tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag)).collect()
}

pub(super) fn describe(rollout: &Object, cluster: &Cluster) -> String {
    let revisions = rollouts::revisions(cluster, rollout);
    let runs = rollouts::analysis_runs(cluster, rollout);
    let mut root = node("⟳", rollout, marked(rollout.text("status.phase")), String::new(), cluster);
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

fn heading(rollout: &Object, revisions: &[Revision]) -> String {
    let count = |path: &str| rollout.count(path).to_string();
    let mut fields = vec![
        ("Name", rollout.name().to_owned()),
        ("Namespace", rollout.namespace().to_owned()),
        ("Status", marked(rollout.text("status.phase"))),
    ];
    fields.extend(rollout.at("status.message").as_str().map(|message| ("Message", message.to_owned())));
    if rollout.has("spec.strategy.canary") {
        let steps = rollouts::steps(rollout).len();
        let canary = revisions.iter().find(|revision| revision.is_current && !revision.is_stable);
        let share = canary.map_or(0, |canary| canary.set.count("status.availableReplicas") * 100);
        let actual =
            rollouts::current_step(rollout).map_or(100, |_| share / rollout.count("status.availableReplicas").max(1));
        fields.extend([
            ("Strategy", "Canary".to_owned()),
            ("  Step", if steps > 0 { format!("{}/{steps}", count("status.currentStepIndex")) } else { String::new() }),
            ("  SetWeight", rollouts::set_weight(rollout).to_string()),
            ("  ActualWeight", actual.to_string()),
        ]);
    } else {
        fields.push(("Strategy", "BlueGreen".into()));
    }
    let mut images: Map<&str, Vec<&str>> = Map::new();
    for revision in revisions.iter().filter(|revision| revision.set.count("status.replicas") > 0) {
        revision.images().for_each(|image| images.get_or_default(image).extend(tags(revision, rollout)));
    }
    for (place, (image, tags)) in images.into_iter().enumerate() {
        let tags = if tags.is_empty() { String::new() } else { format!(" ({})", tags.join(", ")) };
        fields.push((if place == 0 { "Images" } else { "" }, format!("{image}{tags}")));
    }
    fields.extend([
        ("Replicas", String::new()),
        ("  Desired", count("spec.replicas")),
        ("  Current", count("status.replicas")),
        ("  Updated", count("status.updatedReplicas")),
        ("  Ready", count("status.readyReplicas")),
        ("  Available", count("status.availableReplicas")),
    ]);
    table::fields(&fields, LABEL_WIDTH)
}

fn set(revision: &Revision, rollout: &Object, cluster: &Cluster) -> Node {
    let set = &revision.set;
    let status = match set.count("spec.replicas") {
        _ if set.condition_holds("ReplicaFailure") => "ReplicaFailure",
        0 => "ScaledDown",
        wanted if set.count("status.availableReplicas") < wanted => "Progressing",
        _ => "Healthy",
    };
    let delay = revision.kept_until.map(|at| format!("delay:{}", table::age(at.saturating_sub(cluster.now()))));
    let info = tags(revision, rollout).into_iter().chain(delay.as_deref()).collect::<Vec<_>>().join(",");
    let children = cluster.pods_under(set).iter().map(|own| pod(own, cluster)).collect();
    Node { children, ..node("⧉", set, marked(status), info, cluster) }
}

fn pod(pod: &Object, cluster: &Cluster) -> Node {
    let containers = pod.list("status.containerStatuses");
    let ready = containers.iter().filter(|container| container.flag("ready")).count();
    let restarts: u64 = containers.iter().map(|container| container.count("restartCount")).sum();
    let restarts = if restarts > 0 { format!(",restarts:{restarts}") } else { String::new() };
    let status = match pod_summary(pod) {
        running if running == "Running" => format!("✔ {running}"),
        other => marked(&other),
    };
    node("□", pod, status, format!("ready:{ready}/{}{restarts}", pod.list("spec.containers").len()), cluster)
}

fn analysis(run: &Object, cluster: &Cluster) -> Node {
    let tally = |(icon, field): (&str, &str)| {
        let count: u64 = run.list("status.metricResults").iter().map(|result| result.count(field)).sum();
        (count > 0).then(|| format!("{icon} {count}"))
    };
    let kinds = [("✔", "successful"), ("✖", "failed"), ("?", "inconclusive"), ("⚠", "error")];
    let info = kinds.into_iter().filter_map(tally).collect::<Vec<_>>().join(",");
    let job = |job: &Object| {
        let ended =
            [("Complete", "Successful"), ("Failed", "Failed")].into_iter().find(|(kind, _)| job.condition_holds(kind));
        node("⊞", job, marked(ended.map_or("Running", |(_, phase)| phase)), String::new(), cluster)
    };
    let children = cluster.children_of(run).iter().map(job).collect();
    Node { children, ..node("α", run, marked(run.text("status.phase")), info, cluster) }
}
