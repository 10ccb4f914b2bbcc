//! Put these in order.

use super::Draft;
use crate::argocd::annotations::{HELM_HOOK, HELM_WEIGHT, SYNC_WAVE};
use crate::course::practice::Level;
use crate::course::practice::drill::piece::CRD;
use crate::course::practice::drill::{Dice, DrillObject, Myth};

pub fn kinds(dice: &mut Dice, level: Level) -> Draft {
    let mut pieces = dice.resources(3);
    let twin = pieces[0].kind;
    let extra = dice.pick(&["Namespace", "Job"]);
    pieces.push(dice.object(extra));
    pieces.extend((level > Level::Junior).then(|| dice.object(twin)));
    pieces.extend((level > Level::Mid).then(|| dice.object(if extra == "Job" { "Namespace" } else { "Job" })));
    Draft::first_sync(pieces)
}

pub fn waves(dice: &mut Dice, level: Level) -> Draft {
    let mut pieces = dice.resources(4);
    pieces.extend((0..level as usize).map(|_| dice.object("Job")));
    let mut waves = dice.some(vec![-10, -2, -1, 1, 2, 5, 10], 2 + usize::from(level > Level::Junior));
    waves.push(0);
    dice.shuffle(&mut waves);
    let mut pieces: Vec<DrillObject> =
        pieces.into_iter().zip(waves.iter().cycle()).map(|(piece, wave)| piece.wave(*wave)).collect();
    if level == Level::Senior {
        let odd = dice.pick(&["1.5", "-0.5", "first", "last"]);
        pieces[0] = pieces[0].clone().with(SYNC_WAVE, odd).tempting(Myth::OddWaveIsAnError);
    }
    Draft::first_sync(pieces)
}

pub fn phases(dice: &mut Dice, level: Level) -> Draft {
    let mut pieces = dice.resources(2);
    let more = dice.some(vec!["PreSync", "Sync", "PostSync"], level as usize);
    pieces.extend([&["PreSync", "PostSync"][..], &more].concat().into_iter().map(|phase| dice.hook(phase)));
    Draft::first_sync(dice.in_waves(pieces, &[-5, -1, 0, 0, 1, 3]))
}

pub fn helm(dice: &mut Dice, level: Level) -> Draft {
    let pieces = dice.resources(level as usize);
    let mut pieces = dice.in_waves(pieces, &[-5, 0, 2]);
    for name in ["pre-install", "pre-upgrade", "post-install", "post-upgrade"] {
        let job = dice.object("Job").with(HELM_HOOK, name).with(HELM_WEIGHT, dice.pick(&["", "-5", "-1", "2", "10"]));
        pieces.push(job.tempting(if name.ends_with("upgrade") {
            Myth::InstallDiffersFromUpgrade
        } else {
            Myth::HelmNeedsAChart
        }));
    }
    Draft::first_sync(pieces)
}

pub fn providers(dice: &mut Dice, _: Level) -> Draft {
    let (provider, user) = if dice.one_in(2) {
        let namespace = dice.object("Namespace");
        let user = DrillObject { namespace: Some(namespace.name), ..dice.object("ConfigMap") };
        (namespace, user)
    } else {
        (dice.object(CRD), dice.object("Widget"))
    };
    let others = vec![dice.object("Deployment"), dice.object("Job")];
    let mut pieces = dice.in_waves(others, &[-1, 2, 3, 6]);
    pieces.push(provider.wave(dice.pick(&[-2, 4, 5, 7])).tempting(Myth::NamespaceKeepsItsWave));
    pieces.push(user.wave(dice.pick(&[0, 1])));
    let phase = dice.pick(&["PreSync", "PostSync"]);
    pieces.push(dice.hook(phase).wave(dice.pick(&[-3, 0, 8])));
    Draft::first_sync(pieces)
}
