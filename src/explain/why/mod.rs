//! Questions about one card, each answered by a chain of causes that ends at a line of YAML.

mod drift;
mod needs;

use super::failure::why_failed;
use super::reason::why_unhealthy;
use super::{Board, Card, Story, Tone, capitalised, slot_name};
use crate::argocd::annotations::{
    self, DELETE_POLICY, DeletePolicy, HELM_DELETE_POLICY, HELM_HOOK, HOOK, Phase, Role, SYNC_WAVE,
};
use crate::argocd::health::{self, HealthStatus};
use crate::argocd::{AppState, Move, Operation, OperationPhase, ResultCode, Slot, SyncStatus, Task, Wait};
use crate::cluster::Cluster;
use crate::manifest::Place;

/// One cause. The next link says why it is so.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub text: String,
    pub place: Option<Place>,
}

impl Link {
    fn new(text: impl Into<String>, place: Option<Place>) -> Self {
        Self { text: text.into(), place }
    }

    fn of_story(story: Story) -> Self {
        Self::new(format!("{} {}", story.headline, story.detail).trim(), story.place)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: &'static str,
    pub chain: Vec<Link>,
    /// In a deadlock, the objects of which each waits for the next, and the last for the first.
    pub cycle: Vec<String>,
}

impl Answer {
    pub fn deadlock(&self) -> Option<String> {
        let (first, rest) = self.cycle.split_first()?;
        Some(format!("A deadlock: {first} waits for {}, which waits for {first}.", rest.join(", which waits for ")))
    }
}

/// The annotations that decide a card's place and clean-up, as they are written.
pub fn deciding_lines(card: &Card, operation: &Operation, cluster: &Cluster) -> Vec<Link> {
    let Some(task) = task_of(card, operation, cluster) else { return Vec::new() };
    let Some(target) = &task.target else { return Vec::new() };
    let by_hook = if let Role::Hook { by, .. } = target.role { Some(by) } else { None };
    let by_wave = annotations::wave_of(&task.object).1.unwrap_or(SYNC_WAVE);
    let policies = [DELETE_POLICY, HELM_DELETE_POLICY].into_iter().filter(|_| task.is_hook);
    let line = |name: &str| {
        let text = format!("`{}: {}`", name.trim_start_matches("argocd.argoproj.io/"), task.object.annotation(name)?);
        Some(Link::new(text, Some(target.origin.annotation(name))))
    };
    let user = match &task.moved {
        Some(Move::AheadOf(key)) => operation.tasks.values().find(|other| other.key() == key),
        _ => None,
    };
    let pulled = user.map(|user| Link::new(format!("{}, which needs it", user.key().title()), place_in_order(user)));
    by_hook.into_iter().chain([by_wave]).chain(policies).filter_map(line).chain(pulled).collect()
}

/// Those of the questions that arise for a card of the application's last sync.
pub fn answers(card: &Card, state: &AppState, cluster: &Cluster) -> Vec<Answer> {
    let of_sync = state.operation.as_ref().and_then(|operation| {
        let inquiry = Inquiry { operation, cluster };
        inquiry.about(task_of(card, operation, cluster)?)
    });
    of_sync.into_iter().chain(drift::why_out_of_sync(&card.key, state, cluster)).collect()
}

/// The card at which to start asking why the application is not well.
pub fn culprit<'b>(board: &'b Board, state: &AppState, cluster: &Cluster) -> Option<&'b Card> {
    let blocker = state.operation.as_ref().and_then(|operation| Inquiry { operation, cluster }.blocker());
    let is_blocker = |card: &&Card| blocker.is_some_and(|task| is_card_of(card, task, cluster));
    let is_unsynced = |card: &&Card| {
        state.comparison.resources.get(&card.key).is_some_and(|one| one.sync == Some(SyncStatus::OutOfSync))
    };
    let is_unwell = |card: &&Card| card.slot.is_some() && matches!(card.tone, Tone::Bad | Tone::Busy);
    let find = |test: &dyn Fn(&&Card) -> bool| board.in_order().find(test);
    find(&is_blocker).or_else(|| find(&is_unwell)).or_else(|| find(&is_unsynced))
}

fn is_card_of(card: &Card, task: &Task, cluster: &Cluster) -> bool {
    Some(task.slot.phase) == card.id.phase && task.key().name == card.key.name && cluster.scoped(task.key()) == card.key
}

fn task_of<'o>(card: &Card, operation: &'o Operation, cluster: &Cluster) -> Option<&'o Task> {
    operation.tasks.values().map(|task| &**task).find(|task| is_card_of(card, task, cluster))
}

fn field(task: &Task, path: &str) -> Option<Place> {
    task.target.as_ref().map(|target| target.origin.field(path))
}

fn annotation(task: &Task, names: &[&str]) -> Option<Place> {
    let (target, name) = (task.target.as_ref()?, names.iter().find(|name| task.object.annotation(name).is_some()));
    Some(name.map_or_else(|| target.origin.start(), |name| target.origin.annotation(name)))
}

fn place_of_phase(task: &Task) -> Option<Place> {
    annotation(task, &[HOOK, HELM_HOOK])
}

fn place_in_order(task: &Task) -> Option<Place> {
    annotations::wave_of(&task.object).1.map_or_else(|| place_of_phase(task), |name| annotation(task, &[name]))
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

#[derive(Clone, Copy)]
struct Inquiry<'a> {
    operation: &'a Operation,
    cluster: &'a Cluster,
}

impl<'a> Inquiry<'a> {
    fn about(self, task: &Task) -> Option<Answer> {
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
        } else if self.has_failed(task) {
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
                let (step, what) = (slot_name(blocker.slot), blocker.key().title());
                let rest = format!(", which comes after {}", step_name(blocker.slot));
                answer.chain.push(standing("It", task, blocker.slot, &rest));
                let text = if self.has_failed(blocker) {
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

    fn has_failed(self, task: &Task) -> bool {
        self.operation.results.get(&task.id()).is_some_and(|result| result.phase.is_none_or(OperationPhase::is_failure))
    }

    fn is_unfinished(self, task: &Task) -> bool {
        let live = self.cluster.get(&self.cluster.scoped(task.key()));
        let health = live.and_then(|live| health::to_show(live, self.cluster));
        health.is_some_and(|health| health.status != HealthStatus::Healthy)
    }

    /// The task that the sync failed on or is waiting for. One that can never finish counts first.
    fn blocker(self) -> Option<&'a Task> {
        let started = self.operation.results_in_order().into_iter().filter_map(|(id, _)| self.operation.tasks.get(id));
        let failed = started.map(|task| &**task).find(|task| self.has_failed(task));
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
        let (name, live) = (task.key().title(), self.cluster.get(&self.cluster.scoped(task.key())));
        let result = self.operation.results.get(&task.id());
        let was_refused = result.is_some_and(|result| result.error.is_some() || result.phase.is_none());
        let late = needs::late_need(task, self).filter(|_| !was_refused);
        let own = match (live.filter(|_| !was_refused && self.is_unfinished(task)), result) {
            (Some(live), _) => Some(why_unhealthy(live, self.cluster, self.operation)),
            (None, Some(result)) => Some(super::failure::cause(task, result)),
            (None, None) => None,
        };
        // While it waits, its own account is the need itself.
        let own = own.filter(|_| late.is_none() || self.has_failed(task));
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

fn helm_remark(task: &Task) -> &'static str {
    let names = |value| annotations::has_value(&task.object, HELM_HOOK, value);
    match task.target.as_ref().map(|target| &target.role) {
        Some(Role::Hook { by: HELM_HOOK, .. }) if names("pre-upgrade") && !names("pre-install") => {
            ": Helm skips `pre-upgrade` on a first install, but Argo CD runs it on every sync"
        }
        _ => ", so it goes first",
    }
}
