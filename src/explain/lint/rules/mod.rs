//! One rule a file. Each looks at every manifest a bounded number of times.

mod child_apps_not_awaited;
mod claim_before_pod;
mod data_as_hook;
mod defined_twice;
mod dependency_comes_later;
mod helm_hook_every_sync;
mod helm_hook_never_runs;
mod hidden_failure;
mod hook_left_behind;
mod hooks_pile_up;
mod invalid_value;
mod job_cannot_change;
mod logs_deleted;
mod misplaced_annotation;
mod missing_key;
mod misspelt_annotation;
mod no_deadline;
mod pod_not_admitted;
mod port_leads_nowhere;
mod repeated_key;
mod replicas_contested;
mod resource_before_operator;
mod rights_come_later;
mod service_comes_later;
mod too_large_to_apply;
mod unknown_field;
mod unknown_kind;
mod unknown_option;
mod unknown_phase;
mod unknown_policy;
pub(super) mod unquoted_annotation;
mod wave_gates_nothing;
mod wave_not_integer;
mod wrong_type;

use super::{LintContext, Report};

/// How often a rule that looks at every key reports one object.
const MAX_IN_ONE_OBJECT: usize = 20;

type Check = fn(&LintContext, &mut Report);

pub(super) const ALL: &[(&str, Check)] = &[
    ("wave-not-integer", wave_not_integer::check),
    ("misplaced-annotation", misplaced_annotation::check),
    ("misspelt-annotation", misspelt_annotation::check),
    ("unknown-phase", unknown_phase::check),
    ("unknown-policy", unknown_policy::check),
    ("unknown-option", unknown_option::check),
    ("repeated-key", repeated_key::check),
    ("defined-twice", defined_twice::check),
    ("dependency-comes-later", dependency_comes_later::check),
    ("service-comes-later", service_comes_later::check),
    ("rights-come-later", rights_come_later::check),
    ("missing-key", missing_key::check),
    ("port-leads-nowhere", port_leads_nowhere::check),
    ("pod-not-admitted", pod_not_admitted::check),
    ("claim-before-pod", claim_before_pod::check),
    ("resource-before-operator", resource_before_operator::check),
    ("unknown-kind", unknown_kind::check),
    ("hook-left-behind", hook_left_behind::check),
    ("hooks-pile-up", hooks_pile_up::check),
    ("logs-deleted", logs_deleted::check),
    ("no-deadline", no_deadline::check),
    ("data-as-hook", data_as_hook::check),
    ("job-cannot-change", job_cannot_change::check),
    ("hidden-failure", hidden_failure::check),
    ("helm-hook-never-runs", helm_hook_never_runs::check),
    ("helm-hook-every-sync", helm_hook_every_sync::check),
    ("wave-gates-nothing", wave_gates_nothing::check),
    ("child-apps-not-awaited", child_apps_not_awaited::check),
    ("replicas-contested", replicas_contested::check),
    ("unknown-field", unknown_field::check),
    ("wrong-type", wrong_type::check),
    ("invalid-value", invalid_value::check),
    ("too-large-to-apply", too_large_to_apply::check),
];
