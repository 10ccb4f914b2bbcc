//! The three-way merge behind `kubectl apply` and Argo CD's diff, and plain patches.

use super::schema::Type;
use crate::collections::Map;
use crate::manifest::{Json, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchKind {
    Merge,
    Strategic,
    /// A merge patch of the `status` subresource.
    Status,
}

/// `live` with everything in `wanted`, less what `last` had and `wanted` no longer has.
pub(super) fn three_way(last: &Json, wanted: &Json, live: &Object) -> Json {
    let mut merged = live.json().clone();
    merge(last, wanted, &mut merged, Type::of(live));
    merged
}

/// A client-side apply that changes a Deployment's strategy takes the old strategy's defaults out too.
pub(super) fn retain_strategy_keys(wanted: &Json, merged: &mut Json) {
    if wanted.text("spec.strategy.type") == "Recreate" && !wanted.has("spec.strategy.rollingUpdate") {
        merged.remove_at("spec.strategy.rollingUpdate");
    }
}

pub(super) fn patched(live: &Object, patch: &Json, kind: PatchKind) -> Json {
    let mut merged = live.json().clone();
    merge(&Json::Null, patch, &mut merged, if kind == PatchKind::Strategic { Type::of(live) } else { Type::ANY });
    merged
}

/// A JSON merge patch, as RFC 7386 has it.
pub fn merge_patch(json: &mut Json, patch: &Json) {
    merge(&Json::Null, patch, json, Type::ANY);
}

/// A custom resource's list is replaced whole, but not for fields that others have added to its items.
pub(super) fn keep_enriched_lists(last: &Json, live: &Json, predicted: &mut Json) {
    match predicted {
        Json::Object(fields) => {
            let applied = fields.iter_mut().filter(|(name, _)| !last[*name].is_null());
            applied.for_each(|(name, field)| keep_enriched_lists(&last[name], &live[name], field));
        }
        Json::Array(_) if *predicted == trimmed(live, last) => predicted.clone_from(live),
        _ => {}
    }
}

/// `live` less the fields that `last` does not have.
fn trimmed(live: &Json, last: &Json) -> Json {
    match (live, last) {
        (Json::Object(fields), Json::Object(known)) => {
            let kept = fields.iter().filter_map(|(name, field)| Some((name.clone(), trimmed(field, known.get(name)?))));
            Json::Object(kept.collect())
        }
        (Json::Array(items), _) => items.iter().enumerate().map(|(index, item)| trimmed(item, &last[index])).collect(),
        _ => live.clone(),
    }
}

fn merge(last: &Json, wanted: &Json, live: &mut Json, shape: Type) {
    match (wanted, &mut *live, shape.merge_key()) {
        (Json::Object(fields), Json::Object(map), _) => {
            for (name, before) in last.as_object().into_iter().flatten().filter(|(name, _)| !fields.contains_key(*name))
            {
                // Dropping a merged list takes only our own items out of it.
                match (map.get_mut(name), shape.field(name).merge_key()) {
                    (Some(Json::Array(items)), Some("")) if items.iter().any(|item| !holds(before, item, "")) => {
                        items.retain(|item| !holds(before, item, ""));
                    }
                    _ => drop(map.remove(name)),
                }
            }
            for (name, value) in fields {
                if value.is_null() {
                    map.remove(name);
                } else if !is_settled(value, map.field(name)) {
                    merge(&last[name], value, map.get_or_insert_with(name.clone(), Json::default), shape.field(name));
                }
            }
        }
        (Json::Object(_), _, _) => {
            *live = Json::Object(Map::new());
            merge(last, wanted, live, shape);
        }
        (Json::Array(items), Json::Array(present), Some(key)) => merge_list(last, items, present, key, shape.item()),
        _ => live.clone_from(wanted),
    }
}

/// Whether merging can be skipped, which leaves the map shared. Only a scalar is sure to have nothing to take out.
fn is_settled(wanted: &Json, live: Option<&Json>) -> bool {
    !wanted.is_object() && !wanted.is_array() && live == Some(wanted)
}

fn merge_list(last: &Json, wanted: &[Json], live: &mut Vec<Json>, key: &str, shape: Type) {
    let mut others = std::mem::take(live);
    for item in wanted {
        let position = others.iter().position(|other| same_item(other, item, key));
        let mut merged = position.map(|position| others.remove(position)).unwrap_or_default();
        let before = last.as_array().and_then(|items| items.iter().find(|other| same_item(other, item, key)));
        merge(before.unwrap_or(&Json::Null), item, &mut merged, shape);
        live.push(merged);
    }
    live.extend(others.into_iter().filter(|other| !holds(last, other, key)));
}

fn holds(list: &Json, item: &Json, key: &str) -> bool {
    list.as_array().is_some_and(|items| items.iter().any(|other| same_item(other, item, key)))
}

fn same_item(one: &Json, other: &Json, key: &str) -> bool {
    if key.is_empty() { one == other } else { one[key] == other[key] }
}
