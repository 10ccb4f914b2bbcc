//! The commands that need nothing but their arguments and input.

use super::expand::MAX_ITEMS;
use super::files::Files;
use super::test_command::{grep, test};
use super::{Reply, Text};
use crate::cluster::clock;

pub(super) enum Effect {
    Reply(Reply),
    Print(Text),
    /// A question about something that is not simulated.
    Undecided,
    Forever,
}

/// Whether the command makes sense as a container's whole command, with no shell around it.
pub(super) fn stands_alone(command: &str) -> bool {
    matches!(command, "sleep" | "echo" | "true" | "false")
}

/// `None` if the command is not a built-in, or not in a form that is understood.
pub(super) fn run(command: &str, arguments: &[Text], input: &Text, files: &Files) -> Option<Effect> {
    let words: Vec<&str> = arguments.iter().map(|argument| argument.content.as_str()).collect();
    let unknown = arguments.iter().any(|argument| argument.unknown);
    let answer =
        |holds: bool, output: String| Effect::Reply(Reply { exit: i32::from(!holds), ..Reply::printing(output) });
    Some(match (command, &words[..]) {
        ("echo", _) => Effect::Print(Text { content: echo(&words), unknown }),
        ("printf", [format, values @ ..]) => Effect::Print(Text { content: printf(format, values), unknown }),
        ("true" | ":" | "cd" | "export" | "local" | "readonly", _) => answer(true, String::new()),
        ("false", _) => answer(false, String::new()),
        ("test" | "[" | "[[", _) => test(&words, command == "[[", files)
            .filter(|_| !unknown)
            .map_or(Effect::Undecided, |holds| answer(holds, String::new())),
        ("grep", [.., pattern, file]) if !pattern.starts_with('-') && files.exists(file) == Some(true) => {
            return run(command, &arguments[..arguments.len() - 1], &files.read(file), &Files::default());
        }
        ("grep", _) => grep(&words, &input.content)
            .filter(|_| !unknown && !input.unknown)
            .map_or(Effect::Undecided, |(found, output)| answer(found, output)),
        _ if unknown => return None,
        ("cat", []) => Effect::Print(input.clone()),
        ("wc", ["-l"]) if !input.unknown => answer(true, input.content.matches('\n').count().to_string()),
        ("sleep", ["infinity" | "inf"]) | ("tail", ["-f" | "-F", _]) => Effect::Forever,
        ("sleep", [length]) => {
            Effect::Reply(Reply { takes: clock::parse_duration(length)?, ..Reply::printing(String::new()) })
        }
        ("seq", [last]) => answer(true, seq("1", last)?),
        ("seq", [first, last]) => answer(true, seq(first, last)?),
        _ => return None,
    })
}

fn echo(words: &[&str]) -> String {
    match words {
        ["-n", rest @ ..] => rest.join(" "),
        ["-e", rest @ ..] => unescape(&rest.join(" ")) + "\n",
        _ => words.join(" ") + "\n",
    }
}

fn printf(format: &str, values: &[&str]) -> String {
    let format = unescape(format).replace("%d", "%s");
    let values = values.iter().copied().chain(std::iter::repeat(""));
    let mut pieces = format.split("%s");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.zip(values).fold(first, |text, (piece, value)| text + value + piece)
}

fn unescape(text: &str) -> String {
    text.replace("\\n", "\n").replace("\\t", "\t")
}

fn seq(first: &str, last: &str) -> Option<String> {
    let first = i64::from(first.parse::<i32>().ok()?);
    let last = i64::from(last.parse::<i32>().ok()?);
    (last - first < MAX_ITEMS).then(|| (first..=last).map(|number| format!("{number}\n")).collect())
}
