//! A script whose `kubectl` needs a role or a binding that the same sync only applies after it.

use crate::cluster::api::RbacObjects;
use crate::cluster::node::accesses_in;
use crate::cluster::script::{OutageOutcome, commands_in, run_during_outage};
use crate::explain::lint::context::{Container, PlannedTask};
use crate::explain::lint::fix::steps;
use crate::explain::lint::{LintContext, Report, Severity};
use crate::manifest::KnownKind;

pub(super) fn check(context: &LintContext, report: &mut Report) {
    let is_rbac = |planned: &&PlannedTask| RbacObjects::KINDS.iter().any(|kind| planned.object().key().is(*kind));
    let planned: Vec<PlannedTask> = context.planned_tasks.iter().filter(is_rbac).copied().collect();
    let after = |count: usize| {
        let live = RbacObjects::KINDS.iter().flat_map(|kind| context.cluster.list_of(*kind, None));
        RbacObjects::among(live.chain(planned[..count].iter().map(|one| one.object())))
    };
    for &user in context
        .planned_tasks
        .iter()
        .filter(|user| planned.last().is_some_and(|last| last.slot > user.slot) && user.waits_for_a_pod())
    {
        let Some((_, spec)) = user.pod_spec() else { continue };
        let account = KnownKind::ServiceAccount
            .key(user.object().namespace(), spec.named_account().map_or("default", |(name, _)| name));
        for container in Container::finishing(user.object()) {
            let Some(path) = container.path_of_word("kubectl") else { continue };
            let in_time = after(planned.partition_point(|one| one.slot <= user.slot));
            let refused = |command: &str, arguments: &[&str]| {
                let accesses = accesses_in(arguments, &account, context.cluster).into_iter();
                accesses.filter(|_| command == "kubectl").find(|access| !in_time.allow(access))
            };
            let commands = commands_in(&container.words(), &|_| None);
            let Some(access) = commands.iter().find_map(|command| refused(command.first()?, &steps(&command[1..])))
            else {
                continue;
            };
            let Some(source) = (0..planned.len()).find(|last| after(last + 1).allow(&access)).map(|last| planned[last])
            else {
                continue;
            };
            let outcome = run_during_outage(&container.words(), &|_| None, &|command, arguments| {
                refused(command, arguments).is_some()
            });
            let message = format!(
                "{} {} may {} {} only through {}, which is applied later, {}. So a first sync refuses its `kubectl`.",
                user.title(),
                user.position_beside(source),
                access.verb,
                access.resource,
                source.title(),
                source.position_beside(user),
            );
            let is_certain = outcome == OutageOutcome::CannotPass && user.is_sure_of_a_pod();
            report.add(Severity::error_if(is_certain), user.target, user.target.origin.field(&path), message, None);
        }
    }
}
