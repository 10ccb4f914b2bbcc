//! Each field of a typed view is in Kubernetes' schema, with the type that the view gives it.

use wavepool::collections::Map;
use wavepool::manifest::views::OF_KUBERNETES;

const SCHEMAS: [&str; 2] = [include_str!("../../src/cluster/api/schema.txt"), include_str!("views_schema.txt")];

/// Field types, by structure and field.
type Schema = Map<(&'static str, &'static str), &'static str>;

fn schema() -> Schema {
    let mut schema = Schema::new();
    for line in SCHEMAS.iter().flat_map(|text| text.lines()).filter(|line| !line.starts_with('#')) {
        let (structure, fields) = line.split_once(' ').unwrap();
        for (name, of) in fields.split(' ').map(|field| field.split_once(':').unwrap()) {
            schema.insert((structure, name), of.split('@').next().unwrap());
        }
    }
    schema
}

/// The structures that a view must fit. Most views have the name of theirs.
fn structures_of(view: &'static str) -> Vec<&'static str> {
    match view {
        "AnyObject" | "Workload" => vec!["Deployment"],
        "ReplicaCounts" => vec!["DeploymentStatus"],
        "ClaimTemplate" => vec!["PersistentVolumeClaim"],
        "KeySelector" => vec!["ConfigMapKeySelector", "SecretKeySelector"],
        "SecretProjection" => vec!["ConfigMapProjection", "SecretProjection"],
        "EnvSource" => vec!["ConfigMapEnvSource", "SecretEnvSource"],
        _ => vec![view],
    }
}

/// `declared` is a Rust type, and `actual` is in the schema's notation.
fn fits(declared: &'static str, actual: &'static str) -> bool {
    let (outer, inner) = declared.split_once('<').unwrap_or((declared, ""));
    let inner = inner.strip_suffix('>').unwrap_or(inner).trim_start_matches("'a,").trim();
    match outer.trim() {
        "Option" => fits(inner, actual),
        "List" => actual.strip_prefix('[').is_some_and(|item| fits(inner, item.trim_end_matches(']'))),
        "Texts" => actual == "[string]",
        "&'a Json" => true,
        "&'a str" => actual == "string",
        "bool" => actual == "bool",
        "u64" | "i64" => matches!(actual, "int32" | "int64"),
        view => structures_of(view).contains(&actual),
    }
}

#[test]
fn every_field_of_a_view_is_in_the_schema() {
    let schema = schema();
    let mut problems = Vec::new();
    for view in OF_KUBERNETES.iter().copied().flatten() {
        for structure in structures_of(view.name) {
            for (path, declared) in view.fields {
                match path.split('.').try_fold(structure, |parent, name| schema.get(&(parent, name)).copied()) {
                    None => problems.push(format!("{structure} has no `{path}`")),
                    Some(actual) if fits(declared, actual) => {}
                    Some(actual) => problems.push(format!("`{path}` of {structure} is {actual}, not {declared}")),
                }
            }
        }
    }
    assert!(problems.is_empty(), "Correct the view, or add the field to a schema:\n{}", problems.join("\n"));
}
