//! The forms that names and other text must have. Each gives what is wrong with a text.

use std::net::IpAddr;

pub type Format = fn(&str) -> Vec<String>;

const SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' \
    or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const WILDCARD: &str = "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which \
    must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character (e.g. \
    '*.example.com', regex used for validation is \
    '\\*\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and \
    must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const SERVICE_NAME: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const SEARCH_DOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', \
    '-' or '.', and must start and end with an alphanumeric character";
const SYSCTL: &str = "must have at most 253 characters and match regex \
    ^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$";
const LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' \
    or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
const NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const CONFIG_KEY: &str = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. \
    'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";
const HEADER_NAME: &str = "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', \
    regex used for validation is '[-A-Za-z0-9]+')";
const PERCENT: &str = "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or \
    '93%', regex used for validation is '[0-9]+%')";

fn broken<const N: usize>(rules: [(bool, &str); N]) -> Vec<String> {
    rules.into_iter().filter(|(holds, _)| !holds).map(|(_, why)| why.to_owned()).collect()
}

/// Letters and digits, with `inner` allowed between them.
fn is_word(text: &str, inner: &str, is_letter: fn(&char) -> bool) -> bool {
    let is_edge = |c: char| is_letter(&c) || c.is_ascii_digit();
    text.starts_with(is_edge) && text.ends_with(is_edge) && text.chars().all(|c| is_edge(c) || inner.contains(c))
}

fn is_made_of(text: &str, marks: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

fn is_label(text: &str) -> bool {
    is_word(text, "-", char::is_ascii_lowercase)
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_label)
}

pub fn label(text: &str) -> Vec<String> {
    let rule = if is_subdomain(text) { "must not contain dots" } else { LABEL };
    broken([(text.len() <= 63, "must be no more than 63 characters"), (is_label(text), rule)])
}

pub fn subdomain(text: &str) -> Vec<String> {
    broken([(text.len() <= 253, "must be no more than 253 characters"), (is_subdomain(text), SUBDOMAIN)])
}

pub fn search_domain(text: &str) -> Vec<String> {
    let is_part = |part: &str| is_word(part.strip_prefix('_').unwrap_or(part), "-_", char::is_ascii_lowercase);
    broken([(text == "." || text.strip_suffix('.').unwrap_or(text).split('.').all(is_part), SEARCH_DOMAIN)])
}

pub fn sysctl(text: &str) -> Vec<String> {
    let is_part = |part: &str| is_word(part, "-_", char::is_ascii_lowercase);
    broken([(text.len() <= 253 && text.split(['.', '/']).all(is_part), SYSCTL)])
}

pub fn csi_driver(text: &str) -> Vec<String> {
    subdomain(&text.to_ascii_lowercase())
}

/// It may start with `*.`.
pub fn host(text: &str) -> Vec<String> {
    match text.contains('*') {
        true => broken([(text.strip_prefix("*.").is_some_and(is_subdomain), WILDCARD)]),
        false => subdomain(text),
    }
}

pub fn service_name(text: &str) -> Vec<String> {
    let is_valid = is_label(text) && text.starts_with(char::is_alphabetic);
    broken([(text.len() <= 63, "must be no more than 63 characters"), (is_valid, SERVICE_NAME)])
}

pub fn path_segment(text: &str) -> Vec<String> {
    broken([
        (text != ".", "may not be '.'"),
        (text != "..", "may not be '..'"),
        (!text.contains('/'), "may not contain '/'"),
        (!text.contains('%'), "may not contain '%'"),
    ])
}

pub fn label_value(text: &str) -> Vec<String> {
    let is_valid = text.is_empty() || is_word(text, "-_.", char::is_ascii_alphabetic);
    broken([(text.len() <= 63, "must be no more than 63 bytes"), (is_valid, LABEL_VALUE)])
}

/// As the key of a label is: `example.com/name`.
pub fn qualified_name(text: &str) -> Vec<String> {
    let (mut faults, name) = match text.split_once('/') {
        None => (Vec::new(), text),
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {NAME_PART} {prefix}")];
        }
        Some(("", name)) => (vec!["prefix part must be non-empty".to_owned()], name),
        Some((prefix, name)) => (subdomain(prefix).iter().map(|why| format!("prefix part {why}")).collect(), name),
    };
    let of_name = broken([
        (!name.is_empty(), "must be non-empty"),
        (name.len() <= 63, "must be no more than 63 bytes"),
        (is_word(name, "-_.", char::is_ascii_alphabetic), NAME_PART),
    ]);
    faults.extend(of_name.iter().map(|why| format!("name part {why}")));
    faults
}

pub fn port_name(text: &str) -> Vec<String> {
    let has_right_characters = is_made_of(text, "-") && !text.contains(char::is_uppercase);
    broken([
        (text.len() <= 15, "must be no more than 15 characters"),
        (has_right_characters, "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
        (text.contains(|c: char| c.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (!text.contains("--"), "must not contain consecutive hyphens"),
        (!text.starts_with('-') && !text.ends_with('-'), "must not begin or end with a hyphen"),
    ])
}

pub fn config_key(text: &str) -> Vec<String> {
    broken([
        (text.len() <= 253, "must be no more than 253 characters"),
        (is_made_of(text, "-._"), CONFIG_KEY),
        (text != ".", "must not be '.'"),
        (text != "..", "must not be '..'"),
        (text == ".." || !text.starts_with(".."), "must not start with '..'"),
    ])
}

pub fn variable_name(text: &str) -> Vec<String> {
    let is_valid = text.chars().all(|c| matches!(c, ' '..='~') && c != '=');
    broken([(
        is_valid,
        "a valid environment variable name must consist only of printable ASCII characters other than '='",
    )])
}

pub fn header_name(text: &str) -> Vec<String> {
    broken([(is_made_of(text, "-"), HEADER_NAME)])
}

pub fn percent(text: &str) -> Vec<String> {
    let digits = text.strip_suffix('%').filter(|digits| !digits.is_empty());
    broken([(digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_digit())), PERCENT)])
}

pub fn ip(text: &str) -> Vec<String> {
    broken([(text.parse::<IpAddr>().is_ok(), "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)")])
}

pub fn cidr(text: &str) -> Vec<String> {
    broken([(network(text).is_some(), "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)")])
}

/// An address as the high bits of a number, and how many of them count.
pub fn network(text: &str) -> Option<(u128, u32)> {
    let (address, length) = text.split_once('/')?;
    let (bits, width) = match address.parse().ok()? {
        IpAddr::V4(address) => (u128::from(address.to_bits()) << 96, 32),
        IpAddr::V6(address) => (address.to_bits(), 128),
    };
    Some((bits, length.parse().ok().filter(|length| *length <= width)?))
}

pub fn no_backsteps(text: &str) -> Vec<String> {
    broken([(text.split('/').all(|step| step != ".."), "must not contain '..'")])
}

pub fn relative_path(text: &str) -> Vec<String> {
    [broken([(!text.starts_with('/'), "must be a relative path")]), no_backsteps(text)].concat()
}
