//! What objects of every kind have, and the kinds that define or group others.

use super::field::views;
use super::{List, Texts};
use crate::manifest::Json;

views! {
    /// An object of any kind.
    AnyObject(Object) {
        api_version: &'a str = "apiVersion",
        kind: &'a str = "kind",
        metadata: ObjectMeta<'a> = "metadata",
        status: &'a Json = "status",
        observed_generation: u64 = "status.observedGeneration",
        conditions: List<'a, Condition<'a>> = "status.conditions",
    }

    ObjectMeta(Json) {
        name: &'a str = "name",
        generate_name: &'a str = "generateName",
        namespace: &'a str = "namespace",
        uid: &'a str = "uid",
        resource_version: &'a str = "resourceVersion",
        generation: u64 = "generation",
        creation_timestamp: &'a str = "creationTimestamp",
        deletion_timestamp: Option<&'a Json> = "deletionTimestamp",
        labels: &'a Json = "labels",
        annotations: &'a Json = "annotations",
        finalizers: Texts<'a> = "finalizers",
        owner_references: List<'a, OwnerReference<'a>> = "ownerReferences",
    }

    OwnerReference(Json) {
        api_version: &'a str = "apiVersion",
        kind: &'a str = "kind",
        name: &'a str = "name",
        uid: &'a str = "uid",
    }

    Condition(Json) {
        kind: &'a str = "type",
        status: &'a str = "status",
        reason: &'a str = "reason",
        message: &'a str = "message",
        last_transition_time: &'a str = "lastTransitionTime",
        last_update_time: &'a str = "lastUpdateTime",
    }

    LabelSelector(Json) {
        match_labels: &'a Json = "matchLabels",
        match_expressions: List<'a, LabelSelectorRequirement<'a>> = "matchExpressions",
    }

    LabelSelectorRequirement(Json) {
        key: &'a str = "key",
        operator: &'a str = "operator",
        values: &'a Json = "values",
    }

    Namespace(Object) {
        finalizers: Texts<'a> = "spec.finalizers",
    }

    CustomResourceDefinition(Object) {
        group: &'a str = "spec.group",
        scope: &'a str = "spec.scope",
        names: CustomResourceDefinitionNames<'a> = "spec.names",
        versions: List<'a, CustomResourceDefinitionVersion<'a>> = "spec.versions",
    }

    CustomResourceDefinitionNames(Json) {
        kind: &'a str = "kind",
        plural: &'a str = "plural",
        short_names: Texts<'a> = "shortNames",
    }

    CustomResourceDefinitionVersion(Json) {
        name: &'a str = "name",
        served: bool = "served",
        status_subresource: Option<&'a Json> = "subresources.status",
        schema: &'a Json = "schema.openAPIV3Schema",
    }
}

impl Condition<'_> {
    pub fn holds(self) -> bool {
        self.status() == "True"
    }
}

impl AnyObject<'_> {
    /// Whether its controller has seen its latest spec.
    pub fn is_observed(self) -> bool {
        self.observed_generation() >= self.metadata().generation()
    }
}
