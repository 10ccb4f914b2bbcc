//! Which one change fixes it?

use super::{Change, Draft};
use crate::argocd::annotations::{IGNORE_HEALTH, SYNC_OPTIONS};
use crate::course::practice::Level;
use crate::course::practice::drill::piece::{CLAIM, LATE_CLASS};
use crate::course::practice::drill::story::{Beat, SYNC};
use crate::course::practice::drill::{Dice, DrillObject, Myth, Story};
use crate::manifest::Json;

impl Change {
    fn new(text: String, piece: DrillObject) -> Self {
        Self { text, piece, myth: None }
    }

    fn despite(self, myth: Myth) -> Self {
        Self { myth: Some(myth), ..self }
    }
}

/// Changes have a short and a long wording, right or wrong, so that any of them can be of any length.
fn worded(dice: &mut Dice, short: String, long: String, piece: DrillObject) -> Change {
    Change::new(if dice.one_in(2) { short } else { long }, piece)
}

fn to_wave(dice: &mut Dice, piece: &DrillObject, wave: i32) -> Change {
    let short = format!("Move `{}` to wave {wave}", piece.name);
    let long = format!("Set `sync-wave: \"{wave}\"` on {}", piece.title());
    worded(dice, short, long, piece.clone().wave(wave))
}

fn to_hook(dice: &mut Dice, piece: &DrillObject, phase: &str) -> Change {
    let short = format!("Make `{}` a {phase} hook", piece.name);
    let long = format!("Annotate {} with `hook: {phase}`", piece.title());
    worded(dice, short, long, piece.clone().hook(phase))
}

fn with_option(dice: &mut Dice, piece: &DrillObject, option: &str) -> Change {
    let short = format!("Give `{}` `{option}`", piece.name);
    let long = format!("Set `sync-options: {option}` on {}", piece.title());
    worded(dice, short, long, piece.clone().with(SYNC_OPTIONS, option))
}

fn with_policy(dice: &mut Dice, piece: &DrillObject, policy: &str) -> Change {
    let short = format!("Add the policy `{policy}`");
    let long = format!("Add `{policy}` to the delete policy of `{}`", piece.name);
    worded(dice, short, long, piece.clone().policy(&format!("HookSucceeded,{policy}")))
}

fn ignoring_health(dice: &mut Dice, piece: &DrillObject) -> Change {
    let short = format!("Ignore the health of `{}`", piece.name);
    let long = format!("Set `ignore-healthcheck: \"true\"` on {}", piece.title());
    worded(dice, short, long, piece.clone().with(IGNORE_HEALTH, "true")).despite(Myth::OptionSkipsTheWait)
}

fn with_deadline(dice: &mut Dice, piece: &DrillObject, seconds: u32) -> Change {
    let short = format!("Give `{}` a {seconds} s deadline", piece.name);
    let long = format!("Set `progressDeadlineSeconds: {seconds}` on {}", piece.title());
    worded(dice, short, long, DrillObject { deadline: Some(seconds), ..piece.clone() })
}

fn first_sync(dice: &mut Dice, level: Level, mut pieces: Vec<DrillObject>, changes: Vec<Change>) -> Draft {
    let bystanders =
        dice.some(vec!["Service", "Ingress"], level as usize).into_iter().map(|kind| dice.object(kind)).collect();
    pieces.extend(dice.in_waves(bystanders, &[-1, 0, 1, 3]));
    let situation = "The first sync of this application would not succeed.".into();
    Draft { situation, changes, ..Draft::first_sync(pieces) }
}

pub(super) fn late_config(dice: &mut Dice, level: Level) -> Draft {
    let wave = dice.pick(&[-1, 0, 1]);
    let config = dice.config().wave(wave + 2);
    let web = DrillObject { deadline: Some(30), ..dice.object("Deployment").wave(wave).needing(&config) };
    let changes = vec![
        to_wave(dice, &config, wave),
        to_wave(dice, &config, wave - 1),
        to_wave(dice, &web, wave + 2),
        to_wave(dice, &web, wave + 3),
        to_wave(dice, &config, wave + 1).despite(Myth::WavesAreDependencies),
        to_wave(dice, &web, wave + 1).despite(Myth::WavesAreDependencies),
        to_wave(dice, &web, wave - 1).despite(Myth::WavesAreDependencies),
        with_deadline(dice, &web, 60).despite(Myth::WavesAreDependencies),
        ignoring_health(dice, &web),
    ];
    first_sync(dice, level, vec![config, web], changes)
}

pub(super) fn hook_needs(dice: &mut Dice, level: Level) -> Draft {
    let secret = dice.object("Secret");
    let job = dice.hook("PreSync").needing(&secret);
    let web = dice.object("Deployment").wave(1);
    let early = dice.pick(&[-1, -5, -10]);
    let late = dice.pick(&[1, 2, 5]);
    let changes = vec![
        to_hook(dice, &secret, "PreSync"),
        to_hook(dice, &job, "Sync"),
        to_wave(dice, &secret, early).despite(Myth::LowerWaveAlwaysFirst),
        to_wave(dice, &job, late).despite(Myth::LowerWaveAlwaysFirst),
        to_hook(dice, &secret, "Sync").despite(Myth::LowerWaveAlwaysFirst),
        ignoring_health(dice, &job),
    ];
    first_sync(dice, level, vec![secret, job, web], changes)
}

pub(super) fn no_namespace(dice: &mut Dice, level: Level) -> Draft {
    let namespace = dice.object("Namespace");
    let wave = dice.pick(&[-1, 0, 5]);
    let config = DrillObject { namespace: Some(namespace.name), ..dice.config() };
    let addition = |dice: &mut Dice, namespace: DrillObject, wave: i32| {
        let short = format!("Add Namespace `{}`", namespace.name);
        let long = format!("Add a manifest for Namespace `{}`, in wave {wave}", namespace.name);
        if dice.one_in(2) { Change::new(short, namespace) } else { Change::new(long, namespace.wave(wave)) }
    };
    let late = dice.pick(&[1, 5, 10]);
    let wrong = [
        addition(dice, DrillObject::new("Namespace", "demo"), -1),
        to_wave(dice, &config, late),
        to_hook(dice, &config, "PostSync"),
        with_option(dice, &config, "CreateNamespace=true"),
        with_option(dice, &config, "Validate=false"),
    ];
    let mut changes = wrong.map(|change| change.despite(Myth::WaveCuresMissingNamespace)).to_vec();
    changes.push(addition(dice, namespace, wave));
    let web = dice.object("Deployment").wave(-1);
    let mut draft = first_sync(dice, Level::Junior, vec![config, web], changes);
    if level > Level::Junior {
        draft.pieces.push(dice.object("Service").wave(2));
        draft.story = Story::first_sync(&draft.pieces);
    }
    draft.situation +=
        " The cluster is new, and the Application has `CreateNamespace=true` for its destination, `demo`.";
    draft
}

pub(super) fn waiting_claim(dice: &mut Dice, level: Level) -> Draft {
    let wave = dice.pick(&[-1, 0, 1]);
    let claim = DrillObject { class: Some(LATE_CLASS), ..dice.object(CLAIM).wave(wave) };
    let web = dice.object("Deployment").wave(wave + 2).needing(&claim);
    let changes = vec![
        to_wave(dice, &claim, wave + 2),
        to_wave(dice, &web, wave),
        to_wave(dice, &claim, wave - 1).despite(Myth::EveryWaveIsWaitedFor),
        to_wave(dice, &web, wave + 1).despite(Myth::EveryWaveIsWaitedFor),
        with_deadline(dice, &web, 30).despite(Myth::DeadlineLimitsAnyWait),
        ignoring_health(dice, &claim),
    ];
    first_sync(dice, level, vec![claim, web], changes)
}

/// `old` has been synced, and `new` is about to be.
fn next_sync(situation: &str, old: &[DrillObject], new: Vec<DrillObject>, changes: Vec<Change>) -> Draft {
    let story = Story::after_syncing(old, Json::Null).then(Beat::Mark).then(Beat::Commit(new.clone())).run(SYNC);
    Draft { changes, ..Draft::new(situation, new, story) }
}

pub(super) fn edited_job(dice: &mut Dice, _: Level) -> Draft {
    let old = dice.object("Job").wave(1);
    let web = dice.object("Deployment");
    let job = old.clone().runs("sleep 5");
    let late = dice.pick(&[2, 5, 10]);
    let phase = dice.pick(&["PreSync", "Sync", "PostSync"]);
    let changes = vec![
        with_option(dice, &job, "Force=true,Replace=true"),
        to_hook(dice, &job, phase),
        with_option(dice, &job, "Replace=true").despite(Myth::ReplaceBeatsImmutable),
        with_option(dice, &job, "Validate=false").despite(Myth::PlainJobIsAHook),
        with_option(dice, &job, "ServerSideApply=true").despite(Myth::PlainJobIsAHook),
        to_wave(dice, &job, late).despite(Myth::PlainJobIsAHook),
    ];
    let situation = format!(
        "This application has been synced. You have since edited the script of `{}`, and the next sync would fail.",
        job.name
    );
    next_sync(&situation, &[old, web.clone()], vec![job, web], changes)
}

pub(super) fn failed_hook(dice: &mut Dice, _: Level) -> Draft {
    let job = dice.hook("PreSync").policy("HookSucceeded");
    let web = dice.object("Deployment");
    let removal = format!("Remove the delete policy of `{}`", job.name);
    let changes = vec![
        with_policy(dice, &job, "BeforeHookCreation"),
        worded(dice, "Remove the policy".into(), removal, job.clone().policy("")),
        with_policy(dice, &job, "HookFailed").despite(Myth::PolicyActsWhenHookEnds),
        with_option(dice, &job, "Replace=true").despite(Myth::ReplaceBeatsImmutable),
        to_wave(dice, &job, -1).despite(Myth::HookSucceededIsEnough),
        to_hook(dice, &job, "PostSync").despite(Myth::HookSucceededIsEnough),
    ];
    let situation = format!(
        "The last sync failed on a bug in `{}`. You have mended its script, yet the next sync would fail too.",
        job.name
    );
    next_sync(&situation, &[job.clone().failing(), web.clone()], vec![job, web], changes)
}
