//! What `argocd-cm` and `argocd-cmd-params-cm` tell the controller.

use super::{NAMESPACE, glob};
use crate::cluster::{Cluster, Millis, SECOND, clock};
use crate::json;
use crate::manifest::{Json, Key, Object, read_documents};

const SETTINGS: &str = "argocd-cm";
const PARAMETERS: &str = "argocd-cmd-params-cm";
const HEALTH: &str = "resource.customizations.health.";
const OPEN_LIBRARIES: &str = "resource.customizations.useOpenLibs.";
const IGNORE: &str = "resource.customizations.ignoreDifferences.";
/// The older form: one YAML map from `group/Kind`, which may hold wildcards, to all that concerns it.
const COMBINED: &str = "resource.customizations";
const SYNC_TIMEOUT: &str = "controller.sync.timeout.seconds";
const POLL: &str = "timeout.reconciliation";
const POLL_JITTER: &str = "timeout.reconciliation.jitter";
/// Beginnings of the keys that have no bearing on a sync.
const IRRELEVANT: &str = "url additionalUrls dex oidc. accounts. admin. users. ui. help. statusbadge. exec. ga. server. \
    redis. notificationscontroller. resource.customizations.actions. resource.customizations.ignoreResourceUpdates. \
    resource.links application.links project.links controller.log. reposerver.log. applicationsetcontroller.log.";

pub(super) fn install(cluster: &mut Cluster) {
    for name in [SETTINGS, PARAMETERS] {
        let metadata = json!({"name": name, "namespace": NAMESPACE});
        cluster.seed(Object::new(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})));
    }
}

fn config_map<'c>(name: &str, cluster: &'c Cluster) -> Option<&'c Object> {
    cluster.get(&Key::core("ConfigMap", NAMESPACE, name)).filter(|found| found.has("data"))
}

/// Both ConfigMaps, if they set anything.
pub(super) fn config_maps(cluster: &Cluster) -> impl Iterator<Item = &Object> {
    [SETTINGS, PARAMETERS].into_iter().filter_map(|name| config_map(name, cluster))
}

/// The keys of one of Argo CD's ConfigMaps that could change a sync, and that Wavepool does not act on.
pub fn unsimulated_settings(object: &Object) -> Vec<&str> {
    if object.key().group_kind() != ("", "ConfigMap") || ![SETTINGS, PARAMETERS].contains(&object.name()) {
        return Vec::new();
    }
    let is_understood = |key: &str, value: &Json| {
        [HEALTH, OPEN_LIBRARIES, IGNORE].into_iter().chain(IRRELEVANT.split(' ')).any(|start| key.starts_with(start))
            || [COMBINED, SYNC_TIMEOUT, POLL, POLL_JITTER].contains(&key)
            || (key, value.text("")) == ("application.resourceTrackingMethod", "annotation")
            || (key, value.text("")) == ("applicationsetcontroller.enable.progressive.syncs", "true")
    };
    object.entries("data").filter(|(key, value)| !is_understood(key, value)).map(|(key, _)| key.as_str()).collect()
}

pub(super) fn sync_timeout(cluster: &Cluster) -> Option<Millis> {
    let seconds = config_map(PARAMETERS, cluster)?.at("data")[SYNC_TIMEOUT].as_str()?.parse().ok()?;
    Some(clock::seconds(seconds)).filter(|timeout| *timeout > 0)
}

/// The longest time between two looks at Git: the period, and the most that jitter can add. `None` if polling is off.
pub(super) fn poll_interval(cluster: &Cluster) -> Option<Millis> {
    let settings = config_map(SETTINGS, cluster);
    let read = |key: &str| clock::parse_duration(settings?.at("data")[key].as_str()?);
    let period = Some(read(POLL).unwrap_or(120 * SECOND)).filter(|period| *period > 0)?;
    Some((period + read(POLL_JITTER).unwrap_or(60 * SECOND)).max(SECOND))
}

/// Whether `argocd-cm` holds any Lua or jq.
pub(super) fn has_programs(cluster: &Cluster) -> bool {
    let mut entries = config_map(SETTINGS, cluster).into_iter().flat_map(|settings| settings.entries("data"));
    entries.any(|(key, value)| {
        key.starts_with(HEALTH)
            || ((key == COMBINED || key.starts_with(IGNORE))
                && ["health.lua", "jqPathExpressions"].iter().any(|word| value.text("").contains(word)))
    })
}

fn parsed(text: &Json) -> Json {
    let first = text.as_str().and_then(|text| read_documents(SETTINGS, text).ok()?.into_iter().next());
    first.map(|document| document.object.json().clone()).unwrap_or_default()
}

/// A kind as it ends a key, and as the older form names it.
fn spellings(key: &Key) -> [String; 2] {
    ["_", "/"]
        .map(|joint| if key.group.is_empty() { key.kind.to_string() } else { [&*key.group, &key.kind].join(joint) })
}

#[derive(Clone, PartialEq)]
pub(super) struct HealthScript {
    pub source: String,
    pub open_libraries: bool,
}

pub(super) fn health_script(key: &Key, cluster: &Cluster) -> Option<HealthScript> {
    let data = config_map(SETTINGS, cluster)?.at("data");
    let [ending, name] = spellings(key);
    let script = |source: &Json, open_libraries: bool| {
        source.as_str().filter(|text| !text.is_empty()).map(|text| HealthScript { source: text.into(), open_libraries })
    };
    script(&data[&format!("{HEALTH}{ending}")], data[&format!("{OPEN_LIBRARIES}{ending}")] == "true").or_else(|| {
        let combined = parsed(&data[COMBINED]);
        let wildcards = combined.entries("").filter(|(pattern, _)| glob::matches(pattern, &name));
        let mut entries = [&combined[&name]].into_iter().chain(wildcards.map(|(_, entry)| entry));
        entries.find_map(|entry| script(&entry["health.lua"], entry["health.lua.useOpenLibs"] == true))
    })
}

/// The rules for ignoring differences that hold for this kind in every application.
pub(super) fn ignore_rules(key: &Key, cluster: &Cluster) -> Vec<Json> {
    let Some(data) = config_map(SETTINGS, cluster).map(|settings| settings.at("data")) else { return Vec::new() };
    let [ending, name] = spellings(key);
    let combined = parsed(&data[COMBINED]);
    let older = combined.entries("").filter(|(pattern, _)| *pattern == "*/*" || glob::matches(pattern, &name));
    let newer = [&*ending, "all"].map(|ending| &data[&format!("{IGNORE}{ending}")]);
    let texts = older.map(|(_, entry)| &entry["ignoreDifferences"]).chain(newer);
    texts.map(parsed).filter(Json::is_object).collect()
}
