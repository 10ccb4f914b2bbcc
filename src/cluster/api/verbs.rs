//! Create, update, patch and delete.

use super::{
    ApiError, FieldError, Kind, PatchKind, custom, defaults, finalizers, immutable, merge, namespace_defaults, schema,
    validation,
};
use crate::cluster::{Cluster, clock, names};
use crate::manifest::views::{Service, ServicePort};
use crate::manifest::{Json, Key, KnownKind, Object};

const MAX_OBJECTS: usize = 60_000;
/// Only the server writes these.
const SERVER_FIELDS: [&str; 5] = [
    "metadata.uid",
    "metadata.creationTimestamp",
    "metadata.deletionTimestamp",
    "metadata.resourceVersion",
    "metadata.generation",
];

/// What becomes of the things that a deleted object owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// They go first.
    Foreground,
    /// They go afterwards.
    Background,
    /// They stay.
    Orphan,
}

impl Cluster {
    pub(super) fn kind_serving(&self, object: &Object) -> Result<Kind, ApiError> {
        self.kinds.serving(object).cloned().ok_or_else(|| ApiError::UnknownKind(object.clone()))
    }

    pub fn find(&self, key: &Key) -> Result<&Object, ApiError> {
        self.get(key).ok_or_else(|| {
            let plural = self.kinds.get(key.group_kind()).map(|kind| kind.plural.clone()).unwrap_or_default();
            ApiError::NotFound { key: key.clone(), plural }
        })
    }

    pub fn create(&mut self, object: &Object) -> Result<Key, ApiError> {
        let kind = self.kind_serving(object)?;
        let mut json = decoded(object, &kind)?;
        let asked_name = if object.name().is_empty() { object.metadata().generate_name() } else { object.name() };
        self.admit_new(&kind, &kind.key(object.namespace(), asked_name), object, &mut json)?;
        if object.name().is_empty() && !asked_name.is_empty() {
            json.put("metadata.name", self.generate_name(asked_name));
        }
        let key = kind.key(object.namespace(), json.text("metadata.name"));
        for path in SERVER_FIELDS.into_iter().chain(kind.guards_status.then_some("status")) {
            json.remove_at(path);
        }
        json.put("metadata.uid", names::uid(self.revision));
        json.put("metadata.creationTimestamp", clock::timestamp(self.now));
        if json.has("spec") && !key.group.is_empty() {
            json.put("metadata.generation", 1);
        }
        defaults::fill_new(&key, &mut json, self.revision);
        refuse_invalid(&key, self.errors_in(&kind, object, &key, &json))?;
        if self.get(&key).is_some() {
            return Err(ApiError::AlreadyExists { key, plural: kind.plural });
        }
        self.admit_valid(&kind, &key, &json, None)?;
        if self.objects.len() >= MAX_OBJECTS {
            self.overrun = Some(format!("The cluster has reached Wavepool's limit of {MAX_OBJECTS} objects."));
        }
        self.assumed.remove(&key);
        self.write(&key, json);
        if key.is_namespace() {
            namespace_defaults::create_in(self, &key.name);
        }
        Ok(key)
    }

    /// What is wrong with an object, beside others of its kind too.
    fn errors_in(&self, kind: &Kind, object: &Object, key: &Key, json: &Json) -> Vec<FieldError> {
        let mut errors = validation::validate(key, json);
        if let Some(schema) = kind.schema_of(object) {
            errors.extend(custom::validate(schema, json));
        }
        if key.is(KnownKind::Service) && errors.is_empty() {
            errors.extend(self.taken_node_port(key, json));
        }
        errors
    }

    fn taken_node_port(&self, key: &Key, service: &Json) -> Option<FieldError> {
        let is_taken = |wanted: i64| {
            let others = self.list_of(KnownKind::Service, None).filter(|other| other.key() != key);
            others.flat_map(|other| Service(other).ports()).any(|port| port.node_port() == Some(wanted))
        };
        service.list(Service::PATH.ports).iter().enumerate().find_map(|(index, port)| {
            let number = ServicePort(port).node_port().filter(|number| *number != 0 && is_taken(*number))?;
            Some(FieldError::invalid(
                format!("spec.ports[{index}].nodePort"),
                &number.into(),
                "provided port is already allocated",
            ))
        })
    }

    pub fn update(&mut self, object: &Object) -> Result<(), ApiError> {
        let kind = self.kind_serving(object)?;
        let key = self.scoped(object.key());
        let old = self.find(&key)?.clone();
        let mut json = decoded(object, &kind)?;
        let kept = kind.guards_status.then_some("status").into_iter().chain(key.is_namespace().then_some("spec"));
        for path in SERVER_FIELDS.into_iter().chain(kept) {
            json.remove_at(path);
            if old.has(path) {
                json.put(path, old.at(path).clone());
            }
        }
        if key.is(KnownKind::Service) && old.has("spec.clusterIP") && json.text("spec.clusterIP").is_empty() {
            json.put("spec.clusterIP", old.at("spec.clusterIP").clone());
        }
        refuse_invalid(&key, [self.errors_in(&kind, object, &key, &json), immutable::changes(&old, &json)].concat())?;
        self.admit_valid(&kind, &key, &json, Some(&old))?;
        self.write(&key, json);
        Ok(())
    }

    /// Says whether the object changed.
    pub fn patch(&mut self, key: &Key, patch: &Json, kind: PatchKind) -> Result<bool, ApiError> {
        let patched = Object::new(merge::patched(self.find(key)?, patch, kind));
        let before = self.revision;
        if patched.key() != key {
            let renamed = FieldError::invalid("metadata.name", &patched.name().into(), "field is immutable");
            refuse_invalid(key, vec![renamed])?;
        }
        self.ask_webhook(key)?;
        match kind {
            PatchKind::Status => self.set_status(key, patched.at("status").clone()),
            _ => self.update(&patched)?,
        }
        Ok(self.revision != before)
    }

    pub fn delete(&mut self, key: &Key, propagation: Propagation) -> Result<(), ApiError> {
        if self.find(key)?.is_terminating() {
            return Ok(());
        }
        let now = clock::timestamp(self.now);
        let finalizers = finalizers::added_by_delete(self, key, propagation);
        self.edit(key, |json| {
            json.put("metadata.deletionTimestamp", now);
            let all = json.texts("metadata.finalizers").chain(finalizers).map(Json::from).collect::<Vec<_>>();
            json.put("metadata.finalizers", all);
        });
        Ok(())
    }

    pub fn remove_finalizer(&mut self, key: &Key, name: &str) {
        if self.get(key).is_some_and(|object| object.has_finalizer(name)) {
            self.edit(key, |json| {
                let mut rest = json.remove_at("metadata.finalizers").unwrap_or_default().list("").to_vec();
                rest.retain(|finalizer| finalizer != name);
                if !rest.is_empty() {
                    json.put("metadata.finalizers", rest);
                }
            });
        }
    }
}

fn decoded(object: &Object, kind: &Kind) -> Result<Json, ApiError> {
    let (mut json, _) = schema::decode(object)?;
    if !kind.namespaced {
        json.remove_at("metadata.namespace");
    }
    if kind.custom || kind.schema_of(object).is_some() {
        custom::drop_nulls(&mut json);
    }
    if let Some(schema) = kind.schema_of(object) {
        custom::prune_and_default(schema, &mut json);
    }
    defaults::fill(object.key(), &mut json);
    Ok(json)
}

fn refuse_invalid(key: &Key, errors: Vec<FieldError>) -> Result<(), ApiError> {
    if errors.is_empty() { Ok(()) } else { Err(ApiError::Invalid { key: key.clone(), errors }) }
}
