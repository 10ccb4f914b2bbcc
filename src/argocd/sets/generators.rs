//! Generators: each gives sets of parameters, one for each Application to make.

use std::collections::BTreeSet;

use serde_json::json;

use super::template::{Style, normalized};
use super::{MAX_APPLICATIONS, Problem};
use crate::argocd::{REPOSITORY_URL, RenderError, Repository, clusters, glob};
use crate::cluster::Cluster;
use crate::cluster::api::selects;
use crate::manifest::{Json, JsonExt};

/// A matrix may hold another, but no deeper.
const MAX_MATRIX_DEPTH: usize = 2;

pub(super) struct Generators<'a> {
    pub style: Style,
    pub cluster: &'a Cluster,
    pub git: &'a dyn Repository,
    pub any_repository: bool,
}

fn bounded(count: usize) -> Result<(), Problem> {
    if count > MAX_APPLICATIONS { Err(Problem::TooMany) } else { Ok(()) }
}

impl Generators<'_> {
    pub fn run_all(&self, generators: &[Json]) -> Result<Vec<Json>, Problem> {
        let mut all = Vec::new();
        for generator in generators {
            all.extend(self.run(generator, 0)?);
            bounded(all.len())?;
        }
        Ok(all)
    }

    fn run(&self, generator: &Json, depth: usize) -> Result<Vec<Json>, Problem> {
        let mut all = Vec::new();
        for (kind, settings) in generator.entries("").filter(|(kind, _)| *kind != "selector") {
            let extras = ["template", "elementsYaml", "files", "pathParamPrefix", "flatList"];
            if let Some(extra) = extras.into_iter().find(|extra| settings.has(extra)) {
                return Err(Problem::Unsimulated(format!("`{extra}` in a {kind} generator")));
            }
            all.extend(match kind.as_str() {
                "list" => self.list(settings)?,
                "clusters" => self.clusters(settings)?,
                "git" => self.directories(settings)?,
                "matrix" if depth < MAX_MATRIX_DEPTH => self.matrix(settings, depth)?,
                "matrix" => return Err(Problem::Unsimulated("a matrix three deep".into())),
                other => return Err(Problem::Unsimulated(format!("the {other} generator"))),
            });
        }
        all.retain(|parameters| selects(generator.at("selector"), &flattened(parameters)));
        Ok(all)
    }

    fn list(&self, settings: &Json) -> Result<Vec<Json>, Problem> {
        bounded(settings.list("elements").len())?;
        let read = |element: &Json| {
            let is_odd = |(name, value): &(&String, &Json)| !value.is_string() && *name != "values";
            match element.entries("").find(is_odd) {
                _ if !element.is_object() => Err(Problem::Generator("error unmarshaling list element".into())),
                Some(_) if self.style == Style::Plain => {
                    Err(Problem::Generator("error parsing value as string".into()))
                }
                _ => self.finished(element.clone(), &Json::Null),
            }
        };
        settings.list("elements").iter().map(read).collect()
    }

    fn clusters(&self, settings: &Json) -> Result<Vec<Json>, Problem> {
        let selector = settings.at("selector");
        let is_selective = selector.entries("matchLabels").count() + selector.list("matchExpressions").len() > 0;
        let chosen = clusters::known(self.cluster).into_iter().filter(|known| {
            known.secret.as_ref().map_or(!is_selective, |secret| selects(selector, secret.at("metadata.labels")))
        });
        let describe = |known: clusters::KnownCluster| {
            let mut parameters = json!({
                "name": known.name, "nameNormalized": normalized(&known.name), "server": known.server, "project": "",
            });
            for path in ["metadata.labels", "metadata.annotations"] {
                if let Some(secret) = known.secret.as_ref().filter(|secret| secret.has(path)) {
                    parameters.put(path, secret.at(path).clone());
                }
            }
            self.finished(parameters, settings.at("values"))
        };
        chosen.map(describe).collect()
    }

    fn directories(&self, settings: &Json) -> Result<Vec<Json>, Problem> {
        if !self.any_repository && settings.text("repoURL") != REPOSITORY_URL {
            return Err(Problem::Unsimulated(format!("the repository {}", settings.text("repoURL"))));
        }
        let reference = settings.text("revision");
        let files = self.git.resolve(reference).and_then(|revision| self.git.files(&revision)).ok_or_else(|| {
            let error = RenderError::NoRevision(reference.to_owned());
            Problem::Generator(format!(
                "error generating params from git: error getting directories from repo: {error}"
            ))
        })?;
        let folders: BTreeSet<&str> = files
            .keys()
            .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]))
            .filter(|folder| folder.split('/').all(|name| !name.starts_with('.')))
            .collect();
        let is_named = |folder: &str, to_exclude: bool| {
            let mut rules = settings.list("directories").iter().filter(|rule| rule.flag("exclude") == to_exclude);
            rules.any(|rule| glob::matches_path(&rule.text("path").replace("**", "*"), folder))
        };
        let describe = |folder: &str| {
            let segments: Vec<&str> = folder.split('/').collect();
            let name = segments.last().copied().unwrap_or_default();
            let mut path = json!({"basename": name, "basenameNormalized": normalized(name)});
            if self.style != Style::Plain {
                (path["path"], path["segments"]) = (folder.into(), segments.into());
                return self.finished(json!({"path": path}), settings.at("values"));
            }
            let mut parameters = flattened(&json!({"path": path}));
            parameters["path"] = folder.into();
            for (index, segment) in segments.into_iter().enumerate() {
                parameters[format!("path[{index}]")] = segment.into();
            }
            self.finished(parameters, settings.at("values"))
        };
        let chosen = folders.into_iter().filter(|folder| is_named(folder, false) && !is_named(folder, true));
        chosen.take(MAX_APPLICATIONS + 1).map(describe).collect()
    }

    /// The second generator may use the parameters of the first.
    fn matrix(&self, settings: &Json, depth: usize) -> Result<Vec<Json>, Problem> {
        let (first, second) = match settings.list("generators") {
            [first, second] => (first, second),
            [] | [_] => {
                return Err(Problem::Generator("found less than two generators, Matrix support only two".into()));
            }
            _ => return Err(Problem::Generator("found more than two generators, Matrix support only two".into())),
        };
        let is_dependent = second.to_string().contains("{{");
        let fixed = if is_dependent { Vec::new() } else { self.run(second, depth + 1)? };
        let mut all = Vec::new();
        for outer in self.run(first, depth + 1)? {
            let inners = if is_dependent { self.run(&self.filled(second, &outer)?, depth + 1)? } else { fixed.clone() };
            bounded(all.len() + inners.len())?;
            for inner in inners {
                all.push(self.combined(&outer, inner)?);
            }
        }
        Ok(all)
    }

    /// A generator's own `values` are filled in later, from its own parameters.
    fn filled(&self, generator: &Json, parameters: &Json) -> Result<Json, Problem> {
        let mut bare = generator.clone();
        let values = ["git.values", "clusters.values"].map(|path| (path, bare.remove_at(path)));
        let mut filled = self.style.fill(&bare, parameters)?;
        for (path, values) in values.into_iter().filter_map(|(path, values)| Some((path, values?))) {
            filled.put(
                path,
                self.style.fill(&values, parameters).ok().filter(|_| self.style == Style::Plain).unwrap_or(values),
            );
        }
        Ok(filled)
    }

    fn combined(&self, outer: &Json, mut inner: Json) -> Result<Json, Problem> {
        let clash = outer.entries("").find(|(name, value)| inner.get(name).is_some_and(|other| other != *value));
        if let Some((name, value)) = clash.filter(|_| self.style == Style::Plain) {
            return Err(Problem::Generator(format!(
                "failed to combine string maps with merging params maps: found duplicate key {name} with different \
                 value, a: {} ,b: {}",
                value.text(""),
                inner[name].text("")
            )));
        }
        json_patch::merge(&mut inner, outer);
        Ok(inner)
    }

    /// Adds the generator's `values`, and gives the parameters the shape that the template's style reads.
    fn finished(&self, parameters: Json, values: &Json) -> Result<Json, Problem> {
        let shaped = |parameters: Json| if self.style == Style::Plain { flattened(&parameters) } else { parameters };
        let mut parameters = shaped(parameters);
        if values.is_object() {
            parameters["values"] = self.style.fill(values, &parameters)?;
        }
        Ok(shaped(parameters))
    }
}

/// `{a: {b: c}}` as `{a.b: c}`.
fn flattened(parameters: &Json) -> Json {
    let mut flat = json!({});
    for (name, value) in parameters.entries("") {
        match value {
            Json::Object(_) => {
                for (inner, value) in flattened(value).entries("") {
                    flat[format!("{name}.{inner}")] = value.clone();
                }
            }
            Json::String(_) => flat[name] = value.clone(),
            other => flat[name] = other.to_string().into(),
        }
    }
    flat
}
