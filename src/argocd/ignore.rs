//! `ignoreDifferences`: the fields that a comparison does not look at.

use super::{Application, glob, settings};
use crate::cluster::Cluster;
use crate::interpreters::{self, InterpreterError};
use crate::manifest::{Json, Key, Object};

/// The rules that apply to one object.
pub struct Ignored(Vec<Json>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Index(usize),
    Field(String),
}

impl Ignored {
    pub fn of(key: &Key, app: &Application, cluster: &Cluster) -> Self {
        let applies = |rule: &&Json| {
            glob::matches(rule.text("group"), &key.group)
                && glob::matches(rule.text("kind"), &key.kind)
                && ["", &key.name].contains(&rule.text("name"))
                && ["", &key.namespace].contains(&rule.text("namespace"))
        };
        let own = app.0.list("spec.ignoreDifferences").iter().filter(applies).cloned();
        let mut rules: Vec<Json> = own.chain(settings::ignore_rules(key, cluster)).collect();
        let managers = rules.iter().flat_map(|rule| rule.texts("managedFieldsManagers"));
        let managed: Vec<String> = managers.flat_map(|manager| cluster.fields_managed_by(manager, key)).collect();
        if !managed.is_empty() {
            rules.push(crate::json!({"jsonPointers": managed}));
        }
        Self(rules)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn field_managers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|rule| rule.texts("managedFieldsManagers"))
    }

    /// `json` less the ignored fields.
    pub fn strip(&self, json: &Json) -> Result<Json, InterpreterError> {
        let mut stripped = json.clone();
        // From the end, so that no removal moves an item that is yet to go.
        for path in self.paths_in(json)?.iter().rev() {
            let Some((last, parents)) = path.split_last() else { continue };
            match (parents.iter().try_fold(&mut stripped, child_mut), last) {
                (Some(Json::Object(fields)), Step::Field(name)) => {
                    fields.remove(name);
                }
                (Some(Json::Array(items)), Step::Index(index)) if *index < items.len() => {
                    items.remove(*index);
                }
                _ => {}
            }
        }
        Ok(stripped)
    }

    /// `wanted` with the live values in its ignored fields, which is what `RespectIgnoreDifferences` applies.
    pub(super) fn keep_live_values(&self, wanted: &Object, live: &Object) -> Result<Object, InterpreterError> {
        let mut patched = self.strip(wanted)?;
        let is_status = |path: &Vec<Step>| matches!(path.first(), Some(Step::Field(name)) if name == "status");
        for path in self.paths_in(live)?.into_iter().filter(|path| !is_status(path)) {
            if let Some(value) = path.iter().try_fold(live.json(), child) {
                insert(&mut patched, &path, value.clone());
            }
        }
        Ok(Object::new(patched))
    }

    /// In order, with no repeats, and none inside another.
    fn paths_in(&self, json: &Json) -> Result<Vec<Vec<Step>>, InterpreterError> {
        let mut paths = Vec::new();
        for rule in &self.0 {
            paths.extend(rule.texts("jsonPointers").filter_map(|pointer| follow_pointer(pointer, json)));
            for expression in rule.texts("jqPathExpressions") {
                // An expression that fails on an object just ignores nothing of it.
                let found = interpreters::jq(&format!("path({expression})?"), json)?;
                paths.extend(found.iter().filter_map(|path| path.list("").iter().map(step).collect::<Option<_>>()));
            }
        }
        paths.sort();
        paths.dedup_by(|inner: &mut Vec<Step>, outer| inner.starts_with(outer));
        Ok(paths)
    }
}

fn step(json: &Json) -> Option<Step> {
    match json {
        Json::String(name) => Some(Step::Field(name.clone())),
        other => Some(Step::Index(other.as_u64()?.try_into().ok()?)),
    }
}

fn follow_pointer(pointer: &str, mut json: &Json) -> Option<Vec<Step>> {
    let steps = pointer.strip_prefix('/')?.split('/').map(|word| {
        let step = match json {
            Json::Array(_) => Step::Index(word.parse().ok()?),
            _ => Step::Field(word.replace("~1", "/").replace("~0", "~")),
        };
        json = child(json, &step)?;
        Some(step)
    });
    steps.collect()
}

fn child<'j>(json: &'j Json, step: &Step) -> Option<&'j Json> {
    match step {
        Step::Index(index) => json.as_array()?.get(*index),
        Step::Field(name) => json.get(name),
    }
}

fn child_mut<'j>(json: &'j mut Json, step: &Step) -> Option<&'j mut Json> {
    match step {
        Step::Index(index) => json.as_array_mut()?.get_mut(*index),
        Step::Field(name) => json.get_mut(name),
    }
}

fn insert(json: &mut Json, path: &[Step], value: Json) {
    match (json, path) {
        (Json::Object(fields), [Step::Field(name)]) => {
            fields.insert(name.clone(), value);
        }
        (Json::Array(items), [Step::Index(index)]) => items.insert(items.len().min(*index), value),
        (Json::Object(fields), [Step::Field(name), rest @ ..]) => {
            let empty = if matches!(rest, [Step::Index(_), ..]) { Json::Array(Vec::new()) } else { crate::json!({}) };
            insert(fields.get_or_insert_with(name.clone(), || empty), rest, value);
        }
        (Json::Array(items), [Step::Index(index), rest @ ..]) if *index < items.len() => {
            insert(&mut items[*index], rest, value);
        }
        _ => {}
    }
}
