//! A drill as plain text, for a worksheet.

use super::{Choice, Drill, DrillObject, Key};

pub fn letter(index: usize) -> String {
    char::from(b'a' + index as u8).to_string()
}

pub fn letters(indexes: &[usize]) -> Vec<String> {
    indexes.iter().copied().map(letter).collect()
}

pub fn described(object: &DrillObject) -> String {
    let notes = object.notes().join("; ");
    if notes.is_empty() { object.title() } else { format!("{}: {notes}", object.title()) }
}

impl Drill {
    fn rows(&self, text: &dyn Fn(&Choice) -> String) -> String {
        let texts = self.options.iter().map(text).enumerate().filter(|(_, text)| !text.is_empty());
        texts.map(|(index, text)| format!("  {}  {text}\n", letter(index))).collect()
    }

    pub fn printed_question(&self) -> String {
        let context: String = self.context.iter().map(|object| format!("  - {}\n", described(object))).collect();
        format!(
            "{}\n{}\n{}\n\n{}",
            self.situation,
            if context.is_empty() { context } else { format!("\n{context}") },
            self.theme.kind.ask(),
            self.rows(&|option| option.piece.as_ref().map_or(option.text.clone(), described)),
        )
    }

    pub fn printed_key(&self) -> String {
        let key = match &self.key {
            Key::Order(groups) => {
                groups.iter().map(|group| letters(group).join(" with ")).collect::<Vec<_>>().join(", then ")
            }
            Key::Some(indexes) if indexes.is_empty() => "none of them".into(),
            key => letters(&key.answer()).join(", "),
        };
        let rules: String = self.rules(|_| true).iter().map(|rule| format!("  - {rule}\n")).collect();
        format!("Key: {key}\n\n{}\n\n{}{rules}", self.account, self.rows(&|option| option.fact.clone()))
    }
}
