//! From AnalysisTemplates and their arguments to the metrics of a run.

use super::spec::Purpose;
use crate::cluster::Cluster;
use crate::collections::Set;
use crate::json;
use crate::manifest::views::{AnalysisTemplate, AnalysisTemplateRef, Argument, Metric, Rollout, RolloutAnalysis};
use crate::manifest::{Json, Key, KnownKind, Object};

/// How much text the arguments may add to one metric.
const MAX_SUBSTITUTED_BYTES: usize = 100_000;

/// Each analysis in a Rollout's spec: its purpose, its path and itself.
pub fn analyses_of(rollout: Rollout<'_>) -> Vec<(Purpose, String, RolloutAnalysis<'_>)> {
    let canary = Rollout::PATH.canary;
    let blue_green = Rollout::PATH.blue_green;
    let steps = rollout.canary().steps().enumerate();
    let inline =
        steps.map(|(index, step)| (Purpose::Step, format!("{canary}.steps[{index}].analysis"), step.analysis()));
    let others = [
        (Purpose::Background, format!("{canary}.analysis"), rollout.canary().analysis()),
        (
            Purpose::PrePromotion,
            format!("{blue_green}.prePromotionAnalysis"),
            rollout.blue_green().pre_promotion_analysis(),
        ),
        (
            Purpose::PostPromotion,
            format!("{blue_green}.postPromotionAnalysis"),
            rollout.blue_green().post_promotion_analysis(),
        ),
    ];
    inline.chain(others).filter(|(_, _, analysis)| analysis.exists()).collect()
}

/// The templates that an analysis names, and those that they name, each once. `Err` is one that is missing.
pub fn templates_for(cluster: &Cluster, namespace: &str, analysis: RolloutAnalysis) -> Result<Vec<Object>, Key> {
    let key_of = |reference: AnalysisTemplateRef| {
        if reference.cluster_scope() {
            KnownKind::ClusterAnalysisTemplate.key("", reference.template_name())
        } else {
            KnownKind::AnalysisTemplate.key(namespace, reference.template_name())
        }
    };
    let mut wanted: Vec<Key> = analysis.templates().rev().map(key_of).collect();
    let mut found: Vec<Object> = Vec::new();
    while let Some(key) = wanted.pop() {
        if found.iter().all(|template| *template.key() != key) {
            let template = cluster.get(&key).ok_or(key)?;
            wanted.extend(AnalysisTemplate(template).templates().rev().map(key_of));
            found.push(template.clone());
        }
    }
    Ok(found)
}

/// `hashes` are those of the new and the stable revision.
pub(super) fn run_spec(
    cluster: &Cluster,
    rollout: Rollout,
    analysis: RolloutAnalysis,
    hashes: (&str, &str),
) -> Result<Json, String> {
    let templates = templates_for(cluster, rollout.namespace(), analysis).map_err(|key| key.title())?;
    let templates = || templates.iter().map(AnalysisTemplate);
    let mut metrics: Vec<Json> = analysis.0.list("metrics").to_vec();
    metrics.extend(templates().flat_map(AnalysisTemplate::metrics).map(|metric| metric.0.clone()));
    if let Some(name) = repeated_name(&metrics) {
        return Err(format!("two metrics have the same name '{name}'"));
    }
    let mut args = Vec::new();
    for declared in merged_args(templates())? {
        let mut arg = declared.0.clone();
        match analysis.args().rfind(|given| given.name() == declared.name()) {
            Some(given) => arg.put(Argument::PATH.value, value_of(given, rollout, hashes)),
            None if declared.value().is_some() || declared.value_from().is_some() => {}
            None => return Err(format!("args.{} was not resolved", declared.name())),
        }
        args.push(arg);
    }
    let dry_run = analysis.dry_run().chain(templates().flat_map(AnalysisTemplate::dry_run));
    let retention =
        analysis.measurement_retention().chain(templates().flat_map(AnalysisTemplate::measurement_retention));
    let spec = json!({
        "metrics": metrics, "args": args,
        "dryRun": dry_run.map(|rule| rule.0).collect::<Vec<_>>(),
        "measurementRetention": retention.map(|rule| rule.0).collect::<Vec<_>>(),
    });
    Ok(crate::cluster::controllers::without_zeros(spec))
}

/// The arguments that the templates declare, each once.
fn merged_args<'a>(templates: impl Iterator<Item = AnalysisTemplate<'a>>) -> Result<Vec<Argument<'a>>, String> {
    let mut args: Vec<Argument> = Vec::new();
    for arg in templates.flat_map(AnalysisTemplate::args) {
        let name = arg.name();
        let Some(known) = args.iter_mut().find(|known| known.name() == name) else {
            args.push(arg);
            continue;
        };
        match (known.value(), arg.value()) {
            (None, _) => *known = arg,
            (Some(first), Some(second)) if first != second => {
                return Err(format!(
                    "Argument `{name}` specified multiple times with different values: '{first}', '{second}'"
                ));
            }
            _ => {}
        }
    }
    Ok(args)
}

pub(super) fn repeated_name(metrics: &[Json]) -> Option<&str> {
    let mut seen = Set::new();
    metrics.iter().map(|metric| Metric(metric).name()).find(|name| !seen.insert(*name))
}

fn value_of(arg: Argument, rollout: Rollout, (new, stable): (&str, &str)) -> String {
    match (arg.pod_template_hash_value(), arg.field_path()) {
        ("Latest", _) => new.into(),
        ("Stable", _) => stable.into(),
        (_, "") => arg.value().unwrap_or_default().into(),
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
pub(super) fn resolved(metric: &Json, value_of: &impl Fn(&str) -> Option<String>) -> Result<Json, String> {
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

fn substituted(text: &str, value_of: &impl Fn(&str) -> Option<String>, room: &mut usize) -> Result<String, String> {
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
