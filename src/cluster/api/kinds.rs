//! The kinds that the API server serves.

use std::sync::Arc;

use crate::cluster::Cluster;
use crate::collections::Map;
use crate::manifest::{Key, Object};

/// Group and version, then `Kind:plural:short`. A star marks a cluster-scoped kind.
const BUILT_IN: &[(&str, &str, &str)] = &[
    (
        "",
        "v1",
        "*Namespace:namespaces:ns *Node:nodes:no *PersistentVolume:persistentvolumes:pv ConfigMap:configmaps:cm",
    ),
    ("", "v1", "Endpoints:endpoints:ep Event:events:ev LimitRange:limitranges:limits Pod:pods:po Secret:secrets"),
    ("", "v1", "PersistentVolumeClaim:persistentvolumeclaims:pvc PodTemplate:podtemplates Service:services:svc"),
    ("", "v1", "ReplicationController:replicationcontrollers:rc ResourceQuota:resourcequotas:quota"),
    ("", "v1", "ServiceAccount:serviceaccounts:sa"),
    ("apps", "v1", "Deployment:deployments:deploy ReplicaSet:replicasets:rs StatefulSet:statefulsets:sts"),
    ("apps", "v1", "DaemonSet:daemonsets:ds ControllerRevision:controllerrevisions"),
    ("batch", "v1", "Job:jobs CronJob:cronjobs:cj"),
    ("autoscaling", "v2 v1", "HorizontalPodAutoscaler:horizontalpodautoscalers:hpa"),
    ("policy", "v1", "PodDisruptionBudget:poddisruptionbudgets:pdb"),
    (
        "networking.k8s.io",
        "v1",
        "Ingress:ingresses:ing *IngressClass:ingressclasses NetworkPolicy:networkpolicies:netpol",
    ),
    ("rbac.authorization.k8s.io", "v1", "Role:roles RoleBinding:rolebindings *ClusterRole:clusterroles"),
    ("rbac.authorization.k8s.io", "v1", "*ClusterRoleBinding:clusterrolebindings"),
    ("storage.k8s.io", "v1", "*StorageClass:storageclasses:sc *CSIDriver:csidrivers"),
    ("storage.k8s.io", "v1", "*VolumeAttributesClass:volumeattributesclasses:vac"),
    ("apiextensions.k8s.io", "v1", "*CustomResourceDefinition:customresourcedefinitions:crd:crds"),
    ("apiregistration.k8s.io", "v1", "*APIService:apiservices"),
    ("admissionregistration.k8s.io", "v1", "*MutatingWebhookConfiguration:mutatingwebhookconfigurations"),
    ("admissionregistration.k8s.io", "v1", "*ValidatingWebhookConfiguration:validatingwebhookconfigurations"),
    ("admissionregistration.k8s.io", "v1", "*ValidatingAdmissionPolicy:validatingadmissionpolicies"),
    ("admissionregistration.k8s.io", "v1", "*ValidatingAdmissionPolicyBinding:validatingadmissionpolicybindings"),
    ("scheduling.k8s.io", "v1", "*PriorityClass:priorityclasses:pc"),
    ("node.k8s.io", "v1", "*RuntimeClass:runtimeclasses"),
    ("coordination.k8s.io", "v1", "Lease:leases"),
    ("discovery.k8s.io", "v1", "EndpointSlice:endpointslices"),
    (
        "flowcontrol.apiserver.k8s.io",
        "v1",
        "*FlowSchema:flowschemas *PriorityLevelConfiguration:prioritylevelconfigurations",
    ),
];

#[derive(Clone, Debug)]
pub struct Kind {
    pub group: String,
    pub name: String,
    pub plural: String,
    short_names: Vec<String>,
    /// Served versions, the preferred one first.
    pub versions: Vec<String>,
    pub namespaced: bool,
    pub custom: bool,
    /// Whether writes to the object leave its status alone.
    pub guards_status: bool,
    /// Whether it is only taken to be installed, so that any version of it is.
    is_assumed: bool,
}

impl Kind {
    pub fn key(&self, namespace: &str, name: &str) -> Key {
        Key::new(&self.group, &self.name, if self.namespaced { namespace } else { "" }, name)
    }

    pub fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.name)
    }

    /// `apps/v1`
    pub fn api_version(&self) -> String {
        let version = self.versions.first().map_or("", String::as_str);
        if self.group.is_empty() { version.to_owned() } else { format!("{}/{version}", self.group) }
    }

    fn from_table(group: &str, versions: &str, entry: &str) -> Self {
        let mut words = entry.trim_start_matches('*').split(':').map(str::to_owned);
        Self {
            group: group.to_owned(),
            name: words.next().unwrap_or_default(),
            plural: words.next().unwrap_or_default(),
            short_names: words.collect(),
            versions: versions.split(' ').map(str::to_owned).collect(),
            namespaced: !entry.starts_with('*'),
            custom: false,
            guards_status: true,
            is_assumed: false,
        }
    }

    fn from_definition(crd: &Object) -> Self {
        let served = || crd.list("spec.versions").iter().filter(|version| version.flag("served"));
        Self {
            group: crd.text("spec.group").to_owned(),
            name: crd.text("spec.names.kind").to_owned(),
            plural: crd.text("spec.names.plural").to_owned(),
            short_names: crd.texts("spec.names.shortNames").map(str::to_owned).collect(),
            versions: served().map(|version| version.text("name").to_owned()).collect(),
            namespaced: crd.text("spec.scope") == "Namespaced",
            custom: true,
            guards_status: served().any(|version| version.has("subresources.status")),
            is_assumed: false,
        }
    }
}

/// By group, then by kind.
#[derive(Clone)]
pub struct Kinds(Arc<Map<String, Map<String, Kind>>>);

impl Default for Kinds {
    fn default() -> Self {
        let mut kinds = Self(Arc::default());
        for (group, versions, entries) in BUILT_IN {
            kinds.serve(group, versions, entries);
        }
        kinds
    }
}

impl Kinds {
    pub fn get(&self, (group, kind): (&str, &str)) -> Option<&Kind> {
        self.0.get(group)?.get(kind)
    }

    pub fn all(&self) -> impl Iterator<Item = &Kind> {
        self.0.values().flat_map(Map::values)
    }

    /// The kind of `object`, if its version is served too.
    pub fn serving(&self, object: &Object) -> Option<&Kind> {
        self.get(object.key().group_kind()).filter(|kind| kind.versions.iter().any(|served| served == object.version()))
    }

    pub fn serves_group_version(&self, object: &Object) -> bool {
        let mut kinds = self.0.get(&*object.key().group).into_iter().flat_map(Map::values);
        kinds.any(|kind| kind.versions.iter().any(|served| served == object.version()))
    }

    /// Finds a kind as kubectl does: `deploy`, `Deployment` or `deployments.apps`.
    pub fn named(&self, word: &str) -> Option<&Kind> {
        let word = word.to_ascii_lowercase();
        let (name, group) = word.split_once('.').unwrap_or((&word, ""));
        self.all().find(|kind| {
            let is_called = kind.plural == name
                || kind.name.eq_ignore_ascii_case(name)
                || kind.short_names.iter().any(|short| short == name);
            is_called && kind.group.starts_with(group)
        })
    }

    fn serve(&mut self, group: &str, versions: &str, entries: &str) {
        entries.split(' ').for_each(|entry| self.insert(Kind::from_table(group, versions, entry)));
    }

    fn insert(&mut self, kind: Kind) {
        Arc::make_mut(&mut self.0).get_or_default(kind.group.clone()).insert(kind.name.clone(), kind);
    }

    /// Whether a CRD could be what serves the object. A slip in one of Kubernetes' own groups stays a slip.
    pub(in crate::cluster) fn could_be_added(&self, object: &Object) -> bool {
        let (group, kind) = object.key().group_kind();
        let is_own_group = !group.contains('.') || BUILT_IN.iter().any(|(own, ..)| *own == group);
        !is_own_group && self.get((group, kind)).is_none_or(|known| known.is_assumed)
    }

    /// Serves the object's kind and version, with a guess at what only its CRD could tell.
    pub(in crate::cluster) fn add_for(&mut self, object: &Object) {
        let (group, name) = object.key().group_kind();
        let is_cluster_wide = object.namespace().is_empty() || (name.starts_with("Cluster") && name != "Cluster");
        let mut kind = self.get((group, name)).cloned().unwrap_or_else(|| Kind {
            group: group.to_owned(),
            name: name.to_owned(),
            plural: plural_of(name),
            short_names: Vec::new(),
            versions: Vec::new(),
            namespaced: !is_cluster_wide,
            custom: true,
            guards_status: false,
            is_assumed: true,
        });
        if self.serving(object).is_none() {
            kind.versions.push(object.version().to_owned());
            self.insert(kind);
        }
    }

    pub(in crate::cluster) fn define(&mut self, crd: &Object) {
        self.insert(Kind::from_definition(crd));
    }

    pub(in crate::cluster) fn undefine(&mut self, crd: &Object) {
        if let Some(group) = Arc::make_mut(&mut self.0).get_mut(crd.text("spec.group")) {
            group.remove(crd.text("spec.names.kind"));
        }
    }
}

impl Cluster {
    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// Serves an add-on's namespaced kinds, each given as `Kind:plural:short`.
    pub fn install_kinds(&mut self, group: &str, version: &str, entries: &str) {
        self.kinds.serve(group, version, entries);
    }

    /// `key` without its namespace if the kind is known to have none.
    pub fn scoped(&self, key: &Key) -> Key {
        match self.kinds.get(key.group_kind()) {
            Some(kind) if !kind.namespaced && !key.namespace.is_empty() => Key { namespace: "".into(), ..key.clone() },
            _ => key.clone(),
        }
    }
}

pub(in crate::cluster) fn plural_of(kind: &str) -> String {
    let singular = kind.to_ascii_lowercase();
    match singular.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if singular.ends_with(['s', 'x']) => format!("{singular}es"),
        None => format!("{singular}s"),
    }
}

/// Where a workload keeps the spec of its pods.
pub fn pod_spec_path(key: &Key) -> Option<&'static str> {
    built_in_pod_spec_path(key).or(key.is_rollout().then_some("spec.template.spec"))
}

/// Like [`pod_spec_path`], for the kinds that the API server and kubectl know to have pods.
pub fn built_in_pod_spec_path(key: &Key) -> Option<&'static str> {
    match key.group_kind() {
        ("", "Pod") => Some("spec"),
        ("batch", "CronJob") => Some("spec.jobTemplate.spec.template.spec"),
        ("batch", "Job") | ("apps", "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet") => {
            Some("spec.template.spec")
        }
        _ => None,
    }
}
