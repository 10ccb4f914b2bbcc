use crate::explain::Card;
use crate::world::APP;

/// As in `Job in staging · hook`.
pub fn kind_line(card: &Card) -> String {
    let role = if card.is_hook {
        " · hook"
    } else if card.is_prune {
        " · prune"
    } else {
        ""
    };
    let namespace =
        if matches!(&*card.key.namespace, "" | APP) { String::new() } else { format!(" in {}", card.key.namespace) };
    let kind = if card.key.is_crd() { "CRD" } else { &card.key.kind };
    format!("{kind}{namespace}{role}")
}
