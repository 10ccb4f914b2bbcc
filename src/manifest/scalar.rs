//! Unquoted scalars as Kubernetes reads them: YAML 1.1, less its sexagesimal numbers.

use super::Json;

/// The value of an unquoted scalar, or `None` for a number that JSON cannot hold.
pub(super) fn resolve(text: &str) -> Option<Json> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Json::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => true.into(),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => false.into(),
        ".nan" | ".NaN" | ".NAN" => return None,
        _ if matches!(text.trim_start_matches(['+', '-']), ".inf" | ".Inf" | ".INF") => return None,
        _ if text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            let digits = text.replace('_', "");
            integer(&digits).or_else(|| float(&digits)).unwrap_or_else(|| text.into())
        }
        _ => text.into(),
    })
}

fn integer(text: &str) -> Option<Json> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.get(..2) {
        Some("0x" | "0X") => (16, &unsigned[2..]),
        Some("0o" | "0O") => (8, &unsigned[2..]),
        Some("0b" | "0B") => (2, &unsigned[2..]),
        Some(start) if start.starts_with('0') => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let size = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    if text.starts_with('-') { i64::try_from(-i128::from(size)).ok().map(Json::from) } else { Some(size.into()) }
}

fn float(text: &str) -> Option<Json> {
    let is_decimal = text.chars().all(|c| c.is_ascii_digit() || "+-.eE".contains(c));
    let number: f64 = text.parse().ok().filter(|number: &f64| is_decimal && number.is_finite())?;
    // On its way through JSON, 2.0 becomes the integer 2.
    Some(if number.fract() == 0.0 && number.abs() < 1e18 { (number as i64).into() } else { number.into() })
}

#[cfg(test)]
mod tests {
    use crate::json;

    #[test]
    fn reads_yaml_1_1() {
        let cases = [
            ("yes", json!(true)),
            ("n", json!(false)),
            ("Off", json!(false)),
            ("0644", json!(420)),
            ("08", json!(8)),
            ("1_000", json!(1000)),
            ("0x1F", json!(31)),
            ("-5", json!(-5)),
            ("1.0", json!(1)),
            ("1e3", json!(1000)),
            ("0.5", json!(0.5)),
            ("1.2.3", json!("1.2.3")),
            ("12:30", json!("12:30")),
            ("2026-01-01", json!("2026-01-01")),
            ("=", json!("=")),
            ("-", json!("-")),
            ("~", json!(null)),
        ];
        for (text, value) in cases {
            assert_eq!(super::resolve(text), Some(value), "{text}");
        }
    }
}
