//! HorizontalPodAutoscalers.

use super::field::Field;
use super::formats;

/// Each type of metric, and the field that describes it.
const SOURCES: [(&str, &str); 5] = [
    ("ContainerResource", "containerResource"),
    ("External", "external"),
    ("Object", "object"),
    ("Pods", "pods"),
    ("Resource", "resource"),
];

pub fn autoscaler(spec: Field) {
    let least = spec.optional("minReplicas");
    if let Some(least) = least.filter(|least| least.int() < 1) {
        least.invalid("must be greater than or equal to 1");
    }
    let most = spec.at("maxReplicas");
    positive(most);
    if most.int() < least.map_or(1, |least| least.int()) {
        most.invalid_as(most.int(), "must be greater than or equal to `minReplicas`");
    }
    let target = spec.at("scaleTargetRef");
    reference(target);
    if !target.at("apiVersion").text().contains('/') && target.at("kind").text() != "ReplicationController" {
        target.at("apiVersion").invalid_text("apiVersion must specify API group");
    }
    spec.at("metrics").items().for_each(metric);
    for (_, rules) in spec.among(&["behavior.scaleUp", "behavior.scaleDown"]) {
        scaling_rules(rules);
    }
}

fn positive(number: Field) {
    if number.int() < 1 {
        number.invalid_as(number.int(), "must be greater than 0");
    }
}

fn reference(reference: Field) {
    reference.at("kind").is_required(formats::path_segment);
    reference.at("name").is_required(formats::path_segment);
}

fn metric(metric: Field) {
    let kind = metric.at("type");
    kind.required_because("must specify a metric source type");
    kind.one_of(&SOURCES.map(|(kind, _)| kind));
    let present: Vec<_> = SOURCES.iter().filter_map(|(_, name)| Some((*name, metric.optional(name)?))).collect();
    if let [(name, source)] = present[..] {
        metric_source(name, source);
    }
    let expected = SOURCES.iter().find(|(other, _)| *other == kind.text()).map(|(_, name)| *name);
    if let Some(name) = expected {
        metric.at(name).required_because("must populate information for the given metric source");
    }
    for (_, extra) in present.iter().filter(|(name, _)| present.len() > 1 && Some(*name) != expected) {
        extra.forbidden("must populate the given metric source only");
    }
}

fn metric_source(name: &str, source: Field) {
    let is_resource = matches!(name, "resource" | "containerResource");
    if name == "object" {
        reference(source.at("describedObject"));
    }
    match is_resource {
        true => source.at("name").required_because("must specify a resource name"),
        false => source.at("metric.name").required_because("must specify a metric name"),
    };
    if name == "containerResource" {
        source.at("container").required_because("must specify a container");
    }
    let target = source.at("target");
    let kind = target.at("type");
    kind.required_because("must specify a metric target type");
    if !matches!(kind.text(), "Utilization" | "Value" | "AverageValue") {
        kind.invalid_text("must be either Utilization, Value, or AverageValue");
    }
    let utilization = target.at("averageUtilization");
    let average = target.at("averageValue");
    if utilization.is_set() {
        positive(utilization);
    }
    match name {
        _ if is_resource && !average.is_set() => {
            _ = utilization.required_because("must set either a target raw value or a target utilization")
        }
        _ if is_resource && utilization.is_set() => {
            average.forbidden("may not set both a target raw value and a target utilization")
        }
        "pods" => _ = average.required_because("must specify a positive target averageValue"),
        "object" if !target.at("value").is_set() => {
            _ = average.required_because("must set either a target value or averageValue")
        }
        "external" if !target.at("value").is_set() => {
            _ = average.required_because("must set either a target value for metric or a per-pod target")
        }
        _ => {}
    }
}

fn scaling_rules(rules: Field) {
    let window = rules.at("stabilizationWindowSeconds");
    if window.int() < 0 {
        window.invalid("must be greater than or equal to zero");
    } else if window.int() > 3600 {
        window.invalid("must be less than or equal to 3600");
    }
    rules.at("selectPolicy").one_of_if_given(&["Disabled", "Max", "Min"]);
    if let Some(policies) = rules.given("policies") {
        policies.required_because("must specify at least one Policy");
    }
    for policy in rules.at("policies").items() {
        policy.at("type").one_of(&["Percent", "Pods"]);
        let period = policy.at("periodSeconds");
        for number in [policy.at("value"), period].iter().filter(|number| number.int() <= 0) {
            number.invalid_as(number.int(), "must be greater than zero");
        }
        if period.int() > 1800 {
            period.invalid("must be less than or equal to 1800");
        }
    }
}
