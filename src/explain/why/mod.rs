//! Questions about one card, each answered by a chain of causes that ends at a line of YAML.

mod drift;
mod explainer;
mod needs;

pub(super) use drift::why_out_of_sync;
use explainer::TaskExplainer;

use super::{Board, Card, Story, Tone};
use crate::argocd::annotations::{self, DELETE_POLICY, HELM_DELETE_POLICY, HELM_HOOK, HOOK, Role, SYNC_WAVE};
use crate::argocd::{AppState, Move, Operation, OperationPhase, SyncStatus, Task};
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
        let last = rest.last()?;
        Some(format!(
            "A deadlock: {first} waits for {}, which waits for {first}. To get out of it, give {last} a wave or a hook that \
             comes no later than {first}, terminate the sync if it still runs, and sync again.",
            rest.join(", which waits for ")
        ))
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

/// Answers to the questions that apply to a card of the application's last sync.
pub fn answers(card: &Card, state: &AppState, cluster: &Cluster) -> Vec<Answer> {
    let of_sync = state.operation.as_ref().and_then(|operation| {
        let explainer = TaskExplainer { operation, cluster };
        explainer.about(task_of(card, operation, cluster)?)
    });
    of_sync.into_iter().chain(drift::why_out_of_sync(&card.key, state, cluster)).collect()
}

/// The card at which to start asking why the application is not well.
pub fn culprit<'b>(board: &'b Board, state: &AppState, cluster: &Cluster) -> Option<&'b Card> {
    let blocker = state.operation.as_ref().and_then(|operation| TaskExplainer { operation, cluster }.blocker());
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

fn has_failed(task: &Task, operation: &Operation) -> bool {
    operation.results.get(&task.id()).is_some_and(|result| result.phase.is_none_or(OperationPhase::is_failure))
}

fn field(task: &Task, path: &str) -> Option<Place> {
    task.target.as_ref().map(|target| target.origin.field(path))
}

fn annotation(task: &Task, names: &[&str]) -> Option<Place> {
    let target = task.target.as_ref()?;
    let name = names.iter().find(|name| task.object.annotation(name).is_some());
    Some(name.map_or_else(|| target.origin.start(), |name| target.origin.annotation(name)))
}

fn place_of_phase(task: &Task) -> Option<Place> {
    annotation(task, &[HOOK, HELM_HOOK])
}

fn place_in_order(task: &Task) -> Option<Place> {
    annotations::wave_of(&task.object).1.map_or_else(|| place_of_phase(task), |name| annotation(task, &[name]))
}
