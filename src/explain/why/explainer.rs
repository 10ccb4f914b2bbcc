//! Why a task of a sync has not started, has not finished or has failed.

use super::{Answer, Link, annotation, field, has_failed, needs, place_in_order, place_of_phase};
use crate::argocd::annotations::{self, DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, HELM_HOOK, Phase, Role};
use crate::argocd::health::{self, HealthStatus};
use crate::argocd::{Operation, OperationPhase, ResultCode, Slot, Task, Wait};
use crate::cluster::Cluster;
use crate::explain::failure::{self, why_failed};
use crate::explain::reason::why_unhealthy;
use crate::explain::{capitalised, slot_name};

#[derive(Clone, Copy)]
pub(super) struct TaskExplainer<'a> {
    pub operation: &'a Operation,
    pub cluster: &'a Cluster,
}

impl<'a> TaskExplainer<'a> {
    pub fn about(self, task: &Task) -> Option<Answer> {
        let answer = |question, chain| Answer { question, chain, cycle: Vec::new() };
        let Some(result) = self.operation.results.get(&task.id()) else { return self.unstarted(task) };
        let is_leftover = task.is_hook && result.status == ResultCode::Synced && !result.was_created;
        if self.operation.request.dry_run {
            None
        } else if is_leftover && task.live.is_some() && !task.has_policy(DeletePolicy::BeforeHookCreation) {
            let chain = vec![
                Link::new(
                    "The one from an earlier sync still has its name, so applying it starts nothing.",
                    field(task, "metadata.name"),
                ),
                Link::new(
                    "Its delete policy lacks `BeforeHookCreation`, so nothing removed the old one first.",
                    annotation(task, &[DELETE_POLICY, HELM_DELETE_POLICY]),
                ),
            ];
            Some(answer("Why it did not run again", chain))
        } else if has_failed(task, self.operation) {
            Some(self.down_from(task, answer("Why it failed", Vec::new())))
        } else {
            let question = if task.is_hook { "Why it has not finished" } else { "Why it is not Healthy" };
            self.is_unfinished(task).then(|| self.down_from(task, answer(question, Vec::new())))
        }
    }

    fn unstarted(self, task: &Task) -> Option<Answer> {
        let operation = self.operation;
        let question = match (task.is_hook, task.is_prune, operation.phase.is_over()) {
            (true, _, true) => "Why it did not run",
            (true, _, false) => "Why it has not run",
            (_, true, _) => "Why it has not been pruned",
            _ => "Why it has not been applied",
        };
        let mut answer = Answer { question, chain: Vec::new(), cycle: Vec::new() };
        match (self.blocker(), operation.slot) {
            _ if operation.was_terminated => answer.chain.push(Link::of_story(why_failed(operation, self.cluster))),
            _ if task.slot.phase == Phase::SyncFail => {
                let text = if operation.phase.is_failure() {
                    "A SyncFail hook runs when a task fails, and this sync failed before it started any."
                } else {
                    "A SyncFail hook runs only once the sync has failed."
                };
                answer.chain.push(Link::new(text, place_of_phase(task)));
            }
            (Some(blocker), _) if blocker.slot < task.slot && operation.slot.is_some() => {
                let step = slot_name(blocker.slot);
                let what = blocker.key().title();
                let rest = format!(", which comes after {}", step_name(blocker.slot));
                answer.chain.push(standing("It", task, blocker.slot, &rest));
                let text = if has_failed(blocker, self.operation) {
                    format!("The sync got no further, as {what} failed in {step}.")
                } else {
                    format!("{} is waiting for {what}.", capitalised(&step))
                };
                answer.chain.push(Link::new(text, field(blocker, "")));
                return Some(self.down_from(blocker, answer));
            }
            _ if operation.phase.is_failure() || matches!(operation.wait, Wait::Retry { .. }) => {
                answer.chain.push(Link::of_story(why_failed(operation, self.cluster)));
            }
            (_, Some(slot)) if operation.phase == OperationPhase::Running && slot < task.slot => {
                answer.chain.push(standing(
                    "It",
                    task,
                    slot,
                    &format!(", and the sync has got to {}", step_name(slot)),
                ));
            }
            _ => return None,
        }
        Some(answer)
    }

    fn is_unfinished(self, task: &Task) -> bool {
        let live = self.cluster.get(&self.cluster.scoped(task.key()));
        let health = live.and_then(|live| health::to_show(live, self.cluster));
        health.is_some_and(|health| health.status != HealthStatus::Healthy)
    }

    /// The task that the sync failed on or is waiting for. One that can never finish counts first.
    pub fn blocker(self) -> Option<&'a Task> {
        let started = self.operation.results_in_order().into_iter().filter_map(|(id, _)| self.operation.tasks.get(id));
        let failed = started.map(|task| &**task).find(|task| has_failed(task, self.operation));
        let awaited = match &self.operation.wait {
            Wait::Tasks(ids) if !self.operation.phase.is_over() => &ids[..],
            _ => &[],
        };
        let tasks = awaited.iter().filter_map(|id| self.operation.tasks.get(id)).map(|task| &**task);
        let unfinished: Vec<&Task> = tasks.filter(|task| self.is_unfinished(task)).collect();
        let is_at_fault = |task: &&Task| {
            let live = self.cluster.get(&self.cluster.scoped(task.key()));
            live.is_some_and(|live| why_unhealthy(live, self.cluster, self.operation).is_fault)
        };
        failed.or_else(|| unfinished.iter().copied().find(is_at_fault)).or(unfinished.first().copied())
    }

    /// Adds what is wrong with a task that has started.
    fn down_from(self, task: &Task, mut answer: Answer) -> Answer {
        let name = task.key().title();
        let live = self.cluster.get(&self.cluster.scoped(task.key()));
        let result = self.operation.results.get(&task.id());
        let was_refused = result.is_some_and(|result| result.error.is_some() || result.phase.is_none());
        let late = needs::late_need(task, self.operation, self.cluster).filter(|_| !was_refused);
        let own = match (live.filter(|_| !was_refused && self.is_unfinished(task)), result) {
            (Some(live), _) => Some(why_unhealthy(live, self.cluster, self.operation)),
            (None, Some(result)) => Some(failure::cause(task, result)),
            (None, None) => None,
        };
        // A task that is only waiting would give the missing dependency as its reason, and that is added below.
        let own = own.filter(|_| late.is_none() || has_failed(task, self.operation));
        answer.chain.extend(own.map(|reason| Link::new(reason.text, field(task, &reason.field))));
        if let Some(needs::LateNeed { link, source }) = late {
            let other = source.key().title();
            answer.chain.push(link);
            answer.chain.push(standing(&other, source, task.slot, &format!(", so it waits for {name}")));
            answer.chain.push(standing(&name, task, source.slot, helm_remark(task)));
            answer.cycle = vec![name, other];
        }
        answer
    }
}

/// Says where `task` stands, by the annotation that puts it on its side of `other`.
fn standing(who: &str, task: &Task, other: Slot, rest: &str) -> Link {
    match task.slot.phase {
        phase if phase == other.phase => {
            Link::new(format!("{who} is in {}{rest}.", step_name(task.slot)), place_in_order(task))
        }
        Phase::Sync => Link::new(format!("{who} belongs to the Sync phase{rest}."), place_of_phase(task)),
        phase => Link::new(format!("{who} is a {phase} hook{rest}."), place_of_phase(task)),
    }
}

fn step_name(slot: Slot) -> String {
    if slot.phase == Phase::Sync { slot_name(slot) } else { slot.to_string() }
}

fn helm_remark(task: &Task) -> &'static str {
    let names = |value| annotations::has_value(&task.object, HELM_HOOK, value);
    match task.target.as_ref().map(|target| &target.role) {
        Some(Role::Hook { by: HELM_HOOK, .. }) if names("pre-upgrade") && !names("pre-install") => {
            ": Helm skips `pre-upgrade` on a first install, but Argo CD runs it on every sync"
        }
        _ => ", so it goes first",
    }
}
