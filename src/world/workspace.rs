//! Files with one Application around them: what the playground and the command line work on.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::{Action, ActionError, Git, Run, World};
use crate::argocd::{
    Application, Files, IN_CLUSTER, Operation, Pairing, Plan, RenderError, Rendered, SyncRequest, Task, render,
};

/// The Application's name, and the namespace that it deploys to.
pub const APP: &str = "demo";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    pub files: Files,
}

/// What a sync would do if it started now.
pub struct Preview {
    pub rendered: Rendered,
    pub pairing: Pairing,
    /// Planned, but not started.
    pub operation: Operation,
    pub unknown_kinds: Vec<Task>,
}

impl Workspace {
    pub fn application() -> Application {
        let spec = json!({
            "project": "default",
            "source": {"repoURL": Git::URL, "path": ".", "directory": {"recurse": true}},
            "destination": {"server": IN_CLUSTER, "namespace": APP},
            "syncPolicy": {"syncOptions": ["CreateNamespace=true"]},
        });
        Application::new(APP, spec)
    }

    pub fn preview(&self, world: &World, request: SyncRequest) -> Result<Preview, RenderError> {
        let app = Self::application();
        let rendered = render(&self.files, &app, world.cluster.kinds())?;
        let pairing = Pairing::new(&app, &rendered, &world.cluster);
        let mut operation = Operation::new(&app, request, "0000000".into(), world.now());
        let Plan { tasks, unknown_kinds } = Plan::new(&app, &pairing, &world.cluster, &operation);
        operation.follow(&tasks);
        Ok(Preview { rendered, pairing, operation, unknown_kinds })
    }

    /// Whether these are the files of the latest commit.
    pub fn is_committed(&self, world: &World) -> bool {
        world.git.head().is_some_and(|head| head.files == self.files)
    }

    /// Commits the files if they have changed, and syncs them.
    pub fn sync(&self, run: &mut Run, request: SyncRequest) -> Result<(), ActionError> {
        if !self.is_committed(run.world()) {
            let removed =
                run.world().git.head().into_iter().flat_map(|head| head.files.keys()).map(|path| (path.clone(), None));
            let mut changes: BTreeMap<String, Option<Arc<str>>> = removed.collect();
            changes.extend(self.files.iter().map(|(path, text)| (path.clone(), Some(text.clone()))));
            run.act(Action::Commit { changes, message: "Edit the manifests".into() })?;
        }
        let is_known = run.world().argocd.app(APP).is_some();
        run.act(if is_known { Action::Refresh { app: APP.into() } } else { Action::Create(Self::application().0) })?;
        run.act(Action::Sync { app: APP.into(), request }).map(drop)
    }
}
