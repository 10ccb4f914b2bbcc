//! The files that a script has written or removed itself. Nothing is known of any other.

use super::builtins::Effect;
use super::{Reply, Text};
use crate::collections::Map;

const MAX_FILES: usize = 100;

/// `None` stands for a file that has been removed.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Files(Map<String, Option<Text>>);

impl Files {
    pub fn read(&self, path: &str) -> Text {
        self.0.get(path).cloned().flatten().unwrap_or_else(Text::unknown)
    }

    pub fn exists(&self, path: &str) -> Option<bool> {
        self.0.get(path).map(Option::is_some)
    }

    pub fn write(&mut self, path: &str, text: &Text, appends: bool) {
        if path.starts_with("/dev/") || (self.0.len() >= MAX_FILES && !self.0.contains_key(path)) {
            return;
        }
        // Only the script makes files in /tmp.
        let is_new = self.exists(path).map_or(path.starts_with("/tmp/"), |exists| !exists);
        let mut contents = if appends && !is_new { self.read(path) } else { Text::default() };
        contents.push(text);
        self.0.insert(path.to_owned(), Some(contents));
    }

    /// A command that is not built in may do anything to a file that it is given.
    pub fn forget(&mut self, arguments: &[&str]) {
        self.0.retain(|path, _| arguments.iter().all(|word| !word.contains(&**path)));
    }

    /// `None` for a command that is not about files, or not in a form that is understood.
    pub fn run(&mut self, command: &str, words: &[&str], input: &Text) -> Option<Effect> {
        let (flags, paths): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.starts_with('-'));
        let done = Effect::Reply(Reply::printing(String::new()));
        Some(match (command, &paths[..]) {
            _ if paths.iter().any(|path| path.contains('*')) => return None,
            ("mktemp", _) => {
                let path = format!("/tmp/tmp.{}", self.0.len());
                self.write(&path, &Text::default(), false);
                Effect::Reply(Reply::printing(path))
            }
            ("mkdir", _) if flags == ["-p"] => done,
            ("touch" | "tee", _) => {
                let is_touch = command == "touch";
                for path in paths {
                    self.write(
                        path,
                        &if is_touch { Text::default() } else { input.clone() },
                        is_touch || flags.contains(&"-a"),
                    );
                }
                if is_touch { done } else { Effect::Print(input.clone()) }
            }
            ("rm", _) if flags.concat().contains('f') || paths.iter().all(|path| self.exists(path) == Some(true)) => {
                for path in paths {
                    self.write(path, &Text::default(), false);
                    if let Some(contents) = self.0.get_mut(path) {
                        *contents = None;
                    }
                }
                done
            }
            ("cat", [path]) => match self.exists(path)? {
                true => Effect::Print(self.read(path)),
                false => Effect::Reply(Reply::failing(1, format!("cat: {path}: No such file or directory"))),
            },
            _ => return None,
        })
    }
}
