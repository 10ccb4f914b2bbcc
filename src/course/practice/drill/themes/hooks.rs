//! Which hooks run?

use super::Draft;
use crate::argocd::annotations::HELM_HOOK;
use crate::course::practice::Level;
use crate::course::practice::drill::story::{Beat, SYNC};
use crate::course::practice::drill::{Dice, DrillObject, Myth, Story};
use crate::json;
use crate::manifest::Json;

pub fn first_sync(dice: &mut Dice, level: Level) -> Draft {
    let mut values = vec!["PreSync", "Sync", "PostSync", "SyncFail", "Skip", "PostDelete"];
    values.extend(["presync", "Post-Sync", "PreSync,PostSync"].into_iter().filter(|_| level > Level::Junior));
    let mut pieces = vec![dice.object("Deployment")];
    for value in dice.some(values, 4 + usize::from(level == Level::Senior)) {
        let myth = match value {
            "SyncFail" => Some(Myth::SyncFailAlwaysRuns),
            "Skip" | "presync" | "Post-Sync" => Some(Myth::AnyHookValueWorks),
            _ => None,
        };
        let hook = DrillObject { myth, ..dice.hook(value) };
        pieces.push(if value == "Sync" && dice.one_in(2) { hook.failing() } else { hook });
    }
    Draft::first_sync(pieces)
}

pub fn failure(dice: &mut Dice, level: Level) -> Draft {
    let mut pieces = vec![dice.hook("PreSync"), dice.hook("Sync").wave(dice.pick(&[-1, 2])), dice.hook("PostSync")];
    pieces.push(dice.hook("SyncFail").tempting(Myth::SyncFailAlwaysRuns));
    match dice.below(3 + level as usize) {
        0 | 1 => {
            let index = dice.below(3);
            pieces[index] = pieces[index].clone().failing();
            pieces.push(dice.object("Deployment"));
        }
        2 => pieces.push(DrillObject { is_broken: true, deadline: Some(30), ..dice.object("Deployment") }),
        3 => pieces.push(DrillObject { past: Some("no CRD defines this kind"), ..dice.object("Widget").wave(1) }),
        _ => {
            pieces.push(DrillObject { is_broken: true, ..dice.object("Ingress") });
            let story = Story::first_sync(&pieces).then(Beat::Wait(60)).run("argocd app terminate-op demo");
            let situation =
                "You sync this application for the first time. A minute later you run `argocd app terminate-op demo`.";
            return Draft::new(situation, pieces, story);
        }
    }
    Draft::first_sync(pieces)
}

pub(super) fn later_sync(dice: &mut Dice, level: Level) -> Draft {
    let web = dice.object("Deployment");
    let plain = dice.object("Job").wave(1).tempting(Myth::PlainJobIsAHook);
    let policy = dice.pick(&["", "HookSucceeded"]);
    let before =
        vec![dice.hook("PreSync").policy(policy), web.clone(), dice.hook("PostSync"), dice.hook("Sync"), plain];
    let with = |index: usize, piece: DrillObject| {
        let mut pieces = before.clone();
        pieces[index] = piece;
        pieces
    };
    let released = with(1, DrillObject { deadline: Some(300), ..web.clone() });
    let name = web.name;
    let by_hand = Story::after_syncing(&before, Json::Null);
    let automated = Story::after_syncing(&before, json!({"spec": {"syncPolicy": {"automated": {"selfHeal": true}}}}));
    let pushed = |story: Story, pieces: Vec<DrillObject>| story.then(Beat::Mark).then(Beat::Commit(pieces));
    let refresh = "argocd app get demo --refresh";
    let mut myth = Myth::HooksRunOnEverySync;
    let (words, story) = match dice.below(5 + 3 * usize::from(level == Level::Senior)) {
        0 | 1 => ("You change nothing, and run `argocd app sync demo`.".to_owned(), by_hand.then(Beat::Mark).run(SYNC)),
        2 => {
            let flag = dice.pick(&["--strategy apply".to_owned(), format!("--resource apps:Deployment:{name}")]);
            let words = format!("You push a change to `{name}`, and run `argocd app sync demo {flag}`.");
            (words, pushed(by_hand, released).run(&format!("{SYNC} {flag}")))
        }
        3 => {
            let words =
                format!("It is automated, with self-heal. Someone scales `{name}` by hand, and Argo CD puts it back.");
            (words, automated.then(Beat::Mark).run(&format!("kubectl scale deployment {name} --replicas 3 -n demo")))
        }
        4 | 5 => {
            (format!("It is automated, and you push a change to `{name}`."), pushed(automated, released).run(refresh))
        }
        6 => {
            myth = Myth::EveryCommitRunsHooks;
            let words = format!("It is automated, and you push a change to the script of `{}` alone.", before[0].name);
            (words, pushed(automated, with(0, before[0].clone().runs("sleep 5"))).run(refresh))
        }
        _ => {
            let story = by_hand.then(Beat::Commit(released)).run(SYNC).then(Beat::Settle).then(Beat::Mark);
            let words = format!("So has a change to `{name}`. You run `argocd app rollback demo 0`.");
            (words, story.run("argocd app rollback demo 0 --timeout 60"))
        }
    };
    Draft::new(format!("This application has been synced. {words}"), before, story).about(myth)
}

pub fn helm(dice: &mut Dice, level: Level) -> Draft {
    let names =
        vec!["pre-install", "pre-upgrade", "post-install", "post-upgrade", "test", "pre-rollback", "pre-delete"];
    let mut pieces = vec![dice.object("Deployment")];
    for name in dice.some(names, 3 + level as usize) {
        let is_usual = name.ends_with("install") || name.ends_with("upgrade");
        let myth = if is_usual { Myth::InstallDiffersFromUpgrade } else { Myth::EveryHelmHookRuns };
        pieces.push(dice.object("Job").with(HELM_HOOK, name).tempting(myth));
    }
    if dice.one_in(2) {
        return Draft::first_sync(pieces);
    }
    let story = Story::after_syncing(&pieces, Json::Null).then(Beat::Mark).run(SYNC);
    Draft::new("This application has been synced once. You sync it again by hand.", pieces, story)
}
