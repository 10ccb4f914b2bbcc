//! How many pods each side of a canary gets. With no traffic router, the count of pods is the weight.

use super::pass::Pass;
use super::resources::{available, size};
use super::spec::{self};
use crate::cluster::controllers::share_of;
use crate::manifest::views::{ReplicaSet, Rollout};
use crate::manifest::{Json, Object};

/// How many pods may be added, and how many may be unavailable.
pub(super) fn allowance(rollout: Rollout) -> (u64, u64) {
    let replicas = spec::replicas(rollout);
    let quarter = Json::from("25%");
    let (max_surge, max_unavailable) = if rollout.is_canary() {
        (rollout.canary().max_surge(), rollout.canary().max_unavailable())
    } else {
        (rollout.blue_green().max_surge(), rollout.blue_green().max_unavailable())
    };
    let share = |amount: Option<&Json>, round_up: bool| share_of(replicas, amount.unwrap_or(&quarter), round_up);
    match (share(max_surge, true), share(max_unavailable, false)) {
        (0, 0) => (0, replicas.min(1)),
        (surge, unavailable) => (surge.min(u32::MAX.into()), unavailable.min(replicas)),
    }
}

/// The canary and stable counts that come closest to the weight. One pod more than `replicas` may get closer.
fn closest_split(replicas: u64, weight: u64, may_surge: bool) -> (u64, u64) {
    if replicas == 0 {
        return (0, 0);
    }
    let up = (replicas * weight).div_ceil(100);
    let down = replicas * weight / 100;
    let may_be_empty = weight == 0 || weight == 100 || (replicas == 1 && !may_surge);
    // An exact half is rounded up.
    let may_round_down = |total: u64| total * weight % 100 != 50 && (down > 0 || may_be_empty);
    let options = [
        (up < replicas || may_be_empty, up, replicas),
        (may_round_down(replicas), down, replicas),
        (may_surge, up, replicas + 1),
        (may_surge && may_round_down(replicas + 1), down, replicas + 1),
    ];
    let error = |canary: u64, total: u64| ((canary * 100) as f64 / total as f64 - weight as f64).abs();
    let best = options.into_iter().filter(|option| option.0).min_by(|a, b| error(a.1, a.2).total_cmp(&error(b.1, b.2)));
    best.map_or((0, replicas), |(_, canary, total)| (canary, total - canary))
}

/// A set's size and available pods, and the size that it is to have.
#[derive(Clone, Copy, Default)]
struct Side {
    size: u64,
    available: u64,
    next: u64,
}

impl Side {
    fn of(set: &Object) -> Self {
        Self { size: size(set), available: available(set), next: size(set) }
    }

    /// Returns the room that is left.
    fn grow(&mut self, goal: u64, room: u64) -> u64 {
        let added = goal.saturating_sub(self.size).min(room);
        self.next += added;
        room - added
    }

    /// Shrinks toward `goal`, while the two sides keep `least` pods available and have at most `most`.
    fn drain(&mut self, goal: u64, other: &mut Self, (least, most): (u64, u64)) {
        let spare = (self.size + other.size.min(other.available)).saturating_sub(least);
        if spare == 0 {
            return;
        }
        if self.size > goal {
            self.next = goal.max(self.size.saturating_sub(spare));
        }
        other.next = other.next.min(most.saturating_sub(self.next));
        let lacking = least.saturating_sub(self.available.min(self.next) + other.available.min(other.next));
        other.next += other.available.saturating_sub(other.next).min(lacking);
        self.next = self.next.min(most.saturating_sub(other.next));
    }
}

impl Pass<'_> {
    /// The next sizes of the new and the stable set, on the way to the weight that is set.
    pub(super) fn canary_sizes(&self) -> (u64, u64) {
        let replicas = self.replicas();
        let (surge, unavailable) = allowance(self.rollout);
        let own_stable = self.stable.as_ref().filter(|_| !self.is_new_stable());
        let is_all_new =
            own_stable.is_none() || self.rollout.status().promote_full() || self.rollout.status().is_fully_promoted();
        let weight = if is_all_new { 100 } else { spec::set_weight(self.rollout) };
        let (new_goal, stable_goal) = closest_split(replicas, weight, surge > 0);
        let mut new = Side::of(&self.new);
        let mut stable = own_stable.map(Side::of).unwrap_or_default();
        let leftovers: u64 = self.others().iter().map(size).sum();
        let limits = (replicas - unavailable, replicas + surge);
        let room = stable.grow(stable_goal, limits.1.saturating_sub(leftovers + new.size + stable.size));
        new.grow(new_goal, room);
        match new_goal >= new.size {
            _ if leftovers > 0 => {}
            true if own_stable.is_none() => {}
            true => stable.drain(stable_goal, &mut new, limits),
            // A stable set that is also the new one counts on both sides.
            false if own_stable.is_none() => new.drain(new_goal, &mut Side { next: 0, ..new }, limits),
            false => new.drain(new_goal, &mut stable, limits),
        }
        (new.next, stable.next)
    }

    /// Whether enough of `wanted` new pods are available to go on.
    pub(super) fn has_enough_new_pods(&self, wanted: u64) -> bool {
        let strategy = self.rollout.canary();
        let have = available(&self.new);
        match strategy.threshold_value() {
            None => size(&self.new) == wanted && have == wanted,
            Some(percent) if strategy.threshold_type() == "Percent" => have * 100 >= percent.saturating_mul(wanted),
            Some(pods) => have >= pods,
        }
    }

    pub(super) fn is_at_weight(&self) -> bool {
        let (new, stable) = self.canary_sizes();
        self.has_enough_new_pods(new)
            && self
                .stable
                .as_ref()
                .is_some_and(|set| size(set) == stable && ReplicaSet(set).status().replicas() == stable)
            && self.others().iter().all(|set| available(set) == 0)
    }
}
