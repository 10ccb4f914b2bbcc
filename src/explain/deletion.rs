//! An Application's deletion, laid out and told as a sync is.

use super::board::{Board, Gate, Wave};
use super::card::pod_tone;
use super::{Card, CardId, Presence, Remedy, Story, Tone, counted, subject_of};
use crate::argocd::annotations::Phase;
use crate::argocd::{AppState, Deletion, DeletionItem, DeletionStage, DeletionState, RESOURCES_FINALIZER, Slot};
use crate::cluster::Cluster;

fn cascades(state: &AppState) -> bool {
    state.app.0.metadata().finalizers().any(|name| name.starts_with(RESOURCES_FINALIZER))
}

/// The three stages take the places of the three phases.
fn slot_of(stage: DeletionStage) -> Slot {
    match stage {
        DeletionStage::PreDelete => Slot { phase: Phase::PreSync, wave: 0 },
        DeletionStage::Resource { wave } => Slot { phase: Phase::Sync, wave },
        DeletionStage::PostDelete => Slot { phase: Phase::PostSync, wave: 0 },
    }
}

pub(super) fn board(deletion: &Deletion, cluster: &Cluster) -> Board {
    let mut board = Board { is_deletion: true, ..Board::default() };
    let mut is_reached = true;
    for items in deletion.items.chunk_by(|one, other| one.stage == other.stage) {
        let is_done = items.iter().all(|item| matches!(item.state, DeletionState::Gone | DeletionState::Kept));
        let gate = match (is_reached, is_done) {
            (false, _) => Gate::NotReached,
            (_, true) => Gate::Open,
            (_, false) => Gate::Holding,
        };
        is_reached &= is_done;
        let cards = items.iter().map(|item| board.add(card(item, cluster))).collect();
        board.waves.push(Wave { slot: slot_of(items[0].stage), cards, gate });
    }
    board
}

fn card(item: &DeletionItem, cluster: &Cluster) -> Card {
    let slot = slot_of(item.stage);
    let live = cluster.get(&item.key);
    let is_hook = slot.phase != Phase::Sync;
    let (tone, status) = match (item.state, is_hook) {
        (DeletionState::Waiting, true) => (Tone::Neutral, "Not run yet"),
        (DeletionState::Waiting, false) => (Tone::Neutral, "Not deleted yet"),
        (DeletionState::Going, true) => (Tone::Busy, "Running"),
        (DeletionState::Going, false) => (Tone::Busy, "Being deleted"),
        (DeletionState::Gone, true) => (Tone::Good, "Succeeded"),
        (DeletionState::Gone, false) => (Tone::Good, "Deleted"),
        (DeletionState::Kept, _) => (Tone::Warning, "Left behind"),
    };
    let why = match (item.stage, item.state) {
        (DeletionStage::PreDelete, _) => {
            "It is a PreDelete hook. Those all start at once, and nothing is deleted until they succeed.".into()
        }
        (DeletionStage::PostDelete, _) => {
            "It is a PostDelete hook. Those all start at once, when the resources have gone.".into()
        }
        _ if item.key.is_crd() => "Argo CD never deletes a CRD with its application.".into(),
        (_, DeletionState::Kept) => {
            "It stays, as it is marked `Delete=false` or `resource-policy: keep`, or the deletion does not cascade."
                .into()
        }
        _ => format!(
            "It is in wave {}. Deletion starts at the highest wave, and waits until each wave has gone.",
            slot.wave
        ),
    };
    let subject = item.target.as_ref().map_or_else(|| item.key.clone(), |target| subject_of(&target.object));
    Card {
        id: CardId { subject, twin: 0, phase: Some(slot.phase) },
        key: item.key.clone(),
        slot: Some(slot),
        is_hook,
        is_prune: false,
        presence: match (live, item.state) {
            (Some(_), _) => Presence::Live,
            (None, DeletionState::Waiting) => Presence::Planned,
            (None, _) => Presence::Gone,
        },
        tone,
        status: status.into(),
        detail: String::new(),
        pods: live.iter().flat_map(|live| cluster.pods_under(live)).map(|pod| pod_tone(&pod)).collect(),
        message: String::new(),
        why: vec![why],
        caveats: Vec::new(),
        has_assumed: false,
        holds_wave: None,
        relies_on_others: false,
        place: item.origin().map(|origin| origin.start()),
    }
}

pub(super) fn story(state: &AppState, deletion: &Deletion, cluster: &Cluster, is_stuck: bool) -> Story {
    let name = state.app.name();
    let having = |wanted: DeletionState| deletion.items.iter().filter(move |item| item.state == wanted);
    if deletion.finished.is_some() {
        let has_deleted = having(DeletionState::Gone).any(|item| matches!(item.stage, DeletionStage::Resource { .. }));
        let detail = match (having(DeletionState::Kept).count(), has_deleted || cascades(state)) {
            (0, _) => "Its resources have gone with it, from the highest wave down.".to_owned(),
            (kept, true) => format!("It leaves {} behind, which nothing manages now.", counted(kept, "object")),
            (_, false) => "It had no resources finalizer, so everything that it deployed keeps running.".to_owned(),
        };
        return Story {
            tip: "Sync creates it again.",
            ..Story::new(Tone::Neutral, format!("Application {name} is deleted."), detail)
        };
    }
    if deletion.awaits_confirmation {
        let detail = "An object is marked `Delete=confirm`, so nothing is deleted until a person agrees.";
        return Story {
            remedy: Some(Remedy::ConfirmDeletion),
            ..Story::new(Tone::Warning, format!("May {name} be deleted?"), detail)
        };
    }
    if let Some(error) = &deletion.error {
        return Story::new(
            Tone::Bad,
            format!("The deletion of {name} is held up."),
            format!("`{error}` Argo CD keeps trying."),
        );
    }
    let Some(item) = having(DeletionState::Going).next() else {
        let detail = match having(DeletionState::Waiting).next().map(|next| next.stage) {
            Some(DeletionStage::Resource { wave }) => {
                format!("Waves go from the highest to the lowest, so wave {wave} is next.")
            }
            _ => String::new(),
        };
        return Story::new(Tone::Busy, format!("Application {name} is being deleted."), detail);
    };
    let what = item.key.title();
    let is_foreign = |name: &&str| *name != "foregroundDeletion" && !name.starts_with("kubernetes.io/");
    let finalizer = cluster.get(&item.key).and_then(|live| live.metadata().finalizers().find(is_foreign));
    let detail = match (item.stage, finalizer) {
        (DeletionStage::PreDelete, _) => "Nothing is deleted until the PreDelete hooks have succeeded.".to_owned(),
        (DeletionStage::PostDelete, _) => "The Application stays until its PostDelete hooks have succeeded.".to_owned(),
        (_, Some(finalizer)) => format!("It holds the finalizer `{finalizer}`, and stays until that is removed."),
        (DeletionStage::Resource { wave }, None) => {
            format!("It is in wave {wave}. Lower waves are deleted only when it has gone.")
        }
    };
    let story = if is_stuck {
        Story::new(Tone::Warning, format!("This deletion will never end: it is stuck on {what}."), detail)
    } else {
        Story::new(Tone::Busy, format!("The deletion is waiting for {what}."), detail)
    };
    let remedy = finalizer.filter(|_| is_stuck).map(|_| Remedy::RemoveFinalizers(item.key.clone()));
    Story { remedy, place: item.origin().map(|origin| origin.start()), ..story }
}
