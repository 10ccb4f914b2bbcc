//! The board as an SVG file that needs no style sheet, script or font.

use super::{Board, Card, CardId, Gate, Presence, Story, Tone};
use crate::argocd::annotations::Phase;

const MARGIN: usize = 20;
const PADDING: usize = 10;
const GAP: usize = 8;
const GATE: usize = 32;
const CARD_WIDTH: usize = 200;
const LINE: usize = 16;
/// Characters in a line of a card. A viewer's font is unknown, so this is for a wide one.
const CARD_COLUMNS: usize = 23;
const HEADLINE_CHARACTER: usize = 9;
const MAX_CARDS: usize = 40;
const TEXT: &str = "#12252f";
const MUTED: &str = "#506674";

/// `story` gives it its heading.
pub fn board_as_svg(board: &Board, story: &Story) -> String {
    let mut groups: Vec<(&str, Vec<Column>)> = Vec::new();
    let tray =
        |title, cards: &[CardId]| (title, vec![Column { title: String::new(), cards: cards.to_vec(), gate: None }]);
    groups.push(tray("Created first", board.opening.as_slice()));
    for phase in [Phase::PreSync, Phase::Sync, Phase::PostSync] {
        let waves = board.waves.iter().enumerate().filter(|(_, wave)| wave.slot.phase == phase);
        let columns = waves.map(|(index, wave)| Column {
            title: if board.is_deletion && phase != Phase::Sync {
                "All at once".into()
            } else {
                format!("Wave {}", wave.slot.wave)
            },
            cards: wave.cards.clone(),
            gate: (index + 1 < board.waves.len()).then_some(wave.gate),
        });
        groups.push((board.phase_name(phase), columns.collect()));
    }
    groups.extend([tray("SyncFail", &board.on_failure), tray("Left out", &board.left_out)]);
    groups.retain(|(_, columns)| columns.iter().any(|column| !column.cards.is_empty()));

    let width_of = |columns: &[Column]| columns.len() * (CARD_WIDTH + GATE) - GATE + 2 * PADDING;
    let width =
        (groups.iter().map(|(_, columns)| width_of(columns) + GATE - 2 * PADDING).sum::<usize>() + MARGIN + GAP)
            .max(480);
    let mut heading = Canvas::default();
    let mut cards = Canvas::default();
    let lines = wrapped(&story.headline.replace('`', ""), (width - 2 * MARGIN) / HEADLINE_CHARACTER);
    for (index, line) in lines.iter().enumerate() {
        heading.text(MARGIN, MARGIN + 14 + index * 22, 16, TEXT, true, line);
    }
    let top = MARGIN + lines.len() * 22 + PADDING;
    let mut left = MARGIN;
    let mut bottom = top;
    let mut frames = Vec::new();
    for (title, columns) in &groups {
        cards.text(left + PADDING, top + 22, 14, TEXT, true, title);
        for (index, column) in columns.iter().enumerate() {
            bottom = bottom.max(cards.column(board, column, left + PADDING + index * (CARD_WIDTH + GATE), top + 42));
        }
        frames.push((left, width_of(columns)));
        left += width_of(columns) + GATE - 2 * PADDING;
    }
    for (left, width) in frames {
        heading.rectangle([left, top, width, bottom - top], r##"rx="12" fill="#f3f6f8""##);
    }
    let height = bottom + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"system-ui, sans-serif\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}{}</svg>\n",
        escaped(&story.headline),
        heading.0,
        cards.0,
    )
}

struct Column {
    title: String,
    cards: Vec<CardId>,
    gate: Option<Gate>,
}

#[derive(Default)]
struct Canvas(String);

impl Canvas {
    fn text(&mut self, x: usize, y: usize, size: usize, colour: &str, is_bold: bool, text: &str) {
        let weight = if is_bold { 600 } else { 400 };
        let text = escaped(text);
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"{weight}\" fill=\"{colour}\">{text}</text>\n"
        );
    }

    fn rectangle(&mut self, [x, y, width, height]: [usize; 4], look: &str) {
        self.0 += &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {look}/>\n");
    }

    /// Returns where it ends.
    fn column(&mut self, board: &Board, column: &Column, x: usize, top: usize) -> usize {
        self.text(x, top, 12, MUTED, true, &column.title);
        let mut y = top + GAP;
        for card in column.cards.iter().take(MAX_CARDS).filter_map(|id| board.cards.get(id)) {
            y += self.card(card, x, y) + GAP;
        }
        if column.cards.len() > MAX_CARDS {
            self.text(x, y + 12, 12, MUTED, false, &format!("and {} more", column.cards.len() - MAX_CARDS));
            y += LINE + GAP;
        }
        if let Some(gate) = column.gate {
            let (fill, sign) = match gate {
                Gate::NotReached => ("#7d919e", "m-2-4 4 4-4 4"),
                Gate::Holding => ("#0876a4", "m-2-4v8m4-8v8"),
                Gate::Open => ("#0b8566", "m-4 0 3 3 5-6"),
                Gate::Failed => ("#c7303d", "m-3-3 6 6m0-6-6 6"),
            };
            let x = x + CARD_WIDTH + GATE / 2;
            let y = top + 38;
            self.0 += &format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"10\" fill=\"{fill}\"/>\n\
                 <path d=\"M{x} {y}{sign}\" fill=\"none\" stroke=\"#fff\" stroke-width=\"2\" stroke-linecap=\"round\"/>\n"
            );
        }
        y + PADDING - GAP
    }

    /// Returns its height.
    fn card(&mut self, card: &Card, x: usize, y: usize) -> usize {
        let (hue, ink) = match card.tone {
            Tone::Neutral => ("#a9b9c4", MUTED),
            Tone::Busy => ("#0dadea", "#076a94"),
            Tone::Good => ("#18be94", "#087257"),
            Tone::Bad => ("#e96d76", "#b52532"),
            Tone::Warning => ("#f4c030", "#7d5c00"),
            Tone::Paused => ("#766f94", "#5d5680"),
        };
        let kind = format!("{}{}", card.key.kind, if card.is_hook { " · hook" } else { "" });
        let parts = [
            (wrapped(&kind, CARD_COLUMNS + 4), 11, MUTED, false),
            (wrapped(&card.id.subject.name, CARD_COLUMNS), 13, TEXT, true),
            (wrapped(&format!("{} {}", card.status, card.detail), CARD_COLUMNS + 2), 12, ink, false),
            (wrapped(card.remark().unwrap_or_default(), CARD_COLUMNS + 4), 11, MUTED, false),
        ];
        let height = parts.iter().map(|(lines, ..)| lines.len() * LINE).sum::<usize>() + 14;
        let dashes = if card.presence == Presence::Live { "" } else { r#" stroke-dasharray="4 3""# };
        self.rectangle(
            [x, y, CARD_WIDTH, height],
            &format!(r##"rx="8" fill="#fff" stroke="{hue}" stroke-width="1.5"{dashes}"##),
        );
        let mut baseline = y + 3;
        for (lines, size, colour, is_bold) in parts {
            for line in lines {
                baseline += LINE;
                self.text(x + PADDING, baseline, size, colour, is_bold, &line);
            }
        }
        height
    }
}

/// Breaks after a space, dash or dot where it can.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.trim().split_inclusive([' ', '-', '.']) {
        for piece in word.chars().collect::<Vec<_>>().chunks(columns) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() <= columns) {
                Some(line) => line.extend(piece),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unwritable, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
