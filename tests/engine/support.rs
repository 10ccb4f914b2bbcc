//! Manifests and a simulation, in few words.

use proptest::test_runner::{Config, RngSeed};
use wavepool::argocd::annotations::{HOOK, SYNC_WAVE};
use wavepool::argocd::{AppEvent, AppEventKind, AppState, Operation, SyncRequest};
use wavepool::cluster::{Millis, SECOND};
use wavepool::manifest::{Json, Object};
use wavepool::shell::{self, Output};
use wavepool::world::{APP, Action, Ending, EventKind, Run, Workspace};
use wavepool::{explain, json};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

pub trait Manifest: Sized {
    fn with(self, path: &str, value: impl Into<Json>) -> Json;
    fn annotated(self, name: &str, value: &str) -> Json;

    fn in_wave(self, wave: i64) -> Json {
        self.annotated(SYNC_WAVE, &wave.to_string())
    }

    fn hook(self, phase: &str) -> Json {
        self.annotated(HOOK, phase)
    }
}

impl Manifest for Json {
    fn with(mut self, path: &str, value: impl Into<Json>) -> Json {
        self.put(path, value);
        self
    }

    fn annotated(mut self, name: &str, value: &str) -> Json {
        self.map_mut("metadata.annotations")[name] = value.into();
        self
    }
}

pub fn object(api_version: &str, kind: &str, name: &str) -> Json {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}})
}

pub fn config_map(name: &str) -> Json {
    object("v1", "ConfigMap", name)
}

pub fn service(name: &str) -> Json {
    object("v1", "Service", name).with("spec", json!({"selector": {"app": name}, "ports": [{"port": 80}]}))
}

pub fn claim(name: &str, class: &str) -> Json {
    let spec = json!({"storageClassName": class, "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    object("v1", "PersistentVolumeClaim", name).with("spec", spec)
}

pub fn image(image: &str) -> Json {
    json!({"name": "main", "image": image})
}

pub fn ready_after(seconds: u64) -> Json {
    image("nginx").with("readinessProbe", json!({"tcpSocket": {"port": 80}, "initialDelaySeconds": seconds}))
}

pub fn running(script: &str) -> Json {
    image("busybox").with("command", ["sh", "-c", script])
}

pub fn pod(name: &str, container: Json) -> Json {
    object("v1", "Pod", name).with("spec", json!({"restartPolicy": "Never", "containers": [container]}))
}

/// A Deployment, StatefulSet or DaemonSet.
pub fn workload(kind: &str, name: &str, container: Json) -> Json {
    object("apps/v1", kind, name)
        .with("spec.selector.matchLabels.app", name)
        .with("spec.template.metadata.labels.app", name)
        .with("spec.template.spec.containers", [container])
}

pub fn deployment(name: &str, container: Json) -> Json {
    workload("Deployment", name, container)
}

/// With one attempt.
pub fn job(name: &str, script: &str) -> Json {
    let spec = json!({"backoffLimit": 0, "template": {"spec": pod(name, running(script))["spec"]}});
    object("batch/v1", "Job", name).with("spec", spec)
}

pub fn job_of(name: &str, container: Json) -> Json {
    job(name, "").with("spec.template.spec.containers", [container])
}

pub fn reading(secret: &str) -> Json {
    running("true").with("envFrom", json!([{"secretRef": {"name": secret}}]))
}

/// Lets every script do everything.
pub fn all_rights() -> Json {
    let group = "rbac.authorization.k8s.io";
    object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "scripts")
        .with("roleRef", json!({"apiGroup": group, "kind": "ClusterRole", "name": "cluster-admin"}))
        .with("subjects", json!([{"apiGroup": group, "kind": "Group", "name": "system:serviceaccounts"}]))
}

pub fn every_minute(name: &str, script: &str) -> Json {
    let spec = json!({"schedule": "* * * * *", "jobTemplate": {"spec": job(name, script)["spec"]}});
    object("batch/v1", "CronJob", name).with("spec", spec)
}

/// The usual Application under another name.
pub fn application(name: &str) -> Json {
    Workspace::application().0.json().clone().with("metadata.name", name)
}

/// Syncs the folder of the same name by itself.
pub fn automated(name: &str) -> Json {
    application(name).with("spec.source.path", name).with("spec.syncPolicy.automated", json!({}))
}

pub fn in_argocd(manifest: Json) -> Json {
    manifest.with("metadata.namespace", "argocd")
}

pub fn settings(data: Json) -> Json {
    in_argocd(config_map("argocd-cm")).with("data", data)
}

pub fn application_set(generator: Json, name: &str) -> Json {
    let template = json!({"metadata": {"name": name}, "spec": application("")["spec"]});
    in_argocd(object("argoproj.io/v1alpha1", "ApplicationSet", "set"))
        .with("spec", json!({"generators": [generator], "template": template}))
}

#[track_caller]
pub fn assert_halted(ending: Ending, words: &str) {
    assert!(matches!(&ending, Ending::Halted(reason) if reason.contains(words)), "{ending:?}");
}

pub fn as_file(manifests: &[Json]) -> String {
    manifests.iter().map(|manifest| format!("---\n{manifest}\n")).collect()
}

pub fn workspace(text: &str) -> Workspace {
    Workspace { files: [("app.yaml".to_owned(), text.into())].into() }
}

#[derive(Default)]
pub struct Sim {
    pub run: Run,
}

impl Sim {
    /// A cluster to which kubectl has just applied these, in the namespace `default`.
    pub fn applying(manifests: &[Json]) -> Self {
        let mut sim = Self::default();
        sim.apply(manifests);
        sim
    }

    /// A sync of these that has just started.
    pub fn syncing(manifests: &[Json]) -> Self {
        let mut sim = Self::default();
        sim.sync(manifests);
        sim
    }

    pub fn sync(&mut self, manifests: &[Json]) {
        let request = SyncRequest { prune: true, ..SyncRequest::default() };
        workspace(&as_file(manifests)).sync(&mut self.run, request).unwrap();
    }

    /// Commits these as the one file in a folder.
    pub fn commit(&mut self, folder: &str, manifests: &[Json]) {
        self.commit_file(&format!("{folder}/all.yaml"), &as_file(manifests));
    }

    pub fn commit_file(&mut self, path: &str, text: &str) {
        let changes = [(path.to_owned(), Some(text.into()))].into();
        self.run.act(Action::Commit { changes, message: format!("Change {path}") }).unwrap();
    }

    /// Runs on to the end, and returns the sentences that the usual Application's page then shows.
    pub fn last_story(&mut self) -> String {
        let ending = self.run.finish();
        let story = explain::of_run(self.app(), &self.run.world().cluster, Some(&ending));
        format!("{} {}", story.headline, story.detail)
    }

    pub fn try_apply(&mut self, manifests: &[Json]) -> Output {
        shell::run_to_end("kubectl apply -f -", &as_file(manifests), &mut self.run, 0)
    }

    pub fn apply(&mut self, manifests: &[Json]) {
        let output = self.try_apply(manifests);
        assert_eq!(output.exit, 0, "{output:?}");
    }

    /// Runs a command line that must succeed, and returns what it printed.
    pub fn enter(&mut self, line: &str) -> String {
        let output = shell::run_to_end(line, "", &mut self.run, 600 * SECOND);
        assert_eq!(output.exit, 0, "{line}: {output:?}");
        output.stdout
    }

    pub fn wait(&mut self, seconds: u64) {
        self.run.advance_to(self.run.world().now() + seconds * SECOND);
    }

    pub fn all(&self, kind: &str) -> Vec<Object> {
        self.run.world().cluster.objects().filter(|object| &*object.key().kind == kind).cloned().collect()
    }

    pub fn names(&self, kind: &str) -> Vec<String> {
        self.all(kind).iter().map(|object| object.name().to_owned()).collect()
    }

    pub fn find(&self, kind: &str, name: &str) -> Option<Object> {
        self.all(kind).into_iter().find(|object| object.name() == name)
    }

    pub fn get(&self, kind: &str, name: &str) -> Object {
        self.find(kind, name).unwrap_or_else(|| panic!("no {kind} {name}"))
    }

    pub fn app(&self) -> &AppState {
        self.run.world().argocd.app(APP).unwrap()
    }

    pub fn operation(&self) -> &Operation {
        self.app().operation.as_ref().unwrap()
    }

    pub fn happenings(&self) -> impl Iterator<Item = (Millis, &AppEventKind)> {
        self.run.events().iter().filter_map(|event| match &event.kind {
            EventKind::App(AppEvent { what, .. }) => Some((event.at, what)),
            EventKind::Cluster(_) => None,
        })
    }

    /// Argo CD's writes, such as `create Job migrate`.
    pub fn writes(&self) -> Vec<String> {
        let writes = self.happenings().filter_map(|(_, what)| match what {
            AppEventKind::Wrote { write, .. } => Some(format!("{} {}", write.verb.name(), write.key.title())),
            _ => None,
        });
        writes.collect()
    }
}
