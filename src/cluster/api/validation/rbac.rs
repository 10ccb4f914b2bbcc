//! Roles and their bindings.

use super::field::Field;
use super::{formats, metadata};

const GROUP: &str = "rbac.authorization.k8s.io";

pub fn role(role: Field, is_namespaced: bool) {
    for rule in role.at("rules").items() {
        rule.at("verbs").required_because("verbs must contain at least one value");
        let urls = rule.at("nonResourceURLs");
        if urls.len() == 0 {
            rule.at("apiGroups").required_because("resource rules must supply at least one api group");
            rule.at("resources").required_because("resource rules must supply at least one resource");
            continue;
        }
        if is_namespaced {
            urls.invalid("namespaced rules cannot apply to non-resource URLs");
        }
        if ["apiGroups", "resources", "resourceNames"].iter().any(|list| rule.at(list).len() > 0) {
            urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
        }
    }
    if let Some(aggregation) = role.optional("aggregationRule") {
        let selectors = aggregation.at("clusterRoleSelectors");
        selectors.required_because("at least one clusterRoleSelector required if aggregationRule is non-nil");
        selectors.items().for_each(metadata::selector);
    }
}

pub fn binding(binding: Field, is_namespaced: bool) {
    let role = binding.at("roleRef");
    role.at("apiGroup").one_of_if_set(&[GROUP]);
    role.at("kind").one_of(if is_namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.at("name").is_required(formats::path_segment);
    for subject in binding.at("subjects").items() {
        subject.at("name").required();
        match subject.at("kind").text() {
            "ServiceAccount" => {
                subject.at("name").is_if_set(formats::subdomain);
                subject.at("apiGroup").one_of(&[""]);
                if !is_namespaced {
                    subject.at("namespace").required();
                }
            }
            "User" | "Group" => subject.at("apiGroup").one_of_if_set(&[GROUP]),
            _ => subject.at("kind").one_of(&["ServiceAccount", "User", "Group"]),
        }
    }
}
