//! Every Application and ApplicationSet, each parent followed by its children.

use super::Tone;
use crate::argocd::{AppState, tracking_app};
use crate::collections::Set;
use crate::manifest::{Key, Object};
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Relative {
    pub key: Key,
    pub depth: usize,
    /// Health, sync status and last operation. An ApplicationSet has none.
    pub statuses: Vec<(Tone, String)>,
    pub note: String,
}

impl Relative {
    pub fn is_set(&self) -> bool {
        &*self.key.kind == "ApplicationSet"
    }
}

pub fn family(world: &World) -> Vec<Relative> {
    let objects: Vec<&Object> =
        world.argocd.sets().map(|set| &set.object).chain(world.argocd.apps().map(|state| &state.app.0)).collect();
    let parents: Vec<Option<usize>> = objects.iter().map(|object| parent_of(object, &objects)).collect();
    let mut family = Vec::new();
    let mut seen = Set::new();
    // Applications that own each other have no root, so they start where they are first met.
    let roots = (0..objects.len()).filter(|index| parents[*index].is_none()).chain(0..objects.len());
    for root in roots {
        let mut pending = vec![(root, 0)];
        while let Some((index, depth)) = pending.pop() {
            if seen.insert(index) {
                family.push(relative(objects[index], depth, world));
                let mut children: Vec<usize> =
                    (0..objects.len()).filter(|child| parents[*child] == Some(index)).collect();
                children.sort_by_cached_key(|child| std::cmp::Reverse((place_of(objects[*child], world).0, *child)));
                pending.extend(children.into_iter().map(|child| (child, depth + 1)));
            }
        }
    }
    family
}

fn parent_of(object: &Object, objects: &[&Object]) -> Option<usize> {
    let set = object.metadata().owner_references().find(|owner| owner.kind() == "ApplicationSet");
    let (kind, name) =
        set.map(|set| ("ApplicationSet", set.name())).or(Some("Application").zip(tracking_app(object)))?;
    objects.iter().position(|other| &*other.key().kind == kind && other.name() == name && other.key() != object.key())
}

/// Its rank among its siblings, and that in words.
fn place_of(object: &Object, world: &World) -> (i64, String) {
    let step = world.argocd.sets().find_map(|set| set.rollout.get(object.name())?.step);
    match (step, crate::argocd::annotations::wave_of(object)) {
        (Some(step), _) => (step as i64, format!("step {}", step + 1)),
        (_, (wave, Some(_))) => (wave, format!("wave {wave}")),
        _ => (0, String::new()),
    }
}

fn relative(object: &Object, depth: usize, world: &World) -> Relative {
    let state = world.argocd.app(object.name()).filter(|state| state.app.0.key() == object.key());
    Relative {
        key: object.key().clone(),
        depth,
        statuses: state.map(statuses).unwrap_or_default(),
        note: place_of(object, world).1,
    }
}

fn statuses(state: &AppState) -> Vec<(Tone, String)> {
    let health = state.comparison.health;
    let sync = state.comparison.sync;
    let activity = match &state.operation {
        _ if state.deletion.is_some() => (Tone::Busy, "Deleting".into()),
        Some(operation) => (operation.phase.into(), operation.phase.to_string()),
        None => (Tone::Neutral, "No sync yet".into()),
    };
    vec![(health.into(), health.to_string()), (sync.into(), sync.to_string()), activity]
}
