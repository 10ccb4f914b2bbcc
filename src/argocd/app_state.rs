//! What the controller keeps about one Application, and the turn that it gives it.

use std::sync::Arc;

use super::automation::{self, Decision};
use super::compare::{Unseen, comparison_error};
use super::{
    Application, Comparison, Happening, Operation, OperationPhase, Pairing, Refusal, RenderError, Rendered, Repository,
    Revision, SyncRequest, Wait, render, sync,
};
use crate::cluster::clock::MINUTE;
use crate::cluster::{Cadence, Cluster, Millis};
use crate::manifest::Object;

/// Two minutes, and the most that jitter can add.
const GIT_POLL: Millis = 3 * MINUTE;
/// Argo CD's view of the cluster is brought up to date in batches.
const CACHE_LAG: Millis = 100;
const HISTORY_LENGTH: usize = 10;

#[derive(Clone)]
pub struct HistoryEntry {
    pub id: u64,
    pub revision: Revision,
    pub at: Millis,
}

type Rendering = Arc<Result<Rendered, RenderError>>;

#[derive(Clone)]
pub struct AppState {
    pub app: Application,
    /// The commit that the status is about. It lags behind Git until a refresh.
    pub revision: Option<Revision>,
    pub comparison: Arc<Comparison>,
    pub operation: Option<Operation>,
    pub history: Vec<HistoryEntry>,
    sync_error: Option<String>,
    renderings: Vec<(Revision, Rendering)>,
    /// When Git was last looked at.
    pub polled: Millis,
    /// The cluster's revision at the last comparison and at the last pass; `None` if another is wanted.
    compared: Option<u64>,
    passed: Option<u64>,
    unseen: Unseen,
    /// Whether another application has written its objects since it last looked.
    is_behind: bool,
}

impl AppState {
    pub(super) fn new(object: &Object) -> Self {
        Self {
            app: Application(object.clone()),
            revision: None,
            comparison: Arc::default(),
            operation: None,
            history: Vec::new(),
            sync_error: None,
            renderings: Vec::new(),
            polled: 0,
            compared: None,
            passed: None,
            unseen: Unseen::new(),
            is_behind: false,
        }
    }

    pub fn is_syncing(&self) -> bool {
        self.operation.as_ref().is_some_and(|operation| !operation.phase.is_over())
    }

    /// Type and message.
    pub fn conditions(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let compared = self.comparison.conditions.iter().map(|(kind, message)| (*kind, message));
        compared.chain(self.sync_error.iter().map(|message| ("SyncError", message)))
    }

    /// The manifests of a commit that was compared or synced lately.
    pub fn rendered(&self, revision: &str) -> Option<&Result<Rendered, RenderError>> {
        self.renderings.iter().find(|(known, _)| **known == *revision).map(|(_, rendering)| &**rendering)
    }

    fn render(&mut self, revision: Option<&Revision>, cluster: &Cluster, git: &dyn Repository) -> Rendering {
        let Some((revision, files)) = revision.and_then(|revision| Some((revision, git.files(revision)?))) else {
            return Arc::new(Err(RenderError::NoRevision(self.app.target_revision().to_owned())));
        };
        if let Some((_, rendering)) = self.renderings.iter().find(|(known, _)| known == revision) {
            return rendering.clone();
        }
        let in_use = [self.revision.clone(), self.operation.as_ref().map(|operation| operation.revision.clone())];
        self.renderings.retain(|(known, _)| in_use.iter().flatten().any(|used| used == known));
        let rendering = Arc::new(render(files, &self.app, cluster.kinds()));
        self.renderings.push((revision.clone(), rendering.clone()));
        rendering
    }

    /// The Application in the cluster, unless it is gone or another has taken its name.
    pub(super) fn live<'c>(&self, cluster: &'c Cluster) -> Option<&'c Object> {
        cluster.get(self.app.0.key()).filter(|live| live.uid() == self.app.0.uid())
    }

    pub(super) fn take_spec(&mut self, object: &Object, git: &dyn Repository, now: Millis) {
        self.app = Application(object.clone());
        self.renderings.clear();
        self.poll(git, now);
    }

    pub(super) fn terminate(&mut self) -> Result<(), Refusal> {
        let operation =
            self.operation.as_mut().filter(|operation| !operation.phase.is_over()).ok_or(Refusal::NotSyncing)?;
        (operation.phase, operation.was_terminated, self.passed) = (OperationPhase::Terminating, true, None);
        Ok(())
    }

    pub(super) fn confirm_pruning(&mut self) {
        self.operation.iter_mut().for_each(|operation| operation.is_prune_confirmed = true);
        self.passed = None;
    }

    pub(super) fn poll(&mut self, git: &dyn Repository, now: Millis) {
        (self.revision, self.polled, self.compared) = (git.resolve(self.app.target_revision()), now, None);
        self.is_behind = false;
    }

    pub(super) fn start(
        &mut self,
        request: SyncRequest,
        git: &dyn Repository,
        now: Millis,
    ) -> Result<&mut Operation, Refusal> {
        let reference = request.revision.as_deref().unwrap_or(self.app.target_revision());
        let revision = git.resolve(reference).ok_or_else(|| Refusal::NoRevision(reference.to_owned()))?;
        if self.is_syncing() {
            return Err(Refusal::AlreadySyncing);
        }
        self.passed = None;
        self.unseen.clear();
        Ok(self.operation.insert(Operation::new(&self.app, request, revision, now)))
    }

    pub(super) fn compare(
        &mut self,
        cluster: &Cluster,
        git: &dyn Repository,
        log: &mut Vec<Happening>,
        wake: &mut dyn FnMut(Millis, Cadence),
    ) {
        let now = cluster.now();
        if git.resolve(self.app.target_revision()) == self.revision && !self.is_behind {
            // Polls that find nothing new need no timer.
            self.polled += (now - self.polled) / GIT_POLL * GIT_POLL;
        } else {
            let due = self.polled + (now - self.polled).div_ceil(GIT_POLL).max(1) * GIT_POLL;
            if due <= now { self.poll(git, now) } else { wake(due, Cadence::Once) }
        }
        let compared = self.compared.replace(cluster.revision());
        if compared == Some(cluster.revision()) {
            return;
        }
        let rendering = self.render(self.revision.clone().as_ref(), cluster, git);
        let (old, new) =
            (&self.comparison, Comparison::new(&self.app, (*rendering).as_ref(), cluster, &self.comparison));
        // A write wakes only the application that tracks the object. Any other finds out at its next poll.
        self.is_behind = compared.is_some() && !self.is_syncing() && new.differs_only_in_others(old, self.app.name());
        if self.is_behind {
            return wake(self.polled + GIT_POLL, Cadence::Once);
        }
        for (key, resource) in &new.resources {
            let has_changed =
                |health: &_| old.resources.get(key).and_then(|before| before.health.as_ref()) != Some(health);
            log.extend(resource.health.filter(has_changed).map(|health| Happening::ResourceHealth {
                key: key.clone(),
                health,
                is_hook: resource.is_hook,
            }));
        }
        if (old.sync, old.health) != (new.sync, new.health) {
            log.push(Happening::AppStatus { sync: new.sync, health: new.health });
        }
        self.comparison = Arc::new(new);
    }

    pub(super) fn automate(
        &mut self,
        git: &dyn Repository,
        now: Millis,
        log: &mut Vec<Happening>,
        wake: &mut dyn FnMut(Millis, Cadence),
    ) -> bool {
        self.sync_error = None;
        match automation::decide(self, now) {
            Decision::Rest => {}
            Decision::Refuse(message) => self.sync_error = Some(message),
            Decision::WaitUntil(at) => wake(at, Cadence::Recurring),
            Decision::Sync { request, self_heals } => {
                let Ok(operation) = self.start(request, git, now) else { return false };
                (operation.is_automated, operation.self_heals) = (true, self_heals);
                log.push(Happening::OperationStarted);
                return true;
            }
        }
        false
    }

    pub(super) fn operate(
        &mut self,
        cluster: &mut Cluster,
        git: &dyn Repository,
        log: &mut Vec<Happening>,
        wake: &mut dyn FnMut(Millis, Cadence),
    ) -> bool {
        let now = cluster.now();
        let Some(operation) = self.operation.as_mut().filter(|operation| !operation.phase.is_over()) else {
            return false;
        };
        let mut last_attempt = None;
        if let Wait::Retry { at } = operation.wait
            && operation.phase == OperationPhase::Running
        {
            if at > now {
                wake(at, Cadence::Once);
                return false;
            }
            if operation.request.retry.is_some_and(|retry| retry.refresh) {
                operation.revision = git.resolve(self.app.target_revision()).unwrap_or(operation.revision.clone());
            }
            last_attempt = Some(std::mem::take(&mut operation.results));
            (operation.tasks, operation.wait, self.passed) = Default::default();
        }
        if operation.paused_until > now {
            wake(operation.paused_until, Cadence::Once);
            return false;
        }
        if self.passed.replace(cluster.revision()) == Some(cluster.revision()) {
            return false;
        }
        let revision = operation.revision.clone();
        let rendering = self.render(Some(&revision), cluster, git);
        self.pass(&rendering, cluster, log);
        // A retry whose first pass records nothing goes on from the results of the last attempt.
        if let Some((operation, results)) =
            self.operation.as_mut().filter(|new| new.results.is_empty()).zip(last_attempt)
        {
            operation.results = results;
        }
        self.conclude(git, now, log);
        true
    }

    fn pass(&mut self, rendering: &Rendering, cluster: &mut Cluster, log: &mut Vec<Happening>) {
        let Some(operation) = &mut self.operation else { return };
        let rendered = match &**rendering {
            Ok(rendered) => rendered,
            Err(error) => {
                operation.message = format!("ComparisonError: {}", comparison_error(error));
                return operation.phase = OperationPhase::Error;
            }
        };
        if operation.options.has("FailOnSharedResource=true") {
            let pairing = Pairing::new(&self.app, rendered, cluster);
            if let Some(shared) = pairing.shared_resources(&self.app).next() {
                operation.message = format!("Shared resource found: {shared}");
                return operation.phase = OperationPhase::Failed;
            }
        }
        let (stale, events_before) = (std::mem::take(&mut self.unseen), log.len());
        let unseen = sync::pass(&self.app, rendered, &stale, cluster, operation, log);
        // The pause between waves gives the cache time to catch up. Without one, the next pass follows at once.
        if operation.paused_until <= cluster.now() {
            if unseen.is_empty() && !stale.is_empty() {
                operation.paused_until = cluster.now() + CACHE_LAG;
            }
            self.unseen = unseen;
        }
        if !stale.is_empty() || log[events_before..].iter().any(|event| matches!(event, Happening::TaskChanged { .. }))
        {
            self.passed = None;
        }
    }

    fn conclude(&mut self, git: &dyn Repository, now: Millis, log: &mut Vec<Happening>) {
        let Some(operation) = self.operation.as_mut().filter(|operation| operation.phase.is_over()) else { return };
        (operation.wait, operation.paused_until) = (Wait::Nothing, now);
        self.unseen.clear();
        if operation.phase.is_failure() {
            operation.retry_or_give_up(now);
        } else if !operation.request.dry_run && operation.request.resources.is_empty() {
            let id = self.history.last().map_or(0, |last| last.id + 1);
            self.history.push(HistoryEntry { id, revision: operation.revision.clone(), at: now });
            self.history.drain(..self.history.len().saturating_sub(HISTORY_LENGTH));
        }
        if operation.phase.is_over() {
            operation.finished = Some(now);
            log.push(Happening::OperationEnded { phase: operation.phase, message: operation.message.clone() });
            // Only a manual sync is followed by a fresh look at Git.
            if !operation.request.dry_run && !operation.is_automated {
                self.poll(git, now);
            }
        }
    }
}
