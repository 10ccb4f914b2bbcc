//! What is wrong with an analysis' conditions before any run.

use crate::argocd::Target;
use crate::explain::Problem;
use crate::interpreters::ErrorKind;
use crate::interpreters::expression::Expression;
use crate::manifest::views::{AnalysisTemplate, Metric};

/// The conditions of an AnalysisTemplate that do not parse, each at its line.
pub(in crate::explain) fn condition_problems(target: &Target) -> Vec<Problem> {
    let metrics = AnalysisTemplate(&target.object).metrics().enumerate();
    let fields = metrics.flat_map(|(index, metric)| {
        [Metric::PATH.success_condition, Metric::PATH.failure_condition].map(|field| (index, metric, field))
    });
    let problem = |(index, metric, field): (usize, Metric, &str)| {
        // Arguments are filled in first, and only a run knows them.
        let source = Some(metric.0.text(field)).filter(|source| !source.is_empty() && !source.contains("{{"))?;
        let error = Expression::parse(source).err()?;
        let what = error.message.replace('`', "'");
        let column = error.column;
        let message = match error.kind {
            ErrorKind::Unsimulated => format!("Wavepool does not simulate {what}, at character {column} of `{field}`."),
            _ => {
                format!("`{field}` does not parse at character {column}: {what}. Every measurement would be an Error.")
            }
        };
        let place = Some(target.origin.field(&format!("spec.metrics[{index}].{field}")));
        Some(Problem { place, message, is_error: false })
    };
    fields.filter_map(problem).collect()
}
