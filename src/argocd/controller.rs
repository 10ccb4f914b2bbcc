//! The application controller: it follows the Applications in the cluster and takes requests for them.

use std::sync::Arc;

use super::annotations::REFRESH;
use super::application::GROUP_KIND;
use super::imported_repo::{self, Survey};
use super::notifications::{self, Notifier};
use super::{
    AppEvent, AppEventKind, AppState, NAMESPACE, Project, Refusal, Repository, SetState, SyncRequest, sets, settings,
    unsimulated,
};
use crate::cluster::{Assumption, Cadence, Cluster, Millis, Timers};
use crate::collections::Map;
use crate::interpreters;
use crate::manifest::Json;

/// Each one looks at the whole cluster at every change.
const MAX_APPLICATIONS: usize = 300;

#[derive(Clone, Default)]
pub struct ArgoCd {
    apps: Map<Arc<str>, AppState>,
    deleted: Map<Arc<str>, Arc<AppState>>,
    sets: Map<Arc<str>, SetState>,
    notifier: Notifier,
    needs_interpreters: bool,
    /// Whether every `repoURL` means the one Git repository.
    pub accepts_any_repository: bool,
    survey: Arc<Survey>,
    timers: Timers<Arc<str>>,
    outbox: Vec<AppEvent>,
    unsimulated: Option<String>,
}

impl ArgoCd {
    pub fn install(cluster: &mut Cluster) -> Self {
        cluster.ensure_namespace(NAMESPACE);
        let kinds =
            "Application:applications:app:apps ApplicationSet:applicationsets:appset AppProject:appprojects:appproj";
        cluster.install_kinds(GROUP_KIND.0, "v1alpha1", kinds);
        cluster.seed(Project::stock().0);
        settings::install(cluster);
        notifications::install(cluster);
        Self::default()
    }

    pub fn app(&self, name: &str) -> Option<&AppState> {
        self.apps.get(name)
    }

    pub fn apps(&self) -> impl Iterator<Item = &AppState> {
        self.apps.values()
    }

    /// What the notifications controller logged at its latest look at each Application.
    pub(crate) fn complaints(&self) -> impl Iterator<Item = &notifications::Complaint> + Clone {
        self.notifier.complaints()
    }

    /// The last state of an Application that is gone, until another takes its name.
    pub fn deleted_app(&self, name: &str) -> Option<&AppState> {
        self.deleted.get(name).map(|state| &**state)
    }

    pub fn sets(&self) -> impl Iterator<Item = &SetState> {
        self.sets.values()
    }

    /// Set once there is Lua or jq to run and nothing to run it with.
    pub fn needs_interpreters(&self) -> bool {
        self.needs_interpreters
    }

    pub fn timers(&self) -> &Timers<Arc<str>> {
        &self.timers
    }

    /// Set once Argo CD would do something that Wavepool does not simulate.
    pub fn unsimulated(&self) -> Option<&str> {
        self.unsimulated.as_deref()
    }

    pub fn take_events(&mut self) -> Vec<AppEvent> {
        std::mem::take(&mut self.outbox)
    }

    pub fn refresh(&mut self, name: &str, git: &dyn Repository, now: Millis) -> Result<(), Refusal> {
        self.app_mut(name).map(|state| state.poll(git, now))
    }

    /// The application as a refresh would leave it, before any automated sync that this starts.
    pub fn as_refreshed(&self, name: &str, git: &dyn Repository, cluster: &Cluster) -> Option<AppState> {
        let mut state = self.app(name)?.clone();
        state.poll(git, cluster.now());
        state.compare(cluster, git, &mut Vec::new(), &mut |_, _| {});
        state.sync_error = None;
        Some(state)
    }

    pub fn sync(
        &mut self,
        name: &str,
        request: SyncRequest,
        git: &dyn Repository,
        cluster: &Cluster,
    ) -> Result<(), Refusal> {
        let state = self.app_mut(name)?;
        let now = cluster.now();
        if Project::of(&state.app, cluster).is_some_and(|project| !project.allows_sync(&state.app, true, now)) {
            return Err(Refusal::BlockedByWindow);
        } else if state.deletion.is_some() {
            return Err(Refusal::Deleting);
        }
        state.start(request, git, now)?;
        self.report(&name.into(), vec![AppEventKind::OperationStarted]);
        Ok(())
    }

    pub fn roll_back(
        &mut self,
        name: &str,
        id: u64,
        prune: bool,
        git: &dyn Repository,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.app_mut(name)?.roll_back(id, prune, git, now)?;
        self.report(&name.into(), vec![AppEventKind::OperationStarted]);
        Ok(())
    }

    fn report(&mut self, app: &Arc<str>, happenings: Vec<AppEventKind>) {
        self.outbox.extend(happenings.into_iter().map(|what| AppEvent { app: app.clone(), what }));
    }

    pub fn terminate(&mut self, name: &str) -> Result<(), Refusal> {
        self.app_mut(name)?.terminate()
    }

    pub fn confirm_pruning(&mut self, name: &str) -> Result<(), Refusal> {
        self.app_mut(name).map(AppState::confirm_pruning)
    }

    fn app_mut(&mut self, name: &str) -> Result<&mut AppState, Refusal> {
        self.apps.get_mut(name).ok_or(Refusal::NoSuchApp)
    }

    /// Gives each application one turn, and says whether any took it.
    pub fn reconcile(&mut self, cluster: &mut Cluster, git: &dyn Repository) -> bool {
        self.timers = Timers::default();
        let before = cluster.revision();
        let to_refresh = take_refresh_requests(cluster);
        if cluster.assumptions().is_some() {
            Arc::make_mut(&mut self.survey).update(cluster, git);
        }
        self.follow_applications(cluster, git);
        for name in to_refresh {
            self.refresh(&name, git, cluster.now()).ok();
        }
        Project::release_unused(cluster);
        self.unsimulated = unsimulated::configuration(cluster);
        if self.apps.len() > MAX_APPLICATIONS {
            self.unsimulated = Some(format!("Wavepool does not simulate more than {MAX_APPLICATIONS} applications."));
        }
        self.needs_interpreters = !interpreters::are_loaded()
            && (settings::has_programs(cluster) || self.apps.values().any(|state| state.app.has_jq_paths()));
        if self.needs_interpreters {
            return false;
        }
        let mut has_acted = cluster.revision() != before;
        let settings = settings::config_maps(cluster).cloned().collect::<Vec<_>>();
        for (name, state) in self.apps.iter_mut() {
            if self.unsimulated.is_some() {
                break;
            }
            if self.survey.is_elsewhere(&state.app) {
                continue;
            }
            if let Some(setting) = unsimulated::setting_out_of_reach(&state.app, cluster, self.accepts_any_repository) {
                self.unsimulated = unsimulated::out_of_reach(state, setting);
                continue;
            }
            // An application whose turn came earlier may have changed this one, or the settings.
            if state.live(cluster).is_none_or(|live| !live.is_same(&state.app.0))
                || (has_acted && !settings::config_maps(cluster).eq(&settings))
            {
                has_acted = true;
                continue;
            }
            let mut log = Vec::new();
            let mut wake = |at: Millis, cadence: Cadence| self.timers.set(name.clone(), at, cadence);
            state.compare(cluster, git, &mut log, &mut wake);
            state.follow_deletion(cluster, git, &mut log);
            self.unsimulated = unsimulated::setting(state, cluster);
            if self.unsimulated.is_none() {
                state.take_request(git, cluster.now(), &mut log);
                has_acted |= self.notifier.observe(state, cluster, &mut log, &mut wake);
                // A sync can start and end in one turn, and must be seen running in between.
                has_acted |= state.finalize(cluster, git, &mut log, &mut wake)
                    || state.automate(cluster, git, &mut log, &mut wake)
                        | self.notifier.observe(state, cluster, &mut log, &mut wake)
                        | state.operate(cluster, git, &mut log, &mut wake);
            }
            self.outbox.extend(log.into_iter().map(|what| AppEvent { app: name.clone(), what }));
        }
        has_acted || (self.unsimulated.is_none() && (self.mirror(cluster) || self.reconcile_sets(cluster, git)))
    }

    /// Gives each ApplicationSet one turn, and says whether any changed the cluster.
    fn reconcile_sets(&mut self, cluster: &mut Cluster, git: &dyn Repository) -> bool {
        let before = cluster.revision();
        let mut known = std::mem::take(&mut self.sets);
        for object in cluster.list(sets::GROUP_KIND, Some(NAMESPACE)).cloned().collect::<Vec<_>>() {
            let name = object.key().name.clone();
            let same = known.remove(&name).filter(|state| state.object.uid() == object.uid());
            let mut state = same.unwrap_or_else(|| SetState::new(&object));
            state.object = object;
            let is_stood_in_for =
                cluster.assumed_for(state.object.key()).any(|(sort, _)| *sort == Assumption::Applications);
            if is_stood_in_for {
                imported_repo::stand_in(&state.object, cluster);
            } else if self.unsimulated.is_none() && cluster.list(GROUP_KIND, None).count() <= MAX_APPLICATIONS {
                let wake = &mut |at: Millis, cadence: Cadence| self.timers.set(name.clone(), at, cadence);
                let apps = &self.apps;
                let any_repository = self.accepts_any_repository;
                let outbox = &mut self.outbox;
                self.unsimulated =
                    state.reconcile(sets::Turn { cluster, git, apps, any_repository, outbox, wake }).err();
                if self.unsimulated.is_some()
                    && cluster.may_assume(Assumption::Applications, &state.object.key().title())
                {
                    imported_repo::stand_in(&state.object, cluster);
                    self.unsimulated = None;
                }
            }
            self.sets.insert(name, state);
        }
        cluster.revision() != before
    }

    /// Writes each status into its object, once all else is done. Says whether anybody may act on what changed.
    fn mirror(&mut self, cluster: &mut Cluster) -> bool {
        let before = cluster.revision();
        // An Application that is left alone has no status.
        for state in self.apps.values_mut().filter(|state| state.is_compared()) {
            state.mirror(cluster);
        }
        let is_parent = |state: &AppState| state.comparison.resources.keys().any(|key| key.is_application());
        if cluster.revision() == before {
            return false;
        }
        for state in self.apps.values_mut().filter(|state| !is_parent(state)) {
            state.overlook(before, cluster.revision());
        }
        true
    }

    fn follow_applications(&mut self, cluster: &Cluster, git: &dyn Repository) {
        let gone = self.apps.iter().filter(|(_, state)| state.live(cluster).is_none()).map(|(name, _)| name.clone());
        for name in gone.collect::<Vec<_>>() {
            let Some(mut state) = self.apps.remove(&name) else { continue };
            let mut log = Vec::new();
            state.follow_deletion(cluster, git, &mut log);
            self.report(&name, log);
            self.deleted.insert(name, Arc::new(state));
        }
        for object in cluster.list(GROUP_KIND, Some(NAMESPACE)) {
            let is_new = !self.apps.contains_key(object.name());
            let state = self.apps.get_or_insert_with(object.key().name.clone(), || AppState::new(object));
            if is_new || (!state.app.0.is_same(object) && state.app.0.at("spec") != object.at("spec")) {
                self.deleted.remove(object.name());
                state.take_spec(object, git, cluster.now());
            }
            state.app.0 = object.clone();
        }
    }
}

/// Removes the annotation that asks for a refresh, and names the Applications that had it.
fn take_refresh_requests(cluster: &mut Cluster) -> Vec<Arc<str>> {
    let asking = cluster.list(GROUP_KIND, Some(NAMESPACE)).filter(|object| object.annotation(REFRESH).is_some());
    let keys: Vec<_> = asking.map(|object| object.key().clone()).collect();
    for key in &keys {
        cluster.edit(key, |json| {
            if let Some(Json::Object(annotations)) = json.at_mut("metadata.annotations") {
                annotations.remove(REFRESH);
                if annotations.is_empty() {
                    json.remove_at("metadata.annotations");
                }
            }
        });
    }
    keys.into_iter().map(|key| key.name).collect()
}
