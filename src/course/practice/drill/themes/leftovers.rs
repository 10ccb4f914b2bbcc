//! What is left in the cluster afterwards?

use super::Draft;
use crate::argocd::annotations::SYNC_OPTIONS;
use crate::course::practice::Level;
use crate::course::practice::drill::story::{SYNC, StoryStep};
use crate::course::practice::drill::{DrillObject, Myth, Rng, Story};
use crate::json;
use crate::manifest::Json;

pub fn policies(rng: &mut Rng, level: Level) -> Draft {
    let hook = |rng: &mut Rng, phase: &str| {
        let simple = ["", "BeforeHookCreation", "HookSucceeded", "HookSucceeded", "HookFailed"];
        let combined = ["HookSucceeded,HookFailed", "BeforeHookCreation,HookSucceeded"];
        let policy = if level > Level::Junior && rng.one_in(4) { rng.pick(&combined) } else { rng.pick(&simple) };
        let myth = if simple[..2].contains(&policy) { Myth::HooksAreCleanedUp } else { Myth::PolicyActsWhenHookEnds };
        rng.hook(phase).policy(policy).misjudged_by(myth)
    };
    let mut objects = vec![hook(rng, "PreSync"), hook(rng, "Sync"), rng.object("Deployment")];
    let last = hook(rng, "PostSync");
    let fails = level > Level::Junior && !rng.one_in(3);
    objects.push(if fails { last.failing() } else { last });
    if level == Level::Senior {
        objects.push(rng.hook("SyncFail").policy("HookSucceeded").misjudged_by(Myth::SyncFailClearsItself));
    }
    Draft::first_sync(objects)
}

pub fn failure(rng: &mut Rng, level: Level) -> Draft {
    let objects = rng.resources(3);
    let mut objects = rng.in_waves(objects, &[-2, -1, 0, 2, 3]);
    let phase = rng.pick(&["", "Sync", "PreSync", "PostSync"][..2 + level as usize]);
    objects.push(rng.hook(phase).wave(rng.pick(&[-1, 0, 1])).failing());
    objects.extend((level > Level::Junior).then(|| rng.hook("PostSync").wave(2)));
    let mut objects: Vec<DrillObject> =
        objects.into_iter().map(|object| object.misjudged_by(Myth::FailureIsUndone)).collect();
    objects.extend((level > Level::Mid).then(|| rng.hook("SyncFail").misjudged_by(Myth::SyncFailAlwaysRuns)));
    Draft::first_sync(objects)
}

pub fn pruning(rng: &mut Rng, level: Level) -> Draft {
    let kept = rng.object("Deployment");
    let mut removed = vec![rng.object("Service"), rng.object("Secret")];
    if level > Level::Junior {
        let option = rng.pick(&["Prune=false", "Prune=false", "PruneLast=true", "Delete=false"]);
        removed.push(rng.object("ConfigMap").with(SYNC_OPTIONS, option));
    }
    removed.extend((level > Level::Mid).then(|| rng.hook("PreSync").misjudged_by(Myth::HooksAreCleanedUp)));
    let by_hand = DrillObject { past: Some("made by hand, never in Git"), ..rng.object("ConfigMap") };
    let flag = if rng.one_in(4) { "" } else { " --prune" };
    let story = Story::after_syncing(&[&removed[..], std::slice::from_ref(&kept)].concat(), Json::Null)
        .run(&format!("kubectl create configmap {} -n demo", by_hand.name))
        .then(StoryStep::EndOfSetup)
        .then(StoryStep::Commit(vec![kept.clone()]))
        .run(&format!("{SYNC}{flag}"));
    let mut objects: Vec<DrillObject> =
        removed.into_iter().map(|object| DrillObject { past: Some("its file is removed"), ..object }).collect();
    objects.extend([by_hand, DrillObject { past: Some("still in Git"), ..kept }]);
    let situation = format!(
        "This application has been synced. You remove some of its files, push, and run `argocd app sync demo{flag}`."
    );
    Draft::new(situation, objects, story).about(Myth::PruneRemovesAnything)
}

pub fn deletion(rng: &mut Rng, level: Level) -> Draft {
    let guard = rng.pick(&["Delete=false", "Delete=false", "Prune=false"]);
    let mut objects = vec![rng.object("Deployment"), rng.object("Service").wave(1)];
    objects.push(rng.config().with(SYNC_OPTIONS, guard).misjudged_by(Myth::CascadeRemovesAll));
    objects.extend((level > Level::Mid).then(|| rng.hook("PreSync")));
    let has_finalizer = rng.one_in(2);
    let kubectl = "kubectl delete application demo -n argocd";
    let command = rng.pick(&[
        "argocd app delete demo",
        "argocd app delete demo",
        kubectl,
        kubectl,
        "argocd app delete demo --cascade=false",
    ]);
    let finalizer = json!({"metadata": {"finalizers": ["resources-finalizer.argocd.argoproj.io"]}});
    let story = Story::after_syncing(&objects, if has_finalizer { finalizer } else { Json::Null })
        .then(StoryStep::EndOfSetup)
        .run(&format!("{command} {}", if command == kubectl { "--wait=false" } else { "--yes" }));
    let namespace =
        DrillObject { past: Some("made by `CreateNamespace=true`"), ..DrillObject::new("Namespace", "demo") };
    objects.push(namespace.misjudged_by(Myth::CascadeRemovesAll));
    let has = if has_finalizer { "has the resources finalizer" } else { "has no finalizer" };
    let situation = format!("This application has been synced, and its Application {has}. You run `{command}`.");
    Draft::new(situation, objects, story).about(Myth::DeletingAppDeletesResources)
}
