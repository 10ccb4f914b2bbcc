//! `wavepool lint`.

use super::{Report, input};
use crate::argocd::SyncRequest;
use crate::explain::lint::{self, Diagnostic, Severity};
use crate::json;
use crate::manifest::Json;
use crate::world::Workspace;

pub(super) fn lint(workspace: &Workspace) -> Result<Report, String> {
    let world = input::world();
    let preview = workspace.preview(&world, SyncRequest::default());
    if preview.as_ref().is_ok_and(|preview| preview.rendered.targets.is_empty()) {
        input::preview(workspace, &world)?;
    }
    let found = lint::diagnose(workspace, preview.as_ref(), &world);
    Ok(Report {
        text: format!("{}{}\n", found.iter().map(row).collect::<String>(), lint::tally(&found)),
        json: json!({"diagnostics": found.iter().map(entry).collect::<Vec<_>>()}),
        warnings: Vec::new(),
        has_passed: found.iter().all(|diagnostic| diagnostic.severity != Severity::Error),
    })
}

fn row(Diagnostic { place, severity, message, rule, .. }: &Diagnostic) -> String {
    let place = place.as_ref().map(|place| format!("{place}:{}: ", place.column)).unwrap_or_default();
    format!("{place}{}: {} [{rule}]\n", severity.name(), message.replace('\n', "\\n"))
}

fn entry(Diagnostic { place, severity, message, rule, .. }: &Diagnostic) -> Json {
    let place = place.as_ref();
    json!({
        "file": place.map(|place| &*place.file), "line": place.map(|place| place.line),
        "column": place.map(|place| place.column), "severity": severity.name(), "rule": rule, "message": message,
    })
}
