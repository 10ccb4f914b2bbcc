//! `wavepool plan`.

use super::{Report, input};
use crate::explain::{Board, Card, CardId, Tone, of_plan};
use crate::json;
use crate::manifest::Json;
use crate::world::Workspace;

pub(super) fn plan(workspace: &Workspace) -> Result<Report, String> {
    let world = input::world();
    let (preview, mut warnings) = input::preview(workspace, &world)?;
    let story = of_plan(&preview, &world);
    if let Some(place) = story.place.filter(|_| story.tone == Tone::Warning) {
        warnings.push(format!("{place}: {} The sync would fail before it applies anything.", story.detail));
    }
    let board = Board::of_plan(&preview, &world.cluster);
    let cards = |ids: &[CardId]| -> Vec<&Card> {
        ids.iter().filter_map(|id| board.cards.get(id)).map(|card| &**card).collect()
    };
    let mut sections: Vec<(String, Vec<&Card>)> = board
        .waves
        .iter()
        .map(|wave| (format!("{}, wave {}", wave.slot.phase, wave.slot.wave), cards(&wave.cards)))
        .collect();
    sections.push(("SyncFail, only if the sync fails".into(), cards(&board.on_failure)));
    let json = json!({
        "tasks": sections.iter().flat_map(|(_, cards)| cards).map(|card| entry(card)).collect::<Vec<_>>(),
        "leftOut": cards(&board.left_out).into_iter().map(entry).collect::<Vec<_>>(),
    });
    sections.push(("Left out".into(), cards(&board.left_out)));
    sections.retain(|(_, cards)| !cards.is_empty());
    let home = preview.app.destination();
    let width = board.cards.values().map(|card| title(card, home).chars().count()).max().unwrap_or_default().min(60);
    let section = |(heading, cards): &(String, Vec<&Card>)| {
        format!("{heading}\n{}", cards.iter().map(|card| row(card, home, width)).collect::<String>())
    };
    Ok(Report { text: sections.iter().map(section).collect::<Vec<_>>().join("\n"), json, warnings, has_passed: true })
}

fn title(card: &Card, home: &str) -> String {
    let namespace = &*card.key.namespace;
    let name = &card.id.subject.name;
    let namespace = if ["", home].contains(&namespace) { String::new() } else { format!("{namespace}/") };
    format!("{} {namespace}{name}{}", card.key.kind, if card.is_hook { " (hook)" } else { "" })
}

fn row(card: &Card, home: &str, width: usize) -> String {
    let place = card.place.as_ref().map(ToString::to_string).unwrap_or_default();
    let reason = if card.slot.is_none() { format!("\n    {}", card.why.join(" ")) } else { String::new() };
    format!("  {:width$}  {place}{reason}\n", title(card, home))
}

fn entry(card: &Card) -> Json {
    let mut entry = json!({
        "group": card.key.group, "kind": card.key.kind, "namespace": card.key.namespace, "name": card.id.subject.name,
        "file": card.place.as_ref().map(|place| &*place.file), "line": card.place.as_ref().map(|place| place.line),
    });
    match card.slot {
        Some(slot) => {
            (entry["phase"], entry["wave"], entry["hook"]) =
                (slot.phase.name().into(), slot.wave.into(), card.is_hook.into())
        }
        None => entry["reason"] = card.why.join(" ").into(),
    }
    entry
}
