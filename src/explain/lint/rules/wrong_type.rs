//! A value of the wrong type, such as a number in quotes.

use crate::cluster::api::{SchemaViolation, schema_violations};
use crate::explain::lint::context::title;
use crate::explain::lint::fix::steps;
use crate::explain::lint::spelling::code;
use crate::explain::lint::{Fix, LintContext, Report, Severity};
use crate::manifest::{Json, Retyping};

pub(super) fn check(context: &LintContext, report: &mut Report) {
    for target in context.doubtful_manifests() {
        for flaw in schema_violations(&target.object) {
            let SchemaViolation::Mistyped { path, wanted, found } = flaw else { continue };
            let (is, cure) = match (found, wanted) {
                (Json::Number(_), "text") => ("a number", Some(Retyping::Quote)),
                (Json::Bool(_), "text") => ("a boolean", Some(Retyping::Quote)),
                (Json::String(text), "a whole number")
                    if text.parse::<i64>().is_ok_and(|number| number.to_string() == *text) =>
                {
                    ("text", Some(Retyping::Unquote))
                }
                (Json::String(text), "true or false") if text.parse::<bool>().is_ok() => {
                    ("text", Some(Retyping::Unquote))
                }
                (Json::String(_), _) => ("text", None),
                (Json::Number(number), _) if number.is_f64() => ("a fraction", None),
                (Json::Number(_), _) => ("a number", None),
                (Json::Bool(_), _) => ("a boolean", None),
                (Json::Array(_), _) => ("a list", None),
                _ => ("a map", None),
            };
            let subject = match &path[..] {
                [.., list, index] if index.parse::<usize>().is_ok() => format!("Each item of {}", code(list)),
                _ => code(path.last().map_or("", String::as_str)),
            };
            let message = format!(
                "{subject} must be {wanted}, and YAML reads this as {is}. Kubernetes refuses {}.",
                title(target)
            );
            let place = target.origin.nearest(steps(&path).into_iter());
            let fix = cure.map(|how| Fix::retype(&target.origin, path, how));
            report.add(Severity::error_if(context.applies(target)), target, place, message, fix);
        }
    }
}
