//! The deletion of an Application. Each of its finalizers stands for work that the controller has yet to do.

use std::sync::Arc;

use super::annotations::{self, DELETE_POLICY, DeleteHook, DeletePolicy, SYNC_OPTIONS};
use super::health::{self, HealthStatus};
use super::pairing::tracked_by;
use super::{AppEventKind, Application, Cause, Project, Rendered, Target};
use crate::cluster::api::{ApiError, Propagation, Verb, Write};
use crate::cluster::{Cluster, Millis, SECOND};
use crate::collections::Map;
use crate::manifest::{Json, Key, Object, Origin};

/// Makes a deletion cascade. It may end in `/foreground` or `/background`.
pub const RESOURCES_FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";
/// Keeps a hook that fails at once from being created again and again in one instant.
const PAUSE_AFTER_FAILURE: Millis = SECOND;
/// The real controller deletes one wave per turn. This delay stands for that, and makes the order visible.
const WAVE_TURN: Millis = SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeletionStage {
    PreDelete,
    Resource { wave: i64 },
    PostDelete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeletionState {
    Waiting,
    /// A resource is terminating, or a hook is running.
    Going,
    /// A resource is deleted, or a hook has done its work.
    Gone,
    Kept,
}

#[derive(Clone, Debug)]
pub struct DeletionItem {
    pub key: Key,
    pub stage: DeletionStage,
    pub state: DeletionState,
    /// `None` for what is no longer in Git.
    pub target: Option<Arc<Target>>,
}

impl DeletionItem {
    pub fn origin(&self) -> Option<&Origin> {
        self.target.as_ref().map(|target| &target.origin)
    }
}

#[derive(Clone, Debug)]
pub struct Deletion {
    pub finished: Option<Millis>,
    /// PreDelete hooks, then resources from the highest wave down, then PostDelete hooks.
    pub items: Vec<DeletionItem>,
    /// The message of the `DeletionError` condition.
    pub error: Option<String>,
    /// How often a hook has failed, to be created again.
    pub hook_failures: u32,
    /// Whether an object with `Delete=confirm` holds everything up.
    pub awaits_confirmation: bool,
    pub(super) is_confirmed: bool,
    pub(super) paused_until: Millis,
}

fn cascade_finalizer(app: &Application) -> Option<&str> {
    app.0.texts("metadata.finalizers").find(|name| name.split('/').next() == Some(RESOURCES_FINALIZER))
}

fn delete_rule<'a>(options: &'a [String], object: &'a Object) -> Option<&'a str> {
    let mut options = annotations::values(object, SYNC_OPTIONS).chain(options.iter().map(String::as_str));
    options.find_map(|option| option.strip_prefix("Delete="))
}

fn is_deletable(app: &Application, object: &Object) -> bool {
    !object.key().is_crd()
        && object.key() != app.0.key()
        && delete_rule(&app.sync_options().0, object) != Some("false")
        && !annotations::has_value(object, "helm.sh/resource-policy", "keep")
}

/// Gives a living Application the finalizers of its delete hooks, and no others of that sort.
pub(super) fn keep_hook_finalizers(app: &Application, rendered: &Rendered, cluster: &mut Cluster) {
    for hook in DeleteHook::ALL {
        let is_wanted = rendered.delete_hooks.contains(&hook);
        for name in [hook.finalizer(), hook.clean_up_finalizer()] {
            if !is_wanted {
                cluster.remove_finalizer(app.0.key(), name);
            } else if cluster.get(app.0.key()).is_some_and(|live| !live.has_finalizer(name)) {
                cluster.edit(app.0.key(), |json| {
                    let all = json.texts("metadata.finalizers").chain([name]).map(Json::from).collect::<Vec<_>>();
                    json.put("metadata.finalizers", all);
                });
            }
        }
    }
}

impl Deletion {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            finished: None,
            items: Vec::new(),
            error: None,
            hook_failures: 0,
            awaits_confirmation: false,
            is_confirmed: false,
            paused_until: now,
        }
    }

    /// Brings the items up to date. `app` is the Application as it is now, or last was.
    pub(super) fn survey(&mut self, app: &Application, rendered: &Rendered, cluster: &Cluster) {
        let targets: Map<Key, &Arc<Target>> =
            rendered.targets.iter().map(|target| (cluster.scoped(target.object.key()), target)).collect();
        let is_over = self.finished.is_some();
        let mut resources: Map<Key, DeletionItem> = std::mem::take(&mut self.items)
            .into_iter()
            .filter(|item| matches!(item.stage, DeletionStage::Resource { .. }))
            .map(|item| (item.key.clone(), DeletionItem { state: DeletionState::Gone, ..item }))
            .collect();
        let definitions = targets.keys().filter(|key| key.is_crd()).filter_map(|key| cluster.get(key));
        for live in tracked_by(app, cluster).chain(definitions) {
            if DeleteHook::ALL.iter().any(|hook| hook.marks(live)) {
                continue;
            }
            let state = match cascade_finalizer(app) {
                _ if live.is_terminating() && live.key() != app.0.key() => DeletionState::Going,
                Some(_) if !is_over && is_deletable(app, live) => DeletionState::Waiting,
                _ => DeletionState::Kept,
            };
            let key = live.key().clone();
            let stage = DeletionStage::Resource { wave: annotations::wave_of(live).0 };
            let target = targets.get(&key).map(|target| Arc::clone(target));
            resources.insert(key.clone(), DeletionItem { key, stage, state, target });
        }
        let mut resources: Vec<_> = resources.into_values().collect();
        resources.sort_by_key(|item| match item.stage {
            DeletionStage::Resource { wave } => Some(std::cmp::Reverse(wave)),
            _ => None,
        });
        let hooks = |hook: DeleteHook, stage: DeletionStage| {
            targets.iter().filter(move |(_, target)| hook.marks(&target.object)).map(move |(key, target)| {
                let state = match cluster.get(key) {
                    _ if is_over || !app.0.has_finalizer(hook.finalizer()) => DeletionState::Gone,
                    None => DeletionState::Waiting,
                    Some(live) if hook_health(live, cluster) == HealthStatus::Healthy => DeletionState::Gone,
                    Some(_) => DeletionState::Going,
                };
                DeletionItem { key: key.clone(), stage, state, target: Some(Arc::clone(target)) }
            })
        };
        self.items = hooks(DeleteHook::PreDelete, DeletionStage::PreDelete)
            .chain(resources)
            .chain(hooks(DeleteHook::PostDelete, DeletionStage::PostDelete))
            .collect();
    }
}

fn hook_health(live: &Object, cluster: &Cluster) -> HealthStatus {
    health::in_cluster(live, cluster).map_or(HealthStatus::Healthy, |health| health.status)
}

/// One turn of work on the first finalizer that is left.
pub(super) struct Finalizing<'a> {
    pub app: &'a Application,
    pub project: &'a Project,
    /// The error is the one to report if a hook needs the manifests.
    pub rendered: Result<&'a Rendered, String>,
    pub deletion: &'a mut Deletion,
    pub cluster: &'a mut Cluster,
    pub log: &'a mut Vec<AppEventKind>,
}

impl Finalizing<'_> {
    pub(super) fn take_turn(mut self) {
        let app = self.app;
        let held = |name: &'static str| app.0.has_finalizer(name).then_some(name);
        let (finalizer, outcome) = if let Some(name) = held(DeleteHook::PreDelete.finalizer()) {
            (name, self.run_hooks(DeleteHook::PreDelete))
        } else if let Some(name) = cascade_finalizer(app) {
            (name, Ok(self.delete_wave(name.ends_with("/background"))))
        } else if let Some(name) = held(DeleteHook::PostDelete.finalizer()) {
            (name, self.run_hooks(DeleteHook::PostDelete))
        } else if let Some(hook) = DeleteHook::ALL.into_iter().find(|hook| held(hook.clean_up_finalizer()).is_some()) {
            (hook.clean_up_finalizer(), Ok(self.clean_up(hook)))
        } else {
            return;
        };
        match outcome {
            Ok(true) => self.cluster.remove_finalizer(app.0.key(), finalizer),
            Ok(false) => {}
            Err(error) if finalizer == DeleteHook::PreDelete.finalizer() => {
                self.deletion.error = Some(format!("error executing pre-delete hooks: {error}"));
            }
            Err(error) => self.deletion.error = Some(error),
        }
    }

    fn live_objects(&self) -> Vec<Object> {
        let is_permitted = |live: &&Object| self.project.refusal_of(live.key(), self.cluster).is_none();
        tracked_by(self.app, self.cluster).filter(is_permitted).cloned().collect()
    }

    fn live_hooks(&self, hook: DeleteHook) -> Vec<Object> {
        self.live_objects().into_iter().filter(|live| hook.marks(live)).collect()
    }

    fn delete(&mut self, key: &Key, propagation: Propagation, cause: Cause) {
        if self.cluster.get(key).is_some_and(|live| !live.is_terminating())
            && self.cluster.delete(key, propagation).is_ok()
        {
            let origin = self.deletion.items.iter().find(|item| item.key == *key).and_then(DeletionItem::origin);
            let place = origin.map(|origin| match cause {
                Cause::Policy(_) => origin.annotation(DELETE_POLICY),
                _ => origin.start(),
            });
            self.log.push(AppEventKind::Wrote { write: Write { verb: Verb::Delete, key: key.clone() }, cause, place });
        }
    }

    /// Starts all the hooks at once, whatever their waves, and says whether they have finished.
    fn run_hooks(&mut self, hook: DeleteHook) -> Result<bool, String> {
        let mut has_created = false;
        for target in self.rendered.clone()?.targets.iter().filter(|target| hook.marks(&target.object)) {
            match self.cluster.create(&target.object) {
                Ok(key) => {
                    let write = Write { verb: Verb::Create, key };
                    let place = Some(target.origin.start());
                    self.log.push(AppEventKind::Wrote { write, cause: Cause::DeleteHook(hook), place });
                    has_created = true;
                }
                Err(ApiError::AlreadyExists { .. }) => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        let hooks = self.live_hooks(hook);
        let having = |wanted: HealthStatus| -> Vec<&Key> {
            hooks.iter().filter(|live| hook_health(live, self.cluster) == wanted).map(Object::key).collect()
        };
        let failed = having(HealthStatus::Degraded);
        let running = having(HealthStatus::Progressing);
        if has_created || failed.is_empty() {
            return Ok(!has_created && running.is_empty());
        }
        for key in &failed {
            self.delete(key, Propagation::Background, Cause::DeleteHook(hook));
        }
        self.deletion.hook_failures += 1;
        self.deletion.paused_until = self.cluster.now() + PAUSE_AFTER_FAILURE;
        let names: Vec<String> = failed.iter().map(|key| format!("{}/{}", key.namespace, key.name)).collect();
        Err(format!("{} hook(s) failed: {}", hook.name(), names.join(", ")))
    }

    /// Deletes the highest wave that is left once the one before is gone, and says whether none was left.
    fn delete_wave(&mut self, in_background: bool) -> bool {
        let mut objects = self.live_objects();
        objects.retain(|live| live.key() != self.app.0.key());
        if objects.iter().any(Object::is_terminating) {
            return false;
        }
        objects.retain(|live| is_deletable(self.app, live));
        let options = self.app.sync_options().0;
        self.deletion.awaits_confirmation = !self.deletion.is_confirmed
            && !self.app.approves_deletion(self.app.0.text("metadata.deletionTimestamp"))
            && objects.iter().any(|live| delete_rule(&options, live) == Some("confirm"));
        let Some(wave) = objects.iter().map(|live| annotations::wave_of(live).0).max() else { return true };
        let propagation = if in_background { Propagation::Background } else { Propagation::Foreground };
        if !self.deletion.awaits_confirmation {
            for live in objects.iter().filter(|live| annotations::wave_of(live).0 == wave) {
                self.delete(live.key(), propagation, Cause::Cascade { wave });
            }
            self.deletion.paused_until = self.cluster.now() + WAVE_TURN;
        }
        false
    }

    /// Applies the hooks' delete policies, and says whether all that they remove is gone.
    fn clean_up(&mut self, hook: DeleteHook) -> bool {
        let mut hooks = self.live_hooks(hook);
        let policy = match hooks.iter().map(|live| hook_health(live, self.cluster)).max() {
            Some(HealthStatus::Healthy) => DeletePolicy::HookSucceeded,
            Some(HealthStatus::Degraded) => DeletePolicy::HookFailed,
            _ => return true,
        };
        hooks.retain(|live| annotations::delete_policies(live).contains(&policy));
        for live in &hooks {
            self.delete(live.key(), Propagation::Background, Cause::Policy(policy));
        }
        hooks.is_empty()
    }
}
