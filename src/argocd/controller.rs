//! The application controller: it follows the Applications in the cluster and takes requests for them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::json;

use super::application::GROUP_KIND;
use super::{AppEvent, AppState, Happening, NAMESPACE, RenderError, Repository, SyncRequest, unsimulated};
use crate::cluster::{Cadence, Cluster, Millis, Timers};
use crate::manifest::{JsonExt, Object};

/// Why Argo CD's API turns a request down.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoSuchApp,
    AlreadySyncing,
    NotSyncing,
    NoRevision(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (code, reason) = match self {
            Self::NoSuchApp => ("PermissionDenied", "permission denied".to_owned()),
            Self::AlreadySyncing => ("FailedPrecondition", "another operation is already in progress".to_owned()),
            Self::NotSyncing => {
                ("InvalidArgument", "Unable to terminate operation. No operation is in progress".to_owned())
            }
            Self::NoRevision(name) => (
                "FailedPrecondition",
                format!("error resolving repo revision: {}", RenderError::NoRevision(name.clone())),
            ),
        };
        write!(f, "rpc error: code = {code} desc = {reason}")
    }
}

#[derive(Clone, Default)]
pub struct ArgoCd {
    apps: BTreeMap<Arc<str>, AppState>,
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
        for (version, kind, name) in
            [("argoproj.io/v1alpha1", "AppProject", "default"), ("v1", "ConfigMap", "argocd-cm")]
        {
            let metadata = json!({"name": name, "namespace": NAMESPACE});
            cluster.seed(Object::new(json!({"apiVersion": version, "kind": kind, "metadata": metadata})));
        }
        Self::default()
    }

    pub fn app(&self, name: &str) -> Option<&AppState> {
        self.apps.get(name)
    }

    pub fn apps(&self) -> impl Iterator<Item = &AppState> {
        self.apps.values()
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

    pub fn sync(&mut self, name: &str, request: SyncRequest, git: &dyn Repository, now: Millis) -> Result<(), Refusal> {
        self.app_mut(name)?.start(request, git, now)?;
        self.outbox.push(AppEvent { app: name.into(), what: Happening::OperationStarted });
        Ok(())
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
        self.unsimulated = self.apps.values().find_map(|state| unsimulated::deletion(state, cluster));
        self.follow_applications(cluster, git);
        self.unsimulated = self.unsimulated.take().or_else(|| unsimulated::configuration(cluster));
        let mut has_acted = false;
        for (name, state) in &mut self.apps {
            if self.unsimulated.is_some() {
                break;
            }
            if let Some(setting) = state.app.setting_out_of_reach() {
                self.unsimulated = unsimulated::out_of_reach(state, setting);
                continue;
            }
            let mut happenings = Vec::new();
            let mut wake = |at: Millis, cadence: Cadence| self.timers.set(name.clone(), at, cadence);
            state.compare(cluster, git, &mut happenings, &mut wake);
            self.unsimulated = unsimulated::setting(state);
            if self.unsimulated.is_none() {
                has_acted |= state.automate(git, cluster.now(), &mut happenings, &mut wake);
                has_acted |= state.operate(cluster, git, &mut happenings, &mut wake);
            }
            self.outbox.extend(happenings.into_iter().map(|what| AppEvent { app: name.clone(), what }));
        }
        has_acted
    }

    fn follow_applications(&mut self, cluster: &Cluster, git: &dyn Repository) {
        self.apps.retain(|_, state| state.live(cluster).is_some());
        for object in cluster.list(GROUP_KIND, Some(NAMESPACE)) {
            let is_new = !self.apps.contains_key(object.name());
            let state = self.apps.entry(object.key().name.clone()).or_insert_with(|| AppState::new(object));
            if is_new || (!state.app.0.is_same(object) && state.app.0.at("spec") != object.at("spec")) {
                state.take_spec(object, git, cluster.now());
            }
        }
    }
}
