//! A command line to a call. As with the real tools, flags may come before the verb.

use super::Output;
use super::command::{Call, Command, TOOLS, Tool};

const MAX_LINE_BYTES: usize = 100_000;

pub(super) fn parse(line: &str, stdin: &str) -> Result<Call, Output> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Output::not_simulated(&format!("command lines of more than {MAX_LINE_BYTES} bytes")));
    }
    let words =
        shlex::split(line).ok_or_else(|| Output::failing(2, "unexpected EOF while looking for matching quote"))?;
    let (name, words) = words.split_first().ok_or_else(Output::default)?;
    let Some(tool) = TOOLS.into_iter().find(|tool| tool.name == name) else {
        return Err(suggesting(
            Output::failing(127, format!("{name}: command not found")),
            name,
            TOOLS.iter().map(|tool| tool.name),
            "",
        ));
    };
    let command = find_command(tool, words)?;
    if words.iter().any(|word| word == "--help" || word == "-h") {
        return Err(Output::printing(command.help(tool)));
    }
    let mut call = Call { command, arguments: Vec::new(), flags: Vec::new(), stdin: stdin.to_owned() };
    let mut rest = words.iter();
    while let Some(word) = rest.next() {
        let Some((name, attached)) = split_flag(word) else {
            call.arguments.push(word.clone());
            continue;
        };
        let spec = command.flags().map(|flag| flag.spec).find(|spec| names(spec, name));
        let spec = spec.ok_or_else(|| unknown_flag(tool, command, name))?;
        let value = match attached {
            None if spec.ends_with('=') => {
                rest.next().ok_or_else(|| usage_error(tool, command, &format!("flag needs an argument: {name}")))?
            }
            _ => attached.unwrap_or("true"),
        };
        call.flags.push((long_name(spec), value.to_owned()));
    }
    call.arguments.drain(..command.path.split(' ').count().min(call.arguments.len()));
    Ok(call)
}

/// The flag with its dashes, and a value that is attached to it.
fn split_flag(word: &str) -> Option<(&str, Option<&str>)> {
    if word.starts_with("--") {
        return Some(word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value))));
    }
    let (name, value) = word.split_at(1 + word.strip_prefix('-')?.chars().next()?.len_utf8());
    Some((name, Some(value.strip_prefix('=').unwrap_or(value)).filter(|_| !value.is_empty())))
}

fn long_name(spec: &str) -> &str {
    spec.split([',', '=']).next().unwrap_or(spec)
}

fn names(spec: &str, flag: &str) -> bool {
    match flag.strip_prefix("--") {
        Some(long) => long_name(spec) == long,
        None => {
            spec.trim_end_matches('=').split_once(',').is_some_and(|(_, short)| Some(short) == flag.strip_prefix('-'))
        }
    }
}

/// The words that are neither flags nor their values, for a tool that knows these flags.
fn plain_words<'a>(words: &'a [String], specs: &[&str]) -> Vec<&'a str> {
    let (mut plain, mut rest) = (Vec::new(), words.iter());
    while let Some(word) = rest.next() {
        match split_flag(word) {
            None => plain.push(word.as_str()),
            Some((name, None)) if specs.iter().any(|spec| spec.ends_with('=') && names(spec, name)) => {
                rest.next();
            }
            Some(_) => {}
        }
    }
    plain
}

fn find_command(tool: &'static Tool, words: &[String]) -> Result<&'static Command, Output> {
    let starts_with = |plain: &[&str], path: &str| plain.starts_with(&path.split(' ').collect::<Vec<_>>());
    let specs_of =
        |command: &'static Command| command.flags().map(|flag| flag.spec).chain(tool.unsimulated_flags.split(' '));
    let fits = |command: &&'static Command| {
        starts_with(&plain_words(words, &specs_of(command).collect::<Vec<_>>()), command.path)
    };
    if let Some(command) = tool.commands.iter().find(fits) {
        return Ok(command);
    }
    let plain = plain_words(words, &tool.commands.iter().flat_map(specs_of).collect::<Vec<_>>());
    if let Some(real) = tool.unsimulated.split(", ").find(|path| starts_with(&plain, path)) {
        return Err(Output::not_simulated(&format!("`{} {real}`", tool.name)));
    }
    let paths = || tool.commands.iter().map(|command| command.path).chain(tool.unsimulated.split(", "));
    let is_group = plain.first().is_some_and(|first| paths().any(|path| path.starts_with(&format!("{first} "))));
    let (group, depth) = if is_group { (format!(" {}", plain[0]), 1) } else { (String::new(), 0) };
    let Some(word) = plain.get(depth) else {
        let rows = tool.commands.iter().map(|command| vec![format!("  {}", command.path), command.summary.to_owned()]);
        return Err(Output::printing(format!("Available Commands:\n{}", super::table::align(rows.collect(), 3))));
    };
    let message = match tool.name {
        "kubectl" => format!("error: unknown command \"{word}\" for \"kubectl{group}\""),
        name => {
            format!("Error: unknown command \"{word}\" for \"{name}{group}\"\nRun '{name}{group} --help' for usage.")
        }
    };
    Err(suggesting(Output::failing(1, message), word, paths().filter_map(|path| path.split(' ').nth(depth)), ""))
}

fn unknown_flag(tool: &Tool, command: &'static Command, flag: &str) -> Output {
    if command.unsimulated_flags.split(' ').chain(tool.unsimulated_flags.split(' ')).any(|spec| names(spec, flag)) {
        return Output::not_simulated(&format!("`{flag}` of `{} {}`", tool.name, command.path));
    }
    let Some(long) = flag.strip_prefix("--") else {
        return usage_error(tool, command, &format!("unknown shorthand flag: '{}' in {flag}", &flag[1..]));
    };
    let known = command.flags().map(|flag| long_name(flag.spec));
    suggesting(usage_error(tool, command, &format!("unknown flag: {flag}")), long, known, "--")
}

fn usage_error(tool: &Tool, command: &Command, problem: &str) -> Output {
    match tool.name {
        "kubectl" => Output::failing(1, format!("error: {problem}\nSee 'kubectl {} --help' for usage.", command.path)),
        _ => Output::failing(1, format!("Error: {problem}")),
    }
}

fn suggesting<'a>(output: Output, typed: &str, known: impl Iterator<Item = &'a str>, prefix: &str) -> Output {
    let near = known
        .filter(|word| word.len().abs_diff(typed.len()) <= 2)
        .map(|word| (strsim::osa_distance(word, typed), word));
    let nearest = near.min().filter(|(distance, _)| *distance <= 2);
    Output { notes: nearest.map(|(_, word)| format!("Did you mean `{prefix}{word}`?\n")).unwrap_or_default(), ..output }
}
