//! Resource quantities, which the API server stores in a canonical form.

const DECIMAL: [&str; 9] = ["n", "u", "m", "", "k", "M", "G", "T", "P"];
const BINARY: [&str; 6] = ["", "Ki", "Mi", "Gi", "Ti", "Pi"];
const NANOS: u128 = 1_000_000_000;

/// `0.5` becomes `500m`, and `1024Mi` becomes `1Gi`. `None` if it is no quantity.
pub(super) fn canonical(text: &str) -> Option<String> {
    let (sign, text) = text.strip_prefix('-').map_or(("", text.trim_start_matches('+')), |rest| ("-", rest));
    let (number, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    if matches!(suffix, "E" | "Ei") || suffix.strip_prefix(['e', 'E']).is_some_and(|power| power.parse::<i8>().is_ok())
    {
        return Some(format!("{sign}{text}"));
    }
    let binary_power = BINARY.iter().position(|unit| *unit == suffix).filter(|power| *power > 0);
    let scale = match binary_power {
        Some(power) => 1024_u128.pow(power as u32) * NANOS,
        None => 1000_u128.pow(DECIMAL.iter().position(|unit| *unit == suffix)? as u32),
    };
    let nanos = digits.checked_mul(scale)?.div_ceil(10_u128.checked_pow(fraction.len() as u32)?);
    Some(match nanos {
        0 => "0".to_owned(),
        _ if binary_power.is_some() && nanos % NANOS == 0 => in_largest_unit(sign, nanos / NANOS, 1024, &BINARY),
        _ => in_largest_unit(sign, nanos, 1000, &DECIMAL),
    })
}

fn in_largest_unit(sign: &str, mut amount: u128, step: u128, units: &[&str]) -> String {
    let mut unit = 0;
    while amount.is_multiple_of(step) && unit + 1 < units.len() {
        amount /= step;
        unit += 1;
    }
    format!("{sign}{amount}{}", units[unit])
}

#[cfg(test)]
mod tests {
    #[test]
    fn canonical_forms() {
        for (text, expected) in [("0.5", "500m"), ("1000m", "1"), ("1024Mi", "1Gi"), ("1.5Gi", "1536Mi"), ("0", "0")] {
            assert_eq!(super::canonical(text).as_deref(), Some(expected));
        }
        assert_eq!(super::canonical("1GB"), None);
    }
}
