//! The kinds that the engine knows by name.

use super::Key;

/// A line is `Kind = group, served versions, plural, short names, scope`, with the preferred version first.
macro_rules! known_kinds {
    ($($kind:ident = $group:literal, $versions:expr, $plural:literal, $short_names:expr, $scope:ident;)*) => {
        /// A kind that is built into Kubernetes, or that Argo Rollouts brings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum KnownKind {
            $($kind,)*
        }

        impl KnownKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// By its name alone. Other groups reuse names such as `Service`, so prefer [`Self::of`].
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($kind) => Some(Self::$kind),)*
                    _ => None,
                }
            }

            pub fn definition(self) -> &'static KindDefinition {
                match self {
                    $(Self::$kind => &KindDefinition {
                        name: stringify!($kind),
                        group: $group,
                        versions: &$versions,
                        plural: $plural,
                        short_names: &$short_names,
                        scope: Scope::$scope,
                    },)*
                }
            }
        }
    };
}

known_kinds! {
    Namespace = "", ["v1"], "namespaces", ["ns"], Cluster;
    Node = "", ["v1"], "nodes", ["no"], Cluster;
    PersistentVolume = "", ["v1"], "persistentvolumes", ["pv"], Cluster;
    ConfigMap = "", ["v1"], "configmaps", ["cm"], Namespaced;
    Endpoints = "", ["v1"], "endpoints", ["ep"], Namespaced;
    Event = "", ["v1"], "events", ["ev"], Namespaced;
    LimitRange = "", ["v1"], "limitranges", ["limits"], Namespaced;
    Pod = "", ["v1"], "pods", ["po"], Namespaced;
    Secret = "", ["v1"], "secrets", [], Namespaced;
    PersistentVolumeClaim = "", ["v1"], "persistentvolumeclaims", ["pvc"], Namespaced;
    PodTemplate = "", ["v1"], "podtemplates", [], Namespaced;
    Service = "", ["v1"], "services", ["svc"], Namespaced;
    ReplicationController = "", ["v1"], "replicationcontrollers", ["rc"], Namespaced;
    ResourceQuota = "", ["v1"], "resourcequotas", ["quota"], Namespaced;
    ServiceAccount = "", ["v1"], "serviceaccounts", ["sa"], Namespaced;
    Deployment = "apps", ["v1"], "deployments", ["deploy"], Namespaced;
    ReplicaSet = "apps", ["v1"], "replicasets", ["rs"], Namespaced;
    StatefulSet = "apps", ["v1"], "statefulsets", ["sts"], Namespaced;
    DaemonSet = "apps", ["v1"], "daemonsets", ["ds"], Namespaced;
    ControllerRevision = "apps", ["v1"], "controllerrevisions", [], Namespaced;
    Job = "batch", ["v1"], "jobs", [], Namespaced;
    CronJob = "batch", ["v1"], "cronjobs", ["cj"], Namespaced;
    HorizontalPodAutoscaler = "autoscaling", ["v2", "v1"], "horizontalpodautoscalers", ["hpa"], Namespaced;
    PodDisruptionBudget = "policy", ["v1"], "poddisruptionbudgets", ["pdb"], Namespaced;
    Ingress = "networking.k8s.io", ["v1"], "ingresses", ["ing"], Namespaced;
    IngressClass = "networking.k8s.io", ["v1"], "ingressclasses", [], Cluster;
    NetworkPolicy = "networking.k8s.io", ["v1"], "networkpolicies", ["netpol"], Namespaced;
    Role = "rbac.authorization.k8s.io", ["v1"], "roles", [], Namespaced;
    RoleBinding = "rbac.authorization.k8s.io", ["v1"], "rolebindings", [], Namespaced;
    ClusterRole = "rbac.authorization.k8s.io", ["v1"], "clusterroles", [], Cluster;
    ClusterRoleBinding = "rbac.authorization.k8s.io", ["v1"], "clusterrolebindings", [], Cluster;
    StorageClass = "storage.k8s.io", ["v1"], "storageclasses", ["sc"], Cluster;
    CSIDriver = "storage.k8s.io", ["v1"], "csidrivers", [], Cluster;
    VolumeAttributesClass = "storage.k8s.io", ["v1"], "volumeattributesclasses", ["vac"], Cluster;
    CustomResourceDefinition = "apiextensions.k8s.io", ["v1"], "customresourcedefinitions", ["crd", "crds"], Cluster;
    APIService = "apiregistration.k8s.io", ["v1"], "apiservices", [], Cluster;
    MutatingWebhookConfiguration = "admissionregistration.k8s.io", ["v1"], "mutatingwebhookconfigurations", [], Cluster;
    ValidatingWebhookConfiguration =
        "admissionregistration.k8s.io", ["v1"], "validatingwebhookconfigurations", [], Cluster;
    ValidatingAdmissionPolicy = "admissionregistration.k8s.io", ["v1"], "validatingadmissionpolicies", [], Cluster;
    ValidatingAdmissionPolicyBinding =
        "admissionregistration.k8s.io", ["v1"], "validatingadmissionpolicybindings", [], Cluster;
    PriorityClass = "scheduling.k8s.io", ["v1"], "priorityclasses", ["pc"], Cluster;
    RuntimeClass = "node.k8s.io", ["v1"], "runtimeclasses", [], Cluster;
    Lease = "coordination.k8s.io", ["v1"], "leases", [], Namespaced;
    EndpointSlice = "discovery.k8s.io", ["v1"], "endpointslices", [], Namespaced;
    FlowSchema = "flowcontrol.apiserver.k8s.io", ["v1"], "flowschemas", [], Cluster;
    PriorityLevelConfiguration = "flowcontrol.apiserver.k8s.io", ["v1"], "prioritylevelconfigurations", [], Cluster;
    Rollout = "argoproj.io", ["v1alpha1"], "rollouts", ["ro"], Namespaced;
    AnalysisRun = "argoproj.io", ["v1alpha1"], "analysisruns", ["ar"], Namespaced;
    AnalysisTemplate = "argoproj.io", ["v1alpha1"], "analysistemplates", ["at"], Namespaced;
    ClusterAnalysisTemplate = "argoproj.io", ["v1alpha1"], "clusteranalysistemplates", ["cat"], Cluster;
    Experiment = "argoproj.io", ["v1alpha1"], "experiments", ["exp"], Namespaced;
}

pub struct KindDefinition {
    pub name: &'static str,
    pub group: &'static str,
    pub versions: &'static [&'static str],
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Namespaced,
    Cluster,
}

impl KnownKind {
    pub fn of((group, name): (&str, &str)) -> Option<Self> {
        Self::named(name).filter(|kind| kind.group() == group)
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn group(self) -> &'static str {
        self.definition().group
    }

    pub fn group_kind(self) -> (&'static str, &'static str) {
        (self.group(), self.name())
    }

    pub fn key(self, namespace: &str, name: &str) -> Key {
        Key::new(self.group(), self.name(), namespace, name)
    }

    /// Whether Argo Rollouts brings it, so that a cluster serves it only once that is installed.
    pub fn is_of_rollouts(self) -> bool {
        self.group() == Self::Rollout.group()
    }
}
