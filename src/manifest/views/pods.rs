//! Pods and their containers.

use super::field::views;
use super::{List, ObjectMeta, Texts};
use crate::manifest::Json;

views! {
    Pod(Object) {
        spec: PodSpec<'a> = "spec",
        status: PodStatus<'a> = "status",
    }

    PodTemplateSpec(Json) {
        metadata: ObjectMeta<'a> = "metadata",
        spec: PodSpec<'a> = "spec",
    }

    PodSpec(Json) {
        init_containers: List<'a, Container<'a>> = "initContainers",
        containers: List<'a, Container<'a>> = "containers",
        volumes: List<'a, Volume<'a>> = "volumes",
        restart_policy: &'a str = "restartPolicy",
        active_deadline_seconds: Option<u64> = "activeDeadlineSeconds",
        service_account_name: Option<&'a str> = "serviceAccountName",
        service_account: &'a str = "serviceAccount",
        automount_service_account_token: Option<bool> = "automountServiceAccountToken",
        priority_class_name: &'a str = "priorityClassName",
        security_context: &'a Json = "securityContext",
        node_selector: &'a Json = "nodeSelector",
        affinity: Option<&'a Json> = "affinity",
        tolerations: List<'a, Toleration<'a>> = "tolerations",
    }

    Container(Json) {
        name: &'a str = "name",
        image: &'a str = "image",
        command: Texts<'a> = "command",
        args: Texts<'a> = "args",
        restart_policy: &'a str = "restartPolicy",
        ports: List<'a, ContainerPort<'a>> = "ports",
        env: List<'a, EnvVar<'a>> = "env",
        env_from: List<'a, EnvFromSource<'a>> = "envFrom",
        volume_mounts: List<'a, VolumeMount<'a>> = "volumeMounts",
        limits: &'a Json = "resources.limits",
        requests: &'a Json = "resources.requests",
        security_context: &'a Json = "securityContext",
        startup_probe: Option<Probe<'a>> = "startupProbe",
        readiness_probe: Option<Probe<'a>> = "readinessProbe",
        liveness_probe: Option<Probe<'a>> = "livenessProbe",
    }

    ContainerPort(Json) {
        name: Option<&'a str> = "name",
        protocol: &'a str = "protocol",
        container_port: u64 = "containerPort",
        host_port: u64 = "hostPort",
    }

    EnvVar(Json) {
        name: &'a str = "name",
        value: Option<&'a str> = "value",
        value_from: EnvVarSource<'a> = "valueFrom",
    }

    EnvVarSource(Json) {
        config_map_key_ref: KeySelector<'a> = "configMapKeyRef",
        secret_key_ref: KeySelector<'a> = "secretKeyRef",
        field_path: &'a str = "fieldRef.fieldPath",
    }

    /// One key of a ConfigMap or a Secret.
    KeySelector(Json) {
        name: &'a str = "name",
        key: &'a str = "key",
        optional: bool = "optional",
    }

    EnvFromSource(Json) {
        prefix: &'a str = "prefix",
        config_map_ref: EnvSource<'a> = "configMapRef",
        secret_ref: EnvSource<'a> = "secretRef",
    }

    /// A whole ConfigMap or Secret.
    EnvSource(Json) {
        name: &'a str = "name",
        optional: bool = "optional",
    }

    Probe(Json) {
        exec: ExecAction<'a> = "exec",
        http_get: HTTPGetAction<'a> = "httpGet",
        grpc_port: u64 = "grpc.port",
        grpc: Option<&'a Json> = "grpc",
        tcp_port: &'a Json = "tcpSocket.port",
        initial_delay_seconds: Option<i64> = "initialDelaySeconds",
        timeout_seconds: Option<i64> = "timeoutSeconds",
        period_seconds: Option<i64> = "periodSeconds",
        success_threshold: Option<i64> = "successThreshold",
        failure_threshold: Option<i64> = "failureThreshold",
    }

    ExecAction(Json) {
        command: Texts<'a> = "command",
    }

    HTTPGetAction(Json) {
        path: &'a str = "path",
        port: &'a Json = "port",
    }

    Volume(Json) {
        name: &'a str = "name",
        config_map: ConfigMapVolumeSource<'a> = "configMap",
        secret: SecretVolumeSource<'a> = "secret",
        projections: List<'a, VolumeProjection<'a>> = "projected.sources",
        persistent_volume_claim: PersistentVolumeClaimVolumeSource<'a> = "persistentVolumeClaim",
    }

    ConfigMapVolumeSource(Json) {
        name: &'a str = "name",
        optional: bool = "optional",
        items: List<'a, KeyToPath<'a>> = "items",
    }

    SecretVolumeSource(Json) {
        secret_name: &'a str = "secretName",
        items: List<'a, KeyToPath<'a>> = "items",
        optional: bool = "optional",
    }

    VolumeProjection(Json) {
        config_map: SecretProjection<'a> = "configMap",
        secret: SecretProjection<'a> = "secret",
    }

    /// That of a ConfigMap has the same.
    SecretProjection(Json) {
        name: &'a str = "name",
        optional: bool = "optional",
        items: List<'a, KeyToPath<'a>> = "items",
    }

    PersistentVolumeClaimVolumeSource(Json) {
        claim_name: &'a str = "claimName",
    }

    KeyToPath(Json) {
        key: &'a str = "key",
        path: &'a str = "path",
    }

    VolumeMount(Json) {
        name: &'a str = "name",
        mount_path: &'a str = "mountPath",
        read_only: bool = "readOnly",
    }

    Toleration(Json) {
        key: &'a str = "key",
        operator: &'a str = "operator",
        value: Option<&'a str> = "value",
        effect: Option<&'a str> = "effect",
    }

    PodStatus(Json) {
        phase: &'a str = "phase",
        init_container_statuses: List<'a, ContainerStatus<'a>> = "initContainerStatuses",
        container_statuses: List<'a, ContainerStatus<'a>> = "containerStatuses",
    }

    ContainerStatus(Json) {
        name: &'a str = "name",
        ready: bool = "ready",
        restart_count: u64 = "restartCount",
        state: ContainerState<'a> = "state",
        last_state: ContainerState<'a> = "lastState",
    }

    ContainerState(Json) {
        running: Option<&'a Json> = "running",
        waiting: ContainerStateWaiting<'a> = "waiting",
        terminated: ContainerStateTerminated<'a> = "terminated",
    }

    ContainerStateWaiting(Json) {
        reason: &'a str = "reason",
        message: &'a str = "message",
    }

    ContainerStateTerminated(Json) {
        reason: &'a str = "reason",
        exit_code: u64 = "exitCode",
    }
}

impl Pod<'_> {
    pub fn is_ready(self) -> bool {
        self.condition_holds("Ready")
    }

    pub fn has_ended(self) -> bool {
        matches!(self.status().phase(), "Succeeded" | "Failed")
    }
}

impl<'a> PodSpec<'a> {
    /// Each container with its path in the spec, such as `containers[0]`. Init containers come first.
    pub fn containers_with_paths(self) -> impl Iterator<Item = (String, Container<'a>)> {
        let lists = [(Self::PATH.init_containers, self.init_containers()), (Self::PATH.containers, self.containers())];
        lists
            .into_iter()
            .flat_map(|(path, list)| list.enumerate().map(move |(index, one)| (format!("{path}[{index}]"), one)))
    }

    /// The ServiceAccount that it names, and the field that does. `serviceAccount` is a deprecated alias.
    pub fn named_account(self) -> Option<(&'a str, &'static str)> {
        let fields = [
            (self.service_account_name().unwrap_or_default(), Self::PATH.service_account_name),
            (self.service_account(), Self::PATH.service_account),
        ];
        fields.into_iter().find(|(name, _)| !name.is_empty())
    }
}

impl<'a> Probe<'a> {
    /// The number or the name of the port that it connects to, if it does.
    pub fn port(self) -> Option<&'a Json> {
        [self.http_get().port(), self.tcp_port(), &self.0["grpc"]["port"]].into_iter().find(|port| !port.is_null())
    }
}

impl<'a> Container<'a> {
    /// `command`, then `args`.
    pub fn command_line(self) -> impl Iterator<Item = &'a str> {
        self.command().chain(self.args())
    }

    /// False if it runs its image's own entrypoint.
    pub fn has_command_line(self) -> bool {
        self.0.has(Self::PATH.command) || self.0.has(Self::PATH.args)
    }

    /// The field that most likely holds its script.
    pub fn script_field(self) -> &'static str {
        if self.0.has(Self::PATH.args) { Self::PATH.args } else { Self::PATH.command }
    }
}
