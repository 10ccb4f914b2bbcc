//! `wavepool drill`: a drill and its key, for a worksheet.

use clap::Args;
use serde_json::json;

use super::{FormatFlag, Report};
use crate::course::practice::Level;
use crate::course::practice::drill::{Choice, Drill, Key, Piece};
use crate::manifest::Json;

#[derive(Args)]
pub(super) struct Arguments {
    /// Any number up to 4294967295. The same seed and level give the same drill
    #[arg(long, value_name = "N")]
    seed: u32,
    /// junior, mid or senior
    #[arg(long, default_value = "junior", value_parser = |id: &str| Level::named(id).ok_or("use junior, mid or senior"))]
    level: Level,
    #[command(flatten)]
    pub format: FormatFlag,
}

pub(super) fn run(arguments: &Arguments) -> Result<Report, String> {
    let drill = Drill::generate(arguments.seed, arguments.level)?;
    Ok(Report { text: worksheet(&drill), json: drill_json(&drill), warnings: Vec::new(), has_passed: true })
}

fn letter(index: usize) -> String {
    char::from(b'a' + index as u8).to_string()
}

fn letters(indexes: &[usize]) -> Vec<String> {
    indexes.iter().copied().map(letter).collect()
}

fn described(piece: &Piece) -> String {
    let notes = piece.notes().join("; ");
    if notes.is_empty() { piece.title() } else { format!("{}: {notes}", piece.title()) }
}

fn reason(option: &Choice) -> String {
    format!("{} {}", option.fact, option.myth.map(|myth| myth.truth()).unwrap_or_default()).trim().to_owned()
}

fn worksheet(drill: &Drill) -> String {
    let rows = |text: &dyn Fn(&Choice) -> String| -> String {
        let texts = drill.options.iter().map(text).enumerate().filter(|(_, text)| !text.is_empty());
        texts.map(|(index, text)| format!("  {}  {text}\n", letter(index))).collect()
    };
    let context: String = drill.context.iter().map(|piece| format!("  - {}\n", described(piece))).collect();
    let key = match &drill.key {
        Key::Order(groups) => {
            groups.iter().map(|group| letters(group).join(" with ")).collect::<Vec<_>>().join(", then ")
        }
        Key::Some(indexes) if indexes.is_empty() => "none of them".into(),
        key => letters(&key.answer()).join(", "),
    };
    format!(
        "Drill {} ({})\n\n{}\n{}\n{}\n\n{}\nKey: {key}\n\n{}\n\n{}{}",
        drill.seed,
        drill.level.id(),
        drill.situation,
        if context.is_empty() { context } else { format!("\n{context}") },
        drill.theme.kind.ask(),
        rows(&|option| option.piece.as_ref().map_or(option.text.clone(), described)),
        drill.account,
        rows(&|option| option.fact.clone()),
        drill.rules(|_| true).iter().map(|rule| format!("  - {rule}\n")).collect::<String>(),
    )
}

/// What `-o json` prints.
pub fn drill_json(drill: &Drill) -> Json {
    let about = format!("Wavepool's {} drill {}. {}", drill.level.id(), drill.seed, drill.situation);
    let option = |(index, option): (usize, &Choice)| {
        let mut fields = json!({"id": letter(index), "text": option.text, "reason": reason(option)});
        if let Some(story) = &option.story {
            fields["scenario"] = story.scenario(&format!("{about} The change: {}.", option.text));
        }
        fields
    };
    json!({
        "seed": drill.seed,
        "level": drill.level,
        "kind": drill.theme.kind.id(),
        "topic": drill.theme.topic,
        "situation": drill.situation,
        "objects": drill.pieces().map(described).collect::<Vec<_>>(),
        "question": drill.theme.kind.ask(),
        "options": drill.options.iter().enumerate().map(option).collect::<Json>(),
        "key": match &drill.key {
            Key::Order(groups) => json!(groups.iter().map(|group| letters(group)).collect::<Vec<_>>()),
            key => json!(letters(&key.answer())),
        },
        "explanation": drill.account,
        "scenario": drill.proof().scenario(&about),
    })
}
