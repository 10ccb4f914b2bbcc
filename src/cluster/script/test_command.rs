//! Commands that answer yes or no. `None` means that the answer cannot be known.

use regex_lite::RegexBuilder;

use super::files::Files;

/// `has_patterns` is for `[[ ]]`.
pub(super) fn test(words: &[&str], has_patterns: bool, files: &Files) -> Option<bool> {
    let words = words.strip_suffix(&["]"]).or(words.strip_suffix(&["]]"])).unwrap_or(words);
    let either = words.split(|word| matches!(*word, "-o" | "||")).map(|all| {
        all.split(|word| matches!(*word, "-a" | "&&"))
            .try_fold(true, |holds, one| Some(holds & simple_test(one, has_patterns, files)?))
    });
    either.into_iter().try_fold(false, |holds, one| Some(holds | one?))
}

fn simple_test(words: &[&str], has_patterns: bool, files: &Files) -> Option<bool> {
    let negations = words.iter().take_while(|word| **word == "!").count();
    let holds = match words[negations..] {
        [] => false,
        [text] | ["-n", text] => !text.is_empty(),
        ["-z", text] => text.is_empty(),
        ["-e" | "-f", path] => files.exists(path)?,
        ["-s", path] => files.exists(path)? && !Some(files.read(path)).filter(|text| !text.unknown)?.content.is_empty(),
        [text, sign @ ("=" | "==" | "!="), pattern] if has_patterns && pattern.contains('*') => {
            glob_matches(pattern, text)? == (sign != "!=")
        }
        [text, "=~", pattern] => RegexBuilder::new(pattern).size_limit(20_000).build().ok()?.is_match(text),
        [left, "=" | "==", right] => left == right,
        [left, "!=", right] => left != right,
        [left, comparison, right] => {
            let order = left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?);
            match comparison {
                "-eq" => order.is_eq(),
                "-ne" => order.is_ne(),
                "-lt" => order.is_lt(),
                "-le" => order.is_le(),
                "-gt" => order.is_gt(),
                "-ge" => order.is_ge(),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(holds ^ (negations % 2 == 1))
}

/// Whether any line matched, and what grep prints.
pub(super) fn grep(arguments: &[&str], input: &str) -> Option<(bool, String)> {
    let (flags, patterns): (Vec<&str>, Vec<&str>) = arguments.iter().partition(|word| word.starts_with('-'));
    let flags = flags.concat().replace("--quiet", "q").replace("--ignore-case", "i").replace('-', "");
    let [pattern] = patterns[..] else { return None };
    if !flags.chars().all(|flag| "qivcEFwxes".contains(flag)) {
        return None;
    }
    let pattern = match (flags.contains('F'), flags.contains('E')) {
        (true, _) => regex_lite::escape(pattern),
        (_, true) => pattern.to_owned(),
        _ => extended(pattern),
    };
    let (open, close) = if flags.contains('x') {
        ("^", "$")
    } else if flags.contains('w') {
        (r"\b", r"\b")
    } else {
        ("", "")
    };
    let regex = RegexBuilder::new(&format!("{open}(?:{pattern}){close}"))
        .case_insensitive(flags.contains('i'))
        .size_limit(20_000)
        .build()
        .ok()?;
    let lines: Vec<&str> = input.lines().filter(|line| regex.is_match(line) != flags.contains('v')).collect();
    let output = if flags.contains('c') { lines.len().to_string() } else { lines.join("\n") };
    Some((!lines.is_empty(), if flags.contains('q') { String::new() } else { output }))
}

/// In a basic regular expression these signs are literal unless escaped.
fn extended(basic: &str) -> String {
    "+?|(){}".chars().fold(basic.to_owned(), |pattern, sign| {
        let plain = sign.to_string();
        let escaped = format!("\\{sign}");
        pattern.split(&escaped).map(|piece| piece.replace(sign, &escaped)).collect::<Vec<_>>().join(&plain)
    })
}

/// A `case` pattern with `*` and `?`.
pub(super) fn glob_matches(pattern: &str, text: &str) -> Option<bool> {
    let regex = regex_lite::escape(pattern)
        .replace(r"\*", ".*")
        .replace(r"\?", ".")
        .replace(r"\[", "[")
        .replace(r"\]", "]")
        .replace(r"\-", "-");
    Some(RegexBuilder::new(&format!("(?s)^{regex}$")).size_limit(20_000).build().ok()?.is_match(text))
}
