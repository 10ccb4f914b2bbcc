//! Does this sync succeed, fail or hang, and on what? Some objects are decoys, which look broken and are not.

use super::Draft;
use crate::argocd::annotations::{HELM_HOOK, IGNORE_HEALTH, SYNC_OPTIONS};
use crate::course::practice::Level;
use crate::course::practice::drill::object::{CLAIM, CRD};
use crate::course::practice::drill::story::{SYNC, StoryStep};
use crate::course::practice::drill::{DrillObject, Myth, Rng, Story};
use crate::manifest::Json;

/// Sound objects that a myth would blame.
fn decoy(rng: &mut Rng, level: Level) -> Vec<DrillObject> {
    match rng.below(2 + 2 * level as usize) {
        0 => {
            let config = rng.config();
            vec![rng.object("Deployment").needing(&config).misjudged_by(Myth::OrderIsArbitrary), config]
        }
        1 => {
            let namespace = rng.object("Namespace");
            let config = DrillObject { namespace: Some(namespace.name), ..rng.config() };
            vec![config.wave(-1).misjudged_by(Myth::NamespaceKeepsItsWave), namespace]
        }
        2 | 3 => {
            let value = rng.pick(&["Skip", "presync", "Presync"]);
            vec![rng.hook(value).failing().misjudged_by(Myth::AnyHookValueWorks)]
        }
        4 => vec![rng.object("Job").with(HELM_HOOK, "test").failing().misjudged_by(Myth::EveryHelmHookRuns)],
        _ => vec![rng.object(CRD).wave(-2), rng.object("Widget").wave(-1).misjudged_by(Myth::CustomResourceBlocks)],
    }
}

pub fn gates(rng: &mut Rng, level: Level) -> Draft {
    let kinds = ["Deployment", "Job", CLAIM, "Ingress", "Service"];
    let mut suspect = match rng.pick(&kinds[..if level == Level::Junior { 3 } else { 5 }]) {
        "Job" => rng.object("Job").failing(),
        kind => DrillObject { is_broken: true, deadline: (kind == "Deployment").then_some(30), ..rng.object(kind) },
    };
    suspect = suspect.wave(rng.pick(&[1, 2, 5])).misjudged_by(Myth::EveryWaveIsWaitedFor);
    let follower = match rng.below(5) {
        0 => Some(rng.hook("PostSync")),
        1 | 2 => Some(rng.object("Service").wave(rng.pick(&[3, 10]))),
        3 => Some(rng.hook("PreSync").wave(10)),
        _ => None,
    };
    if level == Level::Senior && rng.one_in(3) && follower.as_ref().is_some_and(|next| next.kind == "Service") {
        suspect = suspect.wave(1).with(IGNORE_HEALTH, "true").misjudged_by(Myth::OptionSkipsTheWait);
    }
    Draft::first_sync([vec![suspect], follower.into_iter().collect(), decoy(rng, level)].concat())
}

pub fn hooks(rng: &mut Rng, level: Level) -> Draft {
    let phase = rng.pick(&["PreSync", "PreSync", "Sync", "PostSync"]);
    let job = rng.hook(phase);
    let others = decoy(rng, level);
    let objects = match rng.below(2 + level as usize) {
        0 => {
            let config = rng.config().wave(rng.pick(&[-5, -1, 0]));
            vec![job.needing(&config).misjudged_by(Myth::LowerWaveAlwaysFirst), config]
        }
        1 => vec![job.failing().misjudged_by(Myth::OneStatus), rng.object("Service")],
        2 => {
            let name = rng.pick(&["pre-upgrade", "post-upgrade"]);
            vec![
                job.hook("").with(HELM_HOOK, name).failing().misjudged_by(Myth::InstallDiffersFromUpgrade),
                rng.object("Service"),
            ]
        }
        _ => return second_sync(if rng.one_in(3) { job.hook("") } else { job }, others),
    };
    Draft::first_sync([objects, others].concat())
}

fn second_sync(job: DrillObject, others: Vec<DrillObject>) -> Draft {
    let myth = if job.is_marked_as_hook() { Myth::HooksRunOnEverySync } else { Myth::PlainJobIsAHook };
    let job = DrillObject { past: Some("that command fails if the ConfigMap exists"), ..job };
    let objects = [vec![job.runs("kubectl create configmap done").misjudged_by(myth)], others].concat();
    let story = Story::after_syncing(&objects, Json::Null).with_rights().then(StoryStep::EndOfSetup).run(SYNC);
    Draft::new("This application has been synced once. You change nothing, and sync it again by hand.", objects, story)
}

pub(super) fn custom_kinds(rng: &mut Rng, level: Level) -> Draft {
    let has_crd = !rng.one_in(3);
    let skips = level == Level::Senior && rng.one_in(2);
    let widget = rng.object("Widget").wave(rng.pick(&[0, 0, 1, 2]));
    let widget = widget.with(SYNC_OPTIONS, if skips { "SkipDryRunOnMissingResource=true" } else { "" });
    let mut objects = vec![widget.misjudged_by(if has_crd { Myth::CrdNeedsHelp } else { Myth::WaveOrSkipDryRun })];
    objects.extend(has_crd.then(|| rng.object(CRD).wave(rng.pick(&[0, 0, 3]))));
    if rng.one_in(2) {
        let kind = rng.pick(&["Deployment", "Ingress"]);
        let broken =
            DrillObject { is_broken: true, deadline: (kind == "Deployment").then_some(30), ..rng.object(kind) };
        objects.push(broken.wave(rng.pick(&[-1, 4])).misjudged_by(Myth::EveryWaveIsWaitedFor));
    } else {
        objects.extend(decoy(rng, Level::Mid));
    }
    let mut draft = Draft::first_sync(objects);
    draft.situation += " The cluster has never heard of a Widget.";
    draft
}
