//! Put these in order.

use super::Draft;
use crate::argocd::annotations::{HELM_HOOK, HELM_WEIGHT, SYNC_WAVE};
use crate::course::practice::Level;
use crate::course::practice::drill::object::CRD;
use crate::course::practice::drill::{DrillObject, Myth, Rng};

pub fn kinds(rng: &mut Rng, level: Level) -> Draft {
    let mut objects = rng.resources(3);
    let twin = objects[0].kind;
    let extra = rng.pick(&["Namespace", "Job"]);
    objects.push(rng.object(extra));
    objects.extend((level > Level::Junior).then(|| rng.object(twin)));
    objects.extend((level > Level::Mid).then(|| rng.object(if extra == "Job" { "Namespace" } else { "Job" })));
    Draft::first_sync(objects)
}

pub fn waves(rng: &mut Rng, level: Level) -> Draft {
    let mut objects = rng.resources(4);
    objects.extend((0..level as usize).map(|_| rng.object("Job")));
    let mut waves = rng.some(vec![-10, -2, -1, 1, 2, 5, 10], 2 + usize::from(level > Level::Junior));
    waves.push(0);
    rng.shuffle(&mut waves);
    let mut objects: Vec<DrillObject> =
        objects.into_iter().zip(waves.iter().cycle()).map(|(object, wave)| object.wave(*wave)).collect();
    if level == Level::Senior {
        let odd = rng.pick(&["1.5", "-0.5", "first", "last"]);
        objects[0] = objects[0].clone().with(SYNC_WAVE, odd).misjudged_by(Myth::OddWaveIsAnError);
    }
    Draft::first_sync(objects)
}

pub fn phases(rng: &mut Rng, level: Level) -> Draft {
    let mut objects = rng.resources(2);
    let more = rng.some(vec!["PreSync", "Sync", "PostSync"], level as usize);
    objects.extend([&["PreSync", "PostSync"][..], &more].concat().into_iter().map(|phase| rng.hook(phase)));
    Draft::first_sync(rng.in_waves(objects, &[-5, -1, 0, 0, 1, 3]))
}

pub fn helm(rng: &mut Rng, level: Level) -> Draft {
    let objects = rng.resources(level as usize);
    let mut objects = rng.in_waves(objects, &[-5, 0, 2]);
    for name in ["pre-install", "pre-upgrade", "post-install", "post-upgrade"] {
        let job = rng.object("Job").with(HELM_HOOK, name).with(HELM_WEIGHT, rng.pick(&["", "-5", "-1", "2", "10"]));
        objects.push(job.misjudged_by(if name.ends_with("upgrade") {
            Myth::InstallDiffersFromUpgrade
        } else {
            Myth::HelmNeedsAChart
        }));
    }
    Draft::first_sync(objects)
}

pub fn providers(rng: &mut Rng, _: Level) -> Draft {
    let (provider, user) = if rng.one_in(2) {
        let namespace = rng.object("Namespace");
        let user = DrillObject { namespace: Some(namespace.name), ..rng.object("ConfigMap") };
        (namespace, user)
    } else {
        (rng.object(CRD), rng.object("Widget"))
    };
    let others = vec![rng.object("Deployment"), rng.object("Job")];
    let mut objects = rng.in_waves(others, &[-1, 2, 3, 6]);
    objects.push(provider.wave(rng.pick(&[-2, 4, 5, 7])).misjudged_by(Myth::NamespaceKeepsItsWave));
    objects.push(user.wave(rng.pick(&[0, 1])));
    let phase = rng.pick(&["PreSync", "PostSync"]);
    objects.push(rng.hook(phase).wave(rng.pick(&[-3, 0, 8])));
    Draft::first_sync(objects)
}
