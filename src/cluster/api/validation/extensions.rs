//! CustomResourceDefinitions.

use super::field::Field;
use super::formats;

pub fn definition(object: Field) {
    let spec = object.at("spec");
    let group = spec.at("group");
    let name = object.at("metadata.name");
    if name.text() != format!("{}.{}", spec.at("names.plural").text(), group.text()) {
        name.invalid(r#"must be spec.names.plural+"."+spec.group"#);
    }
    if group.required() && !group.text().contains('.') {
        group.invalid("should be a domain with at least one dot");
    }
    if spec.at("scope").required() {
        spec.at("scope").one_of(&["Cluster", "Namespaced"]);
    }
    let versions = spec.at("versions");
    for version in versions.items() {
        version.at("schema.openAPIV3Schema").required();
    }
    for version in versions.items() {
        version.at("name").is(formats::service_name);
    }
    if versions.items().filter(|version| version.value.flag("storage")).count() != 1 {
        versions.invalid("must have exactly one version marked as storage version");
    }
    spec.at("names.plural").is_required(formats::service_name);
    spec.at("names.kind").required();
}
