//! Charts, kustomizations and Jsonnet, which Wavepool does not render.

use crate::argocd::Files;
use crate::argocd::imported_repo::{folder_of, is_within};

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    /// The file that gave it away.
    pub file: String,
    /// Such as `a Helm chart`.
    pub what: &'static str,
    pub command: String,
    /// The file or folder that is left out with it.
    extent: String,
}

impl Template {
    pub fn advice(&self) -> String {
        format!(
            "{} is part of {}, which Wavepool does not render. Use the output of `{}`.",
            self.file, self.what, self.command
        )
    }

    fn recognise(file: &str, text: &str) -> Option<Self> {
        let name = file.rsplit('/').next()?;
        let folder = folder_of(file);
        let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
        // Pasted text has no telling name.
        let is_small = text.len() < 100_000;
        let is_chart = is_small && has_line("apiVersion: v2") && has_line("version:") && !has_line("kind:");
        let is_kustomization = is_small && has_line("apiVersion: kustomize.config.k8s.io/");
        let (what, tool, extent) = match name {
            "Chart.yaml" => ("a Helm chart", "helm template", folder),
            "kustomization.yaml" | "kustomization.yml" | "Kustomization" => {
                ("a kustomization", "kubectl kustomize", folder)
            }
            _ if name.ends_with(".jsonnet") => ("a Jsonnet program", "jsonnet", file),
            _ if is_chart => ("a Helm chart", "helm template", file),
            _ if is_kustomization => ("a kustomization", "kubectl kustomize", file),
            _ => return None,
        };
        let argument = if tool == "jsonnet" { file } else { super::root::as_path(folder) };
        let argument = shlex::try_quote(argument).unwrap_or_default();
        Some(Self { file: file.to_owned(), what, command: format!("{tool} {argument}"), extent: extent.to_owned() })
    }
}

/// Removes each template's files. A subchart goes with its chart.
pub(super) fn take_from(files: &mut Files) -> Vec<Template> {
    let mut found: Vec<Template> = files.iter().filter_map(|(name, text)| Template::recognise(name, text)).collect();
    found.sort_by(|one, other| one.extent.split('/').cmp(other.extent.split('/')));
    found.dedup_by(|inner, outer| is_within(&inner.extent, &outer.extent));
    files.retain(|name, _| !found.iter().any(|template| is_within(name, &template.extent)));
    found
}
