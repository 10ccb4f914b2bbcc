//! The kinds of Argo Rollouts. The API server fills in no defaults for them.

use super::field::views;
use super::{Condition, KeySelector, LabelSelector, List, PodTemplateSpec, ReplicaCounts};
use crate::manifest::Json;

views! {
    Rollout(Object) {
        replicas: Option<u64> = "spec.replicas",
        selector: LabelSelector<'a> = "spec.selector",
        template: PodTemplateSpec<'a> = "spec.template",
        paused: bool = "spec.paused",
        restart_at: &'a Json = "spec.restartAt",
        min_ready_seconds: u64 = "spec.minReadySeconds",
        progress_deadline_seconds: Option<u64> = "spec.progressDeadlineSeconds",
        progress_deadline_abort: bool = "spec.progressDeadlineAbort",
        revision_history_limit: Option<u64> = "spec.revisionHistoryLimit",
        rollback_window: u64 = "spec.rollbackWindow.revisions",
        successful_run_history_limit: Option<u64> = "spec.analysis.successfulRunHistoryLimit",
        unsuccessful_run_history_limit: Option<u64> = "spec.analysis.unsuccessfulRunHistoryLimit",
        canary: CanaryStrategy<'a> = "spec.strategy.canary",
        blue_green: BlueGreenStrategy<'a> = "spec.strategy.blueGreen",
        status: RolloutStatus<'a> = "status",
    }

    CanaryStrategy(Json) {
        steps: List<'a, CanaryStep<'a>> = "steps",
        analysis: RolloutAnalysis<'a> = "analysis",
        stable_service: &'a str = "stableService",
        canary_service: &'a str = "canaryService",
        max_surge: Option<&'a Json> = "maxSurge",
        max_unavailable: Option<&'a Json> = "maxUnavailable",
        threshold_type: &'a str = "replicaProgressThreshold.type",
        threshold_value: Option<u64> = "replicaProgressThreshold.value",
    }

    CanaryStep(Json) {
        set_weight: Option<i64> = "setWeight",
        pause: Option<&'a Json> = "pause",
        pause_duration: &'a Json = "pause.duration",
        analysis: RolloutAnalysis<'a> = "analysis",
    }

    BlueGreenStrategy(Json) {
        active_service: &'a str = "activeService",
        preview_service: &'a str = "previewService",
        preview_replica_count: Option<u64> = "previewReplicaCount",
        auto_promotion_enabled: Option<bool> = "autoPromotionEnabled",
        auto_promotion_seconds: u64 = "autoPromotionSeconds",
        scale_down_delay_seconds: Option<u64> = "scaleDownDelaySeconds",
        scale_down_delay_revision_limit: Option<u64> = "scaleDownDelayRevisionLimit",
        abort_scale_down_delay_seconds: Option<u64> = "abortScaleDownDelaySeconds",
        pre_promotion_analysis: RolloutAnalysis<'a> = "prePromotionAnalysis",
        post_promotion_analysis: RolloutAnalysis<'a> = "postPromotionAnalysis",
        max_surge: Option<&'a Json> = "maxSurge",
        max_unavailable: Option<&'a Json> = "maxUnavailable",
    }

    RolloutAnalysis(Json) {
        templates: List<'a, AnalysisTemplateRef<'a>> = "templates",
        args: List<'a, Argument<'a>> = "args",
        starting_step: u64 = "startingStep",
        dry_run: List<'a, MetricRule<'a>> = "dryRun",
        measurement_retention: List<'a, MetricRule<'a>> = "measurementRetention",
    }

    AnalysisTemplateRef(Json) {
        template_name: &'a str = "templateName",
        cluster_scope: bool = "clusterScope",
    }

    Argument(Json) {
        name: &'a str = "name",
        value: Option<&'a str> = "value",
        value_from: Option<&'a Json> = "valueFrom",
        secret: KeySelector<'a> = "valueFrom.secretKeyRef",
        pod_template_hash_value: &'a str = "valueFrom.podTemplateHashValue",
        field_path: &'a str = "valueFrom.fieldRef.fieldPath",
    }

    RolloutStatus(Json) {
        phase: &'a str = "phase",
        message: Option<&'a str> = "message",
        observed_generation: &'a str = "observedGeneration",
        conditions: List<'a, Condition<'a>> = "conditions",
        current_pod_hash: &'a str = "currentPodHash",
        stable_rs: &'a str = "stableRS",
        current_step_index: Option<u64> = "currentStepIndex",
        current_step_hash: &'a str = "currentStepHash",
        abort: bool = "abort",
        aborted_at: Option<&'a str> = "abortedAt",
        promote_full: bool = "promoteFull",
        controller_pause: bool = "controllerPause",
        pause_conditions: List<'a, PauseCondition<'a>> = "pauseConditions",
        restarted_at: &'a Json = "restartedAt",
        active_selector: &'a str = "blueGreen.activeSelector",
        preview_selector: &'a str = "blueGreen.previewSelector",
        scale_up_preview_check_point: bool = "blueGreen.scaleUpPreviewCheckPoint",
        step_run: AnalysisRunSummary<'a> = "canary.currentStepAnalysisRunStatus",
        background_run: AnalysisRunSummary<'a> = "canary.currentBackgroundAnalysisRunStatus",
        pre_promotion_run: AnalysisRunSummary<'a> = "blueGreen.prePromotionAnalysisRunStatus",
        post_promotion_run: AnalysisRunSummary<'a> = "blueGreen.postPromotionAnalysisRunStatus",
    }

    PauseCondition(Json) {
        reason: &'a str = "reason",
        start_time: &'a str = "startTime",
    }

    AnalysisRunSummary(Json) {
        name: &'a str = "name",
        phase: &'a str = "status",
    }

    /// An AnalysisTemplate or a ClusterAnalysisTemplate.
    AnalysisTemplate(Object) {
        metrics: List<'a, Metric<'a>> = "spec.metrics",
        args: List<'a, Argument<'a>> = "spec.args",
        templates: List<'a, AnalysisTemplateRef<'a>> = "spec.templates",
        dry_run: List<'a, MetricRule<'a>> = "spec.dryRun",
        measurement_retention: List<'a, MetricRule<'a>> = "spec.measurementRetention",
    }

    AnalysisRun(Object) {
        metrics: List<'a, Metric<'a>> = "spec.metrics",
        args: List<'a, Argument<'a>> = "spec.args",
        terminate: bool = "spec.terminate",
        dry_run: List<'a, MetricRule<'a>> = "spec.dryRun",
        measurement_retention: List<'a, MetricRule<'a>> = "spec.measurementRetention",
        ttl_strategy: TtlStrategy<'a> = "spec.ttlStrategy",
        status: AnalysisRunStatus<'a> = "status",
    }

    TtlStrategy(Json) {
        seconds_after_completion: Option<u64> = "secondsAfterCompletion",
        seconds_after_success: Option<u64> = "secondsAfterSuccess",
        seconds_after_failure: Option<u64> = "secondsAfterFailure",
    }

    /// An entry of `dryRun` or `measurementRetention`.
    MetricRule(Json) {
        metric_name: &'a str = "metricName",
        limit: u64 = "limit",
    }

    /// Its counts and limits may be strings, so that arguments can fill them in.
    Metric(Json) {
        name: &'a str = "name",
        interval: &'a str = "interval",
        initial_delay: &'a str = "initialDelay",
        success_condition: &'a str = "successCondition",
        failure_condition: &'a str = "failureCondition",
        count: &'a Json = "count",
        failure_limit: &'a Json = "failureLimit",
        inconclusive_limit: &'a Json = "inconclusiveLimit",
        consecutive_error_limit: &'a Json = "consecutiveErrorLimit",
        consecutive_success_limit: &'a Json = "consecutiveSuccessLimit",
        provider: &'a Json = "provider",
        job: Option<&'a Json> = "provider.job",
        prometheus_address: &'a str = "provider.prometheus.address",
        prometheus_query: &'a str = "provider.prometheus.query",
        prometheus_range_query: Option<&'a Json> = "provider.prometheus.rangeQuery",
    }

    AnalysisRunStatus(Json) {
        phase: &'a str = "phase",
        message: Option<&'a str> = "message",
        started_at: &'a str = "startedAt",
        completed_at: Option<&'a str> = "completedAt",
        metric_results: List<'a, MetricResult<'a>> = "metricResults",
    }

    MetricResult(Json) {
        name: &'a str = "name",
        phase: &'a str = "phase",
        dry_run: bool = "dryRun",
        measurements: List<'a, Measurement<'a>> = "measurements",
        count: u64 = "count",
        successful: u64 = "successful",
        failed: u64 = "failed",
        inconclusive: u64 = "inconclusive",
        error: u64 = "error",
        consecutive_error: u64 = "consecutiveError",
        consecutive_success: u64 = "consecutiveSuccess",
    }

    Measurement(Json) {
        phase: &'a str = "phase",
        message: &'a str = "message",
        value: &'a str = "value",
        finished_at: &'a str = "finishedAt",
        job_name: &'a str = "metadata.job-name",
    }
}

impl Rollout<'_> {
    pub fn is_canary(self) -> bool {
        self.canary().exists()
    }
}

impl<'a> RolloutStatus<'a> {
    pub fn counts(self) -> ReplicaCounts<'a> {
        ReplicaCounts(self.0)
    }

    pub fn step_index(self) -> usize {
        self.current_step_index().unwrap_or_default() as usize
    }

    /// Whether the current revision is the stable one.
    pub fn is_fully_promoted(self) -> bool {
        self.stable_rs() == self.current_pod_hash()
    }
}

impl BlueGreenStrategy<'_> {
    pub fn is_promoted_by_hand(self) -> bool {
        self.auto_promotion_enabled() == Some(false)
    }
}
