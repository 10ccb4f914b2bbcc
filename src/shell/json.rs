//! JSON as the Go tools print it.

use crate::manifest::Json;

/// Argo CD prints fields in the order of its structs. Each entry is a field's name, and then those inside it.
const ARGO_CD_ORDER: &str = "application metadata spec status operation; \
    metadata name generateName namespace uid resourceVersion generation creationTimestamp deletionTimestamp labels \
    annotations ownerReferences finalizers; \
    ownerReferences apiVersion kind name uid controller; \
    spec source destination project syncPolicy ignoreDifferences generators template sourceRepos destinations; \
    template metadata spec; source repoURL path targetRevision; destination server namespace; \
    destinations server namespace; syncPolicy automated syncOptions retry; automated prune selfHeal allowEmpty; \
    retry limit backoff; ignoreDifferences group kind name namespace jsonPointers; \
    status resources sync health history conditions reconciledAt operationState sourceType summary \
    resourceHealthSource controllerNamespace; \
    resources group version kind namespace name status health message hook requiresPruning syncWave hookType \
    hookPhase syncPhase; \
    sync status comparedTo revision prune dryRun syncStrategy resources source syncOptions; comparedTo source; \
    health status message; history revision deployedAt id source deployStartedAt; \
    conditions type message lastTransitionTime status; \
    operationState operation phase message syncResult startedAt finishedAt; operation sync initiatedBy";

pub(super) fn as_argocd(value: &Json) -> String {
    let mut printer = Printer { step: "  ", order: ARGO_CD_ORDER, text: String::new() };
    printer.write(value, "application", 0);
    printer.text
}

pub(super) fn as_kubectl(value: &Json) -> String {
    let mut printer = Printer { step: "    ", order: "", text: String::new() };
    printer.write(value, "", 0);
    printer.text
}

struct Printer {
    step: &'static str,
    order: &'static str,
    text: String,
}

impl Printer {
    fn write(&mut self, value: &Json, name: &str, depth: usize) {
        let (parts, [open, close]): (Vec<(Option<&str>, &Json)>, _) = match value {
            Json::Object(fields) if !fields.is_empty() => {
                let order = self.order.split("; ").find_map(|entry| entry.strip_prefix(name)?.strip_prefix(' '));
                let rank = |field| order?.split(' ').position(|known| Some(known) == field);
                let mut fields: Vec<_> = fields.iter().map(|(name, field)| (Some(name.as_str()), field)).collect();
                fields.sort_by_cached_key(|(field, _)| rank(*field).unwrap_or(usize::MAX));
                (fields, ["{", "}"])
            }
            Json::Array(items) if !items.is_empty() => (items.iter().map(|item| (None, item)).collect(), ["[", "]"]),
            _ => {
                let text = value.to_string();
                return self.text += &text.replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026");
            }
        };
        for (index, (field, part)) in parts.into_iter().enumerate() {
            self.text.extend([if index == 0 { open } else { "," }, "\n", &self.step.repeat(depth + 1)]);
            self.text.extend(field.map(|field| format!("{}: ", Json::from(field))));
            self.write(part, field.unwrap_or(name), depth + 1);
        }
        self.text.extend(["\n", &self.step.repeat(depth), close]);
    }
}
