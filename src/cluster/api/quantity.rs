//! Resource quantities, which the API server stores in a canonical form.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use crate::manifest::Json;

const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NANOS: i128 = 1_000_000_000;

/// It prints in its canonical form: `0.5` as `500m`, and `1024Mi` as `1Gi`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quantity {
    nanos: i128,
    is_binary: bool,
}

impl Quantity {
    pub fn of(value: &Json) -> Option<Self> {
        match value {
            Json::String(text) => Self::parse(text),
            Json::Number(number) => Self::parse(&number.to_string()),
            _ => None,
        }
    }

    pub fn count(count: usize) -> Self {
        Self { nanos: count as i128 * NANOS, is_binary: false }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (sign, text) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |rest| (-1, rest));
        let (number, suffix) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
        let binary_power = BINARY.iter().position(|unit| *unit == suffix).filter(|power| *power > 0);
        let tens = match DECIMAL.iter().position(|unit| *unit == suffix) {
            Some(power) => 3 * power as i64,
            None if binary_power.is_some() => 9,
            None => 9 + i64::from(suffix.strip_prefix(['e', 'E'])?.parse::<i8>().ok()?),
        } - fraction.len() as i64;
        let scaled = digits.saturating_mul(1024_u128.pow(binary_power.unwrap_or_default() as u32));
        let factor = 10_u128.saturating_pow(tens.unsigned_abs() as u32);
        let nanos = if tens < 0 { scaled.div_ceil(factor) } else { scaled.saturating_mul(factor) };
        Some(Self { nanos: sign * i128::try_from(nanos).unwrap_or(i128::MAX), is_binary: binary_power.is_some() })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut amount, step, units): (_, _, &[&str]) = match self.nanos {
            0 => return f.write_str("0"),
            nanos if self.is_binary && nanos % NANOS == 0 => (nanos / NANOS, 1024, &BINARY),
            nanos => (nanos, 1000, &DECIMAL),
        };
        let mut unit = 0;
        while amount % step == 0 && unit + 1 < units.len() {
            amount /= step;
            unit += 1;
        }
        write!(f, "{amount}{}", units[unit])
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.nanos.partial_cmp(&other.nanos)
    }
}

impl Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let is_binary = if self.nanos == 0 { other.is_binary } else { self.is_binary };
        Self { nanos: self.nanos.saturating_add(other.nanos), is_binary }
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { nanos: self.nanos.saturating_sub(other.nanos), ..self }
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::Quantity;

    #[test]
    fn canonical_forms() {
        for (text, expected) in [("0.5", "500m"), ("1000m", "1"), ("1024Mi", "1Gi"), ("1.5Gi", "1536Mi"), ("0", "0")] {
            assert_eq!(Quantity::parse(text).unwrap().to_string(), expected);
        }
        assert_eq!(Quantity::parse("1GB"), None);
        assert_eq!(Quantity::parse("1e3"), Quantity::parse("1k"));
    }
}
