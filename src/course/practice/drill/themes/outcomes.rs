//! Does this sync succeed, fail or hang, and on what? Beside what may be broken stand things that only look it.

use super::Draft;
use crate::argocd::annotations::{HELM_HOOK, IGNORE_HEALTH, SYNC_OPTIONS};
use crate::course::practice::Level;
use crate::course::practice::drill::piece::{CLAIM, CRD};
use crate::course::practice::drill::story::{Beat, SYNC};
use crate::course::practice::drill::{Dice, DrillObject, Myth, Story};
use crate::manifest::Json;

/// Sound objects that a myth would blame.
fn decoy(dice: &mut Dice, level: Level) -> Vec<DrillObject> {
    match dice.below(2 + 2 * level as usize) {
        0 => {
            let config = dice.config();
            vec![dice.object("Deployment").needing(&config).tempting(Myth::OrderIsArbitrary), config]
        }
        1 => {
            let namespace = dice.object("Namespace");
            let config = DrillObject { namespace: Some(namespace.name), ..dice.config() };
            vec![config.wave(-1).tempting(Myth::NamespaceKeepsItsWave), namespace]
        }
        2 | 3 => {
            let value = dice.pick(&["Skip", "presync", "Presync"]);
            vec![dice.hook(value).failing().tempting(Myth::AnyHookValueWorks)]
        }
        4 => vec![dice.object("Job").with(HELM_HOOK, "test").failing().tempting(Myth::EveryHelmHookRuns)],
        _ => vec![dice.object(CRD).wave(-2), dice.object("Widget").wave(-1).tempting(Myth::CustomResourceBlocks)],
    }
}

pub fn gates(dice: &mut Dice, level: Level) -> Draft {
    let kinds = ["Deployment", "Job", CLAIM, "Ingress", "Service"];
    let mut suspect = match dice.pick(&kinds[..if level == Level::Junior { 3 } else { 5 }]) {
        "Job" => dice.object("Job").failing(),
        kind => DrillObject { is_broken: true, deadline: (kind == "Deployment").then_some(30), ..dice.object(kind) },
    };
    suspect = suspect.wave(dice.pick(&[1, 2, 5])).tempting(Myth::EveryWaveIsWaitedFor);
    let follower = match dice.below(5) {
        0 => Some(dice.hook("PostSync")),
        1 | 2 => Some(dice.object("Service").wave(dice.pick(&[3, 10]))),
        3 => Some(dice.hook("PreSync").wave(10)),
        _ => None,
    };
    if level == Level::Senior && dice.one_in(3) && follower.as_ref().is_some_and(|next| next.kind == "Service") {
        suspect = suspect.wave(1).with(IGNORE_HEALTH, "true").tempting(Myth::OptionSkipsTheWait);
    }
    Draft::first_sync([vec![suspect], follower.into_iter().collect(), decoy(dice, level)].concat())
}

pub fn hooks(dice: &mut Dice, level: Level) -> Draft {
    let phase = dice.pick(&["PreSync", "PreSync", "Sync", "PostSync"]);
    let job = dice.hook(phase);
    let others = decoy(dice, level);
    let pieces = match dice.below(2 + level as usize) {
        0 => {
            let config = dice.config().wave(dice.pick(&[-5, -1, 0]));
            vec![job.needing(&config).tempting(Myth::LowerWaveAlwaysFirst), config]
        }
        1 => vec![job.failing().tempting(Myth::OneStatus), dice.object("Service")],
        2 => {
            let name = dice.pick(&["pre-upgrade", "post-upgrade"]);
            vec![
                job.hook("").with(HELM_HOOK, name).failing().tempting(Myth::InstallDiffersFromUpgrade),
                dice.object("Service"),
            ]
        }
        _ => return second_sync(if dice.one_in(3) { job.hook("") } else { job }, others),
    };
    Draft::first_sync([pieces, others].concat())
}

fn second_sync(job: DrillObject, others: Vec<DrillObject>) -> Draft {
    let myth = if job.is_marked_as_hook() { Myth::HooksRunOnEverySync } else { Myth::PlainJobIsAHook };
    let job = DrillObject { past: Some("that command fails if the ConfigMap exists"), ..job };
    let pieces = [vec![job.runs("kubectl create configmap done").tempting(myth)], others].concat();
    let story = Story::after_syncing(&pieces, Json::Null).then(Beat::Mark).run(SYNC);
    Draft::new("This application has been synced once. You change nothing, and sync it again by hand.", pieces, story)
}

pub(super) fn custom_kinds(dice: &mut Dice, level: Level) -> Draft {
    let has_crd = !dice.one_in(3);
    let skips = level == Level::Senior && dice.one_in(2);
    let widget = dice.object("Widget").wave(dice.pick(&[0, 0, 1, 2]));
    let widget = widget.with(SYNC_OPTIONS, if skips { "SkipDryRunOnMissingResource=true" } else { "" });
    let mut pieces = vec![widget.tempting(if has_crd { Myth::CrdNeedsHelp } else { Myth::WaveOrSkipDryRun })];
    pieces.extend(has_crd.then(|| dice.object(CRD).wave(dice.pick(&[0, 0, 3]))));
    if dice.one_in(2) {
        let kind = dice.pick(&["Deployment", "Ingress"]);
        let broken =
            DrillObject { is_broken: true, deadline: (kind == "Deployment").then_some(30), ..dice.object(kind) };
        pieces.push(broken.wave(dice.pick(&[-1, 4])).tempting(Myth::EveryWaveIsWaitedFor));
    } else {
        pieces.extend(decoy(dice, Level::Mid));
    }
    let mut draft = Draft::first_sync(pieces);
    draft.situation += " The cluster has never heard of a Widget.";
    draft
}
