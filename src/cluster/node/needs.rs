//! What a pod's spec asks of the cluster.

use crate::manifest::{Json, Key};

/// An object that a pod names, and the field of the pod's spec that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub key: Key,
    pub field: String,
}

/// Why a pod or container cannot start.
#[derive(Clone, Debug, PartialEq)]
pub enum Blocker {
    Claim(Need),
    Volume(Need),
    Environment(Need),
    Image { image: String, field: String },
}

pub fn images_of(spec: &Json) -> impl Iterator<Item = &str> {
    spec.list("containers").iter().chain(spec.list("initContainers")).map(|container| container.text("image"))
}

/// All that must exist before a pod with this spec can run. Each field starts with a dot.
pub fn needs_of(spec: &Json, namespace: &str) -> Vec<Need> {
    let field = ["serviceAccountName", "serviceAccount"].into_iter().find(|field| !spec.text(field).is_empty());
    let account = field.map(|field| Need {
        key: Key::core("ServiceAccount", namespace, spec.text(field)),
        field: format!(".{field}"),
    });
    let mut needs = [Vec::from_iter(account), claims(spec, namespace), volume_sources(spec, namespace)].concat();
    for list in ["initContainers", "containers"] {
        for (index, container) in spec.list(list).iter().enumerate() {
            needs.extend(environment_sources(container, &format!(".{list}[{index}]"), namespace));
        }
    }
    needs
}

pub(super) fn claims(spec: &Json, namespace: &str) -> Vec<Need> {
    named_in(spec, "", "volumes", namespace, &[("persistentVolumeClaim", "claimName", "PersistentVolumeClaim")])
}

pub(super) fn volume_sources(spec: &Json, namespace: &str) -> Vec<Need> {
    named_in(spec, "", "volumes", namespace, &[("configMap", "name", "ConfigMap"), ("secret", "secretName", "Secret")])
}

pub(super) fn environment_sources(container: &Json, path: &str, namespace: &str) -> Vec<Need> {
    let whole = [("configMapRef", "name", "ConfigMap"), ("secretRef", "name", "Secret")];
    let keyed = [("valueFrom.configMapKeyRef", "name", "ConfigMap"), ("valueFrom.secretKeyRef", "name", "Secret")];
    [named_in(container, path, "envFrom", namespace, &whole), named_in(container, path, "env", namespace, &keyed)]
        .concat()
}

/// Each form is the reference's path in a list item, its name field and the kind that it names.
fn named_in(parent: &Json, path: &str, list: &str, namespace: &str, forms: &[(&str, &str, &str)]) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, item) in parent.list(list).iter().enumerate() {
        for (reference, name, kind) in forms {
            let source = item.at(reference);
            if !source.is_null() && !source.flag("optional") {
                let field = format!("{path}.{list}[{index}].{reference}.{name}");
                needs.push(Need { key: Key::core(kind, namespace, source.text(name)), field });
            }
        }
    }
    needs
}
