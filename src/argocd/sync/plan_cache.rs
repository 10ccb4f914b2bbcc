//! Keeps the plan from pass to pass. Most changes leave the order alone, and only give a task a newer live object.

use std::sync::Arc;

use crate::argocd::plan::resource_of;
use crate::argocd::render::Rendering;
use crate::argocd::{Application, Operation, Pair, Pairing, Plan};
use crate::cluster::Cluster;
use crate::cluster::api::Kinds;
use crate::collections::{Change, Map};
use crate::manifest::{Key, Object};

/// Good for one attempt at one operation.
#[derive(Clone, Default)]
pub(in crate::argocd) struct PlanCache {
    plan: Arc<Plan>,
    /// `None` if the next pass must plan afresh.
    inputs: Option<Inputs>,
}

/// What a plan was made from.
#[derive(Clone)]
struct Inputs {
    rendering: Rendering,
    kinds: Kinds,
    destination: Option<Object>,
    pairs: Map<Key, Pair>,
    /// The positions of the tasks for each live object.
    positions: Map<Key, Vec<usize>>,
}

impl PlanCache {
    /// The plan that [`Plan::new`] would make now. The operation is told of any change to it.
    pub fn current(
        &mut self,
        app: &Application,
        rendering: &Rendering,
        pairing: &Pairing,
        cluster: &Cluster,
        operation: &mut Operation,
    ) -> &Plan {
        let destination = cluster.get(&Key::of_namespace(app.destination())).cloned();
        if let Some(inputs) = &mut self.inputs
            && Arc::ptr_eq(&inputs.rendering, rendering)
            && inputs.kinds.is_same(cluster.kinds())
            && inputs.destination == destination
            && let changes = pairing.pairs.changes_from(&inputs.pairs, Pair::is_same)
            && changes.iter().all(keeps_order)
        {
            for Change { key, new, .. } in changes {
                for &position in inputs.positions.get(key).into_iter().flatten() {
                    Arc::make_mut(&mut self.plan).tasks[position].live = new.and_then(|pair| pair.live.clone());
                }
            }
            inputs.pairs = pairing.pairs.clone();
            return &self.plan;
        }
        let plan = Plan::new(app, pairing, cluster, operation);
        operation.follow(&plan.tasks);
        self.inputs = can_be_kept(&plan, cluster).then(|| Inputs {
            rendering: rendering.clone(),
            kinds: cluster.kinds().clone(),
            destination,
            pairs: pairing.pairs.clone(),
            positions: positions_by_key(&plan, cluster),
        });
        self.plan = Arc::new(plan);
        &self.plan
    }
}

/// Whether the change leaves the same tasks in the same order.
fn keeps_order(change: &Change<Key, Pair>) -> bool {
    let target = |pair: Option<&Pair>| pair?.target.as_ref().map(Arc::as_ptr);
    let is_prune = |pair: &Pair| pair.target.is_none() && resource_of(pair).is_some();
    // `CreateNamespace` adds a task only while the namespace has no pair.
    let adds_or_removes_namespace = change.key.is_namespace() && change.old.is_some() != change.new.is_some();
    target(change.old) == target(change.new)
        && !change.old.is_some_and(is_prune)
        && !change.new.is_some_and(is_prune)
        && !adds_or_removes_namespace
}

/// An unserved kind may come to be assumed, and two tasks with one id replace each other in the operation.
fn can_be_kept(plan: &Plan, cluster: &Cluster) -> bool {
    plan.tasks.iter().all(|task| cluster.kinds().serving(&task.object).is_some())
        && plan.ids.windows(2).all(|pair| pair[0].0 != pair[1].0)
}

fn positions_by_key(plan: &Plan, cluster: &Cluster) -> Map<Key, Vec<usize>> {
    let mut positions: Map<Key, Vec<usize>> = Map::new();
    for (id, position) in &plan.ids {
        positions.get_or_default(cluster.scoped(&id.key)).push(*position);
    }
    positions
}
