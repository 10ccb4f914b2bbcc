//! The columns of `kubectl get`, after NAME.

use super::json_path;
use crate::cluster::node::pod_summary;
use crate::cluster::{Cluster, clock};
use crate::manifest::views::{
    AnalysisRun, ConfigMap, Container, CronJob, DaemonSet, Deployment, HorizontalPodAutoscaler, Ingress, IngressRule,
    Job, LoadBalancerIngress, MetricSpec, PersistentVolumeClaim, Pod, PodDisruptionBudget, ReplicaCounts, ReplicaSet,
    Rollout, Secret, Service, ServicePort, StatefulSet, StorageClass, Workload,
};
use crate::manifest::{Json, KnownKind, Object};
use crate::shell::table::{self, or_none};

pub(super) const NODE: &str = "node-1";

pub(super) type Columns = Vec<(String, String)>;

pub(super) fn since(timestamp: &str, cluster: &Cluster) -> Option<String> {
    clock::parse_timestamp(timestamp).map(|at| table::age(cluster.now().saturating_sub(at)))
}

/// `a=b,c=d`
pub(super) fn pairs(map: &Json, separator: &str) -> String {
    or_none(
        map.entries("").map(|(name, value)| format!("{name}={}", value.text(""))).collect::<Vec<_>>().join(separator),
    )
}

pub(super) fn each<T, S: Into<String>>(items: impl Iterator<Item = T>, show: impl Fn(T) -> S) -> String {
    items.map(|item| show(item).into()).collect::<Vec<_>>().join(",")
}

/// A string or a number, as text.
pub(super) fn plain(value: &Json) -> String {
    if value.is_null() { String::new() } else { json_path::shown(&[value], "") }
}

/// Titles separated by commas, and a value for each. The titles after `;` belong to `-o wide`.
type Row = (&'static str, Vec<String>);

pub(super) fn of(object: &Object, cluster: &Cluster, is_wide: bool) -> Columns {
    let age = since(object.metadata().creation_timestamp(), cluster).unwrap_or_default();
    let Some((titles, values)) = row(object, cluster, age.clone()) else {
        return declared(object, cluster, is_wide).unwrap_or(vec![("AGE".into(), age)]);
    };
    let titles = if is_wide { titles } else { titles.split(';').next().unwrap_or(titles) };
    titles.split([',', ';']).map(str::to_owned).zip(values).collect()
}

fn row(object: &Object, cluster: &Cluster, age: String) -> Option<Row> {
    let text = |path: &str| plain(object.at(path));
    if object.key().is_application() {
        let paths = ["status.sync.status", "status.health.status", "status.sync.revision", "spec.project"];
        return Some(("SYNC STATUS,HEALTH STATUS;REVISION,PROJECT", paths.map(text).into()));
    }
    Some(match object.key().known_kind()? {
        KnownKind::Pod => {
            ("READY,STATUS,RESTARTS,AGE;IP,NODE,NOMINATED NODE,READINESS GATES", pod(Pod(object), cluster, age))
        }
        KnownKind::Deployment => deployment(Deployment(object), age),
        KnownKind::ReplicaSet => replica_set(ReplicaSet(object), age),
        KnownKind::StatefulSet => stateful_set(StatefulSet(object), age),
        KnownKind::DaemonSet => daemon_set(DaemonSet(object), age),
        KnownKind::Job => job(Job(object), cluster, age),
        KnownKind::CronJob => cron_job(CronJob(object), cluster, age),
        KnownKind::Service => service(Service(object), age),
        KnownKind::Ingress => ingress(Ingress(object), age),
        KnownKind::PersistentVolumeClaim => claim(PersistentVolumeClaim(object), age),
        KnownKind::StorageClass => storage_class(StorageClass(object), age),
        KnownKind::HorizontalPodAutoscaler => autoscaler(HorizontalPodAutoscaler(object), age),
        KnownKind::PodDisruptionBudget => disruption_budget(PodDisruptionBudget(object), age),
        KnownKind::ConfigMap => {
            // Kubernetes puts its certificate into this one.
            let entries =
                ConfigMap(object).data().entries("").count().max((object.name() == "kube-root-ca.crt").into());
            ("DATA,AGE", vec![entries.to_string(), age])
        }
        KnownKind::Secret => {
            let secret = Secret(object);
            ("TYPE,DATA,AGE", vec![secret.kind().into(), secret.data().entries("").count().to_string(), age])
        }
        KnownKind::ServiceAccount => ("SECRETS,AGE", vec![object.list("secrets").len().to_string(), age]),
        KnownKind::Namespace => {
            ("STATUS,AGE", vec![if object.is_terminating() { "Terminating" } else { "Active" }.into(), age])
        }
        KnownKind::Event => {
            let subject = format!("{}/{}", text("involvedObject.kind").to_lowercase(), text("involvedObject.name"));
            let seen = since(object.text("lastTimestamp"), cluster).unwrap_or_default();
            ("LAST SEEN,TYPE,REASON,OBJECT,MESSAGE", vec![seen, text("type"), text("reason"), subject, text("message")])
        }
        KnownKind::RoleBinding | KnownKind::ClusterRoleBinding => {
            ("ROLE,AGE", vec![format!("{}/{}", text("roleRef.kind"), text("roleRef.name")), age])
        }
        KnownKind::Role | KnownKind::ClusterRole | KnownKind::CustomResourceDefinition => {
            ("CREATED AT", vec![object.metadata().creation_timestamp().into()])
        }
        KnownKind::Rollout => rollout(Rollout(object), age),
        KnownKind::AnalysisRun => ("STATUS,AGE", vec![AnalysisRun(object).status().phase().into(), age]),
        _ => return None,
    })
}

/// Adds the CONTAINERS, IMAGES and SELECTOR of a workload.
fn with_template(mut values: Vec<String>, object: &Object) -> Vec<String> {
    let workload = Workload(object);
    let containers = || workload.template().spec().containers();
    values.push(each(containers(), Container::name));
    values.push(each(containers(), Container::image));
    values.push(pairs(workload.selector().match_labels(), ","));
    values
}

fn deployment(deployment: Deployment, age: String) -> Row {
    let status = deployment.status();
    let ready = format!("{}/{}", status.ready_replicas(), deployment.replicas());
    let values = vec![ready, status.updated_replicas().to_string(), status.available_replicas().to_string(), age];
    ("READY,UP-TO-DATE,AVAILABLE,AGE;CONTAINERS,IMAGES,SELECTOR", with_template(values, &deployment))
}

fn replica_set(set: ReplicaSet, age: String) -> Row {
    let status = set.status();
    let values =
        vec![set.replicas().to_string(), status.replicas().to_string(), status.ready_replicas().to_string(), age];
    ("DESIRED,CURRENT,READY,AGE;CONTAINERS,IMAGES,SELECTOR", with_template(values, &set))
}

fn stateful_set(set: StatefulSet, age: String) -> Row {
    let ready = format!("{}/{}", set.status().ready_replicas(), set.replicas());
    ("READY,AGE;CONTAINERS,IMAGES", with_template(vec![ready, age], &set))
}

fn daemon_set(set: DaemonSet, age: String) -> Row {
    let status = set.status();
    let values = vec![
        status.desired_number_scheduled().to_string(),
        status.current_number_scheduled().to_string(),
        status.number_ready().to_string(),
        status.updated_number_scheduled().to_string(),
        status.number_available().to_string(),
        pairs(set.template().spec().node_selector(), ","),
        age,
    ];
    (
        "DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE;CONTAINERS,IMAGES,SELECTOR",
        with_template(values, &set),
    )
}

fn job(job: Job, cluster: &Cluster, age: String) -> Row {
    let ended = ["Complete", "Failed"].into_iter().find(|status| job.condition_holds(status));
    let waiting = job.condition_holds("Suspended").then_some("Suspended");
    let status = ended.or(job.is_terminating().then_some("Terminating")).or(waiting).unwrap_or("Running");
    let completions = format!("{}/{}", job.status().succeeded(), job.completions().unwrap_or(1));
    let values = vec![status.into(), completions, job_duration(job, cluster), age];
    ("STATUS,COMPLETIONS,DURATION,AGE;CONTAINERS,IMAGES,SELECTOR", with_template(values, &job))
}

fn cron_job(cron_job: CronJob, cluster: &Cluster, age: String) -> Row {
    let suspended = if cron_job.suspend() { "True" } else { "False" }.into();
    let last = or_none(since(cron_job.status().last_schedule_time(), cluster).unwrap_or_default());
    let active = cron_job.status().active().len().to_string();
    let values = vec![cron_job.schedule().into(), or_none(cron_job.time_zone()), suspended, active, last, age];
    ("SCHEDULE,TIMEZONE,SUSPEND,ACTIVE,LAST SCHEDULE,AGE", values)
}

fn service(service: Service, age: String) -> Row {
    let address = each(service.addresses(), LoadBalancerIngress::ip);
    let external = match service.kind() {
        "LoadBalancer" if address.is_empty() => "<pending>".into(),
        "ExternalName" => service.external_name().into(),
        _ => or_none(address),
    };
    let port = |port: ServicePort| {
        let on_node = port.node_port().map(|number| format!(":{number}")).unwrap_or_default();
        format!("{}{on_node}/{}", port.port(), port.protocol())
    };
    let ports = or_none(each(service.ports(), port));
    let selector = pairs(service.selector(), ",");
    let values = vec![service.kind().into(), or_none(service.cluster_ip()), external, ports, age, selector];
    ("TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE;SELECTOR", values)
}

fn ingress(ingress: Ingress, age: String) -> Row {
    let hosts = Some(each(ingress.rules(), IngressRule::host)).filter(|hosts| !hosts.is_empty());
    let address = each(ingress.addresses(), LoadBalancerIngress::ip);
    let ports = if ingress.tls().is_some() { "80, 443" } else { "80" }.into();
    let values = vec![or_none(ingress.class_name()), hosts.unwrap_or("*".into()), address, ports, age];
    ("CLASS,HOSTS,ADDRESS,PORTS,AGE", values)
}

fn claim(claim: PersistentVolumeClaim, age: String) -> Row {
    let status = if claim.is_terminating() { "Terminating" } else { claim.phase() };
    let volume = claim.spec().volume_name().unwrap_or_default();
    let values = vec![
        status.into(),
        volume.into(),
        plain(claim.capacity()),
        access_modes(claim),
        claim.class_name().into(),
        "<unset>".into(),
        age,
    ];
    ("STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE", values)
}

fn storage_class(class: StorageClass, age: String) -> Row {
    let values = vec![
        class.provisioner().into(),
        class.reclaim_policy().unwrap_or("Delete").into(),
        class.volume_binding_mode().into(),
        class.allow_volume_expansion().to_string(),
        age,
    ];
    ("PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE", values)
}

fn autoscaler(autoscaler: HorizontalPodAutoscaler, age: String) -> Row {
    let target =
        |metric: MetricSpec| format!("{}: <unknown>/{}%", metric.resource_name(), metric.average_utilization());
    let reference = autoscaler.scale_target_ref();
    let values = vec![
        format!("{}/{}", reference.kind().unwrap_or_default(), reference.name()),
        or_none(each(autoscaler.metrics(), target)),
        autoscaler.min_replicas().unwrap_or(1).to_string(),
        autoscaler.max_replicas().to_string(),
        autoscaler.current_replicas().to_string(),
        age,
    ];
    ("REFERENCE,TARGETS,MINPODS,MAXPODS,REPLICAS,AGE", values)
}

fn disruption_budget(budget: PodDisruptionBudget, age: String) -> Row {
    let limit = |amount: &Json| if amount.is_null() { "N/A".into() } else { plain(amount) };
    let values = vec![
        limit(budget.min_available()),
        limit(budget.max_unavailable()),
        budget.disruptions_allowed().to_string(),
        age,
    ];
    ("MIN AVAILABLE,MAX UNAVAILABLE,ALLOWED DISRUPTIONS,AGE", values)
}

/// These columns come from a CRD, so a count that is absent is blank.
fn rollout(rollout: Rollout, age: String) -> Row {
    let count = |path| plain(rollout.status().0.at(path));
    let path = ReplicaCounts::PATH;
    let values = vec![
        plain(rollout.at(Rollout::PATH.replicas)),
        count(path.replicas),
        count(path.updated_replicas),
        count(path.available_replicas),
        age,
    ];
    ("DESIRED,CURRENT,UP-TO-DATE,AVAILABLE,AGE", values)
}

pub(super) fn access_modes(claim: PersistentVolumeClaim) -> String {
    each(claim.bound_access_modes(), |mode| {
        mode.replace("ReadOnlyMany", "ROX").replace("Many", "X").replace(char::is_lowercase, "")
    })
}

pub(super) fn job_duration(job: Job, cluster: &Cluster) -> String {
    let start = clock::parse_timestamp(job.status().start_time());
    let end = job.status().completion_time().and_then(clock::parse_timestamp);
    start.map(|start| table::age(end.unwrap_or(cluster.now()).saturating_sub(start))).unwrap_or_default()
}

fn pod(pod: Pod, cluster: &Cluster, age: String) -> Vec<String> {
    let ready = pod.status().container_statuses().filter(|container| container.ready()).count();
    let containers = cluster.pod(pod.key()).into_iter().flat_map(|state| &state.containers);
    let restarted = containers.filter(|container| container.restarts > 0);
    let count: u32 = restarted.clone().map(|container| container.restarts).sum();
    let ago = restarted.filter_map(|container| container.exited_at).max().map(|at| table::age(cluster.now() - at));

    vec![
        format!("{ready}/{}", pod.spec().containers().len()),
        if pod.is_terminating() && !pod.has_ended() { "Terminating".into() } else { pod_summary(&pod) },
        ago.map_or(count.to_string(), |ago| format!("{count} ({ago} ago)")),
        age,
        "<none>".into(),
        if pod.condition_holds("PodScheduled") { NODE } else { "<none>" }.into(),
        "<none>".into(),
        "<none>".into(),
    ]
}

/// The `additionalPrinterColumns` of a custom resource's definition.
fn declared(object: &Object, cluster: &Cluster, is_wide: bool) -> Option<Columns> {
    let plural = &cluster.kinds().get(object.key().group_kind())?.plural;
    let key = KnownKind::CustomResourceDefinition.key("", &object.key().in_group(plural));
    let version = cluster.get(&key)?.list("spec.versions").iter().find(|one| one.text("name") == object.version())?;
    let column = |column: &Json| {
        let value = json_path::shown(&json_path::find(column.text("jsonPath"), object).unwrap_or_default(), ",");
        let age = since(&value, cluster).filter(|_| column.text("type") == "date");
        (column.text("name").to_uppercase(), age.unwrap_or(value))
    };
    let shown =
        version.list("additionalPrinterColumns").iter().filter(|column| is_wide || column.count("priority") == 0);
    Some(shown.map(column).collect::<Columns>()).filter(|columns| !columns.is_empty())
}
