//! From AnalysisTemplates and their arguments to the metrics of a run.

use super::spec::{BLUE_GREEN, CANARY, Purpose};
use crate::cluster::Cluster;
use crate::collections::Set;
use crate::json;
use crate::manifest::{Json, Key, Object};

/// How much text the arguments may add to one metric.
const MAX_SUBSTITUTED_BYTES: usize = 100_000;

/// Each analysis in a Rollout's spec: its purpose, its path and itself.
pub fn analyses_of(rollout: &Object) -> Vec<(Purpose, String, &Json)> {
    let steps = rollout.at(CANARY).list("steps").iter().enumerate();
    let inline =
        steps.map(|(index, step)| (Purpose::Step, format!("{CANARY}.steps[{index}].analysis"), step.at("analysis")));
    let others = [
        (Purpose::Background, format!("{CANARY}.analysis")),
        (Purpose::PrePromotion, format!("{BLUE_GREEN}.prePromotionAnalysis")),
        (Purpose::PostPromotion, format!("{BLUE_GREEN}.postPromotionAnalysis")),
    ];
    let others = others.into_iter().map(|(purpose, path)| (purpose, path.clone(), rollout.at(&path)));
    inline.chain(others).filter(|(_, _, analysis)| !analysis.is_null()).collect()
}

/// The templates that an analysis names, and those that they name, each once. `Err` is one that is missing.
pub fn templates_for(cluster: &Cluster, namespace: &str, analysis: &Json) -> Result<Vec<Object>, Key> {
    let key_of = |reference: &Json| {
        let (kind, namespace) = if reference.flag("clusterScope") {
            ("ClusterAnalysisTemplate", "")
        } else {
            ("AnalysisTemplate", namespace)
        };
        Key::new("argoproj.io", kind, namespace, reference.text("templateName"))
    };
    let mut wanted: Vec<Key> = analysis.list("templates").iter().rev().map(key_of).collect();
    let mut found: Vec<Object> = Vec::new();
    while let Some(key) = wanted.pop() {
        if found.iter().all(|template| *template.key() != key) {
            let template = cluster.get(&key).ok_or(key)?;
            wanted.extend(template.list("spec.templates").iter().rev().map(key_of));
            found.push(template.clone());
        }
    }
    Ok(found)
}

/// `hashes` are those of the new and the stable revision.
pub(super) fn run_spec(
    cluster: &Cluster,
    rollout: &Object,
    analysis: &Json,
    hashes: (&str, &str),
) -> Result<Json, String> {
    let templates = templates_for(cluster, rollout.namespace(), analysis).map_err(|key| key.title())?;
    let gathered = |field: &str| -> Vec<Json> {
        let own = if field == "args" { &[] } else { analysis.list(field) };
        own.iter().chain(templates.iter().flat_map(|template| template.at("spec").list(field))).cloned().collect()
    };
    let metrics = gathered("metrics");
    if let Some(name) = repeated_name(&metrics) {
        return Err(format!("two metrics have the same name '{name}'"));
    }
    let mut args: Vec<Json> = Vec::new();
    for arg in gathered("args") {
        match args.iter_mut().find(|known| known.at("name") == arg.at("name")) {
            None => args.push(arg),
            Some(known) if !known.has("value") => *known = arg,
            Some(known) if arg.has("value") && known.at("value") != arg.at("value") => {
                let name = arg.text("name");
                let first = known.text("value");
                let second = arg.text("value");
                return Err(format!(
                    "Argument `{name}` specified multiple times with different values: '{first}', '{second}'"
                ));
            }
            Some(_) => {}
        }
    }
    for arg in &mut args {
        match analysis.list("args").iter().rfind(|given| given.at("name") == arg.at("name")) {
            Some(given) => arg.put("value", value_of(given, rollout, hashes)),
            None if arg.has("value") || arg.has("valueFrom") => {}
            None => return Err(format!("args.{} was not resolved", arg.text("name"))),
        }
    }
    let spec = json!({
        "metrics": metrics, "args": args, "dryRun": gathered("dryRun"), "measurementRetention": gathered("measurementRetention"),
    });
    Ok(crate::cluster::controllers::without_zeros(spec))
}

pub(super) fn repeated_name(metrics: &[Json]) -> Option<&str> {
    let mut seen = Set::new();
    metrics.iter().map(|metric| metric.text("name")).find(|name| !seen.insert(*name))
}

fn value_of(arg: &Json, rollout: &Object, (new, stable): (&str, &str)) -> String {
    match (arg.text("valueFrom.podTemplateHashValue"), arg.text("valueFrom.fieldRef.fieldPath")) {
        ("Latest", _) => new.into(),
        ("Stable", _) => stable.into(),
        (_, "") => arg.text("value").into(),
        (_, path) => {
            let (path, entry) = path.split_once("['").map_or((path, None), |(map, key)| (map, key.strip_suffix("']")));
            let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty()).chain(entry);
            let value = steps.fold(rollout.json(), |json, step| match step.parse::<usize>() {
                Ok(index) if json.is_array() => &json[index],
                _ => &json[step],
            });
            value
                .as_str()
                .map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, str::to_owned)
        }
    }
}

/// The metric with each `{{args.NAME}}` replaced by what `value_of` gives for the name.
pub(super) fn resolved(metric: &Json, value_of: &dyn Fn(&str) -> Option<String>) -> Result<Json, String> {
    let mut metric = metric.clone();
    let mut room = MAX_SUBSTITUTED_BYTES;
    let mut pending = vec![&mut metric];
    while let Some(json) = pending.pop() {
        match json {
            Json::Array(items) => pending.extend(items),
            Json::Object(fields) => pending.extend(fields.values_mut()),
            Json::String(text) => *text = substituted(text, value_of, &mut room)?,
            _ => {}
        }
    }
    Ok(metric)
}

fn substituted(text: &str, value_of: &dyn Fn(&str) -> Option<String>, room: &mut usize) -> Result<String, String> {
    let mut done = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("{{") {
        let (tag, after) = after.split_once("}}").ok_or("Cannot find end tag=\"}}\" in the template")?;
        let value = tag
            .trim()
            .strip_prefix("args.")
            .and_then(value_of)
            .ok_or_else(|| format!("failed to resolve {{{{{tag}}}}}"))?;
        *room = room.checked_sub(value.len()).ok_or("its arguments add more text than Wavepool's limit of 100 kB")?;
        done.extend([before, &value]);
        rest = after;
    }
    Ok(done + rest)
}
