//! What is left in the cluster afterwards?

use super::Draft;
use crate::argocd::annotations::SYNC_OPTIONS;
use crate::course::practice::Level;
use crate::course::practice::drill::story::{Beat, SYNC};
use crate::course::practice::drill::{Dice, DrillObject, Myth, Story};
use crate::json;
use crate::manifest::Json;

pub fn policies(dice: &mut Dice, level: Level) -> Draft {
    let hook = |dice: &mut Dice, phase: &str| {
        let simple = ["", "BeforeHookCreation", "HookSucceeded", "HookSucceeded", "HookFailed"];
        let combined = ["HookSucceeded,HookFailed", "BeforeHookCreation,HookSucceeded"];
        let policy = if level > Level::Junior && dice.one_in(4) { dice.pick(&combined) } else { dice.pick(&simple) };
        let myth = if simple[..2].contains(&policy) { Myth::HooksAreCleanedUp } else { Myth::PolicyActsWhenHookEnds };
        dice.hook(phase).policy(policy).tempting(myth)
    };
    let mut pieces = vec![hook(dice, "PreSync"), hook(dice, "Sync"), dice.object("Deployment")];
    let last = hook(dice, "PostSync");
    let fails = level > Level::Junior && !dice.one_in(3);
    pieces.push(if fails { last.failing() } else { last });
    if level == Level::Senior {
        pieces.push(dice.hook("SyncFail").policy("HookSucceeded").tempting(Myth::SyncFailClearsItself));
    }
    Draft::first_sync(pieces)
}

pub fn failure(dice: &mut Dice, level: Level) -> Draft {
    let pieces = dice.resources(3);
    let mut pieces = dice.in_waves(pieces, &[-2, -1, 0, 2, 3]);
    let phase = dice.pick(&["", "Sync", "PreSync", "PostSync"][..2 + level as usize]);
    pieces.push(dice.hook(phase).wave(dice.pick(&[-1, 0, 1])).failing());
    pieces.extend((level > Level::Junior).then(|| dice.hook("PostSync").wave(2)));
    let mut pieces: Vec<DrillObject> = pieces.into_iter().map(|piece| piece.tempting(Myth::FailureIsUndone)).collect();
    pieces.extend((level > Level::Mid).then(|| dice.hook("SyncFail").tempting(Myth::SyncFailAlwaysRuns)));
    Draft::first_sync(pieces)
}

pub fn pruning(dice: &mut Dice, level: Level) -> Draft {
    let kept = dice.object("Deployment");
    let mut removed = vec![dice.object("Service"), dice.object("Secret")];
    if level > Level::Junior {
        let option = dice.pick(&["Prune=false", "Prune=false", "PruneLast=true", "Delete=false"]);
        removed.push(dice.object("ConfigMap").with(SYNC_OPTIONS, option));
    }
    removed.extend((level > Level::Mid).then(|| dice.hook("PreSync").tempting(Myth::HooksAreCleanedUp)));
    let by_hand = DrillObject { past: Some("made by hand, never in Git"), ..dice.object("ConfigMap") };
    let flag = if dice.one_in(4) { "" } else { " --prune" };
    let story = Story::after_syncing(&[&removed[..], std::slice::from_ref(&kept)].concat(), Json::Null)
        .run(&format!("kubectl create configmap {} -n demo", by_hand.name))
        .then(Beat::Mark)
        .then(Beat::Commit(vec![kept.clone()]))
        .run(&format!("{SYNC}{flag}"));
    let mut pieces: Vec<DrillObject> =
        removed.into_iter().map(|piece| DrillObject { past: Some("its file is removed"), ..piece }).collect();
    pieces.extend([by_hand, DrillObject { past: Some("still in Git"), ..kept }]);
    let situation = format!(
        "This application has been synced. You remove some of its files, push, and run `argocd app sync demo{flag}`."
    );
    Draft::new(situation, pieces, story).about(Myth::PruneRemovesAnything)
}

pub fn deletion(dice: &mut Dice, level: Level) -> Draft {
    let guard = dice.pick(&["Delete=false", "Delete=false", "Prune=false"]);
    let mut pieces = vec![dice.object("Deployment"), dice.object("Service").wave(1)];
    pieces.push(dice.config().with(SYNC_OPTIONS, guard).tempting(Myth::CascadeRemovesAll));
    pieces.extend((level > Level::Mid).then(|| dice.hook("PreSync")));
    let has_finalizer = dice.one_in(2);
    let kubectl = "kubectl delete application demo -n argocd";
    let command = dice.pick(&[
        "argocd app delete demo",
        "argocd app delete demo",
        kubectl,
        kubectl,
        "argocd app delete demo --cascade=false",
    ]);
    let finalizer = json!({"metadata": {"finalizers": ["resources-finalizer.argocd.argoproj.io"]}});
    let story = Story::after_syncing(&pieces, if has_finalizer { finalizer } else { Json::Null })
        .then(Beat::Mark)
        .run(&format!("{command} {}", if command == kubectl { "--wait=false" } else { "--yes" }));
    let namespace =
        DrillObject { past: Some("made by `CreateNamespace=true`"), ..DrillObject::new("Namespace", "demo") };
    pieces.push(namespace.tempting(Myth::CascadeRemovesAll));
    let has = if has_finalizer { "has the resources finalizer" } else { "has no finalizer" };
    let situation = format!("This application has been synced, and its Application {has}. You run `{command}`.");
    Draft::new(situation, pieces, story).about(Myth::DeletingAppDeletesResources)
}
