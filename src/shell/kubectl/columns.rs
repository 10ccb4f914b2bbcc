//! The columns of `kubectl get`, after NAME.

use super::json_path;
use crate::cluster::node::pod_summary;
use crate::cluster::{Cluster, clock};
use crate::manifest::{Json, Key, Object};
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

pub(super) fn each(list: &[Json], show: impl Fn(&Json) -> String) -> String {
    list.iter().map(show).collect::<Vec<_>>().join(",")
}

/// A string or a number, as text.
pub(super) fn plain(value: &Json) -> String {
    if value.is_null() { String::new() } else { json_path::shown(&[value], "") }
}

pub(super) fn of(object: &Object, cluster: &Cluster, is_wide: bool) -> Columns {
    let count = |path: &str| object.count(path).to_string();
    let text = |path: &str| plain(object.at(path));
    let ratio = |part: &str, whole: &str| format!("{}/{}", count(part), object.at(whole).as_u64().unwrap_or(1));
    let template = || {
        let listed = |field| each(object.list("spec.template.spec.containers"), |one| one.text(field).into());
        vec![listed("name"), listed("image"), pairs(object.at("spec.selector.matchLabels"), ",")]
    };
    let age = since(object.text("metadata.creationTimestamp"), cluster).unwrap_or_default();
    let address = each(object.list("status.loadBalancer.ingress"), |one| one.text("ip").into());
    // The titles after `;` belong to `-o wide`.
    let (titles, values): (&str, Vec<String>) = match object.key().group_kind() {
        ("", "Pod") => ("READY,STATUS,RESTARTS,AGE;IP,NODE,NOMINATED NODE,READINESS GATES", pod(object, cluster, age)),
        ("apps", "Deployment") => {
            let ready = ratio("status.readyReplicas", "spec.replicas");
            let own = vec![ready, count("status.updatedReplicas"), count("status.availableReplicas"), age];
            ("READY,UP-TO-DATE,AVAILABLE,AGE;CONTAINERS,IMAGES,SELECTOR", [own, template()].concat())
        }
        ("apps", "ReplicaSet") => {
            let own = vec![count("spec.replicas"), count("status.replicas"), count("status.readyReplicas"), age];
            ("DESIRED,CURRENT,READY,AGE;CONTAINERS,IMAGES,SELECTOR", [own, template()].concat())
        }
        ("apps", "StatefulSet") => (
            "READY,AGE;CONTAINERS,IMAGES",
            [vec![ratio("status.readyReplicas", "spec.replicas"), age], template()].concat(),
        ),
        ("apps", "DaemonSet") => {
            let fields =
                "desiredNumberScheduled currentNumberScheduled numberReady updatedNumberScheduled numberAvailable";
            let counts = fields.split(' ').map(|field| count(&format!("status.{field}")));
            let own = counts.chain([pairs(object.at("spec.template.spec.nodeSelector"), ","), age]);
            (
                "DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE;CONTAINERS,IMAGES,SELECTOR",
                own.chain(template()).collect(),
            )
        }
        ("batch", "Job") => {
            let ended = ["Complete", "Failed"].into_iter().find(|status| object.condition_holds(status));
            let waiting = object.condition_holds("Suspended").then_some("Suspended");
            let status = ended.or(object.is_terminating().then_some("Terminating")).or(waiting).unwrap_or("Running");
            let own =
                vec![status.into(), ratio("status.succeeded", "spec.completions"), job_duration(object, cluster), age];
            ("STATUS,COMPLETIONS,DURATION,AGE;CONTAINERS,IMAGES,SELECTOR", [own, template()].concat())
        }
        ("batch", "CronJob") => {
            let suspended = if object.flag("spec.suspend") { "True" } else { "False" }.into();
            let last = or_none(since(object.text("status.lastScheduleTime"), cluster).unwrap_or_default());
            let active = object.list("status.active").len().to_string();
            let values = vec![text("spec.schedule"), or_none(text("spec.timeZone")), suspended, active, last, age];
            ("SCHEDULE,TIMEZONE,SUSPEND,ACTIVE,LAST SCHEDULE,AGE", values)
        }
        ("", "Service") => {
            let external = match object.text("spec.type") {
                "LoadBalancer" if address.is_empty() => "<pending>".into(),
                "ExternalName" => text("spec.externalName"),
                _ => or_none(address),
            };
            let port = |port: &Json| {
                let on_node = port.int("nodePort").map(|number| format!(":{number}")).unwrap_or_default();
                format!("{}{on_node}/{}", port.count("port"), port.text("protocol"))
            };
            let ports = or_none(each(object.list("spec.ports"), port));
            let selector = pairs(object.at("spec.selector"), ",");
            let values = vec![text("spec.type"), or_none(text("spec.clusterIP")), external, ports, age, selector];
            ("TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE;SELECTOR", values)
        }
        ("networking.k8s.io", "Ingress") => {
            let hosts = Some(each(object.list("spec.rules"), |rule| rule.text("host").into()))
                .filter(|hosts| !hosts.is_empty());
            let ports = if object.has("spec.tls") { "80, 443" } else { "80" }.into();
            (
                "CLASS,HOSTS,ADDRESS,PORTS,AGE",
                vec![or_none(text("spec.ingressClassName")), hosts.unwrap_or("*".into()), address, ports, age],
            )
        }
        ("", "PersistentVolumeClaim") => {
            let status = if object.is_terminating() { "Terminating".into() } else { text("status.phase") };
            let size = text("status.capacity.storage");
            let class = text("spec.storageClassName");
            let values =
                vec![status, text("spec.volumeName"), size, access_modes(object), class, "<unset>".into(), age];
            ("STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE", values)
        }
        ("storage.k8s.io", "StorageClass") => {
            let policy = object.at("reclaimPolicy").as_str().unwrap_or("Delete").into();
            let values = vec![
                text("provisioner"),
                policy,
                text("volumeBindingMode"),
                object.flag("allowVolumeExpansion").to_string(),
                age,
            ];
            ("PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE", values)
        }
        ("autoscaling", "HorizontalPodAutoscaler") => {
            let target = |metric: &Json| {
                format!(
                    "{}: <unknown>/{}%",
                    metric.text("resource.name"),
                    metric.count("resource.target.averageUtilization")
                )
            };
            let reference = format!("{}/{}", text("spec.scaleTargetRef.kind"), text("spec.scaleTargetRef.name"));
            let least = object.int("spec.minReplicas").unwrap_or(1).to_string();
            let targets = or_none(each(object.list("spec.metrics"), target));
            (
                "REFERENCE,TARGETS,MINPODS,MAXPODS,REPLICAS,AGE",
                vec![reference, targets, least, count("spec.maxReplicas"), count("status.currentReplicas"), age],
            )
        }
        ("policy", "PodDisruptionBudget") => {
            let limit = |path| if object.has(path) { text(path) } else { "N/A".into() };
            let values =
                vec![limit("spec.minAvailable"), limit("spec.maxUnavailable"), count("status.disruptionsAllowed"), age];
            ("MIN AVAILABLE,MAX UNAVAILABLE,ALLOWED DISRUPTIONS,AGE", values)
        }
        ("", "ConfigMap") => {
            // Kubernetes puts its certificate into this one.
            let entries = object.entries("data").count().max((object.name() == "kube-root-ca.crt").into());
            ("DATA,AGE", vec![entries.to_string(), age])
        }
        ("", "Secret") => ("TYPE,DATA,AGE", vec![text("type"), object.entries("data").count().to_string(), age]),
        ("", "ServiceAccount") => ("SECRETS,AGE", vec![object.list("secrets").len().to_string(), age]),
        ("", "Namespace") => {
            ("STATUS,AGE", vec![if object.is_terminating() { "Terminating" } else { "Active" }.into(), age])
        }
        ("", "Event") => {
            let subject = format!("{}/{}", text("involvedObject.kind").to_lowercase(), text("involvedObject.name"));
            let seen = since(object.text("lastTimestamp"), cluster).unwrap_or_default();
            ("LAST SEEN,TYPE,REASON,OBJECT,MESSAGE", vec![seen, text("type"), text("reason"), subject, text("message")])
        }
        ("rbac.authorization.k8s.io", "RoleBinding" | "ClusterRoleBinding") => {
            ("ROLE,AGE", vec![format!("{}/{}", text("roleRef.kind"), text("roleRef.name")), age])
        }
        ("rbac.authorization.k8s.io" | "apiextensions.k8s.io", _) => {
            ("CREATED AT", vec![text("metadata.creationTimestamp")])
        }
        ("argoproj.io", "Rollout") => {
            let counts = ["spec.replicas", "status.replicas", "status.updatedReplicas", "status.availableReplicas"];
            ("DESIRED,CURRENT,UP-TO-DATE,AVAILABLE,AGE", counts.map(text).into_iter().chain([age]).collect())
        }
        ("argoproj.io", "AnalysisRun") => ("STATUS,AGE", vec![text("status.phase"), age]),
        ("argoproj.io", "Application") => {
            let paths = ["status.sync.status", "status.health.status", "status.sync.revision", "spec.project"];
            ("SYNC STATUS,HEALTH STATUS;REVISION,PROJECT", paths.map(text).into())
        }
        _ => return declared(object, cluster, is_wide).unwrap_or(vec![("AGE".into(), age)]),
    };
    let titles = if is_wide { titles } else { titles.split(';').next().unwrap_or(titles) };
    titles.split([',', ';']).map(str::to_owned).zip(values).collect()
}

pub(super) fn access_modes(claim: &Object) -> String {
    each(claim.list("status.accessModes"), |mode| {
        mode.text("").replace("ReadOnlyMany", "ROX").replace("Many", "X").replace(char::is_lowercase, "")
    })
}

pub(super) fn job_duration(job: &Object, cluster: &Cluster) -> String {
    let [start, end] = ["status.startTime", "status.completionTime"].map(|path| clock::parse_timestamp(job.text(path)));
    start.map(|start| table::age(end.unwrap_or(cluster.now()).saturating_sub(start))).unwrap_or_default()
}

fn pod(pod: &Object, cluster: &Cluster, age: String) -> Vec<String> {
    let ready = pod.list("status.containerStatuses").iter().filter(|container| container.flag("ready")).count();
    let containers = cluster.pod(pod.key()).into_iter().flat_map(|state| &state.containers);
    let restarted = containers.filter(|container| container.restarts > 0);
    let count: u32 = restarted.clone().map(|container| container.restarts).sum();
    let ago = restarted.filter_map(|container| container.exited_at).max().map(|at| table::age(cluster.now() - at));
    let has_ended = matches!(pod.text("status.phase"), "Succeeded" | "Failed");
    vec![
        format!("{ready}/{}", pod.list("spec.containers").len()),
        if pod.is_terminating() && !has_ended { "Terminating".into() } else { pod_summary(pod) },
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
    let key = Key::new("apiextensions.k8s.io", "CustomResourceDefinition", "", &object.key().in_group(plural));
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
